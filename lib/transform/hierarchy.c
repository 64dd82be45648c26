/* World transforms.
 *
 * A Matrix is written through a pointer, so nothing tells this cache of a change. Instead each
 * entry remembers what its axes were worked out from, and compares. That is also why a restore
 * cannot make it stale. Positions are cheaper to work out than to compare. */
#include "core/datum.h"
#include "core/service.h"
#include "transform/transform.h"

/* Rotation and scale are neighbours in a Matrix, and are compared as one. */
#define AXES_OFFSET offsetof(tern_matrix, rotation)
#define AXES_SIZE (sizeof(tern_matrix) - AXES_OFFSET)

/* The cache starts afresh here, long before its clock could wrap within one call. */
#define LAST_STAMP (UINT32_MAX / 2)

/* The stamp of slot 0, which stands for the parent of every root. */
#define ORIGIN_STAMP 1

/* How many ancestors a read without the cache keeps on the stack at once. */
#define UNCACHED_STRIDE 256

typedef struct origin {
    char axes[AXES_SIZE];  /* The Matrix that the transform's axes came from. */
    uint32_t parent_stamp; /* The parent's `stamp` at the time. */
    uint32_t stamp;        /* Unique to those axes. */
    uint32_t visit;        /* The last visit in which it was checked. */
} origin;

typedef struct hierarchy {
    TN_ARRAY(tern_transform) transforms; /* By slot. */
    TN_ARRAY(origin) origins;            /* By slot. */
    TN_ARRAY(uint32_t) chain;            /* Ancestors that are waiting to be checked. */
    const tn_column *matrices;           /* NULL if the world has never had one. */
    uint32_t clock;                      /* The last stamp or visit that was given out. */
    uint32_t visit;                      /* No Matrix changes within a visit. */
    uint64_t frozen_epoch;               /* The render phase that this visit is, or 0. */
    uint32_t frozen_changes;             /* That phase may still reparent, and add a Matrix. */
} hierarchy;

static void destroy_hierarchy(tern_world *world, void *service)
{
    hierarchy *cache = service;
    TN_ARRAY_FREE(&world->options.allocator, cache->transforms);
    TN_ARRAY_FREE(&world->options.allocator, cache->origins);
    TN_ARRAY_FREE(&world->options.allocator, cache->chain);
}

static const tern_service_def hierarchy_def = {
    .name = "world transforms", .size = sizeof(hierarchy), .destroy = destroy_hierarchy};

static inline const tern_matrix *matrix_at(const tn_column *matrices, uint32_t slot)
{
    static const tern_matrix identity = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    uint32_t home = tn_datum_home(matrices, slot);
    return home ? tn_value_of(matrices, home) : &identity;
}

/* The cache, ready for a visit. NULL in a parallel component or without memory. */
static hierarchy *begin_visit(tern_world *world)
{
    const tern_allocator *allocator = &world->options.allocator;
    size_t slots = world->state.slots.count + 1;
    hierarchy *cache = world->lock == TN_PARALLEL ? NULL : TN_SERVICE(world, hierarchy);
    if (!cache || !TN_ARRAY_RESERVE(allocator, cache->transforms, slots) ||
        !TN_ARRAY_RESERVE(allocator, cache->origins, slots) ||
        !TN_ARRAY_RESERVE(allocator, cache->chain, slots))
        return NULL;

    uint64_t epoch = world->lock == TN_RENDERING ? world->render_epoch : 0;
    if (epoch && epoch == cache->frozen_epoch && world->changes == cache->frozen_changes)
        return cache;
    if (cache->clock == 0 || cache->clock > LAST_STAMP) {
        memset(cache->origins.items, 0, cache->origins.capacity * sizeof(origin));
        cache->origins.items[0].stamp = cache->clock = ORIGIN_STAMP;
        cache->transforms.items[0] = tern_transform_identity();
    }
    cache->origins.items[0].visit = cache->visit = ++cache->clock;
    cache->matrices = tn_column_for(world, &tern_matrix_def);
    cache->frozen_epoch = epoch;
    cache->frozen_changes = world->changes;
    return cache;
}

TN_OUT_OF_LINE static void work_out_axes(hierarchy *cache, uint32_t slot, uint32_t parent,
                                         const tern_matrix *matrix)
{
    origin *entry = &cache->origins.items[slot];
    tern_transform local = tern_matrix_to_transform(*matrix);
    if (parent)
        tn_transform_multiply(&cache->transforms.items[slot], &cache->transforms.items[parent],
                              local);
    else
        cache->transforms.items[slot] = local;
    memcpy(entry->axes, (const char *)matrix + AXES_OFFSET, AXES_SIZE);
    entry->parent_stamp = cache->origins.items[parent].stamp;
    entry->stamp = ++cache->clock;
}

