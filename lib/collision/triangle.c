#include "collision/triangle.h"

#include "base/lanes.h"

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

static tn_float4 clamp_share(tn_float4 share)
{
    return tn_min4(tn_max4(share, tn_splat(0)), tn_splat(1));
}

static tn_vec3x4 splat3(tern_vec3 v)
{
    return (tn_vec3x4){tn_splat(v.x), tn_splat(v.y), tn_splat(v.z)};
}

/* Between a core, which runs from -half to half, and the nearest edge. It is tn_nearest_shares()
 * for all three at once. */
static tn_gap gap_to_edges(tern_vec3 half, const tern_vec3 corners[3])
{
    const tn_vec3x4 from = {{corners[0].x, corners[1].x, corners[2].x, corners[0].x},
                            {corners[0].y, corners[1].y, corners[2].y, corners[0].y},
                            {corners[0].z, corners[1].z, corners[2].z, corners[0].z}};
    const tn_vec3x4 to = {tn_lanes(from.x, 1, 2, 0, 1), tn_lanes(from.y, 1, 2, 0, 1),
                          tn_lanes(from.z, 1, 2, 0, 1)};
    const tn_vec3x4 edge = tn_subtract4(to, from), core = splat3(tern_vec3_scale(half, 2));
    const tn_vec3x4 start = splat3(tn_vec3_negate(half)), between = tn_subtract4(from, start);
    const tn_vec3x4 common = tn_cross4(core, edge);
    const float core_squared = 4 * tn_length_squared(half);
    const tn_float4 edge_squared = tn_dot4(edge, edge) + FLT_MIN, per_edge = 1 / edge_squared;
    const tn_float4 both = tn_dot4(core, edge), skew = tn_dot4(common, common);
    const tn_float4 on_core = tn_dot4(between, core), on_edge = -tn_dot4(between, edge);
    tn_float4 s = tn_select(
        skew > FLT_EPSILON * core_squared * edge_squared,
        clamp_share((on_core * edge_squared + on_edge * both) / (skew + FLT_MIN)), tn_splat(0.5f));
    const tn_float4 t = clamp_share((on_edge + both * s) * per_edge);
    s = clamp_share((on_core + both * t) / (core_squared + FLT_MIN));
    const tn_vec3x4 point = tn_add_scaled4(start, core, s);
    tn_vec3x4 apart = tn_subtract4(point, tn_add_scaled4(from, edge, t));
    /* Along a long edge, rounding would tilt the normal. */
    apart = tn_add_scaled4(
        apart, edge, tn_select((t > 0) & (t < 1), -tn_dot4(apart, edge) * per_edge, tn_splat(0)));
    const tn_float4 squared = tn_dot4(apart, apart);
    int i = squared[1] < squared[0];
    i = squared[2] < squared[i] ? 2 : i;
    const float distance = tern_sqrt(squared[i]);
    return (tn_gap){distance,
                    tern_vec3_scale(tern_vec3_make(apart.x[i], apart.y[i], apart.z[i]),
                                    distance > 0 ? 1 / distance : 0),
                    {point.x[i], point.y[i], point.z[i]}};
}

bool tn_gap_to_triangle(const tn_shape *round, const tn_shape *triangle, tern_vec3 offset,
                        tn_gap *gap)
{
    const tern_vec3 face = triangle->normal;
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
    const tern_vec3 face = triangle->normal;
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
