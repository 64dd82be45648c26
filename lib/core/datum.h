/* The life of a datum: where it is stored, and who refers to it.
 *
 * A datum is stored in one slot, its home. An entity whose datum has another home has a link to it.
 * An entity's references are its cell's `users`, and one more if it was added. */
#ifndef TN_CORE_DATUM_H
#define TN_CORE_DATUM_H

#include "core/slot_access.h"
#include "core/value.h"

static inline tn_share *tn_share_of(const tn_column *column, uint32_t slot)
{
    return &tn_page_of(column, slot)->shares[slot % TN_PAGE_SLOTS];
}

/* The home of an entity's datum, or 0 if it has none. `column` may be NULL. */
static inline uint32_t tn_datum_home(const tn_column *column, uint32_t slot)
{
    if (!column || !tn_column_covers(column, slot))
        return 0;
    if (tn_has_bit(tn_index_of(column, slot)->ready, slot))
        return slot;
    const tn_page *page = tn_page_of(column, slot);
    if (!tn_has_bit(page->linked, slot))
        return 0;
    return page->common_home ? page->common_home : tn_share_of(column, slot)->home;
}

/* The rows of a slot's page whose entities have a datum. `column` may be NULL. */
static inline uint64_t tn_rows_holding(const tn_column *column, uint32_t slot)
{
    return column && tn_column_covers(column, slot)
               ? tn_index_of(column, slot)->ready | tn_page_of(column, slot)->linked
               : 0;
}

/* Marks rows as linked to one home. */
static inline void tn_page_link(tn_page *page, uint64_t rows, uint32_t home)
{
    page->common_home = !page->linked || page->common_home == home ? home : 0;
    page->linked |= rows;
    tn_page_touch(page);
}

static inline uint32_t tn_entity_references(const tn_cell *cell)
{
    return cell->users + (cell->added ? 1U : 0U);
}

/* Whether an entity has a datum that was set or shared. `column` may be NULL. */
static inline bool tn_datum_was_added(const tn_column *column, uint32_t slot)
{
    return tn_has_bit(tn_rows_holding(column, slot), slot) && tn_cell_of(column, slot)->added;
}

static inline tern_data tn_datum_handle(const tn_column *column, uint32_t home)
{
    return (tern_data){home, home ? tn_cell_of(column, home)->generation : 0};
}

/* Makes the value in an empty cell the entity's new datum, with the reference of an add. */
static inline void tn_datum_settle(tern_world *world, tn_column *column, uint32_t slot)
{
    uint16_t *head = &world->state.slots.heads[slot].data;
    tn_page *page = column->pages[slot / TN_PAGE_SLOTS];
    column->index[slot / TN_PAGE_SLOTS].ready |= tn_bit(slot);
    tn_cell_write(&page->cells[slot % TN_PAGE_SLOTS], tn_next_serial(world), *head, TN_ADDED);
    *head = column->id;
    world->changes++;
    tn_page_touch(page);
}

/* Undoes tn_datum_settle for the datum at the head of a slot's list, if the entity's add is its
 * only reference and it has no destructor, and says so: the common case, with no call. */
static inline bool tn_datum_remove_plain(tern_world *world, const tn_column *column, uint32_t slot)
{
    uint16_t *head = &world->state.slots.heads[slot].data;
    if (TN_UNLIKELY(*head != column->id) || TN_UNLIKELY(column->layout.needs_drop))
        return false;
    const tn_page *page = column->pages[slot / TN_PAGE_SLOTS];
    const tn_cell *cell = &page->cells[slot % TN_PAGE_SLOTS];
    if (TN_UNLIKELY(cell->users) || TN_UNLIKELY(page->shares))
        return false;
    *head = cell->next;
    column->index[slot / TN_PAGE_SLOTS].ready &= ~tn_bit(slot);
    world->changes++;
    return true;
}

/* The column of the datum that a handle names, or NULL. */
tn_column *tn_datum_column(const tern_world *world, tern_data data);
/* The same, reporting a bad handle. */
tn_column *tn_datum_require(tern_world *world, tern_data data);
size_t tn_datum_references(const tn_column *column, uint32_t home);

/* The column for a value that is being passed in, or NULL after reporting the error. Defaults are
 * checked here, and not where they are made, since a component gets the data that it needs even if
 * those must be filled in later. */
tn_column *tn_column_to_take(tern_world *world, const tern_data_def *def, const void *value);

/* Gives the page that holds `slot` its shares. */
tern_status tn_datum_reserve_share(tern_world *world, tn_column *column, uint32_t slot);

/* tern_set, for a living entity and in any mode. NULL after reporting the error. */
void *tn_datum_set(tern_world *world, tn_column *column, uint32_t slot, const void *value,
                   tn_value_mode mode);

/* Makes a datum with no entity and one retain. Returns its home, or 0 after reporting the error. */
uint32_t tn_datum_create(tern_world *world, tn_column *column, const void *value,
                         tn_value_mode mode);

/* tern_share, for a living entity and datum. */
tern_status tn_datum_share(tern_world *world, tn_column *column, uint32_t slot, uint32_t home);

/* Takes and drops a component's reference to its entity's datum, which the first creates. */
tern_status tn_datum_use(tern_world *world, tn_column *column, uint32_t slot);
void tn_datum_unuse(tern_world *world, tn_column *column, uint32_t slot);

/* Drops the reference of an add, which the entity has. */
void tn_datum_remove(tern_world *world, tn_column *column, uint32_t slot);

/* Destroys a datum if nothing refers to it. */
void tn_datum_collect(tern_world *world, tn_column *column, uint32_t home);

/* The rule that a datum has at most one owner.
 *
 * Owners are looked for, not recorded, so one that is detached or destroyed gives way at once. */

/* The lane of the living entity's component that owns its datum of a column, or NULL. */
const tn_column *tn_owner_on(const tern_world *world, const tn_column *column, uint32_t slot);

/* Fails, naming both, if the datum at `home` has an owner, since `name` on `slot` wants to be. */
tern_status tn_require_unowned(tern_world *world, const tn_column *column, uint32_t home,
                               uint32_t slot, const char *name);

/* Notes that the entity in `slot` has the owner of its datum. */
void tn_owner_claim(const tn_column *column, uint32_t slot);

#endif
