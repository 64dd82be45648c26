#include "core/datum.h"
#include <tern/entity.h>

size_t tern_entity_components(tern_world *world, tern_entity entity, tern_component_info *found,
                              size_t capacity)
{
    if (!tn_require_readable(world, entity))
        return 0;
    size_t count = 0;
    for (tn_value_record each = {0}; tn_next_component(world, entity.slot, &each);) {
        if (each.flags & TN_LIFE_DETACHED)
            continue;
        if (found && count < capacity)
            found[count] = (tern_component_info){{entity.slot, each.generation + world->salt},
                                                 (const tern_component_def *)each.type,
                                                 *each.name ? each.name : each.type->name,
                                                 each.priority,
                                                 each.flags & TN_LIFE_STARTED,
                                                 each.value};
        count++;
    }
    return count;
}

static tern_data_info describe(const tn_column *column, uint32_t home)
{
    return (tern_data_info){
        .handle = tn_datum_handle(column, home),
        .def = column->data_def,
        .references = tn_datum_references(column, home),
        .retains = tn_page_of(column, home)->shares ? tn_share_of(column, home)->retains : 0,
        .value = tn_value_of(column, home),
    };
}

/* Inserts into a sorted array that keeps only its first `capacity`. */
static void insert_by_name(tern_data_info *found, size_t count, size_t capacity,
                           tern_data_info info)
{
    size_t place = count < capacity ? count : capacity;
    for (; place > 0 && strcmp(found[place - 1].def->type.name, info.def->type.name) > 0; place--)
        if (place < capacity)
            found[place] = found[place - 1];
    if (place < capacity)
        found[place] = info;
}

size_t tern_entity_data(tern_world *world, tern_entity entity, tern_data_info *found,
                        size_t capacity)
{
    if (!tn_require_readable(world, entity))
        return 0;
    size_t count = 0;
    uint32_t slot = entity.slot;
    for (const tn_column *column = tn_first_data(world, slot); column;
         column = tn_next_column(world, column, slot)) {
        uint32_t home = tn_datum_home(column, slot);
        if (!home)
            continue;
        tern_data_info info = describe(column, home);
        info.added = tn_cell_of(column, slot)->added;
        insert_by_name(found, count++, found ? capacity : 0, info);
    }
    return count;
}

tern_data_info tern_data_describe(tern_world *world, tern_data data)
{
    const tn_column *column = tn_datum_require(world, data);
    return column ? describe(column, data.slot) : (tern_data_info){0};
}

size_t tern_data_holders(tern_world *world, tern_data data, tern_entity *found, size_t capacity)
{
    const tn_column *column = tn_datum_require(world, data);
    size_t count = 0;
    for (uint32_t page = 0;
         column && (page = tn_column_next_page(column, page)) < column->page_limit; page++) {
        uint64_t candidates = column->pages[page]->linked |
                              (page == data.slot / TN_PAGE_SLOTS ? tn_bit(data.slot) : 0);
        TN_EACH_BIT (candidates & world->state.slots.pages[page].alive, row) {
            uint32_t slot = page * TN_PAGE_SLOTS + (uint32_t)row;
            if (tn_datum_home(column, slot) != data.slot)
                continue;
            if (found && count < capacity)
                found[count] = tn_entity_at(world, slot);
            count++;
        }
    }
    return count;
}

size_t tern_world_systems(const tern_world *world, const tern_system_def **found, size_t capacity)
{
    size_t count = 0;
    for (tn_value_record system = {0}; world && tn_next_system(world, &system); count++)
        if (found && count < capacity)
            found[count] = (const tern_system_def *)system.type;
    return count;
}

void tern_world_set_observer(tern_world *world, const tern_observer *observer)
{
    if (!tn_require_changeable(world, "set the observer"))
        world->observer = observer ? *observer : (tern_observer){0};
}
