/* Restoring entities, their data and their components. */
#include "core/component.h"
#include "core/datum.h"
#include "core/restore.h"
#include "core/tree.h"

#include <tern/entity.h>

void tn_restore_page(tn_restore *restore, tn_page_record page)
{
    uint32_t kind = page.kind;
    if (!restore->error.status &&
        (kind != TN_FIRST_NAMED_KIND ||
         tn_restore_worked(restore, !tn_kind_named(restore->world, page.name, &kind))))
        tn_restore_worked(restore, !tn_slots_add_page(restore->world, kind));
}

void tn_restore_slot(tn_restore *restore, const tn_slot_record *record)
{
    tern_world *world = restore->world;
    uint32_t slot = restore->slot;
    bool alive = record->status == TN_SLOT_ENABLED || record->status == TN_SLOT_DISABLED;
    if (!tn_restore_require(restore, (record->generation & 1) == alive,
                            "the generation does not fit the slot's use"))
        return;
    world->state.slots.generations[slot] = record->generation + world->salt;
    if (record->generation == TN_LAST_GENERATION) {
        tn_slot_page_of(world, slot)->retired |= tn_bit(slot);
        tn_slot_page_of(world, slot)->used |= tn_bit(slot);
    }
    if (record->status == TN_SLOT_FREE)
        return;
    if (world->state.slots.used_count == world->options.max_entities)
        tn_restore_fail(restore, TERN_ERROR_LIMIT, "the world's limit (max_entities) is reached");
    tn_slot_use(world, slot);
    if (!alive)
        return;
    tn_slot_page_of(world, slot)->alive |= tn_bit(slot);
    world->state.slots.alive_count++;
    if (record->status == TN_SLOT_DISABLED)
        tn_slot_page_of(world, slot)->disabled |= tn_bit(slot);
    if (*record->name)
        tn_restore_worked(restore,
                          !tern_entity_set_name(world, tn_entity_at(world, slot), record->name));
    if ((record->first_child || record->next_sibling) &&
        tn_restore_worked(restore, !tn_slot_reserve_node(world, slot)))
        *tn_node_edit(world, slot) =
            (tn_node){.first_child = record->first_child, .next = record->next_sibling};
}

static bool is_possible(uint32_t hold, bool has_entity)
{
    const uint32_t parked = TN_HOLD_STORED | TN_HOLD_PARKED;
    uint32_t place = hold & ~(uint32_t)TN_HOLD_ADDED;
    return hold == parked || (has_entity && (place == TN_HOLD_STORED || place == TN_HOLD_LINKED ||
                                             place == (TN_HOLD_LINKED | parked)));
}

/* Puts a datum at the end of its slot's list. */
void tn_restore_datum(tn_restore *restore, const tn_value_record *record)
{
    tern_world *world = restore->world;
    uint32_t slot = restore->slot, hold = record->flags;
    tn_column *column = tn_column_for(world, (const tern_data_def *)record->type);
    bool elsewhere = hold & (TN_HOLD_LINKED | TN_HOLD_PARKED);
    if (!tn_restore_require(restore, is_possible(hold, tn_slot_alive(world, slot)),
                            "a datum is held in an impossible way") ||
        !tn_restore_worked(restore, tn_column_reserve(world, column, slot) &&
                                        !((elsewhere || record->retains) &&
                                          tn_datum_reserve_share(world, column, slot))) ||
        !tn_restore_require(restore, !tn_cell_in_use(column, slot), "a datum is there twice")) {
        if (record->value)
            tn_value_drop(world, &column->layout, record->value);
        return;
    }
    uint16_t *link = &world->state.slots.heads[slot].data;
    while (*link)
        link = &tn_cell_of(world->state.columns[*link], slot)->next;
    *link = column->id;

    tn_page *page = tn_page_of(column, slot);
    tn_cell *cell = tn_cell_of(column, slot);
    if (page->shares)
        *tn_share_of(column, slot) = (tn_share){.home = record->home, .retains = record->retains};
    *cell = (tn_cell){0};
    if (hold & TN_HOLD_LINKED)
        tn_page_link(page, tn_bit(slot), record->home);
    if (hold & TN_HOLD_PARKED)
        page->parked |= tn_bit(slot);
    if (!elsewhere)
        tn_index_of(column, slot)->ready |= tn_bit(slot);
    if (!elsewhere || hold & TN_HOLD_LINKED)
        cell->added = hold & TN_HOLD_ADDED ? TN_ADDED : TN_STAND_IN;
    if (hold & TN_HOLD_STORED) {
        memcpy(tn_value_of(column, slot), record->value, column->layout.size);
        cell->generation = record->generation + world->salt;
    }
}

