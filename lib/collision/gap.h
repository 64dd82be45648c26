/* The distance between two shapes, at rest and as one moves past the other. */
#ifndef TN_COLLISION_GAP_H
#define TN_COLLISION_GAP_H

#include "collision/shape.h"

/* Shapes that are nearer than this touch. */
#define TN_TOUCH_METERS 0.0001f

typedef struct tn_gap {
    float distance;   /* Negative if they overlap. For two boxes that are apart, a lower bound. */
    tern_vec3 normal; /* From b towards a. */
    tern_vec3 point;  /* On a's surface, from a's centre. */
} tn_gap;

/* `offset` is a's centre less b's. */
tn_gap tn_gap_between(const tn_shape *a, const tn_shape *b, tern_vec3 offset);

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

/* Finds when they first touch or overlap. */
bool tn_first_touch(const tn_sweep *sweep, tn_touch *touch);

/* Finds when b first gets in a's way. Sliding along it, brushing it and leaving it do not count. */
bool tn_first_block(const tn_sweep *sweep, float dt, tn_touch *touch);

#endif
