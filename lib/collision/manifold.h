/* Contact manifolds: the few points at which two shapes press on each other. */
#ifndef TN_COLLISION_MANIFOLD_H
#define TN_COLLISION_MANIFOLD_H

#include "collision/gap.h"

enum {
    TN_MANIFOLD_POINTS = 4,
    TN_MAX_MANIFOLDS = 16, /* Between two shapes. Beyond that, the deepest are kept. */
};

/* Points that are nearer than this are one. */
#define TN_SAME_POINT_METERS 0.001f

typedef struct tn_contact_point {
    tern_vec3 at;     /* On a's surface, from a's centre. */
    float separation; /* Along the normal. Negative if they overlap. */
} tn_contact_point;

typedef struct tn_manifold {
    tern_vec3 normal; /* From b towards a. */
    float time;       /* At which the shapes are placed so. */
    bool flat;        /* On a mesh: its points are in one plane of that. */
    int count;
    tn_contact_point points[TN_MANIFOLD_POINTS];
} tn_manifold;

typedef struct tn_manifolds {
    bool near; /* The shapes are within the margin, though there may be no manifold. */
    int count;
    tn_manifold items[TN_MAX_MANIFOLDS];
} tn_manifolds;

/* Finds where two shapes are within `margin`, or will first touch during a sweep, as one manifold
 * for each direction. Separations are for time 0. `a` is neither a plane nor triangles. */
void tn_find_manifolds(const tn_sweep *sweep, float margin, tn_manifolds *found);

/* contact_gap.c and clip.c */

/* The gap that a manifold should follow: that of a face, if it is as good as any. For shapes that
 * are further apart than `margin` it may be only a lower bound, with no point. */
tn_gap tn_contact_gap(const tn_shape *a, const tn_shape *b, tern_vec3 offset, float margin);

/* The manifold of two convex shapes along a gap's normal. It may have no points. */
void tn_clip_manifold(const tn_shape *a, const tn_shape *b, tern_vec3 offset, const tn_gap *gap,
                      float margin, tn_manifold *manifold);

bool tn_manifold_has(const tn_manifold *manifold, tern_vec3 at);

/* Gives a manifold the four of some points that best stand for them all. */
void tn_manifold_reduce(tn_manifold *manifold, const tn_contact_point *points, int count);

#endif
