/* Making and ending entities, by slot. */
#ifndef TN_CORE_ENTITY_H
#define TN_CORE_ENTITY_H

#include "core/slot_access.h"
#include <tern/entity.h>

/* An entity of a subtree that is being cloned, and its clone. */
typedef struct tn_copy {
    uint32_t original;
    uint32_t copy;
} tn_copy;

/* A component whose shutdown is due. */
typedef struct tn_shutdown {
    const tn_column *lane;
    uint32_t slot;
    uint32_t wave;
    uint32_t place; /* In its entity's list. */
} tn_shutdown;

/* Puts an entity with no name or parent in a free slot, and returns its generation. */
static TN_ALWAYS_INLINE uint32_t tn_bring_to_life(tern_world *world, uint32_t slot)
{
    tn_slots *slots = &world->state.slots;
    tn_slot_page *page = tn_slot_page_of(world, slot);
    const uint64_t bit = tn_bit(slot), used = page->used | bit;
    uint32_t next = tn_lowest_bit(~used);
    if (TN_UNLIKELY(next == TN_PAGE_SLOTS) && slot + TN_PAGE_SLOTS < slots->count)
        next += tn_lowest_bit(~page[1].used);
    world->next_spawn = next - slot % TN_PAGE_SLOTS;
    page->used = used;
    page->alive |= bit;
    slots->active[slot / TN_PAGE_SLOTS] |= bit;
    slots->used_count++;
    slots->alive_count++;
    return ++slots->generations[slot];
}

/* Makes an entity, which takes its own reference to `name`. `parent` is a living slot or 0. Returns
 * its slot, or 0 after reporting the error. */
uint32_t tn_spawn(tern_world *world, uint32_t kind, uint32_t name, uint32_t parent);

/* As tn_spawn, copying a subtree. A `name` of 0 keeps the prototype's. */
uint32_t tn_clone(tern_world *world, uint32_t prototype, uint32_t kind, uint32_t name,
                  uint32_t parent);

/* A tern_spawn_desc that has been checked. It holds a reference to its name. */
typedef struct tn_spawn_plan {
    uint32_t kind, name, parent, prototype;
} tn_spawn_plan;

tern_status tn_spawn_plan_make(tern_world *world, const tern_spawn_desc *desc, tn_spawn_plan *plan);

static inline uint32_t tn_spawn_planned(tern_world *world, const tn_spawn_plan *plan)
{
    return plan->prototype ? tn_clone(world, plan->prototype, plan->kind, plan->name, plan->parent)
                           : tn_spawn(world, plan->kind, plan->name, plan->parent);
}

/* Allocates all that `count` more clones will need. */
tern_status tn_clone_reserve(tern_world *world, uint32_t prototype, uint32_t kind, uint32_t count);

/* Sets tn_kind::pooled. */
void tn_pools_mark_kinds(tern_world *world);

bool tn_has_pools(const tern_world *world);

/* Undoes the spawn of a childless entity whose handle was never given out, and all that was put on
 * it, leaving no trace in the hash. `serial` is tn_world_state::serial from before the spawn. */
void tn_unspawn(tern_world *world, uint32_t slot, uint32_t serial);
/* The same for an entity and its descendants. */
void tn_unspawn_tree(tern_world *world, uint32_t root, uint32_t serial);

void tn_destroy(tern_world *world, uint32_t slot);

/* Frees what some dead entities of a page hold, and each slot in which no datum remains. Runs no
 * shutdown. */
void tn_entities_reclaim(tern_world *world, uint32_t page, uint64_t rows);

/* Shuts down and reclaims everything that is dead. The world must be busy. */
void tn_sweep(tern_world *world);

/* Makes sure that a sweep has the memory for `count` more components with a shutdown. */
tern_status tn_sweep_reserve(tern_world *world, size_t count);

#endif
