/* Reading entities, their data and their components. */
#include "core/component.h"
#include "core/datum.h"
#include "core/tree.h"
#include "store/load.h"

#include <limits.h>
#include <tern/entity.h>

/* What must wait until every slot is there. */
typedef struct chore {
    uint32_t slot;
    const uint8_t *components; /* Where they are in the file, to be attached; or else */
    tn_column *unadded;        /* a datum that the entity has only for its components. */
} chore;

static void add_chore(tn_loader *loader, chore next)
{
    tn_writer out = {&loader->chores};
    tn_write_raw(&out, &next, sizeof next);
    if (out.failed)
        tn_load_fail(loader, TERN_ERROR_MEMORY, "out of memory");
}

static bool is_possible(uint32_t hold, bool has_entity)
{
    const uint32_t parked = TN_HOLD_STORED | TN_HOLD_PARKED;
    uint32_t place = hold & ~(uint32_t)TN_HOLD_ADDED;
    return hold == parked || (has_entity && (place == TN_HOLD_STORED || place == TN_HOLD_LINKED ||
                                             place == (TN_HOLD_LINKED | parked)));
}

static void read_stored(tn_loader *loader, const tn_saved_type *saved, tn_column *column,
                        uint32_t slot)
{
    if (!tn_load_value(loader, saved, tn_value_of(column, slot)))
        return;
    tn_cell_of(column, slot)->flags |= TN_STORED;
    uint32_t retains = tn_read_u32(&loader->in);
    if (retains && tn_load_worked(loader, !tn_datum_reserve_share(loader->world, column, slot)))
        tn_share_of(column, slot)->retains = retains;
    tn_cell_of(column, slot)->generation = tn_load_generation(loader);
}

/* Puts a datum at `link`, the end of its slot's list, and returns the new end. For now the entity
 * has a reference of its own, even if it was saved without, since it has no components yet. */
static uint16_t *read_datum(tn_loader *loader, const tn_saved_type *saved, uint32_t slot,
                            uint16_t *link)
{
    tern_world *world = loader->world;
    uint32_t hold = (uint32_t)tn_read_number(&loader->in, TN_HOLD_ALL);
    tn_column *column = tn_register_data(world, (const tern_data_def *)saved->type);
    bool shares = hold & (TN_HOLD_LINKED | TN_HOLD_PARKED);
    if (!tn_load_require(loader, is_possible(hold, tn_slot_alive(world, slot)),
                         "a datum is held in an impossible way") ||
        !tn_load_worked(loader, column && tn_column_reserve(world, column, slot) &&
                                    !(shares && tn_datum_reserve_share(world, column, slot))) ||
        !tn_load_require(loader, !tn_cell_of(column, slot)->flags, "a datum is there twice"))
        return link;

    tn_page *page = tn_page_of(column, slot);
    tn_cell *cell = tn_cell_of(column, slot);
    *link = column->id;
    if (hold & TN_HOLD_LINKED) {
        tn_share_of(column, slot)->home = tn_read_u32(&loader->in);
        page->linked |= tn_bit(slot);
        cell->flags |= TN_LINKED;
    }
    if (hold & TN_HOLD_PARKED)
        page->parked |= tn_bit(slot);
    if (!shares)
        tn_index_of(column, slot)->ready |= tn_bit(slot);
    if (!shares || hold & TN_HOLD_LINKED)
        cell->flags |= TN_ADDED;
    if (cell->flags & TN_ADDED && !(hold & TN_HOLD_ADDED))
        add_chore(loader, (chore){slot, .unadded = column});
    if (hold & TN_HOLD_STORED)
        read_stored(loader, saved, column, slot);
    return &cell->next;
}

/* A component as the file has it, but for its state. */
typedef struct saved_component {
    char name[TERN_NAME_SIZE];
    tern_attach_desc desc;
    bool started;
    uint32_t cursor_age;
    uint32_t generation;
} saved_component;

/* Returns the state, or NULL if it is not to be kept or the load has stopped. */
static void *read_component(tn_loader *loader, const tn_saved_type *saved, bool keep,
                            saved_component *component)
{
    tn_reader *in = &loader->in;
    tn_read_name(in, component->name);
    uint64_t priority = tn_read_number(in, (uint64_t)UINT_MAX + 1);
    component->desc = (tern_attach_desc){
        component->name, priority ? (int)tn_unfold_sign(priority - 1) : 0, priority != 0};
    void *state = keep ? tn_load_loose_value(loader, saved) : NULL;
    if (!keep)
        tn_load_skip_value(loader, saved);
    component->started = tn_read_number(in, TN_LIFE_STARTED);
    component->cursor_age = tn_read_u32(in);
    component->generation = tn_load_generation(loader);
    return state;
}

