/* Convex hulls: their corners, faces and edges, and how they are made from points. */
#ifndef TN_COLLISION_HULL_H
#define TN_COLLISION_HULL_H

#include "collision/mass.h"

#include <tern/mesh_collider.h>

/* By Euler's formula, for a hull of triangles. */
enum {
    TN_HULL_VERTICES = TERN_MAX_HULL_CORNERS,
    TN_HULL_FACES = 2 * TN_HULL_VERTICES - 4,
    TN_HULL_EDGES = 3 * TN_HULL_VERTICES - 6,
};

typedef struct tn_hull_face {
    tern_vec3 normal;
    uint16_t first; /* Its corners, in order around it, are a run of tn_hull::corners. */
    uint16_t count;
} tn_hull_face;

typedef struct tn_hull_edge {
    uint8_t ends[2];
    uint8_t wings[2]; /* Another vertex of each face that meets here. */
} tn_hull_edge;

typedef struct tn_hull {
    int vertex_count;
    int face_count;
    int edge_count;
    tern_vec3 vertices[TN_HULL_VERTICES]; /* From its centre of volume. */
    tn_hull_face faces[TN_HULL_FACES];
    uint8_t corners[2 * TN_HULL_EDGES];
    tn_hull_edge edges[TN_HULL_EDGES];
    tern_vec3 center; /* In the space of the points that it was made from. */
    float volume;
    tn_matrix3 spread; /* As tn_mass::spread, for a unit of volume. */
} tn_hull;

/* A point for tn_hull_build(), which uses and reorders the array. Only `at` needs filling. */
typedef struct tn_hull_point {
    tern_vec3 at;
    int32_t cell[3];
    int outside; /* The triangle that it lies beyond. */
    float height;
} tn_hull_point;

/* A closed surface of triangles, which are anticlockwise from outside. */
typedef struct tn_hull_draft {
    int vertex_count;
    int triangle_count;
    tern_vec3 vertices[TN_HULL_VERTICES];
    uint8_t triangles[TN_HULL_FACES][3];
} tn_hull_draft;

/* False if the points are flat, and so hold no volume. */
bool tn_hull_build(tn_hull *hull, tn_hull_point *points, size_t count);

/* Its last step: joins triangles into faces, and measures the solid. */
void tn_hull_finish(tn_hull *hull, const tn_hull_draft *draft);

#endif
