/* The narrow phase: the distance, normal and nearest point between two shapes. Spheres and
 * capsules are a segment with a radius, so their gap is that between their cores, less the
 * radii. Two boxes, or a core that is inside a box, take the best separating axis instead.
 * Triangles and hulls are polytopes. */
#include "base/bits.h"
#include "collision/polytope.h"
#include "collision/triangle.h"

#include <float.h>

/* The sine of the angle below which two directions are parallel, or a face lies flat. */
#define PARALLEL_SINE 1e-3f

static TN_ALWAYS_INLINE tern_vec3 combine(const tern_vec3 axes[3], const float parts[3])
{
    tern_vec3 sum = tern_vec3_scale(axes[0], parts[0]);
    return tern_vec3_add_scaled(tern_vec3_add_scaled(sum, axes[1], parts[1]), axes[2], parts[2]);
}

/* The furthest point of a shape in a direction: the middle of a face or an edge that lies flat. */
static tern_vec3 furthest_point(const tn_shape *shape, tern_vec3 direction)
{
    float parts[3];
    TERN_UNROLL_
    for (int i = 0; i < 3; i++) {
        float along = tern_vec3_dot(shape->axes[i], direction);
        parts[i] = fabsf(along) < PARALLEL_SINE ? 0 : copysignf(shape->half[i], along);
    }
    return tern_vec3_add_scaled(combine(shape->axes, parts), direction, shape->radius);
}

/* From a point, given from the box's centre, to the box's nearest point, reversed. */
static TN_ALWAYS_INLINE tern_vec3 beyond_box(const tn_shape *box, tern_vec3 point)
{
    float parts[3];
    TERN_UNROLL_
    for (int i = 0; i < 3; i++) {
        float along = tern_vec3_dot(point, box->axes[i]);
        parts[i] = along - tern_clamp(along, -box->half[i], box->half[i]);
    }
    return combine(box->axes, parts);
}

static tn_gap gap_to_plane(const tn_shape *a, const tn_shape *plane, tern_vec3 offset)
{
    tern_vec3 normal = plane->axes[1];
    if (a->kind == TN_PLANE)
        return (tn_gap){.distance = FLT_MAX};
    return (tn_gap){tern_vec3_dot(offset, normal) - tn_primitive_reach(a, normal), normal,
                    furthest_point(a, tn_vec3_negate(normal))};
}

/* The gap when a's core is nearest at `along` its axis, and `apart` from b's core there. */
static TN_ALWAYS_INLINE tn_gap gap_between_cores(const tn_shape *a, const tn_shape *b, float along,
                                                 tern_vec3 apart)
{
    float length = tern_vec3_length(apart);
    tern_vec3 normal = length > 0 ? tern_vec3_scale(apart, 1 / length) : b->axes[0];
    return (tn_gap){length - a->radius - b->radius, normal,
                    tern_vec3_add_scaled(tern_vec3_scale(a->axes[1], along), normal, -a->radius)};
}

/* Both cores are segments, though they may have no length. */
static tn_gap gap_between_round(const tn_shape *a, const tn_shape *b, tern_vec3 offset)
{
    if (b->kind == TN_SPHERE)
        return gap_between_cores(a, b, 0, offset);
    float cosine = tern_vec3_dot(a->axes[1], b->axes[1]);
    tern_vec3 common = tern_vec3_cross(a->axes[1], b->axes[1]);
    float sine_squared = tern_vec3_dot(common, common);
    float on_a = -tern_vec3_dot(offset, a->axes[1]);
    float on_b = tern_vec3_dot(offset, b->axes[1]);
    float s = sine_squared > FLT_EPSILON ? (on_a + cosine * on_b) / sine_squared : on_a / 2;
    s = tern_clamp(s, -a->half[1], a->half[1]);
    float t = tern_clamp(on_b + cosine * s, -b->half[1], b->half[1]);
    s = tern_clamp(on_a + cosine * t, -a->half[1], a->half[1]);
    tern_vec3 apart =
        tern_vec3_add_scaled(tern_vec3_add_scaled(offset, a->axes[1], s), b->axes[1], -t);
    return gap_between_cores(a, b, s, apart);
}

static void try_axis(const tn_shape *a, const tn_shape *b, tern_vec3 offset, tern_vec3 axis,
                     tn_gap *best)
{
    float along = tern_vec3_dot(offset, axis);
    float distance = fabsf(along) - tn_primitive_reach(a, axis) - tn_primitive_reach(b, axis);
    if (distance > best->distance) {
        best->distance = distance;
        best->normal = along < 0 ? tn_vec3_negate(axis) : axis;
    }
}

/* The separating axis that parts a shape and a box the most. */
static tn_gap gap_by_axes(const tn_shape *a, const tn_shape *box, tern_vec3 offset)
{
    tn_gap best = {.distance = -FLT_MAX};
    for (int i = 0; i < 3; i++)
        try_axis(a, box, offset, box->axes[i], &best);
    for (int i = 0; i < 3; i++) {
        if (a->half[i] == 0)
            continue;
        try_axis(a, box, offset, a->axes[i], &best);
        for (int j = 0; j < 3; j++) {
            tern_vec3 across = tern_vec3_cross(a->axes[i], box->axes[j]);
            if (tern_vec3_dot(across, across) > PARALLEL_SINE * PARALLEL_SINE)
                try_axis(a, box, offset, tern_vec3_normalize(across), &best);
        }
    }
    tern_vec3 point = furthest_point(a, tn_vec3_negate(best.normal));
    tern_vec3 beyond = beyond_box(box, tern_vec3_add(offset, point));
    best.point = tern_vec3_add_scaled(tern_vec3_subtract(point, beyond), best.normal,
                                      tern_max(best.distance, 0));
    return best;
}

