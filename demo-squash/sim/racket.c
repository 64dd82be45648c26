/* On a player: turns the moment of contact into a shot, as good as the player's posture was. */
#include "sim/aim.h"
#include "sim/assist.h"
#include "sim/parts.h"
#include "sim/quality.h"

#include <tern/matrix.h>
#define LIFT 0.5f /* Metres higher that a player in the worst trouble aims. */

static ShotKind kind_of(const Attempt *attempt, bool volley)
{
    static const ShotKind kinds[STROKE_COUNT] = {SHOT_DRIVE, SHOT_DROP, SHOT_LOB, SHOT_BOAST,
                                                 SHOT_KILL};
    if (attempt->serve)
        return SHOT_SERVE;
    if (attempt->stroke != STROKE_DRIVE)
        return kinds[attempt->stroke];
    if (volley)
        return SHOT_VOLLEY;
    return attempt_crosses(attempt) ? SHOT_CROSS : SHOT_DRIVE;
}

/* How many times further than a perfect shot one of this quality strays. */
static float wildness(float quality)
{
    float flaw = 1 - quality;
    return 1 + 2.5f * flaw + 10 * flaw * flaw;
}

static tern_vec3 stray(tern_vec3 velocity, float angle, tern_random *random)
{
    float error = angle * tern_vec3_length(velocity);
    velocity.x += error * tern_random_normal(random);
    velocity.y += error * tern_random_normal(random);
    velocity.z += error * tern_random_normal(random);
    return velocity;
}

static Shot play(const tern_step *step, const Strike *strike)
{
    const Swing *swing = TERN_READ(step, Swing);
    const Athlete *athlete = TERN_READ(step, Athlete);
    const Rally *rally = TERN_READ(step, Rally);
    const Tuning *tuning = TERN_READ(step, Tuning);
    const AimHelp *help = aim_help(TERN_READ(step, Setup), athlete->side);
    const Ball *ball = TERN_GET(step->world, TERN_READ(step, Cast)->ball, Ball);

    Posture posture = {.timing = swing->timing,
                       .feet = TERN_READ(step, tern_matrix)->position,
                       .ball = strike->ball,
                       .ball_speed = strike->ball_speed,
                       .running_speed = tern_vec3_length(athlete->velocity),
                       .stamina = athlete->stamina,
                       .forgiveness = help->forgiveness};
    Quality quality = quality_of(&posture, &tuning->player);
    Attempt attempt = {.stroke = swing->stroke,
                       .serve = rally->phase == PHASE_SERVE,
                       .from = strike->ball,
                       .power = swing->power,
                       .aim = swing->aim,
                       .quality = quality.value,
                       .caution = help->caution + LIFT * (1 - quality.value)};
    float spread = attempt_recipe(&attempt, tuning)->spread * wildness(quality.value) *
                   (1 - help->forgiveness);
    bool volley = !attempt.serve && rally->bounces == 0;

    return (Shot){.side = athlete->side,
                  .kind = kind_of(&attempt, volley),
                  .verdict = quality.verdict,
                  .volley = volley,
                  .backhand = swing->backhand,
                  .quality = quality.value,
                  .power = swing->power,
                  .timing = swing->timing,
                  .from = strike->ball,
                  .velocity = stray(attempt_velocity(&attempt, tuning, ball), spread,
                                    tern_world_random(step->world)),
                  .feet = posture.feet};
}

static void racket_update(const tern_step *step, void *state)
{
    (void)state;
    TERN_EACH_MESSAGE (step, Strike, strike) {
        Shot shot = play(step, strike);
        tern_broadcast(step->world, &Shot_def, &shot);
    }
}

const tern_component_def Racket_def = {
    TERN_TAG("racket"),
    .priority = PRIORITY_BODY,
    .needs = {TERN_READS(Swing), TERN_READS(Athlete), TERN_READS(tern_matrix), TERN_READS(Rally),
              TERN_READS(Tuning), TERN_READS(Setup), TERN_READS(Cast)},
    .listens = {&Strike_def},
    .update = racket_update,
};
