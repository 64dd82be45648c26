#include "core/world.h"

enum {
    MOST_COLUMNS = UINT16_MAX,
    MOST_SLAB_BYTES = 1 << 20,
    CACHE_LINE = 64
};

tn_column *tn_column_create(tern_world *world, const tn_layout *layout)
{
    tn_world_state *state = &world->state;
    if (state->column_count == MOST_COLUMNS) {
        tern_world_fail(
            world, TERN_ERROR_LIMIT,
            "the world has reached its limit of %d types of data and batches of components",
            MOST_COLUMNS);
        return NULL;
    }
    if (!TN_HEAP_RESERVE(world, state->columns, state->column_count + 2))
        return NULL;
    tn_column *column = tn_heap_allocate(world, sizeof *column);
    if (!column)
        return NULL;
    column->id = (uint16_t)++state->column_count;
    column->layout = *layout;
    state->columns[column->id] = column;
    return column;
}

static tern_status reach_page(tern_world *world, tn_column *column, uint32_t page)
{
    uint32_t limit = page + 1;
    if (limit <= column->page_limit)
        return TERN_OK;
    if (!TN_HEAP_RESERVE(world, column->index, limit) ||
        !TN_HEAP_RESERVE(world, column->pages, limit) ||
        !TN_HEAP_RESERVE(world, column->present, limit / 64 + 1))
        return TERN_ERROR_MEMORY;
    column->page_limit = limit;
    return TERN_OK;
}

/* A slab holds the values of several pages end to end, so that a query can hand them out as one
 * array. Each is an eighth of what the column has, which bounds the waste. */
static tern_status add_slab(tern_world *world, tn_column *column)
{
    size_t value_bytes = TN_PAGE_SLOTS * column->layout.size;
    size_t page_bytes = sizeof(tn_page) + value_bytes;
    size_t count = column->page_count / 8 + 1;
    if (count * page_bytes > MOST_SLAB_BYTES)
        count = MOST_SLAB_BYTES / page_bytes + 1;

    tn_page *pages = tn_heap_allocate(world, count * page_bytes + CACHE_LINE);
    if (!pages)
        return TERN_ERROR_MEMORY;
    char *values = (char *)(pages + count);
    column->spare_values = values + -(uintptr_t)values % CACHE_LINE;
    column->spare_pages = pages;
    column->spare_count = (uint32_t)count;
    return TERN_OK;
}

tn_page *tn_column_reserve(tern_world *world, tn_column *column, uint32_t slot)
{
    uint32_t page = slot / TN_PAGE_SLOTS;
    if (tn_column_covers(column, slot))
        return column->pages[page];
    if (reach_page(world, column, page) || (!column->spare_count && add_slab(world, column)))
        return NULL;

    column->pages[page] = column->spare_pages++;
    column->index[page].values = column->spare_values;
    column->present[page / 64] |= tn_bit(page);
    column->spare_values += TN_PAGE_SLOTS * column->layout.size;
    column->spare_count--;
    column->page_count++;
    return column->pages[page];
}

uint32_t tn_column_next_page(const tn_column *column, uint32_t page)
{
    return tn_next_bit(column->present, column->page_limit, page);
}
