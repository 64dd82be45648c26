/* Queries.
 *
 * A page is matched once. The rows that are left of it stay in the block, with a note of the
 * world's counters, and for as long as those have not moved, the next block comes from that mask
 * alone. */
#include "core/datum.h"
#include <tern/query.h>

/* A query's columns: those it wants, then those it avoids. */
typedef struct terms {
    const tern_world *world;
    const tn_column *columns[2 * TERN_MAX_TERMS];
    uint32_t with_count;
    uint32_t count;
    uint32_t page_limit;
    bool gaps;
} terms;

/* What a query keeps in tern_block::reserved, about the page in which its block ends. */
enum {
    MATCHING,      /* Or 0 if that page has yet to be matched. */
    LEFT_IN_PLACE, /* Those after the block, if they and it are all in place. Otherwise 0. */
    IN_PLACE,
    VERSION
};

/* It differs after any change to which entities have which data. */
static inline uint64_t version_of(const tern_world *world)
{
    return (uint64_t)world->changes << 32 | world->state.serial;
}

/* What the rows of one page are to a query. */
typedef struct rows {
    uint64_t matching;
    uint64_t in_place; /* Matching, with all of their data in this page. */
    uint64_t passable; /* A block may include these. */
} rows;

tern_block tern_query_begin(tern_world *world, const tern_query *query)
{
    if (world && query && query->with[0])
        return (tern_block){.world = world, .query = *query};
    tern_world_fail(world, TERN_ERROR_ARGUMENT,
                    "a query needs at least one type of data in `with`");
    return (tern_block){0};
}

/* Columns are looked up for each block, since the loop's body may be the first to use a type. False
 * if a wanted type has none. */
static bool find_terms(const tern_block *block, terms *found)
{
    const tern_query *query = &block->query;
    found->world = block->world;
    found->count = 0;
    found->page_limit = UINT32_MAX;
    found->gaps = query->gaps;
    for (int i = 0; i < TERN_MAX_TERMS && query->with[i]; i++) {
        const tn_column *column = tn_column_for(block->world, query->with[i]);
        if (!column)
            return false;
        if (column->page_limit < found->page_limit)
            found->page_limit = column->page_limit;
        found->columns[found->count++] = column;
    }
    found->with_count = found->count;
    for (int i = 0; i < TERN_MAX_TERMS && query->without[i]; i++) {
        const tn_column *column = tn_column_for(block->world, query->without[i]);
        if (column)
            found->columns[found->count++] = column;
    }
    return found->with_count > 0;
}

static inline rows match_page(const terms *query, uint32_t page)
{
    uint64_t matching = query->world->state.slots.active[page];
    uint64_t in_place = UINT64_MAX;
    uint64_t occupied = 0;
    for (uint32_t i = 0; i < query->count; i++) {
        const tn_column *column = query->columns[i];
        uint64_t ready = page < column->page_limit ? column->index[page].ready : 0;
        const tn_page *sharing =
            column->has_shares && page < column->page_limit ? column->pages[page] : NULL;
        uint64_t held = sharing ? ready | sharing->linked : ready;
        if (i >= query->with_count) {
            matching &= ~held;
            continue;
        }
        matching &= held;
        in_place &= ready;
        occupied |= sharing ? held | sharing->parked : held;
    }
    in_place &= matching;
    return (rows){matching, in_place, query->gaps ? in_place | ~occupied : in_place};
}

/* The first page from `page` on that every wanted column has, or one past the limit. */
static uint32_t next_common_page(const terms *query, uint32_t page)
{
    for (; page < query->page_limit; page = (page | 63) + 1) {
        uint64_t common = tn_bits_from(page);
        for (uint32_t i = 0; i < query->with_count; i++)
            common &= query->columns[i]->present[page / 64];
        if (common)
            return page / 64 * 64 + tn_lowest_bit(common);
    }
    return query->page_limit;
}

/* Whether each array goes on from the page before into this one. */
static inline bool continues(const terms *query, uint32_t page)
{
    if (page >= query->page_limit)
        return false;
    for (uint32_t i = 0; i < query->with_count; i++) {
        const tn_column *column = query->columns[i];
        if (column->index[page].values !=
            column->index[page - 1].values + TN_PAGE_SLOTS * column->layout.size)
            return false;
    }
    return true;
}

/* How many pages from `page` on, up to a limit, match in every row and continue the arrays. This is
 * most pages of a big query, and is several times cheaper than matching each. */
static uint32_t count_full_pages(const terms *query, uint32_t page)
{
    const uint32_t most = 128;
    uint32_t count = query->page_limit - page < most ? query->page_limit - page : most;
    if (query->count > query->with_count)
        return 0;
    for (uint32_t i = 0; i < query->with_count; i++) {
        const tn_page_index *index = &query->columns[i]->index[page];
        const size_t page_size = TN_PAGE_SLOTS * query->columns[i]->layout.size;
        const char *expected = index[-1].values + page_size;
        uint32_t full = 0;
        for (; full < count && index[full].ready == UINT64_MAX && index[full].values == expected;
             full++)
            expected += page_size;
        count = full;
    }
    const uint64_t *active = &query->world->state.slots.active[page];
    uint32_t full = 0;
    while (full < count && active[full] == UINT64_MAX)
        full++;
    return full;
}

