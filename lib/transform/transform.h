/* Arithmetic on transforms that only the library needs. */
#ifndef TN_TRANSFORM_TRANSFORM_H
#define TN_TRANSFORM_TRANSFORM_H

#include "base/lanes.h"
#include <string.h>
#include <tern/matrix.h>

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

/* Carries an axis of turning through a transform. A turn keeps its angle, which is the axis's
 * length, under any scale, and a mirror reverses it. */
static inline tern_vec3 tn_transform_turn(const tern_transform *t, tern_vec3 axis)
{
    const float angle = tern_vec3_length(axis);
    return tern_vec3_scale(tern_vec3_normalize(tern_transform_direction(*t, axis)),
                           tn_transform_volume(t) < 0 ? -angle : angle);
}

/* The twelve floats of a transform, in order, four at a time. */
typedef struct tn_packed {
    tn_float4 first, second, third;
} tn_packed;

static inline tn_packed tn_pack(const tern_transform *t)
{
    tn_packed packed;
    memcpy(&packed.first, &t->x.x, sizeof packed.first);
    memcpy(&packed.second, (const char *)t + sizeof(tn_float4), sizeof packed.second);
    memcpy(&packed.third, (const char *)t + 2 * sizeof(tn_float4), sizeof packed.third);
    return packed;
}

static inline void tn_unpack(tern_transform *t, tn_packed packed)
{
    memcpy(t, &packed.first, sizeof packed.first);
    memcpy((char *)t + sizeof(tn_float4), &packed.second, sizeof packed.second);
    memcpy((char *)t + 2 * sizeof(tn_float4), &packed.third, sizeof packed.third);
}

/* The factor for each float of a transform whose axes are scaled. */
static inline tn_packed tn_packed_scale(tern_vec3 scale)
{
    return (tn_packed){{scale.x, scale.x, scale.x, scale.y},
                       {scale.y, scale.y, scale.z, scale.z},
                       {scale.z, 1, 1, 1}};
}

static inline tn_packed tn_packed_times(tn_packed a, tn_packed b)
{
    return (tn_packed){a.first * b.first, a.second * b.second, a.third * b.third};
}

static inline tern_transform tn_transform_scaled(tern_transform t, tern_vec3 scale)
{
    tn_unpack(&t, tn_packed_times(tn_pack(&t), tn_packed_scale(scale)));
    return t;
}

/* tern_matrix_to_transform(), bit for bit. Each element of a rotation is 1 or nothing, and then two
 * products with their signs. */
static inline tn_packed tn_packed_matrix(const tern_matrix *matrix)
{
    enum {
        X,
        Y,
        Z,
        W
    };
    const tn_float4 start = {1, -0.0F, -0.0F, -0.0F};
    tn_float4 q;
    memcpy(&q, &matrix->rotation, sizeof q);
    const tn_float4 twice = q + q, squares = q * twice;
    const tn_float4 zw = tn_lanes(q, Z, W, W, W);
    const tn_packed turn = {
        start + tn_lanes(q, Y, X, X, X) * tn_lanes(twice, Y, Y, Z, Y) * (tn_float4){-1, 1, 1, 1} +
            zw * tn_lanes(twice, Z, Z, Y, Z) * (tn_float4){-1, 1, -1, -1},
        start + tn_lanes(q, X, Y, X, Y) * tn_lanes(twice, X, Z, Z, Z) * (tn_float4){-1, 1, 1, 1} +
            zw * tn_lanes(twice, Z, X, Y, X) * (tn_float4){-1, 1, 1, -1},
        {1 - squares[X] - squares[Y], matrix->position.x, matrix->position.y, matrix->position.z}};
    return tn_packed_times(turn, tn_packed_scale(matrix->scale));
}

/* An upright, unscaled transform at `position` whose forward is `direction`. */
static inline tern_transform tn_transform_facing(tern_vec3 position, tern_vec3 direction)
{
    return tern_matrix_to_transform(
        (tern_matrix){position, tern_quat_look(direction, TERN_UP), {1, 1, 1}});
}

#endif
