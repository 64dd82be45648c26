#include "sim/quality.h"

#include "sim/ground.h"

#define NOTICEABLE 0.15f /* A smaller flaw is not worth telling the player. */

float flaw_at(Flaw flaw, float value)
{
    return flaw.most * ramp(value, flaw.from, flaw.to);
}

static float mistimed(const Flaws *flaws, float seconds, float forgiveness)
{
    float flaw = flaw_at(flaws->timing, seconds) + flaw_at(flaws->mistiming, seconds);
    return flaw * (1 - forgiveness);
}

static float stretched(const Posture *posture, const Flaws *flaws)
{
    float wide = flaw_at(flaws->wide, ground_distance(posture->feet, posture->ball));
    float high = flaw_at(flaws->high, posture->ball.y);
    float low = flaw_at(flaws->low, posture->ball.y);
    float behind = flaw_at(flaws->behind, posture->ball.z - posture->feet.z);
    return tern_max(tern_max(wide, behind), tern_max(high, low));
}

/* Too little room for the racket, or too little time. */
static float cramped(const Posture *posture, const Flaws *flaws)
{
    float body = flaw_at(flaws->body, ground_distance(posture->feet, posture->ball));
    float side = flaw_at(flaws->side_wall, COURT_HALF_WIDTH - fabsf(posture->ball.x));
    float back = flaw_at(flaws->back_wall, COURT_LENGTH - posture->ball.z);
    float rushed = flaw_at(flaws->pace, posture->ball_speed);
    return tern_max(tern_max(body, rushed), tern_max(side, back));
}

Quality quality_of(const Posture *posture, const Flaws *flaws)
{
    const float losses[VERDICT_COUNT] = {
        [VERDICT_EARLY] = mistimed(flaws, -posture->timing, posture->forgiveness),
        [VERDICT_LATE] = mistimed(flaws, posture->timing, posture->forgiveness),
        [VERDICT_STRETCHED] = stretched(posture, flaws),
        [VERDICT_CRAMPED] = cramped(posture, flaws),
        [VERDICT_RUNNING] = flaw_at(flaws->running, posture->running_speed / posture->top_speed),
        [VERDICT_TIRED] = flaw_at(flaws->tired, posture->stamina),
    };

    /* Outside the window the player always hears why, however much the assist forgave. */
    Quality quality = {1, posture->timing < 0 ? VERDICT_EARLY : VERDICT_LATE};
    if (fabsf(posture->timing) <= CLEAN_WINDOW)
        quality.verdict = VERDICT_PERFECT;
    float worst = NOTICEABLE;
    for (Verdict verdict = VERDICT_EARLY; verdict < VERDICT_COUNT; verdict++) {
        quality.value *= 1 - losses[verdict];
        if (losses[verdict] > worst) {
            worst = losses[verdict];
            quality.verdict = verdict;
        }
    }
    if (quality.verdict == VERDICT_PERFECT && quality.value < 1 - NOTICEABLE)
        quality.verdict = VERDICT_GOOD;
    return quality;
}
