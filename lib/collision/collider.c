#include "collision/shape.h"

static bool is_length(float meters)
{
    return meters > 0 && meters <= TN_MAX_MAGNITUDE;
}

static const char *size_fault(const tern_collider *collider)
{
    switch (collider->shape) {
    case TERN_SHAPE_SPHERE:
        return is_length(collider->radius) ? NULL : "a sphere needs a radius above zero, up to 1e9";
    case TERN_SHAPE_CAPSULE:
        if (!is_length(collider->radius))
            return "a capsule needs a radius above zero, up to 1e9";
        return is_length(collider->height) && collider->height >= 2 * collider->radius
                   ? NULL
                   : "a capsule needs a height of at least twice its radius, up to 1e9";
    case TERN_SHAPE_BOX:
        return is_length(collider->size.x) && is_length(collider->size.y) &&
                       is_length(collider->size.z)
                   ? NULL
                   : "a box needs a size above zero on every axis, up to 1e9";
    case TERN_SHAPE_PLANE:
        return is_length(tern_vec3_length(collider->normal))
                   ? NULL
                   : "a plane needs a normal with a length above zero, up to 1e9";
    }
    return "the shape is not a sphere, a capsule, a box or a plane";
}

const char *tn_surface_fault(float restitution, float friction)
{
    if (!tn_is_between(restitution, 0, 1))
        return "restitution must be from 0 to 1";
    return tn_is_between(friction, 0, TN_MAX_MAGNITUDE) ? NULL : "friction must be from 0 to 1e9";
}

const char *tn_collider_fault(const tern_collider *collider)
{
    if (!tn_in_range(collider->offset))
        return "the offset is not finite, or is beyond 1e9";
    const char *fault = tn_surface_fault(collider->restitution, collider->friction);
    return fault ? fault : size_fault(collider);
}

static const char *check_collider(const void *value)
{
    return tn_collider_fault(value);
}

const tern_data_def tern_collider_def = {
    TERN_TYPE(
        tern_collider, "collider",
        TERN_FIELD(tern_collider, shape, .names = TERN_NAMES("sphere", "capsule", "box", "plane")),
        TERN_FIELD(tern_collider, radius, .unit = TERN_UNIT_METERS),
        TERN_FIELD(tern_collider, height, .unit = TERN_UNIT_METERS),
        TERN_FIELD(tern_collider, size, .unit = TERN_UNIT_METERS),
        TERN_FIELD(tern_collider, normal, .initial = {0, 1, 0}),
        TERN_FIELD(tern_collider, offset, .unit = TERN_UNIT_METERS),
        TERN_FIELD(tern_collider, layers, .initial = {1}),
        TERN_FIELD(tern_collider, mask, .initial = {TERN_ALL_LAYERS}),
        TERN_FIELD(tern_collider, trigger), TERN_FIELD(tern_collider, restitution),
        TERN_FIELD(tern_collider, friction), TERN_FIELD(tern_collider, surface)),
    .type.hooks = &(const tern_hooks){.check = check_collider},
    .starts_incomplete = true,
};

const tern_data_def tern_fixed_def = {TERN_TAG("fixed"), .type.gives_way = true};
