/* On the referee: ends the breaks after a rally and after a game. */
#include "sim/rules.h"

#define CALL_SECONDS 2.4f
#define INTERVAL_SECONDS 3.0f

static void timekeeper_update(const tern_step *step, void *state)
{
    (void)state;
    Rally *rally = TERN_WRITE(step, Rally);
    const Score *score = TERN_READ(step, Score);
    bool called = rally->phase == PHASE_CALLED && rally->seconds >= CALL_SECONDS;
    bool rested = rally->phase == PHASE_INTERVAL && rally->seconds >= INTERVAL_SECONDS;
    if (called && score_game_over(score)) {
        rally_enter(rally, score->winner == NOBODY ? PHASE_INTERVAL : PHASE_OVER);
    } else if (called || rested) {
        rally_enter(rally, PHASE_SERVE);
        rally->striker = NOBODY;
        rally->next = score->server;
    }
}

const tern_component_def Timekeeper_def = {
    TERN_TAG("timekeeper"),
    .priority = PRIORITY_SCHEDULE,
    .needs = {TERN_WRITES(Rally), TERN_READS(Score)},
    .update = timekeeper_update,
};
