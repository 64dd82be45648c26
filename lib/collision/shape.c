#include "collision/shape.h"

/* More than any tolerance of the narrow phase, so that bounds never hide what it would find. */
#define BOUNDS_MARGIN_METERS 0.002f
#define ENDLESS_METERS 1e18f

static const tern_vec3 world_axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static float length_squared(tern_vec3 v)
{
    return tern_vec3_dot(v, v);
}

/* Gram-Schmidt, because the transform may have shear. */
static void set_axes(tn_shape *shape, tern_vec3 x, tern_vec3 y)
{
    shape->axes[1] = tern_vec3_normalize(y);
    shape->axes[2] = tern_vec3_normalize(tern_vec3_cross(x, shape->axes[1]));
    shape->axes[0] = tern_vec3_cross(shape->axes[1], shape->axes[2]);
}

/* A normal goes through the inverse transpose, which is the cofactors up to a factor. */
static tern_vec3 transform_normal(const tern_transform *t, tern_vec3 normal)
{
    tern_vec3 x = tern_vec3_cross(t->y, t->z);
    tern_transform cofactors = {
        .x = x, .y = tern_vec3_cross(t->z, t->x), .z = tern_vec3_cross(t->x, t->y)};
    float mirror = tern_vec3_dot(t->x, x) < 0 ? -1.0f : 1.0f;
    tern_vec3 unit = tern_vec3_scale(tern_vec3_normalize(normal), mirror);
    return tern_vec3_normalize(tern_transform_direction(cofactors, unit));
}

static bool has_size(const tn_shape *shape)
{
    switch (shape->kind) {
    case TERN_SHAPE_SPHERE:
        return shape->radius > 0;
    case TERN_SHAPE_CAPSULE:
        return shape->radius > 0 && length_squared(shape->axes[1]) > 0;
    case TERN_SHAPE_BOX:
        return shape->half[2] > 0 && length_squared(shape->axes[0]) > 0;
    default:
        return length_squared(shape->axes[1]) > 0;
    }
}

const char *tn_shape_make(tn_shape *shape, const tern_collider *collider,
                          const tern_transform *transform)
{
    const char *fault = tn_collider_fault(collider);
    if (fault)
        return fault;
    if (!tn_in_range(transform->position) || !tn_in_range(transform->x) ||
        !tn_in_range(transform->y) || !tn_in_range(transform->z))
        return "its matrix is not finite, or is beyond 1e9";

    *shape =
        (tn_shape){.kind = collider->shape, .axes = {world_axes[0], world_axes[1], world_axes[2]}};
    float across = tern_max(length_squared(transform->x), length_squared(transform->z));
    switch (collider->shape) {
    case TERN_SHAPE_SPHERE:
        shape->radius =
            collider->radius * tern_sqrt(tern_max(across, length_squared(transform->y)));
        break;
    case TERN_SHAPE_CAPSULE:
        set_axes(shape, transform->x, transform->y);
        shape->radius = collider->radius * tern_sqrt(across);
        shape->half[1] =
            tern_max(collider->height / 2 * tern_vec3_length(transform->y) - shape->radius, 0);
        break;
    case TERN_SHAPE_BOX:
        set_axes(shape, transform->x, transform->y);
        shape->half[0] = collider->size.x / 2 * tern_vec3_length(transform->x);
        shape->half[1] = collider->size.y / 2 * tern_vec3_length(transform->y);
        shape->half[2] = collider->size.z / 2 * tern_vec3_length(transform->z);
        break;
    case TERN_SHAPE_PLANE:
        shape->axes[1] = transform_normal(transform, collider->normal);
        break;
    }
    if (!has_size(shape))
        return "its matrix scales it to zero size";
    if (shape->radius + shape->half[0] + shape->half[1] + shape->half[2] > TN_MAX_MAGNITUDE)
        return "its matrix scales it beyond 1e9 metres";
    return NULL;
}

void tn_shape_turn(tn_shape *shape, tern_quat turn)
{
    for (int i = 0; i < 3; i++)
        shape->axes[i] = tern_quat_rotate(turn, shape->axes[i]);
}

float tn_shape_reach(const tn_shape *shape, tern_vec3 direction)
{
    float reach = shape->radius;
    for (int i = 0; i < 3; i++)
        reach += shape->half[i] * fabsf(tern_vec3_dot(shape->axes[i], direction));
    return reach;
}

/* A plane ends in one direction if it faces squarely that way, as floors and walls mostly do. */
static tern_vec3 plane_extent(tern_vec3 normal)
{
    return tern_vec3_make(normal.x > 0 && normal.y == 0 && normal.z == 0 ? 0 : ENDLESS_METERS,
                          normal.y > 0 && normal.x == 0 && normal.z == 0 ? 0 : ENDLESS_METERS,
                          normal.z > 0 && normal.x == 0 && normal.y == 0 ? 0 : ENDLESS_METERS);
}

tn_box tn_shape_bounds(const tn_shape *shape, tern_vec3 from, tern_vec3 to)
{
    tern_vec3 above = {shape->radius, shape->radius, shape->radius};
    tern_vec3 below = above;
    if (shape->kind == TERN_SHAPE_PLANE) {
        above = plane_extent(shape->axes[1]);
        below = plane_extent(tern_vec3_scale(shape->axes[1], -1));
    } else if (shape->kind != TERN_SHAPE_SPHERE) {
        above = tern_vec3_make(tn_shape_reach(shape, world_axes[0]),
                               tn_shape_reach(shape, world_axes[1]),
                               tn_shape_reach(shape, world_axes[2]));
        below = above;
    }
    tern_vec3 margin = {BOUNDS_MARGIN_METERS, BOUNDS_MARGIN_METERS, BOUNDS_MARGIN_METERS};
    return (tn_box){tern_vec3_subtract(tn_vec3_min(from, to), tern_vec3_add(below, margin)),
                    tern_vec3_add(tn_vec3_max(from, to), tern_vec3_add(above, margin))};
}
