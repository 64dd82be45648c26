#include "collision/mesh_shape.h"
#include "collision/polytope.h"

/* More than any tolerance of the narrow phase, so that bounds never hide what it would find. */
#define BOUNDS_MARGIN_METERS 0.002f
#define ENDLESS_METERS 1e18f

#define NO_SIZE "its matrix scales it to zero size"
#define TOO_LARGE "its matrix scales it beyond 1e9 metres"

static const tern_vec3 world_axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

/* Gram-Schmidt, because the transform may have shear. */
static void set_axes(tn_shape *shape, tern_vec3 x, tern_vec3 y)
{
    shape->axes[1] = tern_vec3_normalize(y);
    shape->axes[2] = tern_vec3_normalize(tern_vec3_cross(x, shape->axes[1]));
    shape->axes[0] = tern_vec3_cross(shape->axes[1], shape->axes[2]);
}

/* A normal goes through the inverse transpose, which is the cofactors up to a factor. */
tern_transform tn_normal_matrix(const tern_transform *transform)
{
    const tern_vec3 x = tern_vec3_cross(transform->y, transform->z);
    const float mirror = tern_vec3_dot(transform->x, x) < 0 ? -1.0f : 1.0f;
    return (tern_transform){
        .x = tern_vec3_scale(x, mirror),
        .y = tern_vec3_scale(tern_vec3_cross(transform->z, transform->x), mirror),
        .z = tern_vec3_scale(tern_vec3_cross(transform->x, transform->y), mirror)};
}

static const char *transform_fault(const tern_transform *transform)
{
    return tn_in_range(transform->position) && tn_in_range(transform->x) &&
                   tn_in_range(transform->y) && tn_in_range(transform->z)
               ? NULL
               : "its matrix is not finite, or is beyond 1e9";
}

static bool has_size(const tn_shape *shape)
{
    switch (shape->kind) {
    case TN_SPHERE:
        return shape->radius > 0;
    case TN_CAPSULE:
        return shape->radius > 0 && tn_length_squared(shape->axes[1]) > 0;
    case TN_BOX:
        return shape->half[2] > 0 && tn_length_squared(shape->axes[0]) > 0;
    default:
        return tn_length_squared(shape->axes[1]) > 0;
    }
}

const char *tn_shape_make(tn_shape *shape, const tern_collider *collider,
                          const tern_transform *transform)
{
    const char *fault = tn_collider_fault(collider);
    if (fault || (fault = transform_fault(transform)))
        return fault;

    *shape = (tn_shape){.kind = (tn_shape_kind)collider->shape,
                        .axes = {world_axes[0], world_axes[1], world_axes[2]}};
    float across = tern_max(tn_length_squared(transform->x), tn_length_squared(transform->z));
    switch (collider->shape) {
    case TERN_SHAPE_SPHERE:
        shape->radius =
            collider->radius * tern_sqrt(tern_max(across, tn_length_squared(transform->y)));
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
        shape->axes[1] = tern_vec3_normalize(tern_transform_direction(
            tn_normal_matrix(transform), tern_vec3_normalize(collider->normal)));
        break;
    }
    if (!has_size(shape))
        return NO_SIZE;
    if (shape->radius + shape->half[0] + shape->half[1] + shape->half[2] > TN_MAX_MAGNITUDE)
        return TOO_LARGE;
    return NULL;
}

const char *tn_shape_of_mesh(tn_shape *shape, tern_vec3 *offset, const tn_mesh_shape *mesh,
                             const tern_transform *transform)
{
    const char *fault = transform_fault(transform);
    if (fault)
        return fault;
    *shape = (tn_shape){TN_MESH, .axes = {transform->x, transform->y, transform->z}, .mesh = mesh};
    *offset = tern_vec3_make(0, 0, 0);
    const tern_transform matrix = tn_shape_matrix(shape), inverse = tern_transform_inverse(matrix);
    const tn_box bounds = tn_box_transform(mesh->bounds, &matrix);
    if (!tn_in_range(bounds.low) || !tn_in_range(bounds.high))
        return TOO_LARGE;
    if (transform_fault(&inverse) || tn_length_squared(inverse.x) == 0)
        return NO_SIZE;
    if (mesh->hulls.count == 1) {
        shape->kind = TN_HULL;
        shape->hull = mesh->hulls.items;
        *offset = tern_transform_direction(matrix, shape->hull->center);
    }
    return NULL;
}