/* Half the slope of the squared distance from the box, at `along` a capsule's axis. */
static float slope_at(const tn_shape *capsule, const tn_shape *box, tern_vec3 offset, float along)
{
    tern_vec3 point = tern_vec3_add_scaled(offset, capsule->axes[1], along);
    return tern_vec3_dot(beyond_box(box, point), capsule->axes[1]);
}

/* Where on its axis a capsule is nearest to a box. The slope only rises, and is straight between
 * the places where the axis crosses the plane of a face, so those bracket its zero exactly. */
static float nearest_on_axis(const tn_shape *capsule, const tn_shape *box, tern_vec3 offset)
{
    float low = -capsule->half[1], low_slope = slope_at(capsule, box, offset, low);
    if (low_slope >= 0)
        return low;
    float high = capsule->half[1], high_slope = slope_at(capsule, box, offset, high);
    if (high_slope <= 0)
        return high;
    for (int face = 0; face < 6; face++) {
        tern_vec3 axis = box->axes[face / 2];
        float rate = tern_vec3_dot(capsule->axes[1], axis);
        float side = face % 2 ? box->half[face / 2] : -box->half[face / 2];
        float crossing = rate != 0 ? (side - tern_vec3_dot(offset, axis)) / rate : low;
        if (crossing <= low || crossing >= high)
            continue;
        float slope = slope_at(capsule, box, offset, crossing);
        if (slope < 0) {
            low = crossing;
            low_slope = slope;
        } else {
            high = crossing;
            high_slope = slope;
        }
    }
    return tern_lerp(low, high, low_slope / (low_slope - high_slope));
}

static tn_gap gap_to_box(const tn_shape *a, const tn_shape *box, tern_vec3 offset)
{
    if (a->kind == TN_BOX)
        return gap_by_axes(a, box, offset);
    float along = a->half[1] > 0 ? nearest_on_axis(a, box, offset) : 0;
    tern_vec3 apart = beyond_box(box, tern_vec3_add_scaled(offset, a->axes[1], along));
    /* Any nearer, and the direction of `apart` is only rounding. */
    if (tern_vec3_dot(apart, apart) < TN_TOUCH_METERS * TN_TOUCH_METERS)
        return gap_by_axes(a, box, offset);
    return gap_between_cores(a, box, along, apart);
}

/* b is a triangle or a hull. */
TN_OUT_OF_LINE static tn_gap gap_to_polytope(const tn_shape *a, const tn_shape *b, tern_vec3 offset)
{
    tn_gap gap;
    if (a->kind <= TN_CAPSULE && b->kind == TN_TRIANGLE && tn_gap_to_triangle(a, b, offset, &gap))
        return gap;
    tn_polytope first, second;
    tn_polytope_make(&second, b, tn_vec3_negate(offset));
    if (a->kind == TN_PLANE) {
        const tern_vec3 normal = tn_vec3_negate(a->axes[1]);
        const tern_vec3 deepest = second.vertices[tn_polytope_support(&second, normal)];
        return (tn_gap){-tern_vec3_dot(deepest, normal), normal, tn_across(deepest, normal)};
    }
    tn_polytope_make(&first, a, tern_vec3_make(0, 0, 0));
    return tn_polytope_gap(&first, &second, 0);
}

static tn_gap gap_in_order(const tn_shape *a, const tn_shape *b, tern_vec3 offset)
{
    switch (b->kind) {
    case TN_PLANE:
        return gap_to_plane(a, b, offset);
    case TN_BOX:
        return gap_to_box(a, b, offset);
    case TN_TRIANGLE:
    case TN_HULL:
        return gap_to_polytope(a, b, offset);
    default:
        return gap_between_round(a, b, offset);
    }
}

tn_gap tn_gap_between(const tn_shape *a, const tn_shape *b, tern_vec3 offset)
{
    if (a->kind <= b->kind)
        return gap_in_order(a, b, offset);
    return tn_gap_reversed(gap_in_order(b, a, tn_vec3_negate(offset)), offset);
}

tern_vec2 tn_nearest_shares(tern_vec3 a, tern_vec3 a_along, tern_vec3 b, tern_vec3 b_along)
{
    const tern_vec3 apart = tern_vec3_subtract(b, a);
    const float aa = tn_length_squared(a_along), bb = tn_length_squared(b_along);
    const float ab = tern_vec3_dot(a_along, b_along);
    const float on_a = tern_vec3_dot(apart, a_along), on_b = -tern_vec3_dot(apart, b_along);
    const float skew = tn_length_squared(tern_vec3_cross(a_along, b_along));
    float s =
        skew > FLT_EPSILON * aa * bb ? tern_clamp((on_a * bb + on_b * ab) / skew, 0, 1) : 0.5f;
    const float t = bb > 0 ? tern_clamp((on_b + ab * s) / bb, 0, 1) : 0;
    s = aa > 0 ? tern_clamp((on_a + ab * t) / aa, 0, 1) : 0;
    return tern_vec2_make(s, t);
}
