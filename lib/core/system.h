/* Systems, in the tick. */
#ifndef TN_CORE_SYSTEM_H
#define TN_CORE_SYSTEM_H

#include "core/slot_access.h"
#include "core/value.h"

/* tern_system_add, in any mode. */
tern_status tn_system_add(tern_world *world, tn_system *system, const void *state,
                          tn_value_mode mode);

void tn_systems_start(tern_world *world);
void tn_systems_update(tern_world *world, tern_phase phase);

/* Shuts every system down, last first, and removes it. */
void tn_systems_end(tern_world *world);

#endif
