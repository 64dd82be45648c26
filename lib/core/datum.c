/* Storing, sharing and collecting data.
 *
 * A datum that is stored in a slot is `ready` while it is that slot's entity's, and `parked` while
 * only others refer to it. References from other slots are counted in the home's `outside`. So an
 * unshared datum needs no counts but its own cell's, and no value moves when its first entity goes.
 */
#include "core/datum.h"
#include "core/component.h"

tn_column *tn_datum_column(const tern_world *world, tern_data data)
{
    if (!world || data.slot >= world->state.slots.count)
        return NULL;
    return tn_find_generation(world, tn_first_data(world, data.slot), data.slot, data.generation);
}

tn_column *tn_datum_require(tern_world *world, tern_data data)
{
    tn_column *column = tn_datum_column(world, data);
    if (!column)
        tn_fail_handle(world, "data", data.slot);
    return column;
}

size_t tn_datum_references(const tn_column *column, uint32_t home)
{
    size_t count = tn_has_bit(tn_index_of(column, home)->ready, home)
                       ? tn_entity_references(tn_cell_of(column, home))
                       : 0;
    if (tn_page_of(column, home)->shares)
        count += (size_t)tn_share_of(column, home)->outside + tn_share_of(column, home)->retains;
    return count;
}

tern_status tn_datum_reserve_share(tern_world *world, tn_column *column, uint32_t slot)
{
    tn_page *page = tn_column_reserve(world, column, slot);
    if (!page || TN_HEAP_RESERVE_PAGE(world, page->shares))
        return TERN_ERROR_MEMORY;
    column->has_shares = true;
    return TERN_OK;
}

/* Takes a cell that is no longer in use out of its slot's list. That may have been all that kept
 * the slot in use. */
static void forget_cell(tern_world *world, const tn_column *column, uint32_t slot)
{
    uint16_t *head = &world->state.slots.heads[slot].data;
    uint16_t *link = head;
    while (*link != column->id)
        link = &tn_cell_of(world->state.columns[*link], slot)->next;
    *link = tn_cell_of(column, slot)->next;

    tn_slot_page *page = tn_slot_page_of(world, slot);
    if (!*head && !tn_has_bit(page->alive | page->dying, slot))
        tn_slots_free(world, page, tn_bit(slot));
}

void tn_datum_collect(tern_world *world, tn_column *column, uint32_t home)
{
    tn_page *page = tn_page_of(column, home);
    if (!tn_has_bit(page->parked, home) || tn_datum_references(column, home) > 0)
        return;
    page->parked &= ~tn_bit(home);
    if (page->shares)
        tn_share_of(column, home)->claimer = 0;
    if (!tn_is_linked(column, home))
        forget_cell(world, column, home);
    if (column->layout.needs_drop)
        tn_value_drop(world, &column->layout, tn_value_of(column, home));
}

/* Parts an entity from its datum, which loses `references`, and returns its home to collect. */
static uint32_t let_go(tn_column *column, uint32_t slot, uint32_t references)
{
    tn_page *page = tn_page_of(column, slot);
    if (!tn_is_linked(column, slot)) {
        tn_index_of(column, slot)->ready &= ~tn_bit(slot);
        page->parked |= tn_bit(slot);
        return slot;
    }
    uint32_t home = tn_share_of(column, slot)->home;
    tn_share_of(column, home)->outside -= references;
    page->linked &= ~tn_bit(slot);
    return home;
}

/* Joins an entity that has no datum to the one at `home`, with the references in its cell. */
static void take_hold(tn_column *column, uint32_t slot, uint32_t home)
{
    tn_page *page = tn_page_of(column, slot);
    const tn_cell *cell = tn_cell_of(column, slot);
    if (home == slot) {
        tn_index_of(column, slot)->ready |= tn_bit(slot);
        page->parked &= ~tn_bit(slot);
        return;
    }
    tn_share_of(column, slot)->home = home;
    tn_share_of(column, home)->outside += tn_entity_references(cell);
    tn_page_link(page, tn_bit(slot), home);
}

/* Follows a rise by one in an entity's references to its datum. */
static void gained_reference(const tn_column *column, uint32_t slot)
{
    if (tn_is_linked(column, slot))
        tn_share_of(column, tn_share_of(column, slot)->home)->outside++;
}

/* Follows a fall by one. */
static void lost_reference(tern_world *world, tn_column *column, uint32_t slot)
{
    const tn_cell *cell = tn_cell_of(column, slot);
    if (tn_entity_references(cell) == 0) {
        uint32_t home = let_go(column, slot, 1);
        world->changes++;
        if (!tn_is_stored(column, slot))
            forget_cell(world, column, slot);
        tn_datum_collect(world, column, home);
    } else if (tn_is_linked(column, slot)) {
        tn_share_of(column, tn_share_of(column, slot)->home)->outside--;
    }
}

static void mark_added(const tn_column *column, uint32_t slot)
{
    tn_cell *cell = tn_cell_of(column, slot);
    if (cell->added)
        return;
    cell->added = TN_ADDED;
    gained_reference(column, slot);
}

