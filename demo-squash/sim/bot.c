/* On a bot: its hands. It holds keys and a stick, a little late and a little off, and sends its
 * player the message that a person's controller would. */
#include "sim/obstruction.h"
#include "sim/plan.h"
#include "sim/rules.h"
#include "sim/runner.h"

#include <tern/matrix.h>

#define SERVE_PAUSE 0.6f /* Seconds. */
#define LATE_SHARE 0.6f
#define RECOVERING 0.85f /* Of its effort, on the way back to the T. */

typedef struct Bot {
    tern_controls controls;
    tern_vec3 goal;
    float unaware; /* Seconds until it has read the last shot. */
    float timing;  /* How late it will let go this time. */
    bool swung;
} Bot;

static void notice_shot(Bot *bot, const tern_step *step)
{
    const Skill *skill = TERN_READ(step, Skill);
    tern_random *random = tern_world_random(step->world);
    bot->unaware = skill->reaction + skill->hesitation * tern_random_normal(random);
    bot->timing = skill->timing_error * tern_random_normal(random);
    if (bot->timing > 0) /* Early is the safer way to be wrong, and it knows that. */
        bot->timing *= LATE_SHARE;
    bot->swung = false;
}

static void move(Bot *bot, const tern_step *step, const Runner *runner)
{
    const Chance *chance = TERN_READ(step, Chance);
    Phase phase = TERN_READ(step, Rally)->phase;
    if (!chance->open || bot->unaware <= 0)
        bot->goal = chance->stance;
    float effort = TERN_READ(step, Skill)->effort * (chance->open ? 1 : RECOVERING);
    bool in_play = phase == PHASE_SERVE || phase == PHASE_RALLY;
    tern_vec3 run = runner_steer(runner, bot->goal, in_play ? effort : 0);
    tern_controls_set_axis(&bot->controls, AXIS_MOVE_X, run.x);
    tern_controls_set_axis(&bot->controls, AXIS_MOVE_Y, -run.z);
}

static bool holds_to_serve(const Bot *bot, const tern_step *step, const Plan *plan)
{
    const Swing *swing = TERN_READ(step, Swing);
    if (swing->phase != SWING_READY)
        return swing->phase == SWING_BACK && swing->power < plan->power;
    return TERN_READ(step, Rally)->seconds > SERVE_PAUSE &&
           ground_distance(TERN_READ(step, tern_matrix)->position, bot->goal) < PLAYER_RADIUS;
}

static bool holds_to_return(Bot *bot, const tern_step *step, const Plan *plan)
{
    float charge = plan->power * TERN_READ(step, Tuning)->player.charge_seconds;
    float until_release = TERN_READ(step, Chance)->seconds - SWING_SECONDS + bot->timing;
    if (bot->swung)
        return TERN_READ(step, Swing)->phase == SWING_BACK && until_release > 0;
    bot->swung = bot->unaware <= 0 && until_release <= charge + step->dt;
    return bot->swung;
}

static void swing(Bot *bot, const tern_step *step)
{
    const Plan *plan = TERN_READ(step, Plan);
    bool serving = TERN_READ(step, Rally)->phase == PHASE_SERVE;
    bool holds = plan->made &&
                 (serving ? holds_to_serve(bot, step, plan) : holds_to_return(bot, step, plan));
    for (Stroke stroke = 0; stroke < STROKE_COUNT; stroke++)
        tern_controls_hold(&bot->controls, ACTION_DRIVE + (int)stroke,
                           holds && stroke == plan->stroke);
    tern_controls_set_axis(&bot->controls, AXIS_AIM, plan->aim);
}

/* It asks when it has been held up and cannot get there, or when it is not safe to swing. */
static bool wants_let(const tern_step *step, tern_vec3 opponent)
{
    const Chance *chance = TERN_READ(step, Chance);
    if (!chance->reachable)
        return TERN_READ(step, Athlete)->blocked > 1.75f * MINIMAL_INTERFERENCE;
    return chance->seconds < ABOUT_TO_HIT && (obstructs_swing(opponent, chance->ball) ||
                                              obstructs_front_wall(opponent, chance->ball));
}

static void bot_update(const tern_step *step, void *state)
{
    Bot *bot = state;
    Runner runner = runner_of(step->world, step->entity);
    if (step->inbox_count > 0)
        notice_shot(bot, step);
    bot->unaware -= step->dt;

    tern_controls_advance(&bot->controls);
    move(bot, step, &runner);
    swing(bot, step);
    tern_controls_hold(&bot->controls, ACTION_APPEAL,
                       runner.opponent && TERN_READ(step, Chance)->open &&
                           wants_let(step, *runner.opponent));
    tern_send(step->world, step->entity, &tern_controls_def, &bot->controls);
}

const tern_component_def Bot_def = {
    TERN_TYPE(Bot, "bot", TERN_STRUCT(Bot, controls, &tern_controls_def.type),
              TERN_FIELD(Bot, goal), TERN_FIELD(Bot, unaware), TERN_FIELD(Bot, timing),
              TERN_FIELD(Bot, swung)),
    .priority = PRIORITY_BOT,
    .needs = {TERN_READS(Plan), TERN_READS(Chance), TERN_READS(Swing), TERN_READS(Athlete),
              TERN_READS(Rally), TERN_READS(Skill), TERN_READS(Tuning), TERN_READS(tern_matrix)},
    .listens = {&Shot_def, &Feed_def},
    .update = bot_update,
};
