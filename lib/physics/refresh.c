/* Bringing a space's proxies up to date with its world.
 *
 * Data is written through pointers, so nothing announces a change. A resting proxy keeps a copy of
 * what it was made from, and is made again only if that differs. A fixed one is not even compared,
 * but for one page at each refresh, which catches a broken promise. */
#include "physics/index.h"
#include "physics/reader.h"

#include <tern/entity.h>

enum {
    /* A collider is trusted once it has been fixed for a whole tick, in which components start. */
    TRUST_TICKS = 2
};

const tern_service_def tn_material_hook_def = {.name = "material hook",
                                               .size = sizeof(tern_material_hook *)};

static const tern_matrix *matrix_or_none(const tn_collider_reader *reader, uint32_t slot)
{
    static const tern_matrix none;
    const tern_matrix *matrix = tn_datum_at(reader->matrices, slot);
    return matrix ? matrix : &none;
}

static TN_ALWAYS_INLINE bool same_bytes(const void *a, const void *b, size_t size)
{
    uint64_t different = 0;
    _Pragma("GCC unroll 16") for (size_t at = 0; at < size; at += sizeof different)
    {
        uint64_t first, second;
        memcpy(&first, (const char *)a + at, sizeof first);
        memcpy(&second, (const char *)b + at, sizeof second);
        different |= first ^ second;
    }
    return !different;
}

_Static_assert(sizeof(tern_collider) % 8 == 0 && sizeof(tern_matrix) % 8 == 0, "for same_bytes");

static TN_ALWAYS_INLINE bool has_source(const tn_source *source, uint32_t generation,
                                        uint32_t parent, uint64_t sleep,
                                        const tern_collider *collider, const tern_matrix *matrix)
{
    return source->generation == generation && source->parent == parent && source->sleep == sleep &&
           same_bytes(&source->collider, collider, sizeof *collider) &&
           same_bytes(&source->matrix, matrix, sizeof *matrix);
}

static uint64_t own_rows(const tn_column *column, uint32_t first)
{
    return tn_rows_holding(column, first) ? tn_index_of(column, first)->ready : 0;
}

/* The commonest rows of a page have no parent, and their own collider and Matrix. They have no body
 * either, or were asleep. Returns those of them that have not changed. */
static uint64_t unchanged_plain_rows(const tern_space *space, const tn_collider_reader *reader,
                                     uint32_t first, uint64_t rows)
{
    const uint64_t sleepers = space->pages.items[first / TN_PAGE_SLOTS].sleepers &
                              own_rows(reader->bodies, first) &
                              own_rows(reader->rigid_bodies, first);
    rows &= own_rows(reader->colliders, first) & own_rows(reader->matrices, first) &
            ~tn_rows_holding(reader->mesh_colliders, first) &
            (sleepers | ~tn_rows_holding(reader->bodies, first));
    if (!rows)
        return 0;
    const tern_collider *colliders = tn_value_of(reader->colliders, first);
    const tern_matrix *matrices = tn_value_of(reader->matrices, first);
    const tern_body *bodies = sleepers ? tn_value_of(reader->bodies, first) : NULL;
    const tern_rigid_body *states = sleepers ? tn_value_of(reader->rigid_bodies, first) : NULL;
    const uint32_t *generations = &reader->world->state.slots.generations[first];
    const tn_node *nodes = tn_slot_page_of(reader->world, first)->nodes;
    uint64_t unchanged = 0;
    TN_EACH_BIT (rows, row) {
        const bool slept = sleepers >> row & 1;
        const uint64_t sleep = slept ? tn_sleep_stamp(&bodies[row], &states[row]) : 0;
        if (!(nodes && nodes[row].parent) && slept == (sleep != 0) &&
            has_source(&space->sources.items[space->places.items[first + row]], generations[row], 0,
                       sleep, &colliders[row], &matrices[row]))
            unchanged |= (uint64_t)1 << row;
    }
    return unchanged;
}

static bool is_unchanged(const tern_space *space, const tn_collider_reader *reader, uint32_t place,
                         uint32_t slot, uint64_t sleep)
{
    const tern_collider *collider = tn_datum_at(reader->colliders, slot);
    return collider && !tn_datum_at(reader->mesh_colliders, slot) &&
           has_source(&space->sources.items[place], reader->world->state.slots.generations[slot],
                      reader->parent, sleep, collider, matrix_or_none(reader, slot)) &&
           (!reader->parent || same_bytes(&space->parents.items[place], &reader->parent_transform,
                                          sizeof(tern_transform)));
}

static void keep_source(tern_space *space, const tn_collider_reader *reader, uint32_t place,
                        uint64_t sleep)
{
    const tern_entity entity = space->proxies.items[place].entity;
    const tern_collider *collider = tn_datum_at(reader->colliders, entity.slot);
    tn_source *source = &space->sources.items[place];
    *source = (tn_source){.matrix = *matrix_or_none(reader, entity.slot),
                          .generation = entity.generation,
                          .parent = reader->parent,
                          .sleep = sleep};
    if (collider)
        memcpy(&source->collider, collider, sizeof *collider);
    else
        source->collider.radius = NAN; /* Like none that makes a proxy. */
    space->parents.items[place] = reader->parent_transform;
}

