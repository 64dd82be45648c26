/* The distance between two convex shapes, at rest and as one moves past the other. */
#ifndef TN_COLLISION_GAP_H
#define TN_COLLISION_GAP_H

#include "collision/shape.h"

/* Shapes that are nearer than this touch. */
#define TN_TOUCH_METERS 0.0001f

/* The cosine from which a normal is a face's own. */
#define TN_FACE_COSINE 0.99999f

typedef struct tn_gap {
    float distance;   /* Negative if they overlap. For two boxes that are apart, a lower bound. */
    tern_vec3 normal; /* From b towards a. */
    tern_vec3 point;  /* On a's surface, from a's centre. */
} tn_gap;

/* `offset` is a's centre less b's. */
tn_gap tn_gap_between(const tn_shape *a, const tn_shape *b, tern_vec3 offset);

/* The gap between a and b, from that between b and a. */
static inline tn_gap tn_gap_reversed(tn_gap gap, tern_vec3 offset)
{
    tern_vec3 on_a = tern_vec3_add_scaled(gap.point, gap.normal, -gap.distance);
    return (tn_gap){gap.distance, tn_vec3_negate(gap.normal), tern_vec3_subtract(on_a, offset)};
}

/* How far along each of two segments, from 0 to 1, they are nearest. */
tern_vec2 tn_nearest_shares(tern_vec3 a, tern_vec3 a_along, tern_vec3 b, tern_vec3 b_along);

/* Shape a, going by shape b in a straight line. */
typedef struct tn_sweep {
    const tn_shape *a;
    const tn_shape *b;
    tern_vec3 offset;   /* a's centre less b's, at time 0. */
    tern_vec3 velocity; /* a's less b's. */
    float duration;
} tn_sweep;

typedef struct tn_touch {
    float time;
    tn_gap gap;
    float push; /* The speed at which they must part to undo an overlap. */
} tn_touch;

/* Finds when they first come within `distance`, or overlap. */
bool tn_convex_touch(const tn_sweep *sweep, float distance, tn_touch *touch);

/* Whether b, from such a touch on, is in a's way. Sliding along it, brushing it and leaving it do
 * not count. An overlap does, if it is to be undone in `dt`, which is zero to let it be. */
bool tn_convex_blocks(const tn_sweep *sweep, float dt, tn_touch *touch);

#endif
