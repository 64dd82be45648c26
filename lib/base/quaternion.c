#include "base/floats.h"

/* Below this, two directions count as parallel. */
#define NEARLY_ZERO 1e-6F

static float dot(tern_quat a, tern_quat b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static tern_quat blend(tern_quat a, float of_a, tern_quat b, float of_b)
{
    return tern_quat_make(a.x * of_a + b.x * of_b, a.y * of_a + b.y * of_b, a.z * of_a + b.z * of_b,
                          a.w * of_a + b.w * of_b);
}

tern_quat tern_quat_normalize(tern_quat q)
{
    float length = tern_sqrt(dot(q, q));
    if (!(length > 0) || !isfinite(length))
        return TERN_NO_ROTATION;
    return tern_quat_make(q.x / length, q.y / length, q.z / length, q.w / length);
}

tern_quat tern_quat_axis_angle(tern_vec3 axis, float angle)
{
    if (tern_vec3_dot(axis, axis) == 0)
        return TERN_NO_ROTATION;
    tern_vec3 v = tern_vec3_scale(tern_vec3_normalize(axis), tern_sin(angle / 2));
    return tern_quat_make(v.x, v.y, v.z, tern_cos(angle / 2));
}

tern_quat tern_quat_euler(tern_vec3 angles)
{
    tern_quat pitch = tern_quat_axis_angle(TERN_RIGHT, angles.x);
    tern_quat yaw = tern_quat_axis_angle(TERN_UP, angles.y);
    tern_quat roll = tern_quat_axis_angle(tern_vec3_make(0, 0, 1), angles.z);
    return tern_quat_multiply(yaw, tern_quat_multiply(pitch, roll));
}

tern_quat tern_quat_from_axes(tern_vec3 x, tern_vec3 y, tern_vec3 z)
{
    /* Each case is the answer times four times one of its parts. Take a part that is large. */
    if (x.x + y.y + z.z > 0)
        return tern_quat_normalize(
            tern_quat_make(y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z));
    if (x.x >= y.y && x.x >= z.z)
        return tern_quat_normalize(
            tern_quat_make(1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y));
    if (y.y >= z.z)
        return tern_quat_normalize(
            tern_quat_make(x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z));
    return tern_quat_normalize(
        tern_quat_make(z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x));
}

tern_quat tern_quat_look(tern_vec3 direction, tern_vec3 up)
{
    tern_vec3 back = tern_vec3_normalize(tern_vec3_scale(direction, -1));
    if (tern_vec3_dot(back, back) == 0)
        return TERN_NO_ROTATION;
    tern_vec3 right = tern_vec3_cross(tern_vec3_normalize(up), back);
    right = tern_vec3_length(right) > NEARLY_ZERO ? tern_vec3_normalize(right)
                                                  : tern_vec3_scale(tn_perpendicular(back), -1);
    return tern_quat_from_axes(right, tern_vec3_cross(back, right), back);
}

tern_quat tern_quat_between(tern_vec3 from, tern_vec3 to)
{
    from = tern_vec3_normalize(from);
    to = tern_vec3_normalize(to);
    float w = 1 + tern_vec3_dot(from, to);
    if (w < NEARLY_ZERO)
        return tern_quat_axis_angle(tn_perpendicular(from), TERN_PI);
    tern_vec3 axis = tern_vec3_cross(from, to);
    return tern_quat_normalize(tern_quat_make(axis.x, axis.y, axis.z, w));
}

tern_quat tern_quat_slerp(tern_quat from, tern_quat to, float t)
{
    const float nearly_straight = 0.9999F;
    float cosine = dot(from, to);
    float side = cosine < 0 ? -1 : 1;
    if (cosine * side > nearly_straight)
        return tern_quat_normalize(blend(from, 1 - t, to, side * t));
    float angle = tern_acos(cosine * side);
    return tern_quat_normalize(
        blend(from, tern_sin((1 - t) * angle), to, side * tern_sin(t * angle)));
}
