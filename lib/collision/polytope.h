/* Any convex shape but a plane, as corners, faces and edges with a radius around them. A sphere has
 * one corner, and a capsule two and an edge. */
#ifndef TN_COLLISION_POLYTOPE_H
#define TN_COLLISION_POLYTOPE_H

#include "collision/gap.h"
#include "collision/hull.h"

typedef struct tn_polytope {
    const tn_hull *form;    /* Which vertices make each face and edge. */
    tern_transform normals; /* Takes the form's normals to this one's, but for their length. */
    float radius;
    tern_vec3 vertices[TN_HULL_VERTICES];
} tn_polytope;

void tn_polytope_make(tn_polytope *polytope, const tn_shape *shape, tern_vec3 center);

/* The vertex that is furthest in a direction. */
int tn_polytope_support(const tn_polytope *polytope, tern_vec3 direction);

static inline tern_vec3 tn_polytope_normal(const tn_polytope *polytope, int face)
{
    return tern_vec3_normalize(
        tern_transform_direction(polytope->normals, polytope->form->faces[face].normal));
}

/* The gap between two, with a's centre at the origin. A face's normal is taken if no other parts
 * them by `face_bias` more, which keeps the normal of a resting body steady. */
tn_gap tn_polytope_gap(const tn_polytope *a, const tn_polytope *b, float face_bias);

/* gjk.c. Finds the gap if the two, without their radii, are apart. */
bool tn_gap_if_apart(const tn_polytope *a, const tn_polytope *b, tn_gap *gap);

#endif
