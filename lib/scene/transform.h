/* Arithmetic on transforms that only the library needs. */
#ifndef TN_TRANSFORM_H
#define TN_TRANSFORM_H

#include <tern/matrix.h>

/* The factor by which it changes volumes: negative if it mirrors. */
static inline float tn_transform_volume(const tern_transform *t)
{
    return tern_vec3_dot(t->x, tern_vec3_cross(t->y, t->z));
}

static inline tern_transform tn_transform_scaled(tern_transform t, tern_vec3 scale)
{
    return (tern_transform){tern_vec3_scale(t.x, scale.x), tern_vec3_scale(t.y, scale.y),
                            tern_vec3_scale(t.z, scale.z), t.position};
}

/* An upright, unscaled transform at `position` whose forward is `direction`. */
static inline tern_transform tn_transform_facing(tern_vec3 position, tern_vec3 direction)
{
    return tern_matrix_to_transform(
        (tern_matrix){position, tern_quat_look(direction, TERN_UP), {1, 1, 1}});
}

#endif
