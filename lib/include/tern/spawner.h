/** @file
 * Bringing a pool's entities into a level: one at a time, or at a steady rate. */
#ifndef TERN_SPAWNER_H
#define TERN_SPAWNER_H

#include <tern/system.h>

TERN_BEGIN_DECLS

/** Takes an entity from a pool and puts it at a point in the world, already at its tern_size, so
 * that it is right in its first frame. Returns null if tern_pool_take() or tern_teleport() fails,
 * and null with no error if the pool is full and refuses. */
TERN_API tern_entity tern_pool_take_at(tern_world *world, tern_entity pool, tern_vec3 position);

/** The datum that has the spawner system bring entities in around this one. */
typedef struct tern_spawn_point {
    tern_entity pool; /**< Where they come from. */
    float rate;       /**< How many a second, up to 1,000,000. Default: 1. */
    float radius;     /**< Each appears at a random place on a level circle of this radius. */
    uint32_t limit;   /**< It pauses while the pool has this many in use. Zero: no limit. */
    float wait;       /**< Seconds until the next. The system counts it down. */
} tern_spawn_point;

/** Describes tern_spawn_point, as "spawn_point". */
TERN_API extern const tern_data_def tern_spawn_point_def;

/** The system "spawner", which has no state, and works every enabled tern_spawn_point in
 * TERN_PHASE_LATE. */
TERN_API extern const tern_system_def tern_spawner_def;

TERN_END_DECLS
#endif
