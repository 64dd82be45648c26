/* Where players stand for a serve. */
#ifndef SQUASH_LINEUP_H
#define SQUASH_LINEUP_H

#include "sim/state.h"

tern_vec3 lineup_place(const Score *score, int side);

#endif
