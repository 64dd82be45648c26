/* On a player: turns the direction held into where to run, with the movement assist's help. */
#include "sim/footwork.h"

#include "sim/craft.h"
#include "sim/ground.h"
#include "sim/obstruction.h"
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

void footwork_run(const tern_step *step, const MoveHelp *help)
{
    const Rally *rally = TERN_READ(step, Rally);
    bool in_play = rally->phase == PHASE_SERVE || rally->phase == PHASE_RALLY;
    tern_vec3 run = direction_held(tern_step_controls(step));
    if (is_ushered(step, rally))
        run = way_to_stance(step, WALKING);
    else if (in_play && help->steering > 0)
        run = assisted(step, help, run);
    TERN_WRITE(step, Intent)->run = run;
}

typedef struct Footwork {
    bool chasing; /* The player has set off for this ball. */
} Footwork;

static bool in_opponents_way(const tern_step *step)
{
    const Cast *cast = TERN_GET(step->world, step->entity, Cast);
    tern_entity opponent = cast->players[other_side(TERN_READ(step, Athlete)->side)];
    if (TERN_IS_NULL(opponent))
        return false;
    const Chance *theirs = TERN_GET(step->world, opponent, Chance);
    return theirs->open && hindrance(TERN_READ(step, tern_matrix)->position,
                                     tern_entity_position(step->world, opponent), theirs) > 0;
}

/* The assist finishes a run that the player began, so that the keys are then free to aim. It gets
 * them out of the way quickly, but back to the T only at a stroll. */
static void footwork_update(const tern_step *step, void *state)
{
    Footwork *footwork = state;
    const Chance *chance = TERN_READ(step, Chance);
    tern_vec3 way = ground_between(TERN_READ(step, tern_matrix)->position, chance->stance);
    bool towards = tern_vec3_dot(direction_held(tern_step_controls(step)), way) > 0;
    footwork->chasing = chance->open && (footwork->chasing || towards);

    MoveHelp help = *move_help(step->world, step->entity);
    Assist assist = TERN_READ(step, Setup)->sides[TERN_READ(step, Athlete)->side].move_assist;
    if (footwork->chasing)
        help.carry = 1;
    if (help.clear > 0 && !in_opponents_way(step))
        help.clear = TERN_GET(step->world, step->entity, Craft)->strolling[assist];
    footwork_run(step, &help);
}

const tern_component_def Footwork_def = {
    TERN_TYPE(Footwork, "footwork_2", TERN_FIELD(Footwork, chasing)),
    .priority = PRIORITY_FOOTWORK,
    .needs = {TERN_OWNS(Intent), TERN_READS(Chance), TERN_READS(Swing), TERN_READS(Athlete),
              TERN_READS(Rally), TERN_READS(Forecast), TERN_READS(Setup), TERN_READS(tern_matrix)},
    .listens = {&tern_controls_def},
    .update = footwork_update,
};
