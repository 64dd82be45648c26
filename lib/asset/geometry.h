/* The inside of a geometry. */
#ifndef TN_ASSET_GEOMETRY_H
#define TN_ASSET_GEOMETRY_H

#include "asset/asset.h"
#include "asset/details.h"
#include "base/floats.h"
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
    tn_details *details;     /* A block of its own, from the same allocator, or NULL. */
    tern_vertex vertices[];
};

/* A geometry with zeroed arrays, for the caller to fill and then give its bounds. */
tern_geometry *tn_geometry_allocate(const tern_allocator *allocator, size_t vertex_count,
                                    size_t index_count, bool skinned, tern_error *error);

void tn_geometry_encode(const tern_geometry *geometry, tn_writer *out);

/* NULL after reporting the error. */
tern_geometry *tn_geometry_decode(tern_world *world, tn_reader in);

static inline tn_bounds tn_bounds_between(tern_vec3 low, tern_vec3 high)
{
    return (tn_bounds){tern_vec3_lerp(low, high, 0.5F),
                       tern_vec3_scale(tern_vec3_subtract(high, low), 0.5F)};
}

#endif
