/* Batches: the components of one type at one priority, which run together.
 *
 * An entity's second component in a batch goes in a second lane, and so on. Which lane holds a
 * component never affects the order: the slot's list of components decides that. */
#ifndef TN_CORE_BATCH_H
#define TN_CORE_BATCH_H

#include "core/heap.h"
#include "core/registry.h"

typedef struct tn_batch {
    tn_component_type *type;
    int priority;
    uint64_t order; /* Rises with its turn. */
    /* The pages that may hold an enabled component that has yet to start. */
    uint32_t fresh_from, fresh_end;
    uint32_t oldest_cursor; /* No component that is due has anything older to read. */
    tn_column **lanes;      /* The first has every page that the others have. */
    uint32_t lane_count;
    const tn_column *follows;     /* A guess at the lane before it in an entity's list, or NULL. */
    struct tn_batch *next;        /* In run order. */
    struct tn_batch *branches[2]; /* Those before it and after it, in the search tree. */
} tn_batch;

static inline void tn_batch_note_fresh(tn_batch *batch, uint32_t page)
{
    if (page < batch->fresh_from || !batch->fresh_end)
        batch->fresh_from = page;
    if (page >= batch->fresh_end)
        batch->fresh_end = page + 1;
}

/* The batch for a type and a priority, made if new. NULL after reporting the error. */
tn_batch *tn_batch_for(tern_world *world, tn_component_type *type, int priority);

/* Gives a lane the page for `slot`, with cursors if its type listens. */
static inline tern_status tn_lane_reserve(tern_world *world, tn_column *lane, uint32_t slot)
{
    tn_page *page = tn_column_reserve(world, lane, slot);
    if (!page)
        return TERN_ERROR_MEMORY;
    return lane->batch->type->listens.count ? TN_HEAP_RESERVE_PAGE(world, page->cursors) : TERN_OK;
}

/* A lane whose cell for `slot` is there and is free. NULL after reporting the error. */
tn_column *tn_batch_free_lane(tern_world *world, tn_batch *batch, uint32_t slot);

#endif
