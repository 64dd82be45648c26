/* Freeing what dead entities hold.
 *
 * One entity is freed by following its lists of cells. When several in a page are dead, it is far
 * cheaper to go through the page's columns and clear masks, since that reads no cells. Entities
 * with destructors, whose order shows, or with data that others refer to, still go one at a time.
 */
#include "core/component.h"
#include "core/datum.h"
#include "core/entity.h"

enum {
    /* Visiting this many columns costs about what following one entity's lists does. */
    COLUMNS_PER_ENTITY = 4
};

static inline void remove_data(tern_world *world, uint32_t slot)
{
    tn_column *column;
    while ((column = tn_first_data(world, slot)) && tn_datum_remove_plain(world, column, slot))
        continue;
    for (tn_column *next; column; column = next) {
        next = tn_next_column(world, column, slot);
        if (tn_cell_of(column, slot)->added)
            tn_datum_remove(world, column, slot);
    }
}

/* Those of `rows` whose cells in a column need more than clearing. */
static uint64_t rows_needing_care(const tn_column *column, uint32_t base, uint64_t rows)
{
    const tn_page *page = tn_page_of(column, base);
    tn_prefetch_pages_after(column, base);
    const uint64_t stored = (tn_index_of(column, base)->ready | page->fresh) & rows;
    uint64_t careful = page->parked | (column->layout.needs_drop ? stored : 0);
    TN_EACH_BIT (page->names || page->shares ? stored : 0, row)
        if (page->names ? page->names[row] : page->shares[row].outside || page->shares[row].retains)
            careful |= tn_bit((uint32_t)row);
    return careful & rows;
}

static void clear_cells(tern_world *world, tn_column *column, uint32_t base, uint64_t rows)
{
    tn_page *page = tn_page_of(column, base);
    tn_page_index *index = tn_index_of(column, base);
    const uint64_t stored = (index->ready | page->fresh) & rows, linked = page->linked & rows;
    if (column->batch && tn_def_of(column)->shutdown)
        world->state.shutdown_count -= tn_count_bits(stored);
    TN_EACH_BIT (page->shares ? stored : 0, row)
        page->shares[row].claimer = 0;
    index->ready &= ~rows;
    page->fresh &= ~rows;
    page->started &= ~rows;
    page->linked &= ~rows;
    TN_EACH_BIT (linked, row) {
        const uint32_t home = page->shares[row].home;
        tn_share_of(column, home)->outside -= tn_entity_references(&page->cells[row]);
        if (!tn_share_of(column, home)->outside)
            tn_datum_collect(world, column, home);
    }
}

/* Frees what it can of `rows` column by column, and returns those that it freed. */
static uint64_t clear_columns(tern_world *world, uint32_t page, uint64_t rows)
{
    const tn_slot_page *slots = &world->state.slots.pages[page];
    const uint32_t base = page * TN_PAGE_SLOTS;
    tn_column *const *columns = world->state.columns;
    if (tn_count_bits(rows) * COLUMNS_PER_ENTITY < slots->column_count)
        return 0;
    rows &= ~slots->shedding;
    for (uint16_t id = slots->first_column; id; id = tn_page_of(columns[id], base)->next_column)
        rows &= ~rows_needing_care(columns[id], base, rows);
    for (uint16_t id = slots->first_column; id && rows;
         id = tn_page_of(columns[id], base)->next_column)
        clear_cells(world, columns[id], base, rows);
    tn_heads *heads = &world->state.slots.heads[base];
    if (rows == UINT64_MAX)
        memset(heads, 0, TN_PAGE_SLOTS * sizeof *heads);
    else
        TN_EACH_BIT (rows, row)
            heads[row] = (tn_heads){0};
    return rows;
}

void tn_entities_reclaim(tern_world *world, uint32_t page, uint64_t rows)
{
    tn_slot_page *slots = &world->state.slots.pages[page];
    const tn_heads *heads = &world->state.slots.heads[page * TN_PAGE_SLOTS];
    /* While they count as dying, losing its last datum does not free a slot. */
    slots->dying |= rows;
    uint64_t emptied = clear_columns(world, page, rows);
    TN_EACH_BIT (rows & ~emptied, row) {
        if (heads[row].components)
            tn_components_reclaim(world, page * TN_PAGE_SLOTS + (uint32_t)row, true);
        remove_data(world, page * TN_PAGE_SLOTS + (uint32_t)row);
    }
    /* Only now, since one entity's data may have been kept by a later one. */
    TN_EACH_BIT (rows & ~emptied, row)
        emptied |= (uint64_t)!heads[row].data << row;
    TN_EACH_BIT (slots->names ? rows : 0, row) {
        tn_name_release(world, slots->names[row]);
        slots->names[row] = 0;
    }
    TN_EACH_BIT (slots->nodes ? rows : 0, row)
        slots->nodes[row] = (tn_node){0};
    slots->disabled &= ~rows;
    slots->dying &= ~rows;
    slots->idle = false;
    world->changes++;
    tn_slots_free(world, slots, emptied);
}
