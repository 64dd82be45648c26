/* A player's swing. */
#ifndef SQUASH_ARM_H
#define SQUASH_ARM_H

#include "sim/assist.h"

/* One tick of it. For `commitment` seconds after a key is let go, no key starts another. */
void arm_swing(const tern_step *step, const AimHelp *aim, const MoveHelp *move, float commitment);

#endif