/* Brings one transform up to date, given that its parent's is. */
static inline void refresh(hierarchy *cache, uint32_t slot, uint32_t parent,
                           const tern_matrix *matrix)
{
    origin *entry = &cache->origins.items[slot];
    tern_transform *transforms = cache->transforms.items;
    entry->visit = cache->visit;
    if (entry->parent_stamp != cache->origins.items[parent].stamp ||
        memcmp(entry->axes, (const char *)matrix + AXES_OFFSET, AXES_SIZE) != 0)
        work_out_axes(cache, slot, parent, matrix);
    else if (parent)
        transforms[slot].position = tern_transform_point(transforms[parent], matrix->position);
    else
        transforms[slot].position = matrix->position;
}

/* Brings a transform up to date, and first those of its ancestors. */
static void refresh_chain(const tern_world *world, hierarchy *cache, uint32_t slot)
{
    size_t waiting = 0;
    for (; cache->origins.items[slot].visit != cache->visit; slot = tn_node_of(world, slot)->parent)
        cache->chain.items[waiting++] = slot;
    for (uint32_t parent = slot; waiting > 0; parent = slot) {
        slot = cache->chain.items[--waiting];
        refresh(cache, slot, parent, matrix_at(cache->matrices, slot));
    }
}

/* The same bits as the cache gives, with no memory but the stack's. */
static tern_transform read_uncached(const tern_world *world, uint32_t slot)
{
    const tn_column *matrices = tn_column_for(world, &tern_matrix_def);
    tern_transform product = tern_transform_identity();
    for (uint32_t done = 0; done != slot;) {
        uint32_t highest[UNCACHED_STRIDE];
        size_t depth = 0;
        for (uint32_t at = slot; at != done; at = tn_node_of(world, at)->parent)
            highest[depth++ % UNCACHED_STRIDE] = at;
        for (size_t i = 1; i <= depth && i <= UNCACHED_STRIDE; i++) {
            uint32_t next = highest[(depth - i) % UNCACHED_STRIDE];
            tern_transform local = tern_matrix_to_transform(*matrix_at(matrices, next));
            product = done ? tern_transform_multiply(product, local) : local;
            done = next;
        }
    }
    return product;
}

tern_transform tern_entity_transform(tern_world *world, tern_entity entity)
{
    if (!(world && tn_alive(world, entity)) && !tn_require_readable(world, entity))
        return tern_transform_identity();
    if (!tn_node_of(world, entity.slot)->parent) {
        const tn_column *matrices = tn_column_for(world, &tern_matrix_def);
        return tern_matrix_to_transform(*matrix_at(matrices, entity.slot));
    }
    hierarchy *cache = begin_visit(world);
    if (!cache)
        return read_uncached(world, entity.slot);
    refresh_chain(world, cache, entity.slot);
    return cache->transforms.items[entity.slot];
}

tern_vec3 tern_entity_position(tern_world *world, tern_entity entity)
{
    return tern_entity_transform(world, entity).position;
}

static void refresh_page(const tern_world *world, hierarchy *cache, uint32_t first)
{
    const tn_slot_page *page = tn_slot_page_of(world, first);
    const tn_node *nodes = page->nodes;
    tn_page_index stored = {0};
    if (cache->matrices && tn_column_covers(cache->matrices, first))
        stored = *tn_index_of(cache->matrices, first);
    const tern_matrix *matrices = (const void *)stored.values;

    TN_EACH_BIT (page->alive, row) {
        uint32_t slot = first + (uint32_t)row;
        uint32_t parent = nodes ? nodes[row].parent : 0;
        if (TN_LIKELY(tn_has_bit(stored.ready, slot) &&
                      cache->origins.items[parent].visit == cache->visit))
            refresh(cache, slot, parent, &matrices[row]);
        else
            refresh_chain(world, cache, slot);
    }
}

const tern_transform *tern_world_transforms(tern_world *world)
{
    if (tn_require_changeable(world, "read all world transforms"))
        return NULL;
    hierarchy *cache = begin_visit(world);
    if (!cache) {
        tern_world_fail(world, TERN_ERROR_MEMORY, "out of memory for world transforms");
        return NULL;
    }
    for (uint32_t first = 0; first < world->state.slots.count; first += TN_PAGE_SLOTS)
        refresh_page(world, cache, first);
    return cache->transforms.items;
}
