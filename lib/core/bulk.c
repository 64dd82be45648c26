#include "core/bulk.h"

enum {
    MOST_LISTED = 1 << 30
};

tern_status tn_require_list(tern_world *world, const tern_entity *entities, size_t count)
{
    if (!world || (!entities && count))
        return tern_world_fail(world, TERN_ERROR_ARGUMENT, "the list of entities is NULL");
    if (count > MOST_LISTED)
        return tern_world_fail(world, TERN_ERROR_LIMIT, "a list has at most %d entities",
                               MOST_LISTED);
    return TERN_OK;
}

/* Whether the next 64 entities are those of a page, and are all alive. It is vectorised. */
static bool is_whole_page(const tern_entity *entities, const uint32_t *generations, uint32_t base)
{
    uint32_t differences = 0;
    for (uint32_t row = 0; row < TN_PAGE_SLOTS; row++)
        differences |= (entities[row].slot ^ (base + row)) |
                       (entities[row].generation ^ generations[(size_t)row]);
    return !differences;
}

tn_run tn_run_at(const tern_world *world, const tern_entity *entities, size_t count)
{
    const uint32_t slot = entities->slot, room = TN_PAGE_SLOTS - slot % TN_PAGE_SLOTS;
    if (!tn_alive(world, *entities))
        return (tn_run){slot};
    if (room == TN_PAGE_SLOTS && count >= room && entities[room - 1].slot == slot + room - 1 &&
        tn_slot_page_of(world, slot)->alive == UINT64_MAX &&
        is_whole_page(entities, world->state.slots.generations + slot, slot))
        return (tn_run){slot, room, UINT64_MAX};
    tn_run run = {slot, 1, tn_bit(slot)};
    while (run.count < room && run.count < count && entities[run.count].slot == slot + run.count &&
           tn_alive(world, entities[run.count]))
        run.rows |= tn_bit(slot + run.count++);
    return run;
}

void *tn_bulk_scratch(tern_world *world, size_t size)
{
    world->values.count = size > world->values.count ? size : world->values.count;
    return TN_RESERVE(world, world->values, size + 1) ? world->values.items : NULL;
}

static bool are_plainly_good(tern_world *world, const tn_layout *layout, const tern_values *values,
                             size_t count)
{
    if (!values->first)
        return false;
    for (size_t i = 0; !layout->unchecked && i < count; i++)
        if (!tn_value_copy_plain(layout, world->value.items, tn_value_at(values, i)))
            return false;
    return true;
}

tern_status tn_values_prepare(tern_world *world, const tn_layout *layout, const tern_values *values,
                              size_t count, tern_values *ready)
{
    const tern_values given = values ? *values : (tern_values){0};
    const bool alike = (!given.first || !given.stride) && !layout->owns_memory;
    if (given.stride && given.stride < layout->size)
        return tern_world_fail(world, TERN_ERROR_ARGUMENT,
                               "values of \"%s\" cannot be %zu bytes apart: each has %zu",
                               layout->type->name, given.stride, layout->size);
    *ready = given;
    count = alike ? 1 : count;
    if (are_plainly_good(world, layout, &given, count))
        return TERN_OK;
    if (!tn_bulk_scratch(world, count * layout->size))
        return TERN_ERROR_MEMORY;

    *ready = (tern_values){world->values.items, alike ? 0 : layout->size};
    for (size_t i = 0; i < count; i++) {
        const void *value =
            tn_value_prepare(world, layout, given.first ? tn_value_at(&given, i) : NULL,
                             tn_argument_mode(given.exact));
        if (!value) {
            const tern_status status = world->error.status;
            while (layout->needs_drop && i-- > 0)
                tn_value_drop(world, layout, world->values.items + i * layout->size);
            return status;
        }
        tn_copy_bytes(world->values.items + i * layout->size, value, layout->size);
    }
    return TERN_OK;
}
