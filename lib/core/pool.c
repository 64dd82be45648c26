#include "core/datum.h"
#include "core/entity.h"
#include <tern/entity.h>
#include <tern/pool.h>
#include <tern/tree.h>

const tern_data_def tern_pool_def = {
    TERN_TYPE(tern_pool, "pool", TERN_FIELD(tern_pool, prototype),
              TERN_FIELD(tern_pool, capacity, .initial = {64}),
              TERN_FIELD(tern_pool, when_full, .names = TERN_NAMES("grow", "refuse", "reuse"))),
};

#define UNNAMED_KIND "pool"

/* A pool's entities have pages of their own, under its name. */
static tern_status find_kind(tern_world *world, uint32_t pool, uint32_t *kind)
{
    uint32_t name = tn_name_of(world, pool);
    *kind = name ? tn_name_at(world, name)->kind : 0;
    return *kind ? TERN_OK
                 : tn_kind_named(world, name ? tn_name_text(world, name) : UNNAMED_KIND, kind);
}

static bool has_free_slot(const tern_world *world, uint32_t kind)
{
    const tn_kind *pages = &world->state.slots.kinds[kind];
    for (uint32_t rank = pages->first_open; rank < pages->page_count; rank++)
        if (~world->state.slots.pages[pages->pages[rank]].used)
            return true;
    return false;
}

/* Finds the pool's kind and, if that has no room, sets aside memory for `count` entities. */
static tern_status stock(tern_world *world, uint32_t pool, tern_entity prototype, uint32_t count,
                         uint32_t *kind)
{
    if (!tn_alive(world, prototype))
        return tn_fail_handle(world, "pool's prototype", prototype.slot);
    tern_status status = find_kind(world, pool, kind);
    if (status || (status = tn_slot_reserve_node(world, pool)) || has_free_slot(world, *kind))
        return status;
    return tn_clone_reserve(world, prototype.slot, *kind, count);
}

bool tn_has_pools(const tern_world *world)
{
    const tn_column *pools = tn_column_for(world, &tern_pool_def);
    return pools && tn_column_next_page(pools, 0) < pools->page_limit;
}

void tn_pools_mark_kinds(tern_world *world)
{
    const tn_slots *slots = &world->state.slots;
    const tn_column *pools = tn_column_for(world, &tern_pool_def);
    for (uint32_t kind = 0; kind < slots->kind_count; kind++)
        slots->kinds[kind].pooled = false;
    for (uint32_t page = 0; pools && (page = tn_column_next_page(pools, page)) < pools->page_limit;
         page++)
        TN_EACH_BIT (tn_rows_holding(pools, page * TN_PAGE_SLOTS), row) {
            uint32_t name = tn_name_of(world, page * TN_PAGE_SLOTS + (uint32_t)row);
            name = name ? name : tn_name_find(world, UNNAMED_KIND, sizeof UNNAMED_KIND - 1);
            if (name && tn_name_at(world, name)->kind)
                slots->kinds[tn_name_at(world, name)->kind].pooled = true;
        }
}

tern_entity tern_pool_spawn(tern_world *world, const char *name, const tern_pool *pool)
{
    tern_entity entity = tern_spawn(world, name);
    if (TERN_IS_NULL(entity))
        return entity;
    uint32_t kind;
    uint32_t serial = world->state.serial;
    const tern_pool *stored = tern_set(world, entity, &tern_pool_def, pool);
    if (!stored || stock(world, entity.slot, stored->prototype, stored->capacity, &kind) ||
        tn_clone_reserve(world, stored->prototype.slot, kind, stored->capacity)) {
        tn_unspawn(world, entity.slot, serial);
        return TERN_NO_ENTITY;
    }
    tern_entity_set_enabled(world, stored->prototype, false);
    return entity;
}

tern_entity tern_pool_take(tern_world *world, tern_entity pool)
{
    tern_pool *settings = tn_require_entity(world, pool, "take from a pool")
                              ? NULL
                              : TERN_EDIT(world, pool, tern_pool);
    if (!settings) {
        if (tern_entity_alive(world, pool) && !world->lock)
            tern_world_fail(world, TERN_ERROR_ARGUMENT, "%s is not a pool",
                            tn_label_of(world, pool.slot).text);
        return TERN_NO_ENTITY;
    }
    uint32_t in_use = tn_node_of(world, pool.slot)->child_count;
    uint32_t oldest = tn_node_of(world, pool.slot)->first_child;
    uint32_t capacity = settings->capacity;
    bool full = in_use >= capacity;
    if (full && settings->when_full == TERN_POOL_GROW) {
        capacity = in_use ? 2 * in_use : 1;
    } else if (full && (settings->when_full != TERN_POOL_REUSE || !oldest)) {
        tern_world_fail(world, TERN_ERROR_LIMIT, "the pool, %s, is full: all %u are in use",
                        tn_label_of(world, pool.slot).text, in_use);
        return TERN_NO_ENTITY;
    }

    uint32_t kind;
    if (stock(world, pool.slot, settings->prototype, capacity > in_use ? capacity - in_use : 1,
              &kind))
        return TERN_NO_ENTITY;
    uint32_t slot = tn_clone(world, settings->prototype.slot, kind, 0, pool.slot);
    if (!slot)
        return TERN_NO_ENTITY;
    settings->capacity = capacity;
    if (in_use >= capacity)
        tn_destroy(world, oldest);
    return tn_entity_at(world, slot);
}
