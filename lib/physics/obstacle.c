#include "physics/mover.h"

bool tn_gives_way(const tn_mover *mover, const tn_mover *other)
{
    if (!mover || mover->stopped || mover->body.motion == TERN_MOTION_KINEMATIC)
        return false;
    bool pushes = mover->body.motion == TERN_MOTION_CHARACTER && other &&
                  other->body.motion == TERN_MOTION_DYNAMIC && !other->stopped;
    return !pushes;
}

/* Ties go to the nearer, so that the tile underfoot comes before the edge of the next, and then to
 * the lower slot, so that the order of the search makes no difference. */
static bool comes_first(const tn_obstacle *a, const tn_obstacle *b)
{
    if (a->touch.time != b->touch.time)
        return a->touch.time < b->touch.time;
    if (a->touch.gap.distance != b->touch.gap.distance)
        return a->touch.gap.distance < b->touch.gap.distance;
    return a->index < b->index;
}

/* Two bodies in the very same place must agree on which way is out. */
static void tell_apart(tn_sweep *sweep, const tn_proxy *a, const tn_proxy *b)
{
    if (sweep->offset.x == 0 && sweep->offset.z == 0 &&
        fabsf(sweep->offset.y) <= (a->shape.half[1] + b->shape.half[1]) / 2)
        sweep->offset.x = a->entity.slot < b->entity.slot ? -TN_TOUCH_METERS : TN_TOUCH_METERS;
}

/* Takes a mover along `velocity` from where it is at `now`. The others move on too, if `together`.
 */
static bool search(const tn_mover *mover, const tern_space *space, tn_mover *const *movers,
                   float now, tern_vec3 velocity, float duration, bool together, tn_obstacle *first)
{
    const tn_proxy *own = mover->proxy;
    if (own->trigger)
        return false;
    tern_vec3 center = tern_vec3_add(tn_mover_origin_at(mover, now), own->offset);
    bool found = false;
    tn_box_query query;
    tn_box_tree_search(
        &query, &space->tree,
        tn_shape_bounds(&own->shape, center, tern_vec3_add_scaled(center, velocity, duration)));
    for (tn_obstacle next; tn_box_tree_next(&query, &next.index);) {
        const tn_proxy *proxy = &space->proxies.items[next.index];
        if (proxy->trigger || !tn_proxies_meet(own, proxy))
            continue;
        const tn_mover *other = movers ? movers[next.index] : NULL;
        if (!tn_gives_way(mover, other) && !tn_gives_way(other, mover))
            continue;
        tern_vec3 origin = other ? tn_mover_origin_at(other, now) : proxy->origin;
        tn_sweep sweep = {&own->shape, &proxy->shape,
                          tern_vec3_subtract(center, tern_vec3_add(origin, proxy->offset)),
                          other && together ? tern_vec3_subtract(velocity, other->chord) : velocity,
                          duration};
        if (other)
            tell_apart(&sweep, own, proxy);
        if (tn_first_block(&sweep, space->dt, &next.touch) &&
            (!found || comes_first(&next, first))) {
            *first = next;
            found = true;
        }
    }
    return found;
}

bool tn_find_obstacle(const tn_mover *mover, const tern_space *space, tn_mover *const *movers,
                      float now, tn_obstacle *obstacle)
{
    if (now >= space->dt ||
        !search(mover, space, movers, now, mover->chord, space->dt - now, true, obstacle))
        return false;
    obstacle->touch.time = tern_min(now + obstacle->touch.time, space->dt);
    return true;
}

bool tn_find_below(const tn_mover *mover, const tern_space *space, tn_mover *const *movers,
                   tern_vec3 drop, tn_obstacle *obstacle)
{
    return search(mover, space, movers, space->dt, drop, 1, false, obstacle);
}