/* Completes the nodes of an entity's children, which so far know only their next siblings. */
static void adopt_children(tn_restore *restore, uint32_t parent)
{
    tern_world *world = restore->world;
    uint32_t child = tn_node_of(world, parent)->first_child;
    if (child)
        tn_node_edit(world, parent)->first_child = 0;
    while (child &&
           tn_restore_require(restore,
                              tn_slot_alive(world, child) && !tn_node_of(world, child)->parent,
                              "a child is missing or has two parents") &&
           tn_restore_worked(restore, !tn_slot_reserve_node(world, child))) {
        uint32_t next = tn_node_of(world, child)->next;
        tn_tree_link(world, child, parent);
        child = next;
    }
}

/* With one parent each, the entities that no root leads to are those in or below a cycle. */
static void check_and_enable_trees(tn_restore *restore)
{
    tern_world *world = restore->world;
    uint32_t reached = 0;
    for (uint32_t root = 1; root < world->state.slots.count && !restore->error.status; root++) {
        const tn_node *node = tn_node_of(world, root);
        if (!tn_slot_alive(world, root) || node->parent ||
            !tn_restore_require(restore, !node->next, "an entity has a sibling and no parent"))
            continue;
        for (uint32_t slot = root; slot; slot = tn_tree_next(world, root, slot))
            reached++;
        tn_tree_refresh(world, root);
    }
    tn_restore_require(restore, reached == world->state.slots.alive_count,
                       "an entity is its own ancestor");
}

static void join_shared_data(tn_restore *restore, uint32_t slot)
{
    tern_world *world = restore->world;
    for (tn_column *column = tn_first_data(world, slot); column;
         column = tn_next_column(world, column, slot)) {
        if (!tn_is_linked(column, slot))
            continue;
        uint32_t home = tn_share_of(column, slot)->home;
        bool stored = home != slot && tn_column_covers(column, home) && tn_is_stored(column, home);
        if (tn_restore_require(restore, stored, "a shared datum is missing") &&
            tn_restore_worked(restore, !tn_datum_reserve_share(world, column, home)))
            tn_share_of(column, home)->outside++;
    }
}

static void check_data_are_held(tn_restore *restore, uint32_t slot)
{
    for (const tn_column *column = tn_first_data(restore->world, slot); column;
         column = tn_next_column(restore->world, column, slot))
        if (tn_is_stored(column, slot))
            tn_restore_require(restore, tn_datum_references(column, slot) > 0,
                               "nothing refers to a datum");
}

static bool has_needs(const tn_component_type *type, uint32_t slot)
{
    for (uint32_t i = 0; i < type->need_count; i++)
        if (!tn_datum_home(type->needs[i], slot))
            return false;
    return true;
}

static void for_each_slot(tn_restore *restore, void (*step)(tn_restore *restore, uint32_t slot))
{
    for (restore->slot = 1;
         restore->slot < restore->world->state.slots.count && !restore->error.status;
         restore->slot++)
        step(restore, restore->slot);
    restore->slot = 0;
}

void tn_restore_join(tn_restore *restore)
{
    for_each_slot(restore, adopt_children);
    check_and_enable_trees(restore);
    for_each_slot(restore, join_shared_data);
    for_each_slot(restore, check_data_are_held);
}

/* An attach recounts the references. */
void tn_restore_component(tn_restore *restore, const tn_value_record *record)
{
    tern_world *world = restore->world;
    uint32_t slot = restore->slot, serial = world->state.serial;
    tn_component_type *type =
        tn_register_component(world, (const tern_component_def *)record->type);
    const tern_attach_desc desc = {record->name, record->priority, true};
    bool makes_data = !has_needs(type, slot);
    tn_column *lane = tn_restore_require(restore, tn_slot_alive(world, slot),
                                         "there are components and no entity")
                          ? tn_attach(world, slot, type, record->value, &desc, TN_VALUE_MOVE)
                          : NULL;
    if (!tn_restore_worked(restore, lane)) {
        tn_value_drop(world, &type->layout, record->value);
        return;
    }
    if (!makes_data)
        world->state.serial = serial;
    tn_cell_of(lane, slot)->generation = record->generation + world->salt;
    if (type->listens.count)
        tn_page_of(lane, slot)->cursors[slot % TN_PAGE_SLOTS] -= record->cursor_age;
    if (record->flags & TN_LIFE_STARTED)
        tn_components_mark_started(lane, slot / TN_PAGE_SLOTS, tn_bit(slot));
}

static void drop_stand_ins(tn_restore *restore, uint32_t slot)
{
    for (tn_column *next, *column = tn_first_data(restore->world, slot); column; column = next) {
        next = tn_next_column(restore->world, column, slot);
        if (tn_cell_of(column, slot)->added == TN_STAND_IN)
            tn_datum_remove(restore->world, column, slot);
    }
}

void tn_restore_finish(tn_restore *restore)
{
    for_each_slot(restore, drop_stand_ins);
}
