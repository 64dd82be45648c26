#include "view/limb.h"

/* A unit vector at right angles to the unit vector `axis`, as near `wish` as there is one. */
static tern_vec3 across(tern_vec3 axis, tern_vec3 wish)
{
    tern_vec3 flat = tern_vec3_add_scaled(wish, axis, -tern_vec3_dot(wish, axis));
    if (tern_vec3_length(flat) < 1e-4f)
        flat = tern_vec3_cross(axis, fabsf(axis.x) < 0.9f ? TERN_RIGHT : TERN_UP);
    return tern_vec3_normalize(flat);
}

static tern_vec3 unit_or_up(tern_vec3 direction)
{
    return tern_vec3_length(direction) > 1e-6f ? tern_vec3_normalize(direction) : TERN_UP;
}

Limb limb_reach(tern_vec3 root, tern_vec3 goal, float upper, float lower, tern_vec3 bend)
{
    const float folded = fabsf(upper - lower) + 0.02f;
    tern_vec3 axis = unit_or_up(tern_vec3_subtract(goal, root));
    float span = tern_clamp(tern_vec3_distance(goal, root), folded, upper + lower);

    /* The law of cosines gives the joint's place along the axis, and Pythagoras its offset. */
    float along = (upper * upper - lower * lower + span * span) / (2 * span);
    float offset = tern_sqrt(tern_max(0, upper * upper - along * along));
    tern_vec3 joint = tern_vec3_add_scaled(root, axis, along);
    return (Limb){root, tern_vec3_add_scaled(joint, across(axis, bend), offset),
                  tern_vec3_add_scaled(root, axis, span)};
}

tern_quat limb_orient(tern_vec3 along, tern_vec3 front)
{
    tern_vec3 y = unit_or_up(along);
    tern_vec3 z = tern_vec3_scale(across(y, front), -1);
    return tern_quat_from_axes(tern_vec3_cross(y, z), y, z);
}
