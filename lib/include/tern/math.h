/** @file
 * Vectors, rotations, colours and functions that give the same bits on every platform.
 *
 * Space is right-handed: x is right, y is up, and forward is -z. Lengths are metres and angles are
 * radians. The inline functions are exact only without fused multiply-add, which the flags from
 * pkg-config turn off. */
#ifndef TERN_MATH_H
#define TERN_MATH_H

#include <math.h>
#include <tern/api.h>

TERN_BEGIN_DECLS

/** A point or direction in a plane. */
typedef struct tern_vec2 {
    float x; /**< Right. */
    float y; /**< Up in the world, down on the screen. */
} tern_vec2;

/** A point or direction in space. */
typedef struct tern_vec3 {
    float x; /**< Right. */
    float y; /**< Up. */
    float z; /**< Back. */
} tern_vec3;

/** A rotation, as a unit quaternion. */
typedef struct tern_quat {
    float x; /**< The axis' x times the sine of half the angle. */
    float y; /**< Likewise y. */
    float z; /**< Likewise z. */
    float w; /**< The cosine of half the angle. */
} tern_quat;

/** An sRGB colour, as a colour picker shows it, with each part from 0 to 1. */
typedef struct tern_color {
    float r; /**< Red. */
    float g; /**< Green. */
    float b; /**< Blue. */
    float a; /**< Opacity. */
} tern_color;

#define TERN_PI 3.14159265358979323846f                 /**< Half a turn. */
#define TERN_DEGREES(angle) ((angle) * (TERN_PI / 180)) /**< Degrees as radians. */
#define TERN_RIGHT tern_vec3_make(1, 0, 0)              /**< +x. */
#define TERN_UP tern_vec3_make(0, 1, 0)                 /**< +y. */
#define TERN_FORWARD tern_vec3_make(0, 0, -1)           /**< -z. */
#define TERN_NO_ROTATION tern_quat_make(0, 0, 0, 1)     /**< The identity. */

/** The sine, within one unit in the last place for angles up to 10^5. */
TERN_API float tern_sin(float angle);
/** The cosine, as accurate as tern_sin(). */
TERN_API float tern_cos(float angle);
/** The tangent. */
TERN_API float tern_tan(float angle);
/** The angle of the point (x, y), from -pi to pi. Zero at the origin. */
TERN_API float tern_atan2(float y, float x);
/** The arc sine of `value` clamped to -1..1. */
TERN_API float tern_asin(float value);
/** The arc cosine of `value` clamped to -1..1. */
TERN_API float tern_acos(float value);
/** e to the power `value`. */
TERN_API float tern_exp(float value);
/** The natural logarithm. */
TERN_API float tern_ln(float value);
/** The square root, which IEEE 754 makes exact everywhere. */
static inline float tern_sqrt(float value)
{
    return sqrtf(value);
}

/** The smaller of two numbers. */
static inline float tern_min(float a, float b)
{
    return a < b ? a : b;
}
/** The larger of two numbers. */
static inline float tern_max(float a, float b)
{
    return a > b ? a : b;
}
/** `value` held between `low` and `high`. NaN gives `low`. */
static inline float tern_clamp(float value, float low, float high)
{
    return tern_min(tern_max(value, low), high);
}
/** `from` when `t` is 0 and `to` when it is 1. */
static inline float tern_lerp(float from, float to, float t)
{
    return from + (to - from) * t;
}

/** A vector from its parts. */
static inline tern_vec2 tern_vec2_make(float x, float y)
{
    tern_vec2 v = {x, y};
    return v;
}
/** The length. */
static inline float tern_vec2_length(tern_vec2 v)
{
    return tern_sqrt(v.x * v.x + v.y * v.y);
}

