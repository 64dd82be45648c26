/* What the calls on many entities share: checking their arguments before anything changes. */
#ifndef TN_CORE_BULK_H
#define TN_CORE_BULK_H

#include "core/slot_access.h"
#include "core/value.h"
#include <tern/bulk.h>

/* Fails if there is no world, no list, or a longer one than any world could need. */
tern_status tn_require_list(tern_world *world, const tern_entity *entities, size_t count);

/* Entities that follow each other both in a list and in a page. */
typedef struct tn_run {
    uint32_t slot;
    uint32_t count; /* 0 if the first is not alive. */
    uint64_t rows;
} tn_run;

/* The run of living entities at the start of a list that is not empty. */
tn_run tn_run_at(const tern_world *world, const tern_entity *entities, size_t count);

/* Memory that lasts until the next call. NULL after reporting the error. */
void *tn_bulk_scratch(tern_world *world, size_t size);

/* Makes `count` values ready to store, as tn_value_prepare does one, and points `ready` at them.
 * They last until the next call. If they own memory, each is apart, and is to be moved or dropped.
 */
tern_status tn_values_prepare(tern_world *world, const tn_layout *layout, const tern_values *values,
                              size_t count, tern_values *ready);

static inline const void *tn_value_at(const tern_values *values, size_t index)
{
    return (const char *)values->first + index * values->stride;
}

#endif
