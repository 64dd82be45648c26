/* On a player: turns the direction held into where to run, with the movement assist's help. */
#include "sim/assist.h"
#include "sim/ground.h"
#include "sim/runner.h"

#include <tern/matrix.h>

/* Seconds: the assist reads a shot no sooner than a person could. */
#define ASSIST_REACTION 0.25f
#define OUT_OF_PLACE 1.2f /* Metres that a receiver may stray. */
#define PAUSE_AFTER_CALL 0.6f
#define WALKING 0.75f  /* Of top speed. */
#define AT_STANCE 0.7f /* Metres within which the assist holds a player for the ball. */

static tern_vec3 direction_held(const tern_controls *controls)
{
    tern_vec3 held = {tern_axis(controls, AXIS_MOVE_X), 0, -tern_axis(controls, AXIS_MOVE_Y)};
    return tern_vec3_length(held) > 1 ? tern_vec3_normalize(held) : held;
}

static tern_vec3 way_to_stance(const tern_step *step, float pace)
{
    Runner runner = runner_of(step->world, step->entity);
    return runner_steer(&runner, TERN_READ(step, Chance)->stance, pace);
}

static float distance_to_stance(const tern_step *step)
{
    return ground_distance(TERN_READ(step, tern_matrix)->position, TERN_READ(step, Chance)->stance);
}

/* Between the rallies of a match, players walk to their places by themselves. */
static bool is_ushered(const tern_step *step, const Rally *rally)
{
    if (TERN_READ(step, Setup)->mode != MODE_MATCH)
        return false;
    if (rally->phase == PHASE_SERVE)
        return rally->next != TERN_READ(step, Athlete)->side &&
               distance_to_stance(step) > OUT_OF_PLACE;
    return rally->phase == PHASE_INTERVAL ||
           (rally->phase == PHASE_CALLED && rally->seconds > PAUSE_AFTER_CALL);
}

static tern_vec3 assisted(const tern_step *step, const MoveHelp *help, tern_vec3 held)
{
    const Chance *chance = TERN_READ(step, Chance);
    SwingPhase phase = TERN_READ(step, Swing)->phase;
    bool serving = TERN_READ(step, Rally)->phase == PHASE_SERVE;
    bool clearing = !chance->open && !serving && help->clear > 0;
    bool swinging = (chance->open || serving) && (phase == SWING_BACK || phase == SWING_FORWARD);
    float since_shot = (float)forecast_now(TERN_READ(step, Forecast), step) * step->dt;
    if (chance->open && since_shot < ASSIST_REACTION)
        return held;

    tern_vec3 way = way_to_stance(step, 1);
    bool towards = tern_vec3_dot(held, way) > 0;
    bool idle = tern_vec3_length(held) == 0;
    /* From the backswing to the end of the follow-through, the direction held is the aim. */
    if (swinging)
        return towards ? way : way_to_stance(step, help->carry);
    if (clearing && (idle || phase == SWING_FOLLOW))
        return way_to_stance(step, help->clear);
    if (idle)
        return way_to_stance(step, help->drift);
    if (!serving && (towards || (chance->open && distance_to_stance(step) < AT_STANCE)))
        return tern_vec3_lerp(held, way, help->steering);
    return held;
}

static void footwork_update(const tern_step *step, void *state)
{
    (void)state;
    const Rally *rally = TERN_READ(step, Rally);
    const MoveHelp *help = move_help(TERN_READ(step, Setup), TERN_READ(step, Athlete)->side);
    bool in_play = rally->phase == PHASE_SERVE || rally->phase == PHASE_RALLY;
    tern_vec3 run = direction_held(tern_step_controls(step));
    if (is_ushered(step, rally))
        run = way_to_stance(step, WALKING);
    else if (in_play && help->steering > 0)
        run = assisted(step, help, run);
    TERN_WRITE(step, Intent)->run = run;
}

const tern_component_def Footwork_def = {
    TERN_TAG("footwork"),
    .priority = PRIORITY_FOOTWORK,
    .needs = {TERN_OWNS(Intent), TERN_READS(Chance), TERN_READS(Swing), TERN_READS(Athlete),
              TERN_READS(Rally), TERN_READS(Forecast), TERN_READS(Setup), TERN_READS(tern_matrix)},
    .listens = {&tern_controls_def},
    .update = footwork_update,
};
