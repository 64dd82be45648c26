/* Arithmetic on transforms that only the library needs. */
#ifndef TN_TRANSFORM_TRANSFORM_H
#define TN_TRANSFORM_TRANSFORM_H

#include <string.h>
#include <tern/matrix.h>

/* Four floats that are worked on at once. */
typedef float tn_float4 __attribute__((vector_size(16)));
typedef int32_t tn_mask4 __attribute__((vector_size(16)));

/* An axis of a transform, and in the last lane whatever follows it. */
static inline tn_float4 tn_axis_lanes(const tern_transform *t, size_t axis)
{
    tn_float4 lanes;
    memcpy(&lanes, (const char *)t + axis * sizeof(tern_vec3), sizeof lanes);
    return lanes;
}

/* tern_transform_multiply(), bit for bit, with each column worked out at once. */
static inline void tn_transform_multiply(tern_transform *product, const tern_transform *outer,
                                         tern_transform inner)
{
    tn_float4 x = tn_axis_lanes(outer, 0);
    tn_float4 y = tn_axis_lanes(outer, 1);
    tn_float4 z = tn_axis_lanes(outer, 2);
    tn_float4 origin = {outer->position.x, outer->position.y, outer->position.z};
    tn_float4 new_x = x * inner.x.x + y * inner.x.y + z * inner.x.z;
    tn_float4 new_y = x * inner.y.x + y * inner.y.y + z * inner.y.z;
    tn_float4 new_z = x * inner.z.x + y * inner.z.y + z * inner.z.z;
    origin += x * inner.position.x + y * inner.position.y + z * inner.position.z;
    /* Each store's spare lane is overwritten by the next. */
    memcpy((char *)product + offsetof(tern_transform, x), &new_x, sizeof new_x);
    memcpy((char *)product + offsetof(tern_transform, y), &new_y, sizeof new_y);
    memcpy((char *)product + offsetof(tern_transform, z), &new_z, sizeof new_z);
    memcpy(&product->position, &origin, sizeof product->position);
}

/* The factor by which it changes volumes: negative if it mirrors. */
static inline float tn_transform_volume(const tern_transform *t)
{
    return tern_vec3_dot(t->x, tern_vec3_cross(t->y, t->z));
}

static inline tern_transform tn_transform_scaled(tern_transform t, tern_vec3 scale)
{
    tn_float4 lanes[3];
    memcpy(lanes, &t, sizeof t);
    lanes[0] *= (tn_float4){scale.x, scale.x, scale.x, scale.y};
    lanes[1] *= (tn_float4){scale.y, scale.y, scale.z, scale.z};
    lanes[2] *= (tn_float4){scale.z, 1, 1, 1};
    memcpy(&t, lanes, sizeof t);
    return t;
}

/* An upright, unscaled transform at `position` whose forward is `direction`. */
static inline tern_transform tn_transform_facing(tern_vec3 position, tern_vec3 direction)
{
    return tern_matrix_to_transform(
        (tern_matrix){position, tern_quat_look(direction, TERN_UP), {1, 1, 1}});
}

#endif
