/* Where a player waits for the opponent's shot. */
#ifndef SQUASH_CLEARING_H
#define SQUASH_CLEARING_H

#include "sim/state.h"

/* Where they would like to. A person's is the T. */
typedef struct Home {
    tern_vec3 from_the_t;
} Home;

extern const tern_data_def Home_def;

/* Now and then, makes the player's stance the best spot near `home`. */
void clearing_choose(const tern_step *step, tern_vec3 home);

#endif
