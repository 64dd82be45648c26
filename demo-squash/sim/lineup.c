/* On a player: between rallies, their stance is their place for the next serve. */
#include "sim/lineup.h"

#include "sim/parts.h"

#include <tern/matrix.h>

#define OVER_THE_MIDDLE 0.3f /* Metres into the other half that choose its box. */

tern_vec3 lineup_place(const Score *score, int side)
{
    float box = score->left_box ? -1.0f : 1.0f;
    if (side == score->server)
        return tern_vec3_make(box * 2.05f, 0, COURT_SHORT_LINE + 0.6f);
    return tern_vec3_make(-box * 1.5f, 0, COURT_SHORT_LINE + 2);
}

static void lineup_update(const tern_step *step, void *state)
{
    (void)state;
    Phase phase = TERN_READ(step, Rally)->phase;
    if (phase == PHASE_RALLY)
        return;
    const Score *score = TERN_READ(step, Score);
    int side = TERN_READ(step, Athlete)->side;
    TERN_WRITE(step, Chance)->stance = lineup_place(score, side);

    float x = TERN_READ(step, tern_matrix)->position.x;
    bool crossed = (score->left_box ? x : -x) > OVER_THE_MIDDLE;
    if (phase == PHASE_SERVE && side == score->server && score->may_choose_box && crossed)
        TERN_BROADCAST(step->world, BoxChoice, .left = !score->left_box);
}

const tern_component_def Lineup_def = {
    TERN_TAG("lineup"),
    .priority = PRIORITY_READING + 1,
    .needs = {TERN_WRITES(Chance), TERN_READS(Rally), TERN_READS(Score), TERN_READS(Athlete),
              TERN_READS(tern_matrix)},
    .update = lineup_update,
};