/* Stores a new datum in an empty cell. */
static tern_status store(tern_world *world, tn_column *column, uint32_t slot, const void *value,
                         tn_value_mode mode)
{
    if (!tn_column_reserve(world, column, slot) ||
        !(value = tn_value_prepare(world, &column->layout, value, mode)))
        return world->error.status;
    memcpy(tn_value_of(column, slot), value, column->layout.size);
    tn_datum_settle(world, column, slot);
    return TERN_OK;
}

uint32_t tn_datum_create(tern_world *world, tn_column *column, const void *value,
                         tn_value_mode mode)
{
    uint32_t home = tn_slot_find_free(world, TN_KIND_LOOSE_DATA);
    if (!home || tn_datum_reserve_share(world, column, home) ||
        store(world, column, home, value, mode))
        return 0;
    tn_slot_use(world, home);
    tn_share_of(column, home)->retains = 1;
    tn_cell_of(column, home)->added = TN_NOT_ADDED;
    let_go(column, home, 1);
    return home;
}

/* For an entity whose cell still stores an earlier datum that others refer to. */
static tern_status store_elsewhere(tern_world *world, tn_column *column, uint32_t slot,
                                   const void *value, tn_value_mode mode)
{
    uint32_t home = tn_datum_create(world, column, value, mode);
    if (!home)
        return world->error.status;
    tn_cell_of(column, slot)->added = TN_ADDED;
    take_hold(column, slot, home);
    tn_share_of(column, home)->retains = 0;
    return TERN_OK;
}

static tern_status overwrite(tern_world *world, const tn_column *column, uint32_t home,
                             const void *value, tn_value_mode mode)
{
    const tn_layout *layout = &column->layout;
    if (world->lock == TN_RENDERING)
        return tern_world_fail(world, TERN_ERROR_STATE, "cannot write \"%s\" in the render phase",
                               layout->type->name);
    if (!(value = tn_value_prepare(world, layout, value, mode)))
        return world->error.status;
    if (layout->needs_drop)
        tn_value_drop(world, layout, tn_value_of(column, home));
    memcpy(tn_value_of(column, home), value, layout->size);
    return TERN_OK;
}

void *tn_datum_set(tern_world *world, tn_column *column, uint32_t slot, const void *value,
                   tn_value_mode mode)
{
    uint32_t home = tn_datum_home(column, slot);
    tern_status status;
    if (home)
        status = overwrite(world, column, home, value, mode);
    else if (tn_column_covers(column, slot) && tn_is_stored(column, slot))
        status = store_elsewhere(world, column, slot, value, mode);
    else
        status = store(world, column, slot, value, mode);
    if (status)
        return NULL;
    mark_added(column, slot);
    return tn_value_of(column, tn_datum_home(column, slot));
}

tern_status tn_datum_share(tern_world *world, tn_column *column, uint32_t slot, uint32_t home)
{
    uint32_t old_home = tn_datum_home(column, slot);
    if (old_home == home) {
        mark_added(column, slot);
        return TERN_OK;
    }
    if (old_home && world->lock == TN_RENDERING)
        return tern_world_fail(world, TERN_ERROR_STATE, "cannot replace \"%s\" in the render phase",
                               column->layout.type->name);
    const tn_column *owner = tn_owner_on(world, column, slot);
    if (owner &&
        tn_require_unowned(world, column, home, slot, tn_component_name(world, owner, slot)))
        return TERN_ERROR_DUPLICATE;
    if (tn_datum_reserve_share(world, column, slot) || tn_datum_reserve_share(world, column, home))
        return TERN_ERROR_MEMORY;

    tn_cell *cell = tn_cell_of(column, slot);
    if (!tn_cell_in_use(column, slot)) {
        *cell = (tn_cell){.next = world->state.slots.heads[slot].data};
        world->state.slots.heads[slot].data = column->id;
    }
    if (old_home)
        let_go(column, slot, tn_entity_references(cell));
    cell->added = TN_ADDED;
    take_hold(column, slot, home);
    if (owner)
        tn_owner_claim(column, slot);
    if (old_home)
        tn_datum_collect(world, column, old_home);
    tn_note_change(world);
    return TERN_OK;
}

tern_status tn_datum_use(tern_world *world, tn_column *column, uint32_t slot)
{
    bool absent = !tn_datum_home(column, slot);
    if (absent && !tn_datum_set(world, column, slot, NULL, TN_VALUE_ARGUMENT))
        return world->error.status;
    tn_cell_of(column, slot)->users++;
    gained_reference(column, slot);
    if (absent)
        tn_datum_remove(world, column, slot);
    return TERN_OK;
}

void tn_datum_unuse(tern_world *world, tn_column *column, uint32_t slot)
{
    tn_cell_of(column, slot)->users--;
    lost_reference(world, column, slot);
}

void tn_datum_remove(tern_world *world, tn_column *column, uint32_t slot)
{
    tn_cell_of(column, slot)->added = TN_NOT_ADDED;
    lost_reference(world, column, slot);
}
