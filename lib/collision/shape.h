/* A collider's geometry, turned and scaled into world space, about its own centre. */
#ifndef TN_COLLISION_SHAPE_H
#define TN_COLLISION_SHAPE_H

#include "base/floats.h"
#include <tern/collider.h>
#include <tern/matrix.h>

/* Lengths and speeds are held below this, so that their squares and sums stay finite. */
#define TN_MAX_MAGNITUDE 1e9f

/* All points within `radius` of a box: a sphere's has no size, and a capsule's only a height. A
 * plane faces along axes[1]. */
typedef struct tn_shape {
    tern_shape kind;
    float radius;
    float half[3];
    tern_vec3 axes[3];
} tn_shape;

/* Bounds along the world's axes. */
typedef struct tn_box {
    tern_vec3 low;
    tern_vec3 high;
} tn_box;

/* NULL, or what is wrong with a collider. */
const char *tn_collider_fault(const tern_collider *collider);

/* Fills `shape`, and returns NULL or what is wrong with the collider or its transform. */
const char *tn_shape_make(tn_shape *shape, const tern_collider *collider,
                          const tern_transform *transform);

void tn_shape_turn(tn_shape *shape, tern_quat turn);

/* How far anything but a plane extends from its centre along a unit direction. */
float tn_shape_reach(const tn_shape *shape, tern_vec3 direction);

/* Bounds that hold the shape, with a margin, as its centre goes from one point to another. */
tn_box tn_shape_bounds(const tn_shape *shape, tern_vec3 from, tern_vec3 to);

/* These two are false for NaN. */
static inline bool tn_is_between(float value, float low, float high)
{
    return value >= low && value <= high;
}

static inline bool tn_in_range(tern_vec3 v)
{
    return fabsf(v.x) + fabsf(v.y) + fabsf(v.z) <= TN_MAX_MAGNITUDE;
}

static inline tn_box tn_box_join(tn_box a, tn_box b)
{
    return (tn_box){tn_vec3_min(a.low, b.low), tn_vec3_max(a.high, b.high)};
}

#endif
