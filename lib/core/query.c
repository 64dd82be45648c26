/* Queries.
 *
 * A page is matched once. The rows that are left of it stay in the block, and for as long as the
 * world's count of changes stays the same, the next block comes from that mask alone, by the inline
 * code in the public header. So what is here runs about once a page. */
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
    bool shares; /* Some of their data may be shared. */
} terms;

/* In tern_block::reserved: the rest of the page's matching rows, if each has some shared datum. */
enum {
    SHARING
};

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

static TN_ALWAYS_INLINE void begin_terms(terms *query, const tern_world *world, bool gaps)
{
    query->world = world;
    query->with_count = query->count = 0;
    query->page_limit = UINT32_MAX;
    query->gaps = gaps;
    query->shares = false;
}

/* False if the type has no column. Columns are looked up for each search, since the loop's body may
 * be the first to use a type. */
static TN_ALWAYS_INLINE bool want(terms *query, const tern_data_def *def)
{
    const tn_column *column = tn_column_for(query->world, def);
    if (!column)
        return false;
    query->page_limit =
        column->page_limit < query->page_limit ? column->page_limit : query->page_limit;
    query->shares |= column->has_shares;
    query->columns[query->with_count++] = column;
    query->count++;
    return true;
}

#define EACH_WANTED(query, i) \
    _Pragma("GCC unroll 3") for (uint32_t i = 0; i < (query)->with_count; i++)

static TN_ALWAYS_INLINE rows match_page(const terms *query, uint32_t page)
{
    uint64_t matching = query->world->state.slots.active[page];
    uint64_t in_place = UINT64_MAX;
    uint64_t occupied = 0;
    EACH_WANTED (query, i) {
        const tn_column *column = query->columns[i];
        const uint64_t ready = column->index[page].ready;
        const tn_page *sharing = query->shares && column->has_shares ? column->pages[page] : NULL;
        matching &= sharing ? ready | sharing->linked : ready;
        in_place &= ready;
        occupied |= sharing ? ready | sharing->linked | sharing->parked : ready;
    }
    for (uint32_t i = query->with_count; i < query->count; i++)
        matching &= ~tn_rows_holding(query->columns[i], page * TN_PAGE_SLOTS);
    in_place = query->shares ? in_place & matching : matching;
    return (rows){matching, in_place, query->gaps ? in_place | ~occupied : in_place};
}

/* The first page from `page` on that every wanted column has, or one past the limit. */
static TN_ALWAYS_INLINE uint32_t next_common_page(const terms *query, uint32_t page)
{
    for (; page < query->page_limit; page = (page | 63) + 1) {
        uint64_t common = tn_bits_from(page);
        EACH_WANTED (query, i)
            common &= query->columns[i]->present[page / 64];
        if (common)
            return page / 64 * 64 + tn_lowest_bit(common);
    }
    return query->page_limit;
}

/* Whether each array goes on from the page before into this one. */
static TN_ALWAYS_INLINE bool continues(const terms *query, uint32_t page)
{
    if (page >= query->page_limit)
        return false;
    EACH_WANTED (query, i) {
        const tn_column *column = query->columns[i];
        if (column->index[page].values !=
            column->index[page - 1].values + TN_PAGE_SLOTS * column->layout.size)
            return false;
    }
    return true;
}

/* Where the block that begins at `slot` ends. `found` becomes what is left of the page in which it
 * does, or nothing if the arrays do not go on there. */
static TN_ALWAYS_INLINE uint32_t find_end(const terms *query, uint32_t slot, rows *found)
{
    uint32_t page = slot / TN_PAGE_SLOTS;
    uint64_t beyond = tn_has_bit(found->in_place, slot) ? ~found->passable & tn_bits_from(slot)
                                                        : tn_bit(slot) << 1;
    for (const bool in_place = tn_has_bit(found->in_place, slot); !beyond;
         beyond = ~found->passable) {
        page++;
        *found = in_place && continues(query, page) ? match_page(query, page) : (rows){0};
        if (query->gaps && !found->in_place)
            found->passable = 0;
    }
    const uint32_t end = tn_lowest_bit(beyond);
    found->matching &= tn_bits_from(end);
    return page * TN_PAGE_SLOTS + end;
}

static TN_ALWAYS_INLINE void take_block(tern_block *block, const terms *query, uint32_t page,
                                        rows found)
{
    const uint32_t row = tn_lowest_bit(found.matching), slot = page * TN_PAGE_SLOTS + row;
    const bool in_place = !query->shares || tn_has_bit(found.in_place, row);
    EACH_WANTED (query, i) {
        const tn_column *column = query->columns[i];
        block->columns[i] = in_place ? column->index[page].values + row * column->layout.size
                                     : tn_value_of(column, tn_datum_home(column, slot));
    }
    block->first_ = slot;
    block->count = find_end(query, slot, &found) - slot;
    const uint64_t left = query->gaps ? 0 : found.matching;
    block->rest_ = in_place && !(left & ~found.in_place) ? left : 0;
    block->reserved[SHARING] = left & found.in_place ? 0 : left;
    block->changes_ = &query->world->changes;
    block->seen_ = query->world->changes;
}

static TN_ALWAYS_INLINE bool search(tern_block *block, const terms *query)
{
    const uint32_t from = block->first_ + (uint32_t)block->count;
    uint32_t page = from / TN_PAGE_SLOTS;
    rows found = {block->rest_ | block->reserved[SHARING], block->rest_, block->rest_};
    if (!found.matching || block->seen_ != query->world->changes)
        found = page < query->page_limit ? match_page(query, page) : (rows){0};
    found.matching &= tn_bits_from(from);
    while (!found.matching && (page = next_common_page(query, page + 1)) < query->page_limit)
        found = match_page(query, page);
    if (found.matching) {
        take_block(block, query, page, found);
        return true;
    }
    block->first_ = query->page_limit * TN_PAGE_SLOTS;
    block->count = 0;
    block->rest_ = block->reserved[SHARING] = 0;
    return false;
}

TN_OUT_OF_LINE static bool search_any(tern_block *block)
{
    const tern_query *asked = &block->query;
    terms query;
    begin_terms(&query, block->world, asked->gaps);
    for (int i = 0; i < TERN_MAX_TERMS && asked->with[i]; i++)
        if (!want(&query, asked->with[i]))
            return false;
    for (int i = 0; i < TERN_MAX_TERMS && asked->without[i]; i++)
        query.count +=
            (query.columns[query.count] = tn_column_for(block->world, asked->without[i])) != NULL;
    return query.with_count > 0 && search(block, &query);
}

/* The same for a query that only wants `count` types, with no loops over them. */
static TN_ALWAYS_INLINE bool search_for(tern_block *block, uint32_t count)
{
    terms query;
    begin_terms(&query, block->world, false);
    TERN_UNROLL_
    for (uint32_t i = 0; i < count; i++)
        if (!want(&query, block->query.with[i]))
            return false;
    return query.shares ? search_any(block) : search(block, &query);
}

bool tern_query_next(tern_block *block)
{
    if (!block || !block->world)
        return false;
    if (tern_block_step_(block))
        return true;
    const tern_query *query = &block->query;
    if (query->gaps || query->without[0] || query->with[3])
        return search_any(block);
    return !query->with[1]   ? search_for(block, 1)
           : !query->with[2] ? search_for(block, 2)
                             : search_for(block, 3);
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
