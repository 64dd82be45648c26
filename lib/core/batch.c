#include "core/world.h"

bool tn_batch_runs_before(const tn_batch *a, const tn_batch *b)
{
    if (a->type->def->render != b->type->def->render)
        return b->type->def->render;
    return a->priority != b->priority ? a->priority < b->priority : a->type->rank < b->type->rank;
}

static tn_column *add_lane(tern_world *world, tn_batch *batch)
{
    if (!TN_HEAP_RESERVE(world, batch->lanes, batch->lane_count + 1))
        return NULL;
    tn_column *lane = tn_column_create(world, &batch->type->layout);
    if (lane) {
        lane->batch = batch;
        batch->lanes[batch->lane_count++] = lane;
    }
    return lane;
}

tn_batch *tn_batch_for(tern_world *world, tn_component_type *type, int priority)
{
    bool usual = priority == type->def->priority;
    if (usual && type->usual_batch)
        return type->usual_batch;

    const tn_batch wanted = {.type = type, .priority = priority};
    tn_batch **link = &world->state.batches;
    while (*link && tn_batch_runs_before(*link, &wanted))
        link = &(*link)->next;
    if (*link && !tn_batch_runs_before(&wanted, *link))
        return *link;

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
    if (usual)
        type->usual_batch = batch;
    return batch;
}

tern_status tn_lane_reserve(tern_world *world, tn_column *lane, uint32_t slot)
{
    tn_page *page = tn_column_reserve(world, lane, slot);
    if (!page)
        return TERN_ERROR_MEMORY;
    return lane->batch->type->listens.count ? TN_HEAP_RESERVE_PAGE(world, page->cursors) : TERN_OK;
}

tn_column *tn_batch_free_lane(tern_world *world, tn_batch *batch, uint32_t slot)
{
    for (uint32_t i = 0;; i++) {
        tn_column *lane = i < batch->lane_count ? batch->lanes[i] : add_lane(world, batch);
        if (!lane || tn_lane_reserve(world, lane, slot))
            return NULL;
        if (!tn_cell_of(lane, slot)->flags)
            return lane;
    }
}
