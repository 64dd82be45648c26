/* Edits that a tool makes to a world's state, from outside the game. */
#ifndef TN_CORE_EDIT_H
#define TN_CORE_EDIT_H

#include <tern/component.h>

/* Tells a living component that the field which holds the byte at `offset` has changed. Returns
 * false if it can never notice: it has started, and has nothing more to run. */
bool tn_component_edited(tern_world *world, tern_component component, size_t offset);

/* Tells whatever takes some data to be constant that it must look again. */
void tn_world_edited(tern_world *world);

/* Says whether an online session has the world, and is not working on it just now. */
void tn_world_set_online(tern_world *world, bool online);

#endif
