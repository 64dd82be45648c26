/* The quick cases of a triangle: against a ray, a sphere and a capsule. */
#ifndef TN_COLLISION_TRIANGLE_H
#define TN_COLLISION_TRIANGLE_H

#include "collision/gap.h"

/* tn_gap_between() for a sphere or a capsule. False if its core touches the triangle. */
bool tn_gap_to_triangle(const tn_shape *round, const tn_shape *triangle, tern_vec3 offset,
                        tn_gap *gap);

/* tn_first_touch() for a point. The normal is always the face's. */
bool tn_ray_meets_triangle(const tn_sweep *ray, tn_touch *touch);

#endif
