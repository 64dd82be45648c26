/* The manifolds of two shapes of any kind, from those of their parts.
 *
 * Contacts are speculative: they are found before the shapes meet, and the solver lets the gap
 * close. A pair that is too far apart for that, but fast, is swept, and gets the manifold that it
 * will have when it touches. Contacts that would only trip a body at a seam are left out. */
#include "collision/manifold.h"

#include "collision/parts.h"

/* How deep a body may be in one floor and still pass over the edge of the next, unless that is much
 * of its size. */
#define GRAZE_METERS 0.003f
#define GRAZE_SHARE 0.1f
/* The sines within which two manifolds can be one, and a floor is flat. */
#define SAME_SINE 2e-3f
#define FLAT_SINE 2e-4f
#define SUNK_SHARE 0.25f /* Of a shape's thickness. */
#define LEAST_CLOSING_SPEED 0.005f
/* The cosine from which an edge under a flat face may be what holds it up. */
#define BEARING_COSINE 0.7f

static float face_separation(const tn_shape *a, tern_vec3 offset, tern_vec3 normal, float level)
{
    return tern_vec3_dot(offset, normal) - level - tn_shape_reach(a, tn_vec3_negate(normal));
}

/* Whether a slides along the plane of one face of b, and only for that comes at its edge. */
static bool skims(const tn_sweep *sweep, tern_vec3 normal, tern_vec3 face, float level)
{
    if (tern_vec3_dot(sweep->offset, face) < level) {
        face = tn_vec3_negate(face);
        level = sweep->b->kind == TN_BOX ? level : -level;
    }
    if (tern_vec3_dot(face, normal) >
            (sweep->a->kind <= TN_CAPSULE ? TN_FACE_COSINE : BEARING_COSINE) ||
        tern_vec3_dot(tn_across(sweep->velocity, face), normal) > -LEAST_CLOSING_SPEED)
        return false;
    const float lowest = face_separation(sweep->a, sweep->offset, face, level) +
                         tern_min(tern_vec3_dot(sweep->velocity, face), 0) * sweep->duration;
    return lowest > -GRAZE_METERS && lowest > -GRAZE_SHARE * tn_shape_thickness(sweep->a);
}

static bool grazes(const tn_sweep *sweep, tern_vec3 normal)
{
    const tn_shape *b = sweep->b;
    if (b->kind == TN_TRIANGLE) {
        const tern_vec3 face = b->normal;
        return skims(sweep, normal, face, tern_vec3_dot(b->axes[0], face));
    }
    for (int i = 0; i < 3 && b->kind == TN_BOX; i++)
        if (skims(sweep, normal, b->axes[i], b->half[i]))
            return true;
    return false;
}

/* At a hidden edge a round shape is nearer to the neighbour. One with faces may still rest on part
 * of this triangle, and so takes its normal if that is nearly as good, or if it has sunk in. */
static bool use_face_instead(const tn_shape *a, const tn_shape *triangle, tern_vec3 offset,
                             float margin, tn_gap *gap)
{
    tern_vec3 face = triangle->normal;
    if (tern_vec3_dot(tern_vec3_subtract(offset, triangle->axes[0]), face) < 0)
        face = tn_vec3_negate(face);
    const float distance = face_separation(a, offset, face, tern_vec3_dot(triangle->axes[0], face));
    if (a->kind == TN_SPHERE || tn_length_squared(face) == 0 ||
        (distance < gap->distance - margin && gap->distance > -SUNK_SHARE * tn_shape_thickness(a)))
        return false;
    *gap = (tn_gap){.distance = distance, .normal = face};
    return true;
}

/* The shortest way out of a thin wall may be through it. A shape goes back to where its centre is.
 */
static void keep_side(const tn_shape *a, const tn_shape *b, tern_vec3 offset, tn_gap *gap)
{
    static const tn_shape center = {.kind = TN_SPHERE};
    if (a->kind == TN_SPHERE || gap->distance > -GRAZE_METERS ||
        gap->distance > -SUNK_SHARE * tn_shape_thickness(a))
        return;
    const tn_gap own = tn_gap_between(&center, b, offset);
    if (own.distance > 0 && tern_vec3_dot(own.normal, gap->normal) < 0)
        *gap = (tn_gap){own.distance - tn_shape_reach(a, tn_vec3_negate(own.normal)), own.normal,
                        tern_vec3_scale(own.normal, -own.distance)};
}

