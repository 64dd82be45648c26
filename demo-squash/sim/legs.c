/* On a player: runs as intended, as fast as stamina and balance allow. Physics does the moving,
 * and keeps bodies out of the walls and of each other. */
#include "sim/ground.h"
#include "sim/runner.h"

#include <tern/body.h>

#define TURNING 14.0f       /* Per second. */
#define LUNGE_EFFORT 1.5f   /* A full lunge tires as much as this many sprints. */
#define REST_BONUS 2.0f     /* Breaks are far shorter here than in life. */
#define STUCK_IN_LUNGE 0.8f /* The share of speed lost while getting up from a full lunge. */

static void tire(Athlete *athlete, const tern_step *step, const Physique *physique)
{
    float pace = tern_vec3_length(athlete->velocity) / physique->top_speed;
    float effort = pace * pace + LUNGE_EFFORT * TERN_READ(step, Swing)->lunge;
    bool resting = TERN_READ(step, Rally)->phase != PHASE_RALLY;
    float change = resting ? REST_BONUS / physique->recovery : -effort / physique->endurance;
    athlete->stamina = tern_clamp(athlete->stamina + change * step->dt, 0, 1);
}

/* Side-on to play the ball, along the run to get to it, and otherwise to the front wall. */
static tern_vec3 wanted_facing(const Athlete *athlete, const Swing *swing, const Chance *chance)
{
    if (swing->phase == SWING_FOLLOW || (swing->phase != SWING_READY && swing->contact_in < 0.5f))
        return tern_vec3_make(swing->backhand ? -0.85f : 0.85f, 0, -0.5f);
    return tern_vec3_add_scaled(TERN_FORWARD, athlete->velocity, chance->open ? 0.6f : 0.15f);
}

static void turn(Athlete *athlete, tern_vec3 wanted, float dt)
{
    tern_vec3 facing = tern_vec3_lerp(athlete->facing, tern_vec3_normalize(wanted), TURNING * dt);
    athlete->facing = tern_vec3_normalize(facing);
}

static void legs_update(const tern_step *step, void *state)
{
    (void)state;
    Athlete *athlete = TERN_WRITE(step, Athlete);
    tern_body *body = TERN_WRITE(step, tern_body);
    const Swing *swing = TERN_READ(step, Swing);
    Runner runner = runner_of(step->world, step->entity);

    float balance = swing->phase == SWING_FOLLOW ? 1 - STUCK_IN_LUNGE * swing->lunge : 1;
    body->walk = tern_vec3_scale(TERN_READ(step, Intent)->run, runner.top_speed * balance);
    body->acceleration = runner.physique->acceleration;
    athlete->velocity = body->velocity;
    tire(athlete, step, runner.physique);
    turn(athlete, wanted_facing(athlete, swing, TERN_READ(step, Chance)), step->dt);
}

const tern_component_def Legs_def = {
    TERN_TAG("legs"),
    .priority = PRIORITY_BODY,
    .needs = {TERN_WRITES(Athlete), TERN_OWNS(tern_body), TERN_READS(Intent), TERN_READS(Swing),
              TERN_READS(Chance), TERN_READS(Rally)},
    .update = legs_update,
};
