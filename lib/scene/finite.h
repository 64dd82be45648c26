/* Checks and defaults for values that reach a function directly, and not through a field table. */
#ifndef TN_FINITE_H
#define TN_FINITE_H

#include <string.h>
#include <tern/matrix.h>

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

/* Gives each field that is all zeros its default, and checks the value as tern_set() would. For
 * types whose fields are plain and not arrays. */
tern_status tn_complete(tern_world *world, const tern_type *type, void *value);

static inline tern_color tn_color_or_white(tern_color color)
{
    return TN_UNSET(color) ? (tern_color){1, 1, 1, 1} : color;
}

static inline tern_matrix tn_matrix_with_defaults(tern_matrix matrix)
{
    if (TN_UNSET(matrix.rotation))
        matrix.rotation = TERN_NO_ROTATION;
    if (TN_UNSET(matrix.scale))
        matrix.scale = tern_vec3_make(1, 1, 1);
    return matrix;
}

#endif
