/* On a bot: works its hands, and sends its player the message that a person's controller would. */
#include "sim/ground.h"
#include "sim/hands.h"
#include "sim/lineup.h"

#include <tern/matrix.h>

#define QUICKEST_REACTION 0.1f /* Seconds, even to a shot that it was sure of. */
#define RIGHT_BOX 0.65f /* The share of its choices that serve to a right-hander's backhand. */

typedef struct Bot {
    Hands hands;
    bool eager;    /* To take this ball early. */
    bool left_box; /* If it has the choice. */
} Bot;

static void notice_shot(Bot *bot, const tern_step *step)
{
    const Wits *wits = TERN_GET(step->world, step->entity, Wits);
    const Temper *temper = TERN_GET(step->world, step->entity, Temper);
    const Chance *chance = TERN_READ(step, Chance);
    float surprise = TERN_GET(step->world, step->entity, Hunch)->surprise;
    hands_notice(&bot->hands, step, tern_lerp(wits->ready, wits->wrong_footed, surprise));
    bot->hands.unaware = tern_max(bot->hands.unaware, QUICKEST_REACTION);
    tern_random *random = tern_world_random(step->world);
    if (chance->ball.x < 0)
        bot->hands.timing += temper->left_error * tern_random_normal(random);

    /* It goes looking for the volley when it has read the shot. */
    bot->eager = tern_random_range(random, 0, 1) < wits->volleying * (1.5f - surprise);
    bot->left_box = tern_random_range(random, 0, 1) > RIGHT_BOX;
}

/* It chooses a box as a person does, by walking over to it. */
static tern_vec3 stance_of(const Bot *bot, const tern_step *step)
{
    const Rally *rally = TERN_READ(step, Rally);
    int side = TERN_READ(step, Athlete)->side;
    if (rally->phase != PHASE_SERVE || rally->next != side)
        return TERN_READ(step, Chance)->stance;
    Score score = *TERN_GET(step->world, step->entity, Score);
    if (score.may_choose_box)
        score.left_box = bot->left_box;
    return lineup_place(&score, side);
}

static void bot_update(const tern_step *step, void *state)
{
    Bot *bot = state;
    Hands *hands = &bot->hands;
    Runner runner = runner_of(step->world, step->entity);
    if (step->inbox_count > 0)
        notice_shot(bot, step);
    hands->unaware -= step->dt;

    tern_controls_advance(&hands->controls);
    hands_move(hands, step, &runner, stance_of(bot, step));
    hands_swing(hands, step);
    if (TERN_READ(step, Rally)->phase == PHASE_SERVE)
        tern_controls_set_axis(&hands->controls, AXIS_AIM,
                               TERN_READ(step, Plan)->aim * side_of(runner.position.x));
    tern_controls_hold(&hands->controls, ACTION_EARLY, bot->eager && TERN_READ(step, Chance)->open);
    tern_controls_hold(&hands->controls, ACTION_APPEAL,
                       runner.opponent &&
                           TERN_GET(step->world, step->entity, Grievance)->worth_asking);
    tern_send(step->world, step->entity, &tern_controls_def, &hands->controls);
}

static const tern_type Hands_type = TERN_LAYOUT(Hands, "hands", HANDS_FIELDS);

const tern_component_def Bot_def = {
    TERN_TYPE(Bot, "bot_2", TERN_STRUCT(Bot, hands, &Hands_type), TERN_FIELD(Bot, eager),
              TERN_FIELD(Bot, left_box)),
    .priority = PRIORITY_BOT,
    .needs = {TERN_READS(Plan), TERN_READS(Chance), TERN_READS(Swing), TERN_READS(Athlete),
              TERN_READS(Rally), TERN_READS(Skill), TERN_READS(Tuning), TERN_READS(tern_matrix)},
    .listens = {&Shot_def, &Feed_def},
    .update = bot_update,
};
