/* The shapes that a world's mesh colliders use. Each is made once for a source and a fit, and goes
 * some time after its last user, so that a rewind does not make it again. */
#ifndef TN_PHYSICS_SHAPE_CACHE_H
#define TN_PHYSICS_SHAPE_CACHE_H

#include "collision/mesh_shape.h"

typedef struct tn_cached_shape {
    struct tn_cached_shape *next;
    uint64_t key;
    uint32_t users;
    uint32_t idle;           /* How many times it has aged with none. */
    tern_geometry *geometry; /* Held, so that no other can take its address. */
    tern_error error;        /* If it could not be made. */
    tn_mesh_shape mesh;
} tn_cached_shape;

/* The shape for a collider, and the scale that its Mesh gives it. `mesh` may be NULL if it has a
 * file. `last` is tried first, and may be NULL. Returns NULL without memory. */
tn_cached_shape *tn_cached_shape_for(tern_world *world, const tern_mesh_collider *collider,
                                     const tern_mesh *mesh, tn_cached_shape *last,
                                     tern_vec3 *scale);

void tn_shape_cache_age(tern_world *world);

#endif
