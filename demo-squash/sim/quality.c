#include "sim/quality.h"

#include "sim/ground.h"

#define NOTICEABLE 0.15f /* A smaller flaw is not worth telling the player. */

static float mistimed(float seconds, float forgiveness)
{
    float flaw = 0.08f * ramp(seconds, 0, CLEAN_WINDOW) + 0.6f * ramp(seconds, CLEAN_WINDOW, 0.25f);
    return flaw * (1 - forgiveness);
}

static float stretched(const Posture *posture, const Physique *physique)
{
    float distance = ground_distance(posture->feet, posture->ball);
    float wide = 0.55f * ramp(distance, physique->reach - 0.15f, physique->lunge_reach);
    float high = 0.35f * ramp(posture->ball.y, 1.7f, physique->overhead_reach);
    float low = 0.2f * ramp(posture->ball.y, 0.15f, 0);
    return tern_max(wide, tern_max(high, low));
}

/* Too little room for the racket, or too little time. */
static float cramped(const Posture *posture)
{
    float body = 0.45f * ramp(ground_distance(posture->feet, posture->ball), 0.55f, 0.15f);
    float side = 0.35f * ramp(COURT_HALF_WIDTH - fabsf(posture->ball.x), 0.18f, 0);
    float back = 0.45f * ramp(COURT_LENGTH - posture->ball.z, 0.5f, 0);
    float rushed = 0.35f * ramp(posture->ball_speed, 10, 20);
    return tern_max(tern_max(body, rushed), tern_max(side, back));
}

Quality quality_of(const Posture *posture, const Physique *physique)
{
    const float flaws[VERDICT_COUNT] = {
        [VERDICT_EARLY] = mistimed(-posture->timing, posture->forgiveness),
        [VERDICT_LATE] = mistimed(posture->timing, posture->forgiveness),
        [VERDICT_STRETCHED] = stretched(posture, physique),
        [VERDICT_CRAMPED] = cramped(posture),
        [VERDICT_RUNNING] = 0.2f * ramp(posture->running_speed / physique->top_speed, 0.55f, 1),
        [VERDICT_TIRED] = 0.35f * ramp(posture->stamina, 0.5f, 0),
    };

    /* Outside the window the player always hears why, however much the assist forgave. */
    Quality quality = {1, posture->timing < 0 ? VERDICT_EARLY : VERDICT_LATE};
    if (fabsf(posture->timing) <= CLEAN_WINDOW)
        quality.verdict = VERDICT_PERFECT;
    float worst = NOTICEABLE;
    for (Verdict verdict = VERDICT_EARLY; verdict < VERDICT_COUNT; verdict++) {
        quality.value *= 1 - flaws[verdict];
        if (flaws[verdict] > worst) {
            worst = flaws[verdict];
            quality.verdict = verdict;
        }
    }
    if (quality.verdict == VERDICT_PERFECT && quality.value < 1 - NOTICEABLE)
        quality.verdict = VERDICT_GOOD;
    return quality;
}