/* Where the block that begins at `slot` ends. `found` follows it into each page that it matches. */
static uint32_t find_end(const terms *query, uint32_t slot, rows *found)
{
    if (!tn_has_bit(found->in_place, slot))
        return slot + 1;
    uint32_t page = slot / TN_PAGE_SLOTS;
    uint32_t end = tn_lowest_bit(~found->passable & tn_bits_from(slot));
    bool dense = found->in_place == UINT64_MAX;
    while (end == TN_PAGE_SLOTS && continues(query, page + 1)) {
        uint32_t full = dense ? count_full_pages(query, page + 1) : 0;
        if (full) {
            page += full;
            continue;
        }
        rows next = match_page(query, page + 1);
        if (!next.in_place)
            break;
        *found = next;
        dense = next.in_place == UINT64_MAX;
        end = tn_lowest_bit(~next.passable);
        page++;
    }
    return page * TN_PAGE_SLOTS + end;
}

static void take_block(tern_block *block, const terms *query, uint32_t page, rows found)
{
    const uint32_t row = tn_lowest_bit(found.matching), slot = page * TN_PAGE_SLOTS + row;
    const bool in_place = tn_has_bit(found.in_place, row);
    for (uint32_t i = 0; i < query->with_count; i++) {
        const tn_column *column = query->columns[i];
        block->columns[i] = in_place ? column->index[page].values + row * column->layout.size
                                     : tn_value_of(column, tn_datum_home(column, slot));
    }
    const uint32_t end = find_end(query, slot, &found);
    const uint64_t matching = end % TN_PAGE_SLOTS && !query->gaps ? found.matching : 0;
    const uint64_t left = matching & tn_bits_from(end);
    block->first_ = slot;
    block->count = end - slot;
    block->reserved[MATCHING] = matching;
    block->reserved[LEFT_IN_PLACE] = in_place && !(left & ~found.in_place) ? left : 0;
    block->reserved[IN_PLACE] = found.in_place;
    block->reserved[VERSION] = version_of(block->world);
}

TN_OUT_OF_LINE static bool search(tern_block *block)
{
    terms query;
    if (!block || !block->world || !find_terms(block, &query))
        return false;
    const uint32_t from = block->first_ + (uint32_t)block->count;
    uint32_t page = from / TN_PAGE_SLOTS;
    rows found = {0};
    if (block->reserved[MATCHING] && block->reserved[VERSION] == version_of(block->world))
        found =
            (rows){block->reserved[MATCHING], block->reserved[IN_PLACE], block->reserved[IN_PLACE]};
    else if (page < query.page_limit)
        found = match_page(&query, page);
    found.matching &= tn_bits_from(from);
    while (!found.matching && (page = next_common_page(&query, page + 1)) < query.page_limit)
        found = match_page(&query, page);
    if (found.matching) {
        take_block(block, &query, page, found);
        return true;
    }
    block->first_ = query.page_limit * TN_PAGE_SLOTS;
    block->count = 0;
    memset(block->reserved, 0, sizeof block->reserved);
    return false;
}

bool tern_query_next(tern_block *block)
{
    const uint64_t left = TN_LIKELY(block) ? block->reserved[LEFT_IN_PLACE] : 0;
    /* The carry clears the lowest run of rows. If it leaves none, the run may go on past the page.
     */
    const uint64_t after = left + (left & -left);
    if (TN_UNLIKELY(!after) || TN_UNLIKELY(block->reserved[VERSION] != version_of(block->world)))
        return search(block);
    const uint32_t row = tn_lowest_bit(left), end = block->first_ + (uint32_t)block->count;
    const uint32_t slot = end - end % TN_PAGE_SLOTS + row;
    const size_t distance = slot - block->first_;
    for (size_t i = 0; i < TERN_MAX_TERMS && block->query.with[i]; i++)
        block->columns[i] = (char *)block->columns[i] + distance * block->query.with[i]->type.size;
    block->first_ = slot;
    block->count = tn_lowest_bit(after) - row;
    block->reserved[LEFT_IN_PLACE] = left & after;
    return true;
}

tern_entity tern_block_entity(const tern_block *block, size_t row)
{
    if (!block || row >= block->count)
        return TERN_NO_ENTITY;
    const tern_world *world = block->world;
    uint32_t slot = block->first_ + (uint32_t)row;
    bool vacant =
        block->query.gaps && !tn_datum_home(tn_column_for(world, block->query.with[0]), slot);
    return !vacant && tn_slot_alive(world, slot) ? tn_entity_at(world, slot) : TERN_NO_ENTITY;
}
