/* Where a player means to play the ball. */
#ifndef SQUASH_ANTICIPATION_H
#define SQUASH_ANTICIPATION_H

#include "sim/runner.h"

typedef struct Anticipation {
    uint64_t forecast_tick; /* Of the forecast that `point` is in. */
    int point;
} Anticipation;

/* Gives the player of a step, able to weigh openings. */
typedef Runner Appraiser(const tern_step *step);

/* Writes the player's Chance. */
void anticipate(Anticipation *anticipation, const tern_step *step, Appraiser *appraiser);

#endif
