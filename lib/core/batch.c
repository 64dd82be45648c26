/* Batches are in a list, to run, and in a treap, so that finding one's place takes logarithmic time
 * however many priorities there are. */
#include "base/hash.h"
#include "core/world.h"

/* Render components last, then by priority, then by rank. */
static uint64_t order_of(const tn_component_type *type, int priority)
{
    const int rank_bits = 31;
    return (uint64_t)type->def->render << 63 |
           (uint64_t)((int64_t)priority - INT32_MIN) << rank_bits | type->rank;
}

static uint64_t weight_of(const tn_batch *batch)
{
    return tn_hash_number(0, batch->order);
}

/* Goes down to the first that is lighter, and splits that subtree between the new one's branches.
 */
static void plant(tn_batch **link, tn_batch *batch)
{
    while (*link && weight_of(*link) > weight_of(batch))
        link = &(*link)->branches[(*link)->order < batch->order];
    tn_batch **ends[2] = {&batch->branches[0], &batch->branches[1]};
    for (tn_batch *below = *link; below;) {
        const bool is_after = below->order > batch->order;
        *ends[is_after] = below;
        ends[is_after] = &below->branches[!is_after];
        below = *ends[is_after];
    }
    *ends[0] = *ends[1] = NULL;
    *link = batch;
}

static tn_column *add_lane(tern_world *world, tn_batch *batch)
{
    if (!TN_HEAP_RESERVE(world, batch->lanes, batch->lane_count + 1))
        return NULL;
    tn_column *lane = tn_column_create(world, &batch->type->layout);
    if (lane) {
        batch->type->lane_count++;
        lane->batch = batch;
        lane->order = batch->order;
        batch->lanes[batch->lane_count++] = lane;
    }
    return lane;
}

tn_batch *tn_batch_for(tern_world *world, tn_component_type *type, int priority)
{
    const tn_batch wanted = {.type = type,
                             .priority = priority,
                             .order = order_of(type, priority),
                             .oldest_cursor = world->state.next_order};
    tn_batch **link = &world->state.batches;
    for (tn_batch *at = world->state.batch_tree; at; at = at->branches[at->order < wanted.order]) {
        if (at->order == wanted.order)
            return at;
        if (at->order < wanted.order)
            link = &at->next;
    }

    tn_batch *batch = tn_heap_allocate(world, sizeof *batch);
    if (!batch)
        return NULL;
    *batch = wanted;
    if (!add_lane(world, batch)) {
        tn_heap_free(world, batch->lanes);
        tn_heap_free(world, batch);
        return NULL;
    }
    batch->next = *link;
    *link = batch;
    plant(&world->state.batch_tree, batch);
    if (priority == type->def->priority)
        type->usual_batch = batch;
    return batch;
}

tn_column *tn_batch_free_lane(tern_world *world, tn_batch *batch, uint32_t slot)
{
    for (uint32_t i = 0;; i++) {
        tn_column *lane = i < batch->lane_count ? batch->lanes[i] : add_lane(world, batch);
        if (!lane || tn_lane_reserve(world, lane, slot))
            return NULL;
        if (!tn_is_stored(lane, slot))
            return lane;
    }
}
