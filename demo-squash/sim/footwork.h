/* Where a player runs. */
#ifndef SQUASH_FOOTWORK_H
#define SQUASH_FOOTWORK_H

#include "sim/assist.h"

/* Writes the Intent for the direction that the player holds. */
void footwork_run(const tern_step *step, const MoveHelp *help);

#endif
