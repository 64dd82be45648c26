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
    TERN_RESERVED;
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
static inline void *tern_block_column(const tern_block *block, const tern_data_def *def)
{
    for (int i = 0; block && i < TERN_MAX_TERMS; i++)
        if (block->query.with[i] == def)
            return block->columns[i];
    return NULL;
}

/** tern_block_column(), as a `T *`. */
#define TERN_COLUMN(block, T) ((T *)tern_block_column(block, &T##_def))

/** Loops over the blocks of a query, written as its initialiser. */
#define TERN_EACH_BLOCK(world, block, ...)                                                 \
    for (tern_block block = tern_query_begin(world, TERN_VALUE_(tern_query, __VA_ARGS__)); \
         tern_query_next(&block);)

TERN_END_DECLS
#endif
