/* On a bot: its hands, which take the same time to react to any shot. */
#include "sim/hands.h"
#include "sim/obstruction.h"
#include "sim/rules.h"
#include "sim/rules1/rules1.h"

#include <tern/matrix.h>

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
    Hands *bot = state;
    Runner runner = runner_of(step->world, step->entity);
    if (step->inbox_count > 0)
        hands_notice(bot, step, 1);
    bot->unaware -= step->dt;

    tern_controls_advance(&bot->controls);
    hands_move(bot, step, &runner, TERN_READ(step, Chance)->stance);
    hands_swing(bot, step);
    tern_controls_hold(&bot->controls, ACTION_APPEAL,
                       runner.opponent && TERN_READ(step, Chance)->open &&
                           wants_let(step, *runner.opponent));
    tern_send(step->world, step->entity, &tern_controls_def, &bot->controls);
}

const tern_component_def Bot1_def = {
    TERN_TYPE(Hands, "bot", HANDS_FIELDS),
    .priority = PRIORITY_BOT,
    .needs = {TERN_READS(Plan), TERN_READS(Chance), TERN_READS(Swing), TERN_READS(Athlete),
              TERN_READS(Rally), TERN_READS(Skill), TERN_READS(Tuning), TERN_READS(tern_matrix)},
    .listens = {&Shot_def, &Feed_def},
    .update = bot_update,
};
