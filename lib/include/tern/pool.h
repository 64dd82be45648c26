/** @file
 * Pools: entities of one kind, made ahead and recycled with no allocation.
 *
 * A pool is an entity with a tern_pool datum, and the entities in use are its children. Each is a
 * fresh copy of the prototype with a new handle, and tern_destroy() gives it back. */
#ifndef TERN_POOL_H
#define TERN_POOL_H

#include <tern/data.h>

TERN_BEGIN_DECLS

/** What a pool does when all of its entities are in use. */
typedef enum tern_pool_policy {
    TERN_POOL_GROW,   /**< Doubles its capacity. */
    TERN_POOL_REFUSE, /**< Gives a null entity. */
    TERN_POOL_REUSE,  /**< Destroys its oldest to make room. */
} tern_pool_policy;

/** The datum that makes an entity a pool. */
typedef struct tern_pool {
    tern_entity prototype;      /**< What to copy. Keep it disabled. */
    uint32_t capacity;          /**< How many may be in use. Default: 64. */
    tern_pool_policy when_full; /**< What happens past that. */
} tern_pool;

/** Describes tern_pool, as "pool". */
TERN_API extern const tern_data_def tern_pool_def;

/** Spawns a pool, disables its prototype and sets aside the memory for all of its entities. A pool
 * that was made another way, such as in a scene file, does that at its first take. Destroying the
 * pool destroys the entities in use. Returns null on failure. */
TERN_API tern_entity tern_pool_spawn(tern_world *world, const char *name, const tern_pool *pool);

/** Takes an entity from a pool. Returns null, with TERN_ERROR_LIMIT, if it is full and refuses. */
TERN_API tern_entity tern_pool_take(tern_world *world, tern_entity pool);

TERN_END_DECLS
#endif