void tn_shape_turn(tn_shape *shape, tern_quat turn)
{
    for (int i = 0; i < 3; i++)
        shape->axes[i] = tern_quat_rotate(turn, shape->axes[i]);
}

static float hull_reach(const tn_shape *shape, tern_vec3 direction)
{
    const tern_vec3 local = {tern_vec3_dot(shape->axes[0], direction),
                             tern_vec3_dot(shape->axes[1], direction),
                             tern_vec3_dot(shape->axes[2], direction)};
    float reach = 0;
    for (int i = 0; i < shape->hull->vertex_count; i++)
        reach = tern_max(reach, tern_vec3_dot(shape->hull->vertices[i], local));
    return reach;
}

float tn_shape_reach(const tn_shape *shape, tern_vec3 direction)
{
    return shape->kind == TN_HULL ? hull_reach(shape, direction)
                                  : tn_primitive_reach(shape, direction);
}

static float hull_thickness(const tn_shape *shape)
{
    const tn_hull *hull = shape->hull;
    const tern_transform matrix = tn_shape_matrix(shape), normals = tn_normal_matrix(&matrix);
    const float volume = tern_vec3_dot(matrix.x, normals.x);
    float least = FLT_MAX;
    for (const tn_hull_face *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        float level = tern_vec3_dot(face->normal, hull->vertices[hull->corners[face->first]]);
        if (level > 0)
            least = tern_min(least,
                             level * volume /
                                 tern_vec3_length(tern_transform_direction(normals, face->normal)));
    }
    return least;
}

float tn_shape_thickness(const tn_shape *shape)
{
    if (shape->kind == TN_BOX)
        return tern_min(shape->half[0], tern_min(shape->half[1], shape->half[2]));
    return shape->kind == TN_HULL ? hull_thickness(shape) : shape->radius;
}

static tern_vec3 magnitudes(tern_vec3 v)
{
    return tern_vec3_make(fabsf(v.x), fabsf(v.y), fabsf(v.z));
}

tn_box tn_box_transform(tn_box box, const tern_transform *transform)
{
    const tern_transform spread = {.x = magnitudes(transform->x),
                                   .y = magnitudes(transform->y),
                                   .z = magnitudes(transform->z)};
    const tern_vec3 half = tern_vec3_scale(tern_vec3_subtract(box.high, box.low), 0.5f);
    const tern_vec3 center = tern_transform_point(*transform, tern_vec3_add(box.low, half));
    const tern_vec3 reach = tern_transform_direction(spread, half);
    return (tn_box){tern_vec3_subtract(center, reach), tern_vec3_add(center, reach)};
}

/* Of a triangle, a hull or a mesh, about its centre. A height field is as deep as it is wide. */
static tn_box bounds_of_corners(const tn_shape *shape)
{
    if (shape->kind == TN_MESH) {
        const tern_transform matrix = tn_shape_matrix(shape);
        tn_box local = shape->mesh->bounds;
        if (shape->mesh->fit == TERN_FIT_HEIGHT_FIELD)
            local.low.y -= (local.high.x - local.low.x) * tern_vec3_length(matrix.x) /
                           tern_vec3_length(matrix.y);
        return tn_box_transform(local, &matrix);
    }
    tn_polytope polytope;
    tn_polytope_make(&polytope, shape, tern_vec3_make(0, 0, 0));
    tn_box box = TN_EMPTY_BOX;
    for (int i = 0; i < polytope.form->vertex_count; i++)
        box = tn_box_join(box, (tn_box){polytope.vertices[i], polytope.vertices[i]});
    return box;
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
    if (shape->kind == TN_PLANE) {
        above = plane_extent(shape->axes[1]);
        below = plane_extent(tern_vec3_scale(shape->axes[1], -1));
    } else if (shape->kind > TN_PLANE) {
        const tn_box box = bounds_of_corners(shape);
        above = box.high;
        below = tn_vec3_negate(box.low);
    } else if (shape->kind != TN_SPHERE) {
        above = tern_vec3_make(tn_primitive_reach(shape, world_axes[0]),
                               tn_primitive_reach(shape, world_axes[1]),
                               tn_primitive_reach(shape, world_axes[2]));
        below = above;
    }
    tern_vec3 margin = {BOUNDS_MARGIN_METERS, BOUNDS_MARGIN_METERS, BOUNDS_MARGIN_METERS};
    return (tn_box){tern_vec3_subtract(tn_vec3_min(from, to), tern_vec3_add(below, margin)),
                    tern_vec3_add(tn_vec3_max(from, to), tern_vec3_add(above, margin))};
}