static bool same_pose(const tn_proxy *a, const tn_proxy *b)
{
    return memcmp(a, b, offsetof(tn_proxy, entity)) == 0;
}

static bool same_proxy(const tn_proxy *a, const tn_proxy *b)
{
    return same_pose(a, b) && tern_entity_equal(a->entity, b->entity) &&
           tern_entity_equal(a->carrier.entity, b->carrier.entity) &&
           a->carrier.rigid == b->carrier.rigid && a->carrier.asleep == b->carrier.asleep &&
           a->layers == b->layers && a->mask == b->mask && a->surface == b->surface &&
           a->trigger == b->trigger && memcmp(&a->bounce, &b->bounce, sizeof a->bounce) == 0;
}

static uint32_t store(tern_space *space, const tn_proxy *old, const tn_proxy *proxy,
                      tn_cached_shape *shape)
{
    const bool noted = (space->sleeper_count > 0 || proxy->carrier.asleep) &&
                       (!old || proxy->carrier.asleep || !same_proxy(old, proxy));
    if (noted && old)
        tn_space_note_change(space, old);
    const uint32_t place = tn_space_put(space, proxy);
    if (noted)
        tn_space_note_change(space, proxy);
    tn_entry *entry = &space->entries.items[place];
    if (entry->shape)
        entry->shape->users--;
    if ((entry->shape = shape))
        shape->users++;
    return place;
}

typedef enum outcome {
    UNCHANGED,
    CHANGED,
    NO_MEMORY
} outcome;

static outcome refresh_row(tern_space *space, tn_collider_reader *reader, uint32_t slot)
{
    uint64_t sleep;
    const tn_carrier carrier = tn_read_carrier(reader, slot, &sleep);
    const bool rests = TERN_IS_NULL(carrier.entity) || carrier.asleep;
    uint32_t place = tn_place_of_slot(space, slot);
    const tn_proxy *old = place != TN_NO_PLACE ? &space->proxies.items[place] : NULL;
    if (old && rests && is_unchanged(space, reader, place, slot, sleep))
        return UNCHANGED;

    tn_proxy proxy;
    tn_cached_shape *shape = old ? space->entries.items[place].shape : NULL;
    const tern_status status = tn_read_proxy(reader, slot, carrier, &proxy, &shape);
    if (status) {
        tn_space_remove(space, slot);
        return status == TERN_ERROR_MEMORY ? NO_MEMORY : CHANGED;
    }
    const bool same = old && rests && space->sources.items[place].generation &&
                      space->sources.items[place].sleep == sleep && same_proxy(old, &proxy);
    if (!same)
        place = store(space, old, &proxy, shape);
    if (rests)
        keep_source(space, reader, place, sleep);
    return same ? UNCHANGED : CHANGED;
}

static uint64_t sum_of_serials(const tn_column *column, uint32_t first, uint64_t rows)
{
    uint64_t sum = 0;
    TN_EACH_BIT (rows, row)
        sum += tn_cell_of(column, first + (uint32_t)row)->generation;
    return sum;
}

/* Ends the trust in a page if its promises are not the ones that were trusted. */
static void review_trust(const tern_space *space, const tn_collider_reader *reader,
                         tn_space_page *page, uint32_t first, uint64_t rows)
{
    const tern_world *world = reader->world;
    const uint64_t fixed =
        rows & own_rows(reader->fixed, first) & ~tn_rows_holding(reader->bodies, first);
    const bool upset = space->outside_changes != world->outside_changes;
    if (fixed == page->fixed && space->changes == world->changes && !upset)
        return;
    const uint64_t serials = sum_of_serials(reader->fixed, first, fixed);
    if (fixed == page->fixed && serials == page->fixed_serials && !upset)
        return;
    page->fixed = fixed;
    page->fixed_serials = serials;
    page->fixed_since = world->state.ticks;
    page->trusted = 0;
}

static void extend_trust(tern_space *space, tn_space_page *page, uint32_t first)
{
    if (space->world->state.ticks < page->fixed_since + TRUST_TICKS)
        return;
    page->trusted &= page->held;
    TN_EACH_BIT (page->fixed & page->held & ~page->trusted, row)
        if (TERN_IS_NULL(space->proxies.items[space->places.items[first + row]].carrier.entity))
            page->trusted |= (uint64_t)1 << row;
}

static void report_broken_promise(tern_world *world, uint32_t slot)
{
    tern_world_fail(world, TERN_ERROR_STATE,
                    "%s is fixed, but its collider or its place has changed: remove `fixed` first",
                    tn_label_of(world, slot).text);
}

