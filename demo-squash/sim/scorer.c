/* On the referee: keeps the score. */
#include "sim/rules.h"

static void scorer_update(const tern_step *step, void *state)
{
    (void)state;
    Score *score = TERN_WRITE(step, Score);
    const Setup *setup = TERN_READ(step, Setup);
    TERN_EACH_MESSAGE (step, BoxChoice, choice)
        if (TERN_READ(step, Rally)->phase == PHASE_SERVE)
            score->left_box = choice->left;
    TERN_EACH_MESSAGE (step, Ruling, ruling)
        score_rally(score, ruling, setup);
    if (TERN_READ(step, Rally)->phase == PHASE_SERVE && score_game_over(score))
        score_next_game(score, setup);
}

const tern_component_def Scorer_def = {
    TERN_TAG("scorer"),
    .priority = PRIORITY_SCORER,
    .needs = {TERN_OWNS(Score), TERN_READS(Rally), TERN_READS(Setup)},
    .listens = {&Ruling_def, &BoxChoice_def},
    .update = scorer_update,
};
