/* Gaps between polytopes. Those that are apart are measured by GJK. Those that overlap take the
 * axis that parts them most, which is a face's normal or lies across an edge of each (Gregorius,
 * "The Separating Axis Test between Convex Polyhedra", 2013). */
#include "collision/polytope.h"

#include <float.h>

/* The square of the sine below which two edges are parallel. */
#define PARALLEL_SINE_SQUARED 1e-6f

static const tn_hull point_form = {.vertex_count = 1};

static const tn_hull segment_form = {.vertex_count = 2, .edge_count = 1, .edges = {{{0, 1}}}};

static const tn_hull triangle_form = {
    .vertex_count = 3,
    .face_count = 2,
    .edge_count = 3,
    .faces = {{{0, 0, 1}, 0, 3}, {{0, 0, -1}, 0, 3}},
    .corners = {0, 1, 2},
    .edges = {{{0, 1}, {2, 2}}, {{1, 2}, {0, 0}}, {{2, 0}, {1, 1}}},
};

/* Bits 0, 1 and 2 of a vertex's number say whether it is on the high side in x, y and z. */
static const tn_hull box_form = {
    .vertex_count = 8,
    .face_count = 6,
    .edge_count = 12,
    .faces = {{{-1, 0, 0}, 0, 4},
              {{1, 0, 0}, 4, 4},
              {{0, -1, 0}, 8, 4},
              {{0, 1, 0}, 12, 4},
              {{0, 0, -1}, 16, 4},
              {{0, 0, 1}, 20, 4}},
    .corners = {0, 4, 6, 2, 1, 3, 7, 5, 0, 1, 5, 4, 2, 6, 7, 3, 0, 2, 3, 1, 4, 5, 7, 6},
    .edges = {{{0, 1}, {2, 4}},
              {{2, 3}, {0, 6}},
              {{4, 5}, {6, 0}},
              {{6, 7}, {4, 2}},
              {{0, 2}, {1, 4}},
              {{1, 3}, {0, 5}},
              {{4, 6}, {5, 0}},
              {{5, 7}, {4, 1}},
              {{0, 4}, {1, 2}},
              {{1, 5}, {0, 3}},
              {{2, 6}, {3, 0}},
              {{3, 7}, {2, 1}}},
};

static void make_hull(tn_polytope *polytope, const tn_shape *shape, tern_vec3 center)
{
    tern_transform matrix = tn_shape_matrix(shape);
    polytope->form = shape->hull;
    polytope->normals = tn_normal_matrix(&matrix);
    matrix.position = center;
    for (int i = 0; i < shape->hull->vertex_count; i++)
        polytope->vertices[i] = tern_transform_point(matrix, shape->hull->vertices[i]);
}

void tn_polytope_make(tn_polytope *polytope, const tn_shape *shape, tern_vec3 center)
{
    tern_vec3 *vertices = polytope->vertices;
    polytope->radius = shape->radius;
    polytope->normals = tn_shape_matrix(shape);
    if (shape->kind == TN_HULL) {
        make_hull(polytope, shape, center);
    } else if (shape->kind == TN_TRIANGLE) {
        polytope->form = &triangle_form;
        polytope->normals.z = shape->normal;
        for (int i = 0; i < 3; i++)
            vertices[i] = tern_vec3_add(center, shape->axes[i]);
    } else if (shape->kind == TN_BOX) {
        polytope->form = &box_form;
        vertices[0] = center;
        for (int axis = 0; axis < 3; axis++) {
            tern_vec3 half = tern_vec3_scale(shape->axes[axis], shape->half[axis]);
            for (int i = 0; i < 1 << axis; i++) {
                vertices[i | 1 << axis] = tern_vec3_add(vertices[i], half);
                vertices[i] = tern_vec3_subtract(vertices[i], half);
            }
        }
    } else {
        polytope->form = shape->half[1] > 0 ? &segment_form : &point_form;
        vertices[0] = tern_vec3_add_scaled(center, shape->axes[1], -shape->half[1]);
        vertices[1] = tern_vec3_add_scaled(center, shape->axes[1], shape->half[1]);
    }
}

int tn_polytope_support(const tn_polytope *polytope, tern_vec3 direction)
{
    int best = 0;
    float furthest = -FLT_MAX;
    for (int i = 0; i < polytope->form->vertex_count; i++) {
        float along = tern_vec3_dot(polytope->vertices[i], direction);
        best = along > furthest ? i : best;
        furthest = tern_max(along, furthest);
    }
    return best;
}

static float extent(const tn_polytope *polytope, tern_vec3 direction)
{
    return tern_vec3_dot(polytope->vertices[tn_polytope_support(polytope, direction)], direction);
}

/* The face of `own` that `other` is furthest beyond, and other's deepest vertex there. */
static tn_gap best_face(const tn_polytope *own, const tn_polytope *other)
{
    tn_gap best = {.distance = -FLT_MAX};
    int deepest = 0;
    for (int i = 0; i < own->form->face_count; i++) {
        const tern_vec3 normal = tn_polytope_normal(own, i);
        const float level =
            tern_vec3_dot(own->vertices[own->form->corners[own->form->faces[i].first]], normal);
        /* Any one vertex bounds the distance, and the last deepest mostly rules a face out. */
        if (tern_vec3_dot(other->vertices[deepest], normal) - level <= best.distance ||
            tn_length_squared(normal) == 0)
            continue;
        deepest = tn_polytope_support(other, tn_vec3_negate(normal));
        const float distance = tern_vec3_dot(other->vertices[deepest], normal) - level;
        if (distance > best.distance)
            best = (tn_gap){distance, normal, other->vertices[deepest]};
    }
    return best;
}

