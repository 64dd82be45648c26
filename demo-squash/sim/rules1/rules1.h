/* What only rules 1 needs. Its replays and saved matches name these components, and must play bit
 * for bit, so nothing in this folder may change what it computes. */
#ifndef SQUASH_RULES1_RULES1_H
#define SQUASH_RULES1_RULES1_H

#include "sim/aim.h"
#include "sim/assist.h"
#include "sim/runner.h"

extern const tern_component_def Anticipation1_def, Clearing1_def, Arm1_def, Footwork1_def,
    Racket1_def, Appeals1_def, Tactics1_def, Bot1_def, Drill1_def, Statistician1_def;

const MoveHelp *move_help_1(const Setup *setup, int side);
const AimHelp *aim_help_1(const Setup *setup, int side);

tern_vec3 attempt_velocity_1(const Attempt *attempt, const Tuning *tuning, const Ball *ball);

/* The player that this entity is, who weighs openings as rules 1 does. */
Runner runner_1(tern_world *world, tern_entity player);

#endif
