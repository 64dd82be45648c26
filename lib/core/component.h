/* Components, by the lane and slot that hold them. */
#ifndef TN_CORE_COMPONENT_H
#define TN_CORE_COMPONENT_H

#include "core/slot_access.h"
#include "core/value.h"

static inline const tern_component_def *tn_def_of(const tn_column *lane)
{
    return lane->batch->type->def;
}

static inline bool tn_component_live(const tn_column *lane, uint32_t slot)
{
    return tn_has_bit(tn_index_of(lane, slot)->ready | tn_page_of(lane, slot)->fresh, slot);
}

static inline tern_component tn_component_handle(const tn_column *lane, uint32_t slot)
{
    return (tern_component){slot, tn_cell_of(lane, slot)->generation};
}

/* The lane of the living component that a handle names, or NULL. */
tn_column *tn_component_lane(const tern_world *world, tern_component component);
const char *tn_component_name(const tern_world *world, const tn_column *lane, uint32_t slot);

/* tern_attach_with, for a living entity and in any mode. Returns the new component's lane, or NULL
 * after reporting the error. */
tn_column *tn_attach(tern_world *world, uint32_t slot, tn_component_type *type, const void *state,
                     const tern_attach_desc *desc, tn_value_mode mode);

/* Gives the page that holds `slot` its component names. */
tern_status tn_lane_reserve_name(tern_world *world, tn_column *lane, uint32_t slot);

/* Marks the fresh components in some rows of a page as started, without calling their startups. */
void tn_components_mark_started(tn_column *lane, uint32_t page, uint64_t rows);

/* Frees an entity's detached components, or all of them, and drops their references. */
void tn_components_reclaim(tern_world *world, uint32_t slot, bool all);

/* Readies an entity's components to run again, with nothing to read. */
void tn_components_wake(tern_world *world, uint32_t slot);

#endif
