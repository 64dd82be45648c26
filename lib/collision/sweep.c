/* Sweeps of shapes of any kind: the earliest among the sweeps of their parts. */
#include "collision/parts.h"
#include "collision/triangle.h"

/* A hidden edge's normal gives way to its face's if they are as near as this cosine says. */
#define NEAR_FACE_COSINE 0.9f
/* A shape that is this deep in a mesh is never pushed out sideways by a hidden edge. */
#define SUNK_METERS 0.001f

static bool are_convex(const tn_sweep *sweep)
{
    return sweep->a->kind != TN_MESH && sweep->b->kind != TN_MESH;
}

/* Only b's parts are found through a tree, so a mesh of triangles had better be b. */
static bool is_back_to_front(const tn_sweep *sweep)
{
    return tn_part_count(sweep->a) > tn_part_count(sweep->b);
}

static tn_sweep reversed(const tn_sweep *sweep)
{
    return (tn_sweep){sweep->b, sweep->a, tn_vec3_negate(sweep->offset),
                      tn_vec3_negate(sweep->velocity), sweep->duration};
}

bool tn_is_within(const tn_shape *a, const tn_shape *b, tern_vec3 offset, float distance)
{
    tn_sweep standing = {a, b, offset};
    if (are_convex(&standing))
        return !(tn_gap_between(a, b, offset).distance > distance);
    if (is_back_to_front(&standing))
        standing = reversed(&standing);
    tn_part_pairs pairs;
    for (tn_part_pairs_begin(&pairs, &standing, distance); tn_part_pairs_next(&pairs);)
        if (tn_gap_between(pairs.sweep.a, pairs.sweep.b, pairs.sweep.offset).distance <= distance)
            return true;
    return false;
}

static bool touch_part(const tn_sweep *sweep, tn_touch *touch)
{
    return sweep->b->kind == TN_TRIANGLE && sweep->a->kind == TN_SPHERE && sweep->a->radius == 0
               ? tn_ray_meets_triangle(sweep, touch)
               : tn_convex_touch(sweep, 0, touch);
}

/* A sweep stops anywhere within the touching distance, so near a seam it may find the neighbour's
 * edge before the face that is under it. */
static void correct_normal(const tn_part_pairs *pairs, tn_touch *touch)
{
    const tn_sweep *sweep = &pairs->sweep;
    if (sweep->b->kind != TN_TRIANGLE)
        return;
    const tern_vec3 face = sweep->b->normal;
    const float cosine = tern_vec3_dot(face, touch->gap.normal);
    const bool near_face = fabsf(cosine) > NEAR_FACE_COSINE;
    const float side =
        near_face ? cosine
                  : tern_vec3_dot(tern_vec3_subtract(sweep->offset, sweep->b->axes[0]), face);
    if (fabsf(cosine) > TN_FACE_COSINE ||
        ((near_face || touch->gap.distance < -SUNK_METERS) && tn_length_squared(face) > 0 &&
         tn_is_hidden_edge(pairs, touch->gap.normal)))
        touch->gap.normal = side < 0 ? tn_vec3_negate(face) : face;
}

static bool is_sooner(const tn_touch *a, uint64_t a_rank, const tn_touch *b, uint64_t b_rank)
{
    if (a->time != b->time)
        return a->time < b->time;
    return a->gap.distance != b->gap.distance ? a->gap.distance < b->gap.distance : a_rank < b_rank;
}

static bool first_of_parts(const tn_sweep *given, bool blocks, float dt, tn_touch *first)
{
    const bool swapped = is_back_to_front(given);
    const tn_sweep sweep = swapped ? reversed(given) : *given;
    bool found = false;
    uint64_t rank = 0;
    tn_part_pairs pairs;
    for (tn_part_pairs_begin(&pairs, &sweep, 0); tn_part_pairs_next(&pairs);) {
        tn_touch touch;
        if (!touch_part(&pairs.sweep, &touch) ||
            (found && !is_sooner(&touch, pairs.rank, first, rank)))
            continue;
        correct_normal(&pairs, &touch);
        if (blocks && !tn_convex_blocks(&pairs.sweep, dt, &touch))
            continue;
        touch.gap.point = tern_vec3_add(touch.gap.point, pairs.a_center);
        *first = touch;
        rank = pairs.rank;
        pairs.until = touch.time;
        found = true;
    }
    if (found && swapped)
        first->gap = tn_gap_reversed(
            first->gap, tern_vec3_add_scaled(given->offset, given->velocity, first->time));
    return found;
}

bool tn_first_touch(const tn_sweep *sweep, tn_touch *touch)
{
    return are_convex(sweep) ? tn_convex_touch(sweep, 0, touch)
                             : first_of_parts(sweep, false, 0, touch);
}

bool tn_first_block(const tn_sweep *sweep, float dt, tn_touch *touch)
{
    return are_convex(sweep)
               ? tn_convex_touch(sweep, 0, touch) && tn_convex_blocks(sweep, dt, touch)
               : first_of_parts(sweep, true, dt, touch);
}
