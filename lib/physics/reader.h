/* Reading colliders straight from a world's columns, and making their proxies. */
#ifndef TN_PHYSICS_READER_H
#define TN_PHYSICS_READER_H

#include "core/datum.h"
#include "physics/proxy.h"
#include "physics/shape_cache.h"

typedef struct tn_collider_reader {
    tern_world *world;
    const tn_column *colliders, *mesh_colliders, *matrices, *bodies, *rigid_bodies, *fixed;
    /* What the children of one parent have in common. Neighbours in slot order mostly share one. */
    uint32_t parent;
    tern_transform parent_transform;
    tn_carrier parent_carrier;
    uint64_t parent_sleep;
} tn_collider_reader;

tn_collider_reader tn_collider_reader_of(tern_world *world);

/* Moves on to a slot, and finds its carrier. `sleep` is zero unless that sleeps, and then changes
 * with whatever in its body could wake it. */
tn_carrier tn_read_carrier(tn_collider_reader *reader, uint32_t slot, uint64_t *sleep);

/* After that, makes its proxy, or reports why not. `shape` is that of its mesh collider: it comes
 * in as the last one, and may go out as another. */
tern_status tn_read_proxy(tn_collider_reader *reader, uint32_t slot, tn_carrier carrier,
                          tn_proxy *proxy, tn_cached_shape **shape);

/* A slot's datum, or NULL. */
static inline const void *tn_datum_at(const tn_column *column, uint32_t slot)
{
    const uint32_t home = tn_datum_home(column, slot);
    return home ? tn_value_of(column, home) : NULL;
}

#endif