static void put_off_components(tn_loader *loader, uint32_t slot)
{
    const uint8_t *start = loader->in.at;
    saved_component ignored;
    bool any = false;
    for (const tn_saved_type *saved; (saved = tn_load_type(loader, TN_COMPONENT)); any = true)
        read_component(loader, saved, false, &ignored);
    if (any && tn_load_require(loader, tn_slot_alive(loader->world, slot),
                               "there are components and no entity"))
        add_chore(loader, (chore){slot, .components = start});
}

static void read_entity(tn_loader *loader, uint32_t slot)
{
    tern_world *world = loader->world;
    tn_slot_page *page = tn_slot_page_of(world, slot);
    page->alive |= tn_bit(slot);
    world->state.slots.alive_count++;

    char name[TERN_NAME_SIZE];
    tn_read_name(&loader->in, name);
    if (name[0])
        tn_load_worked(loader, !tern_entity_set_name(world, tn_entity_at(world, slot), name));
    uint32_t first_child = tn_read_u32(&loader->in);
    uint32_t next = tn_read_u32(&loader->in);
    if ((first_child || next) && tn_load_worked(loader, !tn_slot_reserve_node(world, slot)))
        *tn_node_edit(world, slot) = (tn_node){.first_child = first_child, .next = next};
}

static void read_slot(tn_loader *loader, uint32_t slot)
{
    tn_slots *slots = &loader->world->state.slots;
    loader->slot = slot;
    tn_slot_use_code use = (tn_slot_use_code)tn_read_number(&loader->in, TN_SLOT_DATA_ONLY);
    bool alive = use == TN_SLOT_ENABLED || use == TN_SLOT_DISABLED;
    slots->generations[slot] = tn_load_generation(loader);
    if (!tn_load_require(loader, tn_slot_alive(loader->world, slot) == alive,
                         "the generation does not fit the slot's use") ||
        use == TN_SLOT_FREE)
        return;

    if (slots->used_count == loader->world->options.max_entities)
        tn_load_fail(loader, TERN_ERROR_LIMIT, "the world's limit (max_entities) is reached");
    tn_slot_use(loader->world, slot);
    if (use == TN_SLOT_DISABLED)
        tn_slot_page_of(loader->world, slot)->disabled |= tn_bit(slot);
    if (alive)
        read_entity(loader, slot);
    uint16_t *link = &slots->heads[slot].data;
    for (const tn_saved_type *saved; (saved = tn_load_type(loader, TN_DATA));)
        link = read_datum(loader, saved, slot, link);
    tn_load_require(loader, alive || slots->heads[slot].data, "nothing uses the slot");
    put_off_components(loader, slot);
}

/* Adds the next page, but for the first, which a new state has. False after the last. */
static bool read_page(tn_loader *loader, uint32_t page)
{
    uint32_t code = (uint32_t)tn_read_number(&loader->in, TN_FIRST_NAMED_KIND + 1);
    uint32_t kind = code - 1;
    if (page == 0)
        return tn_load_require(loader, kind == TN_KIND_DEFAULT, "the first page is missing");
    if (code == TN_END_OF_LIST)
        return false;
    if (kind == TN_FIRST_NAMED_KIND) {
        char name[TERN_NAME_SIZE];
        tn_read_name(&loader->in, name);
        tn_load_worked(loader, !tn_kind_named(loader->world, name, &kind));
    }
    return tn_loading(loader) && tn_load_worked(loader, !tn_slots_add_page(loader->world, kind));
}

void tn_load_slots(tn_loader *loader)
{
    for (uint32_t page = 0; tn_loading(loader) && read_page(loader, page); page++)
        for (uint32_t slot = page ? page * TN_PAGE_SLOTS : 1;
             slot < (page + 1) * TN_PAGE_SLOTS && tn_loading(loader); slot++)
            read_slot(loader, slot);
    loader->slot = 0;
}

/* Completes the nodes of an entity's children, which so far know only their next siblings. */
static void adopt_children(tn_loader *loader, uint32_t parent)
{
    tern_world *world = loader->world;
    uint32_t child = tn_node_of(world, parent)->first_child;
    if (child)
        tn_node_edit(world, parent)->first_child = 0;
    while (child &&
           tn_load_require(loader, tn_slot_alive(world, child) && !tn_node_of(world, child)->parent,
                           "a child is missing or has two parents") &&
           tn_load_worked(loader, !tn_slot_reserve_node(world, child))) {
        uint32_t next = tn_node_of(world, child)->next;
        tn_tree_link(world, child, parent);
        child = next;
    }
}

