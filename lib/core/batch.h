/* Batches: the components of one type at one priority, which run together.
 *
 * An entity's second component in a batch goes in a second lane, and so on. Which lane holds a
 * component never affects the order: the slot's list of components decides that. */
#ifndef TN_CORE_BATCH_H
#define TN_CORE_BATCH_H

#include "core/registry.h"

typedef struct tn_batch {
    tn_component_type *type;
    int priority;
    bool has_fresh;    /* It may hold an enabled component that has yet to start. */
    tn_column **lanes; /* The first has every page that the others have. */
    uint32_t lane_count;
    struct tn_batch *next; /* In run order. */
} tn_batch;

bool tn_batch_runs_before(const tn_batch *a, const tn_batch *b);

/* The batch for a type and a priority, made if new. NULL after reporting the error. */
tn_batch *tn_batch_for(tern_world *world, tn_component_type *type, int priority);

/* A lane whose cell for `slot` is there and is free. NULL after reporting the error. */
tn_column *tn_batch_free_lane(tern_world *world, tn_batch *batch, uint32_t slot);

/* Gives a lane the page for `slot`, with cursors if its type listens. */
tern_status tn_lane_reserve(tern_world *world, tn_column *lane, uint32_t slot);

#endif
