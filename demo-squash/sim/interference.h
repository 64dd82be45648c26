/* How the opponent hinders a player's shot. For a component on that player. */
#ifndef SQUASH_INTERFERENCE_H
#define SQUASH_INTERFERENCE_H

#include "sim/obstruction.h"
#include "sim/rules.h"

/* Whether the player has a ball to play. If not, they are no longer blocked. */
bool interference_applies(const tern_step *step);

/* Counts the time for which the way is blocked, and notes whether the ball was reachable before
 * that. Returns whether the two players are touching. */
bool interference_notice(const tern_step *step, tern_entity opponent, bool *was_reachable);

/* All but whether the opponent was idle. */
Appeal interference_facts(const tern_step *step, tern_entity opponent, bool was_reachable);

#endif
