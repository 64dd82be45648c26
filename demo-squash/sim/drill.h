/* Practice against the clock. */
#ifndef SQUASH_DRILL_H
#define SQUASH_DRILL_H

#include "sim/craft.h"

typedef struct Drill {
    uint32_t target;
    bool awaiting_bounce; /* Of the player's own shot. */
} Drill;

/* One tick of it, for a component on the referee. */
void drill_run(Drill *drill, const tern_step *step, const Course *course);

#endif