/* The edges that reach within `depth` of the side of a face's plane that its polytope is on. */
static int edges_near(const tn_polytope *polytope, tn_gap face, float depth, uint8_t *found)
{
    const float level = tern_vec3_dot(face.point, face.normal) - face.distance + depth;
    int count = 0;
    for (int i = 0; i < polytope->form->edge_count; i++) {
        const uint8_t *ends = polytope->form->edges[i].ends;
        if (face.distance == -FLT_MAX ||
            tern_vec3_dot(polytope->vertices[ends[0]], face.normal) <= level ||
            tern_vec3_dot(polytope->vertices[ends[1]], face.normal) <= level)
            found[count++] = (uint8_t)i;
    }
    return count;
}

typedef struct edge {
    tern_vec3 from;
    tern_vec3 along;
    tern_vec3 wings[2]; /* From `from`. */
} edge;

static edge edge_of(const tn_polytope *polytope, int index)
{
    const tn_hull_edge *numbers = &polytope->form->edges[index];
    const tern_vec3 from = polytope->vertices[numbers->ends[0]];
    return (edge){from,
                  tern_vec3_subtract(polytope->vertices[numbers->ends[1]], from),
                  {tern_vec3_subtract(polytope->vertices[numbers->wings[0]], from),
                   tern_vec3_subtract(polytope->vertices[numbers->wings[1]], from)}};
}

/* The unit vector across two edges, from b to a, if each edge is what leads its polytope that way.
 */
static bool axis_across(const edge *a, const edge *b, tern_vec3 *axis)
{
    const tern_vec3 across = tern_vec3_cross(a->along, b->along);
    const float sides[] = {tern_vec3_dot(across, a->wings[0]), tern_vec3_dot(across, a->wings[1]),
                           -tern_vec3_dot(across, b->wings[0]),
                           -tern_vec3_dot(across, b->wings[1])};
    const float low = tern_min(tern_min(sides[0], sides[1]), tern_min(sides[2], sides[3]));
    const float high = tern_max(tern_max(sides[0], sides[1]), tern_max(sides[2], sides[3]));
    if ((low < 0 && high > 0) || tn_length_squared(across) <= PARALLEL_SINE_SQUARED *
                                                                  tn_length_squared(a->along) *
                                                                  tn_length_squared(b->along))
        return false;
    *axis = tern_vec3_normalize(low < 0 ? tn_vec3_negate(across) : across);
    return true;
}

/* Improves on `best`, whose depth tells which edges are too far off to matter. */
static void try_edges(const tn_polytope *a, const tn_polytope *b, const tn_gap faces[2],
                      float face_bias, tn_gap *best)
{
    const float depth = TN_TOUCH_METERS - best->distance;
    uint8_t of_a[TN_HULL_EDGES], of_b[TN_HULL_EDGES];
    const int a_count = edges_near(a, faces[1], depth, of_a);
    const int b_count = edges_near(b, faces[0], depth, of_b);
    float to_beat = best->distance + face_bias;
    for (int j = 0; j < b_count; j++) {
        const edge second = edge_of(b, of_b[j]);
        for (int i = 0; i < a_count; i++) {
            const edge first = edge_of(a, of_a[i]);
            tern_vec3 axis;
            if (!axis_across(&first, &second, &axis) ||
                tern_vec3_dot(axis, tern_vec3_subtract(first.from, second.from)) <= to_beat)
                continue;
            /* Measured again in full, since a narrow face can pass the test by rounding. */
            const float distance = -extent(a, tn_vec3_negate(axis)) - extent(b, axis);
            if (distance <= to_beat)
                continue;
            const tern_vec2 shares =
                tn_nearest_shares(first.from, first.along, second.from, second.along);
            *best =
                (tn_gap){distance, axis, tern_vec3_add_scaled(first.from, first.along, shares.x)};
            to_beat = distance;
        }
    }
}

tn_gap tn_polytope_gap(const tn_polytope *a, const tn_polytope *b, float face_bias)
{
    tn_gap gap;
    const bool apart = tn_gap_if_apart(a, b, &gap);
    if (!apart || (face_bias > 0 && a->radius + b->radius == 0)) {
        const tn_gap faces[2] = {best_face(a, b), best_face(b, a)};
        tn_gap best = faces[1];
        if (faces[0].distance > best.distance + face_bias / 2)
            best =
                (tn_gap){faces[0].distance, tn_vec3_negate(faces[0].normal),
                         tern_vec3_add_scaled(faces[0].point, faces[0].normal, -faces[0].distance)};
        if (!apart)
            try_edges(a, b, faces, face_bias, &best);
        if (!apart || best.distance >= gap.distance - face_bias)
            gap = best;
    }
    gap.distance -= a->radius + b->radius;
    gap.point = tern_vec3_add_scaled(gap.point, gap.normal, -a->radius);
    return gap;
}