/* `pairs` is NULL unless the shapes are parts. */
static bool find_one(const tn_sweep *sweep, const tn_part_pairs *pairs, float margin,
                     tn_manifold *manifold, bool *near)
{
    tern_vec3 offset = sweep->offset;
    tn_gap gap = tn_contact_gap(sweep->a, sweep->b, offset, margin);
    tn_touch touch = {0};
    if (gap.distance <= margin) {
        *near = true;
    } else {
        if (!(-tern_vec3_dot(sweep->velocity, gap.normal) * sweep->duration >= gap.distance) ||
            !tn_convex_touch(sweep, 0, &touch))
            return false;
        offset = tern_vec3_add_scaled(offset, sweep->velocity, touch.time);
        gap = tn_contact_gap(sweep->a, sweep->b, offset, margin);
    }
    keep_side(sweep->a, sweep->b, offset, &gap);
    if (pairs && tn_is_hidden_edge(pairs, gap.normal) &&
        !use_face_instead(sweep->a, sweep->b, offset, margin, &gap))
        return false;
    if (!(gap.distance <= margin) || grazes(sweep, gap.normal))
        return false;
    tn_clip_manifold(sweep->a, sweep->b, offset, &gap, margin, manifold);
    manifold->time = touch.time;
    manifold->flat = false;
    for (int i = 0; i < manifold->count; i++)
        manifold->points[i].separation -= tern_vec3_dot(sweep->velocity, gap.normal) * touch.time;
    return manifold->count > 0;
}

static float depth_of(const tn_manifold *manifold)
{
    float least = FLT_MAX;
    for (int i = 0; i < manifold->count; i++)
        least = tern_min(least, manifold->points[i].separation);
    return -least;
}

static bool are_parallel(tern_vec3 a, tern_vec3 b, float sine)
{
    return tn_length_squared(tern_vec3_cross(a, b)) <= sine * sine;
}

/* On a flat floor the outermost points stand for all. On bumps any one may bear the load, so none
 * is dropped. */
static bool merge(tn_manifold *into, const tn_manifold *more)
{
    if (tern_vec3_dot(into->normal, more->normal) < 0 ||
        !are_parallel(into->normal, more->normal, SAME_SINE))
        return false;
    tn_contact_point points[2 * TN_MANIFOLD_POINTS];
    int count = into->count;
    memcpy(points, into->points, (size_t)count * sizeof *points);
    for (int i = 0; i < more->count; i++)
        if (!tn_manifold_has(into, more->points[i].at))
            points[count++] = more->points[i];
    const bool flat =
        into->flat && more->flat && are_parallel(into->normal, more->normal, FLAT_SINE);
    if (count > TN_MANIFOLD_POINTS && !flat)
        return false;
    into->flat = flat;
    tn_manifold_reduce(into, points, count);
    return true;
}

static void add_manifold(tn_manifolds *found, const tn_manifold *added)
{
    tn_manifold *shallowest = found->items;
    for (tn_manifold *old = found->items; old < found->items + found->count; old++) {
        if (merge(old, added))
            return;
        shallowest = depth_of(old) < depth_of(shallowest) ? old : shallowest;
    }
    if (found->count < TN_MAX_MANIFOLDS)
        found->items[found->count++] = *added;
    else if (depth_of(added) > depth_of(shallowest))
        *shallowest = *added;
}

void tn_find_manifolds(const tn_sweep *sweep, float margin, tn_manifolds *found)
{
    found->near = false;
    found->count = 0;
    if (sweep->a->kind != TN_MESH && sweep->b->kind != TN_MESH) {
        found->count = find_one(sweep, NULL, margin, found->items, &found->near);
        return;
    }
    tn_part_pairs pairs;
    for (tn_part_pairs_begin(&pairs, sweep, margin); tn_part_pairs_next(&pairs);) {
        tn_manifold manifold;
        if (!find_one(&pairs.sweep, &pairs, margin, &manifold, &found->near))
            continue;
        for (int i = 0; i < manifold.count; i++)
            manifold.points[i].at = tern_vec3_add(manifold.points[i].at, pairs.a_center);
        manifold.flat = pairs.sweep.b->kind != TN_TRIANGLE ||
                        are_parallel(manifold.normal, pairs.sweep.b->normal, FLAT_SINE);
        add_manifold(found, &manifold);
    }
}
