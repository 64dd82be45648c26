/* The Matrix datum, and arithmetic on poses. */
#include "base/floats.h"
#include "transform/transform.h"

const tern_data_def tern_matrix_def = {
    TERN_TYPE(tern_matrix, "matrix", TERN_FIELD(tern_matrix, position, .unit = TERN_UNIT_METERS),
              TERN_FIELD(tern_matrix, rotation, .initial = {0, 0, 0, 1}),
              TERN_FIELD(tern_matrix, scale, .initial = {1, 1, 1})),
};

tern_transform tern_transform_inverse(tern_transform t)
{
    float shrink = 1 / tn_transform_volume(&t);
    tern_vec3 a = tern_vec3_scale(tern_vec3_cross(t.y, t.z), shrink);
    tern_vec3 b = tern_vec3_scale(tern_vec3_cross(t.z, t.x), shrink);
    tern_vec3 c = tern_vec3_scale(tern_vec3_cross(t.x, t.y), shrink);
    tern_transform inverse = {{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}, {0, 0, 0}};
    inverse.position = tern_transform_direction(inverse, tern_vec3_scale(t.position, -1));
    return TN_FINITE(inverse) ? inverse : (tern_transform){0};
}

/* The unit vector along the part of `v` that is square to the unit vector `axis`, or any such
 * vector if there is no such part. */
static tern_vec3 square_to(tern_vec3 axis, tern_vec3 v)
{
    tern_vec3 normal = tern_vec3_cross(axis, v);
    if (!(tern_vec3_length(normal) > 0))
        normal = tern_vec3_cross(axis, fabsf(axis.y) < 0.5F ? TERN_UP : TERN_RIGHT);
    return tern_vec3_cross(tern_vec3_normalize(normal), axis);
}

/* The rotation whose axes lie along these, of which any may have no length. */
static tern_quat rotation_along(tern_vec3 x, tern_vec3 y, tern_vec3 z)
{
    if (!(tern_vec3_length(x) > 0))
        x = tern_vec3_cross(y, z);
    if (!(tern_vec3_length(x) > 0)) {
        tern_vec3 line = tern_vec3_normalize(tern_vec3_length(y) > 0 ? y : z);
        x = tern_vec3_length(line) > 0 ? square_to(line, TERN_RIGHT) : TERN_RIGHT;
    }
    x = tern_vec3_normalize(x);
    y = square_to(x, tern_vec3_length(y) > 0 ? y : tern_vec3_cross(z, x));
    return tern_quat_from_axes(x, y, tern_vec3_cross(x, y));
}

tern_matrix tern_transform_to_matrix(tern_transform t)
{
    float mirror = tn_transform_volume(&t) < 0 ? -1 : 1;
    return (tern_matrix){
        .position = t.position,
        .rotation = rotation_along(tern_vec3_scale(t.x, mirror), t.y, t.z),
        .scale = {tern_vec3_length(t.x) * mirror, tern_vec3_length(t.y), tern_vec3_length(t.z)},
    };
}

void tern_matrix_turn(tern_matrix *matrix, tern_vec3 axis, float angle)
{
    if (!matrix || !tern_vec3_is_finite(axis) || !isfinite(angle))
        return;
    tern_quat turned = tern_quat_multiply(matrix->rotation, tern_quat_axis_angle(axis, angle));
    matrix->rotation = tern_quat_normalize(turned);
}

void tern_matrix_look_at(tern_matrix *matrix, tern_vec3 target)
{
    if (!matrix)
        return;
    tern_vec3 direction = tern_vec3_subtract(target, matrix->position);
    if (tern_vec3_is_finite(direction) && tern_vec3_length(direction) > 0)
        matrix->rotation = tern_quat_look(direction, TERN_UP);
}
