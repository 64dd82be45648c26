/* Steps. A character that has met a wall tries its move again from higher up, and comes down on
 * whatever is there. A round foot meets a step's edge at a steep angle, so an edge counts as ground
 * if the surface just beyond it does. */
#include "physics/mover.h"

enum {
    MAX_SLIDES = 3
};

/* How far beyond an edge its surface is felt for. */
#define FEEL_METERS 0.01f
#define TOLERANCE_METERS 0.001f

static float feet_height(const tn_mover *mover, tern_vec3 origin, tern_vec3 up)
{
    const tn_shape *shape = &mover->proxy->shape;
    return tern_vec3_dot(tern_vec3_add(origin, mover->proxy->offset), up) -
           (shape->kind == TN_MESH ? 0 : tn_shape_reach(shape, tn_vec3_negate(up)));
}

/* Replaces the normal at an edge with that of the surface beyond it, if that is ground. */
static bool feel_beyond(const tn_mover *mover, tn_scene scene, uint32_t place, tern_vec3 edge,
                        tern_vec3 *normal)
{
    static const tn_shape point = {.kind = TN_SPHERE};
    const tern_vec3 up = tn_space_up(scene.space);
    const float rise = FEEL_METERS * tern_tan(mover->body.max_slope) + TOLERANCE_METERS;
    const tern_vec3 beyond =
        tern_vec3_add_scaled(edge, tern_vec3_normalize(tn_across(*normal, up)), -FEEL_METERS);
    tn_shape shape;
    const tern_vec3 center = tn_final_pose(scene, place, &shape);
    const tn_sweep ray = {&point, &shape,
                          tern_vec3_subtract(tern_vec3_add_scaled(beyond, up, rise), center),
                          tn_vec3_negate(up), 2 * rise};
    tn_touch touch;
    if (!tn_first_touch(&ray, &touch) || touch.time == 0)
        return false;
    *normal = touch.gap.normal;
    return tn_is_ground(&mover->body, up, *normal);
}

bool tn_find_footing(const tn_mover *mover, tn_scene scene, float drop, tn_footing *footing)
{
    const tern_vec3 up = tn_space_up(scene.space);
    tn_obstacle below;
    if (!tn_probe(mover, scene, tern_vec3_scale(up, -drop), &below))
        return false;
    const tn_gap *gap = &below.touch.gap;
    *footing = (tn_footing){tern_vec3_add_scaled(mover->origin, up, -drop * below.touch.time),
                            gap->normal, scene.space->proxies.items[below.place].entity,
                            .on_edge = !tn_is_ground(&mover->body, up, gap->normal)};
    const tern_vec3 point =
        tern_vec3_add(tern_vec3_add(footing->origin, mover->proxy->offset), gap->point);
    footing->height = tern_vec3_dot(point, up);
    if (footing->on_edge)
        return mover->walker.step_height > 0 &&
               footing->height - feet_height(mover, footing->origin, up) <=
                   mover->walker.step_height + TOLERANCE_METERS &&
               feel_beyond(mover, scene, below.place, point, &footing->normal);
    /* Ground that has tilted up since the sweep lifts it. */
    if (gap->distance < 0 && tn_mover_turns(tn_mover_at(scene, below.place)))
        footing->origin = tern_vec3_add_scaled(footing->origin, up,
                                               -gap->distance / tern_vec3_dot(up, gap->normal));
    return true;
}

/* Moves a finished mover as far as it can go, and returns the share of the way that is. */
static float advance(tn_mover *scout, tn_scene scene, tern_vec3 travel, tern_vec3 *normal)
{
    tn_obstacle obstacle = {.touch.time = 1};
    if (tn_length_squared(travel) > 0 && tn_probe(scout, scene, travel, &obstacle))
        *normal = obstacle.touch.gap.normal;
    scout->origin = tern_vec3_add_scaled(scout->origin, travel, obstacle.touch.time);
    return obstacle.touch.time;
}

/* Goes level for a tick, along whatever is in the way, and returns what is left of its velocity. */
static tern_vec3 slide_level(tn_mover *scout, tn_scene scene, tern_vec3 velocity)
{
    const tern_vec3 up = tn_space_up(scene.space), wanted = velocity;
    float left = scene.space->dt;
    for (int i = 0; i < MAX_SLIDES; i++) {
        tern_vec3 normal = up;
        left *= 1 - advance(scout, scene, tern_vec3_scale(velocity, left), &normal);
        if (left == 0)
            return velocity;
        velocity = tn_across(velocity, tern_vec3_normalize(tn_across(normal, up)));
        if (tern_vec3_dot(velocity, wanted) <= 0)
            break;
    }
    return tern_vec3_make(0, 0, 0);
}

bool tn_climb(const tn_mover *mover, tn_scene scene, tn_footing *footing, tern_vec3 *stride)
{
    const tn_walker *walker = &mover->walker;
    const tern_vec3 up = tn_space_up(scene.space);
    const float reach = walker->step_height + TOLERANCE_METERS;
    tn_mover scout = *mover;
    scout.stopped = false;
    scout.origin = tern_vec3_add_scaled(walker->start, walker->platform.velocity, scene.space->dt);
    const float level = tn_find_footing(&scout, scene, FEEL_METERS, footing)
                            ? footing->height
                            : feet_height(mover, scout.origin, up);
    tern_vec3 ceiling;
    const float rise = reach * advance(&scout, scene, tern_vec3_scale(up, reach), &ceiling);
    *stride = slide_level(&scout, scene, walker->stride);
    if (!tn_find_footing(&scout, scene, rise + reach, footing) || footing->height - level > reach)
        return false;
    const float gain = tern_vec3_dot(tern_vec3_subtract(footing->origin, mover->origin),
                                     tern_vec3_normalize(walker->stride));
    return gain > (footing->on_edge ? -TN_TOUCH_METERS : TN_TOUCH_METERS);
}
