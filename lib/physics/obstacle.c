#include "physics/mover.h"

bool tn_gives_way(const tn_mover *mover, const tn_mover *other)
{
    if (!mover || mover->stopped || mover->body.motion == TERN_MOTION_KINEMATIC)
        return false;
    bool pushes = mover->body.motion == TERN_MOTION_CHARACTER && other &&
                  other->body.motion == TERN_MOTION_DYNAMIC && !other->stopped &&
                  other->body.mass <= mover->body.mass;
    return !pushes;
}

/* Ties go to the nearer, so that the tile underfoot comes before the edge of the next, and then to
 * the lower slot, so that the order of the search makes no difference. */
static bool comes_first(const tern_space *space, const tn_obstacle *a, const tn_obstacle *b)
{
    if (a->touch.time != b->touch.time)
        return a->touch.time < b->touch.time;
    if (a->touch.gap.distance != b->touch.gap.distance)
        return a->touch.gap.distance < b->touch.gap.distance;
    return space->proxies.items[a->place].entity.slot < space->proxies.items[b->place].entity.slot;
}

/* Two bodies in the very same place must agree on which way is out. */
static void tell_apart(tn_sweep *sweep, const tn_proxy *a, const tn_proxy *b)
{
    if (sweep->offset.x == 0 && sweep->offset.z == 0 &&
        fabsf(sweep->offset.y) <= (a->shape.half[1] + b->shape.half[1]) / 2)
        sweep->offset.x = a->entity.slot < b->entity.slot ? -TN_TOUCH_METERS : TN_TOUCH_METERS;
}

tern_vec3 tn_final_pose(tn_scene scene, uint32_t place, tn_shape *shape)
{
    const tn_proxy *proxy = &scene.space->proxies.items[place];
    const tn_mover *mover = tn_mover_at(scene, place);
    const float dt = scene.space->dt;
    const tern_vec3 center =
        tern_vec3_add(mover ? tn_mover_origin_at(mover, dt) : proxy->origin, proxy->offset);
    *shape = proxy->shape;
    if (!tn_mover_turns(mover))
        return center;
    const tern_quat turn = tn_spin_rotation(TERN_NO_ROTATION, mover->turning, dt);
    tn_shape_turn(shape, turn);
    return tern_vec3_add(center,
                         tern_vec3_subtract(tern_quat_rotate(turn, mover->lever), mover->lever));
}

/* A mover that goes along `velocity` from `center`. */
typedef struct search {
    const tn_mover *mover;
    tn_scene scene;
    tern_vec3 center, velocity;
    float now, duration;
    bool finished; /* The others stand where they end the tick. */
} search;

static bool is_blocked_by(const search *along, uint32_t place, tn_touch *touch)
{
    const tn_mover *mover = along->mover, *other = tn_mover_at(along->scene, place);
    const tn_proxy *own = mover->proxy, *proxy = &along->scene.space->proxies.items[place];
    if (!tn_proxies_collide(own, proxy) ||
        (!tn_gives_way(mover, other) && !tn_gives_way(other, mover)) ||
        (other &&
         (other->crowded || (mover->crowded && other->body.motion != TERN_MOTION_KINEMATIC))))
        return false;
    const bool held_off = mover->squeezed && (proxy->carrier.rigid || (other && other->driven));
    tn_shape turned;
    tn_sweep sweep = {&own->shape, &proxy->shape, .velocity = along->velocity,
                      .duration = along->duration};
    const tern_vec3 chord = other ? tn_chord_beside(other, mover) : (tern_vec3){0};
    tern_vec3 center =
        tern_vec3_add(other ? tern_vec3_add_scaled(other->origin, chord, along->now - other->time)
                            : proxy->origin,
                      proxy->offset);
    if (along->finished && tn_mover_turns(other)) {
        center = tn_final_pose(along->scene, place, &turned);
        sweep.b = &turned;
    }
    sweep.offset = tern_vec3_subtract(along->center, center);
    if (other && !along->finished && !held_off)
        sweep.velocity = tern_vec3_subtract(along->velocity, chord);
    if (other)
        tell_apart(&sweep, own, proxy);
    return tn_first_block(&sweep, held_off ? 0 : along->scene.space->dt, touch);
}

static bool find_first(search along, tn_obstacle *first, bool *crowded)
{
    const tern_space *space = along.scene.space;
    const tn_proxy *own = along.mover->proxy;
    if (own->trigger)
        return false;
    along.center = tern_vec3_add(tn_mover_origin_at(along.mover, along.now), own->offset);
    const tern_vec3 end = tern_vec3_add_scaled(along.center, along.velocity, along.duration);
    bool found = false;
    int neighbours = 0;
    TN_EACH_NEAR (space, tn_shape_bounds(&own->shape, along.center, end), place) {
        if (++neighbours == TN_CROWD_NEIGHBOURS && crowded &&
            (*crowded = tn_is_crowded(space, own)))
            return false;
        if (&space->proxies.items[place] == own)
            continue;
        tn_obstacle next = {place};
        if (is_blocked_by(&along, place, &next.touch) &&
            (!found || comes_first(space, &next, first))) {
            *first = next;
            found = true;
        }
    }
    return found;
}

bool tn_find_obstacle(const tn_mover *mover, tn_scene scene, float now, tn_obstacle *obstacle,
                      bool *crowded)
{
    const float dt = scene.space->dt;
    const search along = {mover, scene, .velocity = mover->chord, .now = now, .duration = dt - now};
    if (now >= dt || !find_first(along, obstacle, crowded))
        return false;
    obstacle->touch.time = tern_min(now + obstacle->touch.time, dt);
    return true;
}

bool tn_probe(const tn_mover *mover, tn_scene scene, tern_vec3 travel, tn_obstacle *obstacle)
{
    const search along = {
        mover, scene, .velocity = travel, .now = scene.space->dt, .duration = 1, .finished = true};
    return find_first(along, obstacle, NULL);
}