/* With one parent each, the entities that no root leads to are those in or below a cycle. */
static void check_and_enable_trees(tn_loader *loader)
{
    tern_world *world = loader->world;
    uint32_t reached = 0;
    for (uint32_t root = 1; root < world->state.slots.count && tn_loading(loader); root++) {
        const tn_node *node = tn_node_of(world, root);
        if (!tn_slot_alive(world, root) || node->parent ||
            !tn_load_require(loader, !node->next, "an entity has a sibling and no parent"))
            continue;
        for (uint32_t slot = root; slot; slot = tn_tree_next(world, root, slot))
            reached++;
        tn_tree_refresh(world, root);
    }
    tn_load_require(loader, reached == world->state.slots.alive_count,
                    "an entity is its own ancestor");
}

static void join_shared_data(tn_loader *loader, uint32_t slot)
{
    tern_world *world = loader->world;
    for (tn_column *column = tn_first_data(world, slot); column;
         column = tn_next_column(world, column, slot)) {
        if (!(tn_cell_of(column, slot)->flags & TN_LINKED))
            continue;
        uint32_t home = tn_share_of(column, slot)->home;
        bool stored = home != slot && tn_column_covers(column, home) &&
                      tn_cell_of(column, home)->flags & TN_STORED;
        if (tn_load_require(loader, stored, "a shared datum is missing") &&
            tn_load_worked(loader, !tn_datum_reserve_share(world, column, home)))
            tn_share_of(column, home)->outside++;
    }
}

static void check_data_are_held(tn_loader *loader, uint32_t slot)
{
    for (const tn_column *column = tn_first_data(loader->world, slot); column;
         column = tn_next_column(loader->world, column, slot))
        if (tn_cell_of(column, slot)->flags & TN_STORED)
            tn_load_require(loader, tn_datum_references(column, slot) > 0,
                            "nothing refers to a datum");
}

static bool has_needs(const tn_component_type *type, uint32_t slot)
{
    for (uint32_t i = 0; i < type->need_count; i++)
        if (!tn_datum_home(type->needs[i], slot))
            return false;
    return true;
}

/* An attach recounts the references, and makes any data that the type has come to need. */
static void attach(tn_loader *loader, const tn_saved_type *saved, uint32_t slot)
{
    tern_world *world = loader->world;
    tn_component_type *type = tn_register_component(world, (const tern_component_def *)saved->type);
    saved_component component;
    void *state =
        tn_load_worked(loader, type) ? read_component(loader, saved, true, &component) : NULL;
    if (!state)
        return;

    uint32_t serial = world->state.serial;
    bool makes_data = !has_needs(type, slot);
    tn_column *lane = tn_attach(world, slot, type, state, &component.desc, TN_VALUE_MOVE);
    if (!lane) {
        tn_load_worked(loader, false);
        tn_value_drop(world, &type->layout, state);
        return;
    }
    if (!makes_data)
        world->state.serial = serial;
    tn_cell_of(lane, slot)->generation = component.generation;
    if (type->listens.count)
        tn_page_of(lane, slot)->cursors[slot % TN_PAGE_SLOTS] -= component.cursor_age;
    if (component.started)
        tn_component_mark_started(lane, slot);
}

static void attach_components(tn_loader *loader, const chore *next)
{
    if (!next->components)
        return;
    loader->in.at = next->components;
    for (const tn_saved_type *saved; (saved = tn_load_type(loader, TN_COMPONENT));)
        attach(loader, saved, next->slot);
}

static void drop_stand_in_reference(tn_loader *loader, const chore *next)
{
    if (next->unadded)
        tn_datum_remove(loader->world, next->unadded, next->slot);
}

static void for_each_slot(tn_loader *loader, void (*step)(tn_loader *loader, uint32_t slot))
{
    for (loader->slot = 1; loader->slot < loader->world->state.slots.count && tn_loading(loader);
         loader->slot++)
        step(loader, loader->slot);
    loader->slot = 0;
}

static void for_each_chore(tn_loader *loader, void (*step)(tn_loader *loader, const chore *next))
{
    const chore *chores = (const void *)loader->chores.data;
    for (size_t i = 0; i < loader->chores.size / sizeof *chores && tn_loading(loader); i++) {
        loader->slot = chores[i].slot;
        step(loader, &chores[i]);
    }
    loader->slot = 0;
}

void tn_load_finish_slots(tn_loader *loader)
{
    for_each_slot(loader, adopt_children);
    check_and_enable_trees(loader);
    for_each_slot(loader, join_shared_data);
    for_each_slot(loader, check_data_are_held);
    for_each_chore(loader, attach_components);
    for_each_chore(loader, drop_stand_in_reference);
}
