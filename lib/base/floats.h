/* Checks and arithmetic on floats that the library needs and its users do not. */
#ifndef TN_BASE_FLOATS_H
#define TN_BASE_FLOATS_H

#include <string.h>
#include <tern/math.h>

/* Whether a struct that is made of floats alone holds no NaN or infinity. */
#define TN_FINITE(value) tn_floats_finite(&(value), sizeof(value))

/* Whether it is all zeros, which asks for a default. */
#define TN_UNSET(value) tn_bytes_zero(&(value), sizeof(value))

static inline bool tn_floats_finite(const void *floats, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(float)) {
        float part;
        memcpy(&part, (const char *)floats + at, sizeof part);
        if (!isfinite(part))
            return false;
    }
    return true;
}

static inline bool tn_bytes_zero(const void *bytes, size_t size)
{
    for (size_t at = 0; at < size; at++)
        if (((const char *)bytes)[at])
            return false;
    return true;
}

static inline uint32_t tn_float_bits(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline tern_color tn_color_or_white(tern_color color)
{
    return TN_UNSET(color) ? (tern_color){1, 1, 1, 1} : color;
}

static inline tern_vec3 tn_vec3_min(tern_vec3 a, tern_vec3 b)
{
    return tern_vec3_make(tern_min(a.x, b.x), tern_min(a.y, b.y), tern_min(a.z, b.z));
}

static inline tern_vec3 tn_vec3_max(tern_vec3 a, tern_vec3 b)
{
    return tern_vec3_make(tern_max(a.x, b.x), tern_max(a.y, b.y), tern_max(a.z, b.z));
}

static inline tern_vec3 tn_vec3_negate(tern_vec3 v)
{
    return tern_vec3_scale(v, -1);
}

static inline float tn_length_squared(tern_vec3 v)
{
    return tern_vec3_dot(v, v);
}

/* `v` without its part along a unit vector. */
static inline tern_vec3 tn_across(tern_vec3 v, tern_vec3 unit)
{
    return tern_vec3_add_scaled(v, unit, -tern_vec3_dot(v, unit));
}

/* Some direction at right angles to a unit vector. */
static inline tern_vec3 tn_perpendicular(tern_vec3 v)
{
    return tern_vec3_normalize(tern_vec3_cross(v, fabsf(v.z) < 0.5F ? TERN_FORWARD : TERN_UP));
}

#endif