static bool refresh_page(tern_space *space, tn_collider_reader *reader, uint32_t number)
{
    const uint32_t first = number * TN_PAGE_SLOTS;
    tn_space_page *page = &space->pages.items[number];
    const uint64_t rows = (tn_rows_holding(reader->colliders, first) |
                           tn_rows_holding(reader->mesh_colliders, first)) &
                          reader->world->state.slots.active[number];
    TN_EACH_BIT (page->held & ~rows, row)
        tn_space_remove(space, first + (uint32_t)row);
    review_trust(space, reader, page, first, rows);
    uint64_t doubtful = number == space->audited_page ? rows : rows & ~page->trusted;
    if (!doubtful)
        return true;
    if ((rows & ~page->held) &&
        !tn_space_reserve(space, first + TN_PAGE_SLOTS, tn_count_bits(rows & ~page->held)))
        return false;
    doubtful &= ~unchanged_plain_rows(space, reader, first, doubtful & page->held);
    TN_EACH_BIT (doubtful, row) {
        const outcome result = refresh_row(space, reader, first + (uint32_t)row);
        if (result == NO_MEMORY)
            return false;
        if (result == CHANGED && page->trusted >> row & 1) {
            report_broken_promise(space->world, first + (uint32_t)row);
            page->trusted &= ~((uint64_t)1 << row);
        }
    }
    extend_trust(space, page, first);
    return true;
}

static bool read_settings(tern_world *world, tern_space *space)
{
    tern_material_hook *const *hook = tern_world_service(world, &tn_material_hook_def);
    const tern_physics *physics = TERN_SYSTEM(world, tern_physics);
    tern_physics defaults;
    if (!physics) {
        tern_type_defaults(&tern_physics_def.type, &defaults);
        physics = &defaults;
    }
    space->all_changed |= memcmp(&space->gravity, &physics->gravity, sizeof space->gravity) != 0;
    space->world = world;
    space->gravity = physics->gravity;
    space->dt = tern_world_dt(world);
    space->hook = hook ? *hook : NULL;
    return hook != NULL;
}

bool tn_space_refresh(tern_world *world, tern_space *space)
{
    const uint32_t page_count = world->state.slots.page_count;
    space->indexed = false;
    space->moving.count = 0;
    if (!read_settings(world, space) || !TN_RESERVE(world, space->pages, page_count))
        return false;
    for (; space->pages.count > page_count; space->pages.count--) {
        const size_t last = space->pages.count - 1;
        TN_EACH_BIT (space->pages.items[last].held, row)
            tn_space_remove(space, (uint32_t)(last * TN_PAGE_SLOTS + row));
        space->pages.items[last] = (tn_space_page){0};
    }
    space->pages.count = page_count;
    space->audited_page = space->audited_page + 1 < page_count ? space->audited_page + 1 : 0;
    tn_collider_reader reader = tn_collider_reader_of(world);
    for (uint32_t number = 0; number < page_count; number++)
        if (!refresh_page(space, &reader, number))
            return false;
    space->changes = world->changes;
    space->outside_changes = world->outside_changes;
    tn_shape_cache_age(world);
    return TN_RESERVE(world, space->loose.tree.boxes, space->moving.count);
}

/* Where a root's ball is can be read off its Matrix, and its box already holds its whole path. */
static const tern_matrix *matrix_of_ball(const tn_collider_reader *reader, const tn_proxy *proxy)
{
    const uint32_t slot = proxy->entity.slot;
    return proxy->shape.kind == TN_SPHERE && tn_length_squared(proxy->offset) == 0 &&
                   !tn_node_of(reader->world, slot)->parent
               ? tn_datum_at(reader->matrices, slot)
               : NULL;
}

static void follow(tern_space *space, tn_collider_reader *reader, uint32_t place)
{
    tn_proxy *proxy = &space->proxies.items[place];
    const tern_matrix *ball = matrix_of_ball(reader, proxy);
    if (ball && space->sleeper_count == 0) {
        proxy->origin = ball->position;
        return;
    }
    tn_proxy moved;
    tn_cached_shape *shape = space->entries.items[place].shape;
    uint64_t sleep;
    tn_read_carrier(reader, proxy->entity.slot, &sleep);
    if (proxy->carrier.asleep)
        space->sources.items[place].generation = 0;
    if (tn_read_proxy(reader, proxy->entity.slot, proxy->carrier, &moved, &shape) ||
        same_pose(proxy, &moved))
        return;
    tn_space_note_change(space, proxy);
    *proxy = moved;
    tn_space_note_change(space, proxy);
    tn_space_grow_box(space, place, tn_proxy_bounds(proxy));
}

void tn_space_follow(tern_space *space, const uint32_t *places, size_t count)
{
    tn_collider_reader reader = tn_collider_reader_of(space->world);
    for (size_t i = 0; i < count; i++)
        follow(space, &reader, places[i]);
}
