/** @file
 * Queries: all enabled entities with some data and without other data, as arrays.
 *
 *     TERN_EACH_BLOCK (world, block, .with = {&Position_def, &Velocity_def}) {
 *         Position *position = TERN_COLUMN(&block, Position);
 *         const Velocity *velocity = TERN_COLUMN(&block, Velocity);
 *         for (size_t i = 0; i < block.count; i++)
 *             position[i].x += velocity[i].x * dt;
 *     }
 *
 * Blocks come in slot order. Any change is legal in the loop: it shows in later blocks, and the
 * arrays of this one stay valid memory. An entity spawned in the loop may or may not be visited. */
#ifndef TERN_QUERY_H
#define TERN_QUERY_H

#include <tern/data.h>

TERN_BEGIN_DECLS

/** The most types in each list of a query. */
#define TERN_MAX_TERMS 8

/** Which entities to visit. */
typedef struct tern_query {
    const tern_data_def *with[TERN_MAX_TERMS];    /**< They have all of these: at least one. */
    const tern_data_def *without[TERN_MAX_TERMS]; /**< They have none of these. */
    /** Lets a block run across vacant rows, so that destroyed entities do not break up a vectorised
     * loop. A vacant row holds scratch values and has a null entity: use this for arithmetic. */
    bool gaps;
    TERN_RESERVED; /**< Zero. */
} tern_query;

/** A run of neighbouring entities that match a query, and the query's place. */
typedef struct tern_block {
    size_t count;                  /**< Rows in each array. */
    void *columns[TERN_MAX_TERMS]; /**< An array for each type in `query.with`. */
    tern_world *world;             /**< Where they are. */
    tern_query query;              /**< What was asked. */
    /** @cond */
    uint32_t first_;
    TERN_ADDED(uint64_t, rest_);
    TERN_ADDED(const uint32_t *, changes_);
    TERN_ADDED(uint32_t, seen_);
    TERN_RESERVED_AFTER(3);
    /** @endcond */
} tern_block;

/** Begins a query, which needs no ending. A bad one reports an error and matches nothing. */
TERN_API tern_block tern_query_begin(tern_world *world, const tern_query *query);

/** Moves to the next block, and returns false if there is none. */
TERN_API bool tern_query_next(tern_block *block) TERN_HOT_;

/** The entity in a row. Null if the row is vacant or past the end, or its entity has died. */
TERN_API tern_entity tern_block_entity(const tern_block *block, size_t row);

/** The block's array of a type in the query's `with`, or NULL for another type. In the render phase
 * it is only to be read. */
static TERN_INLINE_ void *tern_block_column(const tern_block *block, const tern_data_def *def)
{
    if (!block)
        return NULL;
    TERN_UNROLL_
    for (int i = 0; i < TERN_MAX_TERMS; i++)
        if (block->query.with[i] == def)
            return block->columns[i];
    return NULL;
}

/** tern_block_column(), as a `T *`. */
#define TERN_COLUMN(block, T) ((T *)tern_block_column(block, &T##_def))

/** Loops over the blocks of a query, written as its initialiser. */
#define TERN_EACH_BLOCK(world, block, ...)                                                        \
    for (tern_block block##_search_,                                                              \
         block = tern_block_open_(&block##_search_, world, TERN_VALUE_(tern_query, __VA_ARGS__)); \
         tern_block_step_(&block) || tern_block_search_(&block, &block##_search_);)

/** @cond */
/* The library sees only the loop's second block. So the first can live in registers, and the
 * compiler knows its query. */
static TERN_INLINE_ tern_block tern_block_open_(tern_block *search, tern_world *world,
                                                const tern_query *query)
{
    const tern_query asked = *query;
    *search = tern_query_begin(world, &asked);
    tern_block block = TERN_ZEROS_;
    block.world = search->world;
    block.query = *query;
    return block;
}

static TERN_INLINE_ bool tern_block_search_(tern_block *block, tern_block *search)
{
    search->first_ = block->first_;
    search->count = block->count;
    search->rest_ = block->rest_;
    search->reserved[0] = block->reserved[0];
    if (!tern_query_next(search))
        return false;
    TERN_UNROLL_
    for (int i = 0; i < TERN_MAX_TERMS; i++)
        if (block->query.with[i])
            block->columns[i] = search->columns[i];
    block->first_ = search->first_;
    block->count = search->count;
    block->rest_ = search->rest_;
    block->changes_ = search->changes_;
    block->seen_ = search->seen_;
    block->reserved[0] = search->reserved[0];
    return true;
}

/* Moves to the next block if that needs no search. `rest_` has a bit for each row that is left of
 * the 64 in which the block ends, and holds while `*changes_` is `seen_`. It may always be zero. */
static TERN_INLINE_ bool tern_block_step_(tern_block *block)
{
#ifdef __GNUC__
    const uint64_t rest = block->rest_;
    /* The carry clears the lowest run. If that leaves none, the run may go on past those rows. */
    const uint64_t after = rest + (rest & (0 - rest));
    if (!TERN_LIKELY_(after && *block->changes_ == block->seen_))
        return false;
    const uint32_t row = (uint32_t)__builtin_ctzll(rest);
    const uint32_t first = ((block->first_ + (uint32_t)block->count) & ~63U) + row;
    const size_t distance = first - block->first_;
    TERN_UNROLL_
    for (int i = 0; i < TERN_MAX_TERMS; i++)
        if (block->query.with[i])
            block->columns[i] =
                (char *)block->columns[i] + distance * block->query.with[i]->type.size;
    block->first_ = first;
    block->count = (uint32_t)__builtin_ctzll(after) - row;
    block->rest_ = rest & after;
    if (block->count == 0)
        __builtin_unreachable();
    return true;
#else
    (void)block;
    return false;
#endif
}
/** @endcond */

TERN_END_DECLS
#endif
