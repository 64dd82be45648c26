/* Builds a match's entities. */
#ifndef SQUASH_CAST_H
#define SQUASH_CAST_H

#include "sim/setup.h"

/* Readies an empty world for the scene files, a save or a replay. */
tern_status cast_register(tern_world *world);

/* The number of the rules that a world plays by. Its tuning decides: that of rules 1 has no Craft.
 */
int cast_rules(tern_world *world);

/* Adds the referee, the ball and the players to a world that has the court and the tuning. */
tern_status cast_spawn(tern_world *world, const Setup *setup);

#endif
