/* Choosing the normal of a contact. Two boxes, the commonest case, have a test of their own. */
#include "collision/manifold.h"
#include "collision/polytope.h"

/* By how much another axis must beat a face's. */
#define FACE_BIAS_METERS 0.0005f
#define PARALLEL_SINE_SQUARED 1e-4f

/* Box b as box a sees it. */
typedef struct box_pair {
    const tn_shape *a, *b;
    float cosines[3][3]; /* Between an axis of a and an axis of b. */
    float sizes[3][3];   /* Their magnitudes. */
    float offset[3];     /* a's centre less b's, along a's axes. */
} box_pair;

/* The middle of the edge along one axis that is furthest in a direction. */
static tern_vec3 leading_edge(const tn_shape *box, int axis, tern_vec3 direction)
{
    tern_vec3 middle = {0};
    for (int i = 0; i < 3; i++)
        if (i != axis)
            middle = tern_vec3_add_scaled(
                middle, box->axes[i],
                copysignf(box->half[i], tern_vec3_dot(box->axes[i], direction)));
    return middle;
}

static tn_gap gap_across_edges(const box_pair *pair, int i, int j, tern_vec3 offset, float distance)
{
    tern_vec3 normal = tern_vec3_normalize(tern_vec3_cross(pair->a->axes[i], pair->b->axes[j]));
    if (tern_vec3_dot(normal, offset) < 0)
        normal = tn_vec3_negate(normal);
    const tern_vec3 a_half = tern_vec3_scale(pair->a->axes[i], pair->a->half[i]);
    const tern_vec3 b_half = tern_vec3_scale(pair->b->axes[j], pair->b->half[j]);
    const tern_vec3 a_from =
        tern_vec3_subtract(leading_edge(pair->a, i, tn_vec3_negate(normal)), a_half);
    const tern_vec3 b_from =
        tern_vec3_subtract(leading_edge(pair->b, j, normal), tern_vec3_add(b_half, offset));
    const tern_vec2 shares =
        tn_nearest_shares(a_from, tern_vec3_scale(a_half, 2), b_from, tern_vec3_scale(b_half, 2));
    return (tn_gap){distance, normal, tern_vec3_add_scaled(a_from, a_half, 2 * shares.x)};
}

static void try_edges(const box_pair *pair, tern_vec3 offset, tn_gap *best)
{
    static const int next[] = {1, 2, 0}, last[] = {2, 0, 1};
    const float *a = pair->a->half, *b = pair->b->half;
    float to_beat = best->distance + FACE_BIAS_METERS;
    int found = -1;
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            const float u = pair->cosines[next[i]][j], v = pair->cosines[last[i]][j];
            const float sine_squared = u * u + v * v;
            if (sine_squared < PARALLEL_SINE_SQUARED)
                continue;
            const float apart = fabsf(pair->offset[last[i]] * u - pair->offset[next[i]] * v) -
                                a[next[i]] * fabsf(v) - a[last[i]] * fabsf(u) -
                                b[next[j]] * pair->sizes[i][last[j]] -
                                b[last[j]] * pair->sizes[i][next[j]];
            const float sine = tern_sqrt(sine_squared);
            if (apart > to_beat * sine) {
                to_beat = apart / sine;
                found = 3 * i + j;
            }
        }
    }
    if (found >= 0)
        *best = gap_across_edges(pair, found / 3, found % 3, offset, to_beat);
}

static void try_face(tern_vec3 axis, float along, float reach, float bias, tn_gap *best)
{
    if (fabsf(along) - reach > best->distance + bias) {
        best->distance = fabsf(along) - reach;
        best->normal = along < 0 ? tn_vec3_negate(axis) : axis;
    }
}

static tn_gap gap_between_boxes(const tn_shape *a, const tn_shape *b, tern_vec3 offset,
                                float margin)
{
    box_pair pair = {.a = a, .b = b};
    for (int i = 0; i < 3; i++) {
        pair.offset[i] = tern_vec3_dot(offset, a->axes[i]);
        for (int j = 0; j < 3; j++)
            pair.sizes[i][j] = fabsf(pair.cosines[i][j] = tern_vec3_dot(a->axes[i], b->axes[j]));
    }
    tn_gap best = {.distance = -FLT_MAX};
    for (int j = 0; j < 3; j++)
        try_face(b->axes[j], tern_vec3_dot(offset, b->axes[j]),
                 b->half[j] + a->half[0] * pair.sizes[0][j] + a->half[1] * pair.sizes[1][j] +
                     a->half[2] * pair.sizes[2][j],
                 0, &best);
    for (int i = 0; i < 3; i++)
        try_face(a->axes[i], pair.offset[i],
                 a->half[i] + b->half[0] * pair.sizes[i][0] + b->half[1] * pair.sizes[i][1] +
                     b->half[2] * pair.sizes[i][2],
                 FACE_BIAS_METERS / 2, &best);
    if (best.distance <= margin)
        try_edges(&pair, offset, &best);
    return best;
}

static bool has_faces(const tn_shape *shape)
{
    return shape->kind == TN_BOX || shape->kind == TN_TRIANGLE || shape->kind == TN_HULL;
}

tn_gap tn_contact_gap(const tn_shape *a, const tn_shape *b, tern_vec3 offset, float margin)
{
    if (a->kind == TN_BOX && b->kind == TN_BOX)
        return gap_between_boxes(a, b, offset, margin);
    if (!has_faces(a) || !has_faces(b))
        return tn_gap_between(a, b, offset);
    tn_polytope first, second;
    tn_polytope_make(&first, a, tern_vec3_make(0, 0, 0));
    tn_polytope_make(&second, b, tn_vec3_negate(offset));
    return tn_polytope_gap(&first, &second, FACE_BIAS_METERS);
}