/** A vector from its parts. */
static inline tern_vec3 tern_vec3_make(float x, float y, float z)
{
    tern_vec3 v = {x, y, z};
    return v;
}
/** a + b. */
static inline tern_vec3 tern_vec3_add(tern_vec3 a, tern_vec3 b)
{
    return tern_vec3_make(a.x + b.x, a.y + b.y, a.z + b.z);
}
/** a - b. */
static inline tern_vec3 tern_vec3_subtract(tern_vec3 a, tern_vec3 b)
{
    return tern_vec3_make(a.x - b.x, a.y - b.y, a.z - b.z);
}
/** The product, part by part. */
static inline tern_vec3 tern_vec3_multiply(tern_vec3 a, tern_vec3 b)
{
    return tern_vec3_make(a.x * b.x, a.y * b.y, a.z * b.z);
}
/** v times a number. */
static inline tern_vec3 tern_vec3_scale(tern_vec3 v, float factor)
{
    return tern_vec3_make(v.x * factor, v.y * factor, v.z * factor);
}
/** a + b times a number: a position moved by a velocity for a time. */
static inline tern_vec3 tern_vec3_add_scaled(tern_vec3 a, tern_vec3 b, float factor)
{
    return tern_vec3_add(a, tern_vec3_scale(b, factor));
}
/** The dot product. */
static inline float tern_vec3_dot(tern_vec3 a, tern_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
/** The cross product. */
static inline tern_vec3 tern_vec3_cross(tern_vec3 a, tern_vec3 b)
{
    return tern_vec3_make(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}
/** The length. */
static inline float tern_vec3_length(tern_vec3 v)
{
    return tern_sqrt(tern_vec3_dot(v, v));
}
/** The distance between two points. */
static inline float tern_vec3_distance(tern_vec3 a, tern_vec3 b)
{
    return tern_vec3_length(tern_vec3_subtract(a, b));
}
/** v at length 1, or zero if it has no length. */
static inline tern_vec3 tern_vec3_normalize(tern_vec3 v)
{
    float length = tern_vec3_length(v);
    return length > 0 ? tern_vec3_scale(v, 1 / length) : tern_vec3_make(0, 0, 0);
}
/** `from` when `t` is 0 and `to` when it is 1. */
static inline tern_vec3 tern_vec3_lerp(tern_vec3 from, tern_vec3 to, float t)
{
    return tern_vec3_add_scaled(from, tern_vec3_subtract(to, from), t);
}
/** Whether no part is NaN or infinite. */
static inline bool tern_vec3_is_finite(tern_vec3 v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

/** A quaternion from its parts. */
static inline tern_quat tern_quat_make(float x, float y, float z, float w)
{
    tern_quat q = {x, y, z, w};
    return q;
}
/** The rotation that undoes q. */
static inline tern_quat tern_quat_inverse(tern_quat q)
{
    return tern_quat_make(-q.x, -q.y, -q.z, q.w);
}
/** The rotation `b` followed by `a`. */
static inline tern_quat tern_quat_multiply(tern_quat a, tern_quat b)
{
    return tern_quat_make(a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                          a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                          a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                          a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z);
}
/** v turned by q. */
static inline tern_vec3 tern_quat_rotate(tern_quat q, tern_vec3 v)
{
    tern_vec3 axis = {q.x, q.y, q.z};
    tern_vec3 twice = tern_vec3_scale(tern_vec3_cross(axis, v), 2);
    return tern_vec3_add(tern_vec3_add_scaled(v, twice, q.w), tern_vec3_cross(axis, twice));
}
/** q at length 1, or no rotation if it has no length. */
TERN_API tern_quat tern_quat_normalize(tern_quat q);
/** A turn about `axis`, of any length, anticlockwise when the axis points at the viewer. */
TERN_API tern_quat tern_quat_axis_angle(tern_vec3 axis, float angle);
/** Roll about z, then pitch about x, then yaw about y, each by that part of `angles`. */
TERN_API tern_quat tern_quat_euler(tern_vec3 angles);
/** The rotation that points forward (-z) along `direction`, with y as near `up` as it can be. */
TERN_API tern_quat tern_quat_look(tern_vec3 direction, tern_vec3 up);
/** The shortest rotation that turns the direction `from` into the direction `to`. */
TERN_API tern_quat tern_quat_between(tern_vec3 from, tern_vec3 to);
/** The rotation that takes the world's axes to these three perpendicular unit vectors. */
TERN_API tern_quat tern_quat_from_axes(tern_vec3 x, tern_vec3 y, tern_vec3 z);
/** The rotation `t` of the way from one to the other, by the short way and at an even speed. */
TERN_API tern_quat tern_quat_slerp(tern_quat from, tern_quat to, float t);

/** An opaque colour from its 0xRRGGBB code. */
static inline tern_color tern_color_hex(uint32_t code)
{
    tern_color color = {(float)(code >> 16 & 255) / 255, (float)(code >> 8 & 255) / 255,
                        (float)(code & 255) / 255, 1};
    return color;
}
/** `color` with another opacity. */
static inline tern_color tern_color_fade(tern_color color, float opacity)
{
    color.a = opacity;
    return color;
}

TERN_END_DECLS
#endif
