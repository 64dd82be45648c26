/* The inside of a geometry. */
#ifndef TN_GEOMETRY_H
#define TN_GEOMETRY_H

#include "scene/asset.h"
#include <tern/mesh.h>

/* A box along the axes. */
typedef struct tn_bounds {
    tern_vec3 center;
    tern_vec3 half_size;
} tn_bounds;

struct tern_geometry {
    tn_asset asset;
    tn_bounds bounds;
    uint32_t vertex_count;
    uint32_t index_count;
    uint32_t *indices;       /* These two follow the vertices, in the same block. */
    tern_skin_weights *skin; /* May be NULL. */
    tern_vertex vertices[];
};

/* A geometry with zeroed arrays, for the caller to fill and then give its bounds. */
tern_geometry *tn_geometry_allocate(const tern_allocator *allocator, size_t vertex_count,
                                    size_t index_count, bool skinned, tern_error *error);

void tn_geometry_encode(const tern_geometry *geometry, tn_encoder *encoder);

/* NULL after reporting the error. */
tern_geometry *tn_geometry_decode(tern_world *world, tn_decoder decoder);

static inline tn_bounds tn_bounds_between(tern_vec3 low, tern_vec3 high)
{
    return (tn_bounds){tern_vec3_lerp(low, high, 0.5F),
                       tern_vec3_scale(tern_vec3_subtract(high, low), 0.5F)};
}

static inline tern_vec3 tn_vec3_min(tern_vec3 a, tern_vec3 b)
{
    return tern_vec3_make(tern_min(a.x, b.x), tern_min(a.y, b.y), tern_min(a.z, b.z));
}

static inline tern_vec3 tn_vec3_max(tern_vec3 a, tern_vec3 b)
{
    return tern_vec3_make(tern_max(a.x, b.x), tern_max(a.y, b.y), tern_max(a.z, b.z));
}

#endif
