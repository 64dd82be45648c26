#include "collision/triangle.h"

#include <float.h>

/* Whether a point, seen along the normal, is within `slack` of being inside every edge. The corners
 * are given from the point. */
static bool is_over(const tern_vec3 corners[3], tern_vec3 normal, float slack)
{
    for (int i = 0; i < 3; i++) {
        const tern_vec3 edge = tern_vec3_subtract(corners[(i + 1) % 3], corners[i]);
        const float inside = tern_vec3_dot(tern_vec3_cross(corners[i], edge), normal);
        if (inside < 0 && inside * inside >= slack * slack * tn_length_squared(edge))
            return false;
    }
    return tn_length_squared(normal) > 0;
}

static bool is_point_over(const tn_shape *triangle, tern_vec3 normal, tern_vec3 point, float slack)
{
    const tern_vec3 corners[3] = {tern_vec3_subtract(triangle->axes[0], point),
                                  tern_vec3_subtract(triangle->axes[1], point),
                                  tern_vec3_subtract(triangle->axes[2], point)};
    return is_over(corners, normal, slack);
}

/* Between a core, which runs from -half to half, and the nearest edge. */
static tn_gap gap_to_edges(tern_vec3 half, const tern_vec3 corners[3])
{
    const tern_vec3 from = tn_vec3_negate(half), along = tern_vec3_scale(half, 2);
    tn_gap best = {.distance = FLT_MAX};
    for (int i = 0; i < 3; i++) {
        const tern_vec3 edge = tern_vec3_subtract(corners[(i + 1) % 3], corners[i]);
        const tern_vec2 shares = tn_nearest_shares(from, along, corners[i], edge);
        const tern_vec3 on_core = tern_vec3_add_scaled(from, along, shares.x);
        tern_vec3 apart =
            tern_vec3_subtract(on_core, tern_vec3_add_scaled(corners[i], edge, shares.y));
        /* Along a long edge, rounding would tilt the normal. */
        if (shares.y > 0 && shares.y < 1)
            apart = tern_vec3_add_scaled(apart, edge,
                                         -tern_vec3_dot(apart, edge) / tn_length_squared(edge));
        if (tn_length_squared(apart) < best.distance)
            best = (tn_gap){tn_length_squared(apart), apart, on_core};
    }
    best.distance = tern_sqrt(best.distance);
    best.normal = tern_vec3_normalize(best.normal);
    return best;
}

bool tn_gap_to_triangle(const tn_shape *round, const tn_shape *triangle, tern_vec3 offset,
                        tn_gap *gap)
{
    const tern_vec3 face = tn_triangle_normal(triangle);
    const tern_vec3 half = tern_vec3_scale(round->axes[1], round->half[1]);
    const float height = tern_vec3_dot(tern_vec3_subtract(offset, triangle->axes[0]), face);
    const tern_vec3 normal = height < 0 ? tn_vec3_negate(face) : face;
    const float lean = tern_vec3_dot(half, normal), clear = fabsf(height) - fabsf(lean);
    /* The core's point that is nearest to the plane: an end, or where it crosses. */
    const tern_vec3 lowest = tern_vec3_scale(half, clear < 0  ? -fabsf(height) / lean
                                                   : lean > 0 ? -1.0f
                                                              : 1.0f);
    if (is_point_over(triangle, face, tern_vec3_add(offset, lowest), 0)) {
        *gap = (tn_gap){clear, normal, lowest};
    } else {
        const tern_vec3 corners[3] = {tern_vec3_subtract(triangle->axes[0], offset),
                                      tern_vec3_subtract(triangle->axes[1], offset),
                                      tern_vec3_subtract(triangle->axes[2], offset)};
        *gap = gap_to_edges(half, corners);
        /* A core that crosses the plane beside the triangle may still have an end just over it. */
        for (int end = -1; clear < 0 && end <= 1; end += 2) {
            const tern_vec3 tip = tern_vec3_scale(half, (float)end);
            const float above = height + tern_vec3_dot(tip, face);
            if (fabsf(above) < gap->distance &&
                is_point_over(triangle, face, tern_vec3_add(offset, tip), 0))
                *gap = (tn_gap){fabsf(above), above < 0 ? tn_vec3_negate(face) : face, tip};
        }
    }
    if (!(gap->distance > 0))
        return false;
    gap->distance -= round->radius;
    gap->point = tern_vec3_add_scaled(gap->point, gap->normal, -round->radius);
    return true;
}

bool tn_ray_meets_triangle(const tn_sweep *ray, tn_touch *touch)
{
    const tn_shape *triangle = ray->b;
    const tern_vec3 face = tn_triangle_normal(triangle);
    const float height = tern_vec3_dot(tern_vec3_subtract(ray->offset, triangle->axes[0]), face);
    const float rate = tern_vec3_dot(ray->velocity, face);
    const bool touching = fabsf(height) <= TN_TOUCH_METERS;
    if (!touching && !(height * rate < 0 && fabsf(rate) * ray->duration >= fabsf(height)))
        return false;
    const float side = touching && rate != 0 ? -rate : height;
    *touch = (tn_touch){.time = touching ? 0 : tern_min(-height / rate, ray->duration),
                        .gap.normal = side < 0 ? tn_vec3_negate(face) : face};
    /* The slack closes the crack that rounding would leave between neighbours. */
    return is_point_over(triangle, face,
                         tern_vec3_add_scaled(ray->offset, ray->velocity, touch->time),
                         TN_TOUCH_METERS);
}
