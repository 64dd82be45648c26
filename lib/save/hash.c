/* The state hash, and the diff. */
#include "save/walk.h"

#include <string.h>
#include <tern/hash.h>

uint64_t tn_world_hash(tern_world *world, bool whole_content)
{
    tn_walk walk = {.world = world, .whole_content = whole_content};
    if (tn_walk_world(&walk))
        return 0;
    return walk.hash ? walk.hash : 1;
}

uint64_t tern_world_hash(tern_world *world)
{
    return tn_require_idle(world, "hash the world") ? 0 : tn_world_hash(world, true);
}

uint64_t tern_world_digest(tern_world *world)
{
    return tn_require_idle(world, "hash the world") ? 0 : tn_world_hash(world, false);
}

/* One of two worlds that are being compared. */
typedef struct side {
    tern_world *world;
    tern_bytes bytes;
    tn_place place;
} side;

/* Writes each side's items, and finds the place of the one that holds the byte at `sought`. */
static tern_status walk_sides(side *first, side *second, size_t sought)
{
    for (side *one = first; one; one = one == first ? second : NULL) {
        one->bytes.size = 0;
        tern_status status = tn_walk_world(&(tn_walk){.world = one->world,
                                                      .whole_content = true,
                                                      .out = {&one->bytes},
                                                      .found = &one->place,
                                                      .sought = sought});
        if (status)
            return one == first ? status
                                : tern_world_fail(first->world, status, "%s",
                                                  tern_world_error(one->world)->message);
    }
    return TERN_OK;
}

/* Each item says where it ends, so no world's bytes are the start of another's. */
static size_t first_unequal_byte(const tern_bytes *a, const tern_bytes *b)
{
    for (size_t at = 0; at < a->size && at < b->size; at++)
        if (a->data[at] != b->data[at])
            return at;
    return SIZE_MAX;
}

static void describe(const side *first, const side *second, tern_difference *difference)
{
    /* Where one list has ended, the other knows what is missing from it. */
    const tn_place *place = first->place.type || !second ? &first->place : &second->place;
    char where[TERN_ERROR_SIZE];
    char values[2][TERN_NAME_SIZE * 2];
    tn_text texts[] = {tn_text_into(where, sizeof where), tn_text_into(values[0], sizeof values[0]),
                       tn_text_into(values[1], sizeof values[1]),
                       tn_text_into(difference->field, sizeof difference->field)};
    tn_place_describe(first->world, place, &texts[0]);
    tn_place_value(&first->place, &texts[1]);
    if (second)
        tn_place_value(&second->place, &texts[2]);
    tn_place_field(place, &texts[3]);

    tern_error line; /* It escapes what users put in names and text. */
    tern_error_set(&line, TERN_ERROR_DIVERGED, "%s: %s%s%s", where, values[0],
                   second ? " against " : "", second ? values[1] : "");
    memcpy(difference->message, line.message, sizeof difference->message);
    difference->found = true;
    difference->type = place->type;
    difference->entity = tn_entity_in(first->world, place->slot);
}

static tern_status compare(side *first, side *second, tern_difference *difference)
{
    tern_status status = walk_sides(first, second, SIZE_MAX);
    size_t at = status ? SIZE_MAX : first_unequal_byte(&first->bytes, &second->bytes);
    if (at == SIZE_MAX)
        return status;
    status = walk_sides(first, second, at);
    if (!status)
        describe(first, second, difference);
    return status;
}

tern_status tn_world_items(tern_world *world, tern_bytes *bytes)
{
    bytes->size = 0;
    return tn_walk_world(&(tn_walk){.world = world, .out = {bytes}});
}

tern_status tn_world_compare(tern_world *world, const tern_bytes *items,
                             tern_difference *difference)
{
    side own = {world, {.allocator = items->allocator}};
    tern_status status = tn_world_items(world, &own.bytes);
    size_t at = status ? SIZE_MAX : first_unequal_byte(&own.bytes, items);
    *difference = (tern_difference){0};
    own.bytes.size = 0;
    if (at != SIZE_MAX &&
        !(status = tn_walk_world(
              &(tn_walk){.world = world, .out = {&own.bytes}, .found = &own.place, .sought = at})))
        describe(&own, NULL, difference);
    tern_bytes_free(&own.bytes);
    return status;
}

tern_status tern_world_diff(tern_world *world, tern_world *other, tern_difference *difference)
{
    if (difference)
        *difference = (tern_difference){0};
    tern_status status = tn_require_idle(world, "compare worlds");
    if (status)
        return status;
    if (!other || !difference)
        return tern_world_fail(world, TERN_ERROR_ARGUMENT,
                               "a diff needs another world and a place for the result");
    status = tn_require_idle(other, "compare worlds");
    if (status)
        return tern_world_fail(world, status, "%s", tern_world_error(other)->message);

    side first = {world, {.allocator = tern_world_options(world)->allocator}};
    side second = {other, {.allocator = tern_world_options(world)->allocator}};
    status = compare(&first, &second, difference);
    tern_bytes_free(&first.bytes);
    tern_bytes_free(&second.bytes);
    return status;
}
