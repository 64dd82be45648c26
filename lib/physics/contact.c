/* Resolving one contact. Both sides are brought to its time, and exchange an impulse along the
 * normal and a friction impulse across it. A side that has not bounced clear then keeps the
 * other as a support, so that it slides along it rather than hitting it again at once. */
#include "physics/mover.h"

/* Closing slower than this, in metres a second, is resting. */
#define RESTING_SPEED 0.01f

/* One of the two things in a contact. */
typedef struct side {
    const tn_proxy *proxy;
    tn_mover *mover; /* NULL if it is static. */
    bool gives_way;
    tern_vec3 normal; /* Towards it. */
    tern_vec3 origin;
    tn_contact_body body;
} side;

/* Brings a side that gives way up to the time of the contact. The other keeps its segment. */
static side side_at(const tern_space *space, const tn_proxy *proxy, tn_mover *mover,
                    const tn_mover *other, tern_vec3 normal, float time)
{
    side own = {.proxy = proxy,
                .mover = mover,
                .gives_way = tn_gives_way(mover, other),
                .normal = normal,
                .origin = proxy->origin};
    if (!mover)
        return own;
    if (own.gives_way)
        tn_mover_advance(mover, space, time);
    own.origin = tn_mover_origin_at(mover, time);
    own.body = tn_mover_contact_body(mover, normal);
    if (!own.gives_way)
        own.body.velocity = tn_chord_beside(mover, other);
    return own;
}

static tern_contact describe(const side *own, const side *other, tern_vec3 point, float time)
{
    tern_vec3 closing = tern_vec3_subtract(other->body.velocity, own->body.velocity);
    return (tern_contact){.entity = own->proxy->entity,
                          .other = other->proxy->entity,
                          .surface = other->proxy->surface,
                          .point = point,
                          .normal = own->normal,
                          .position = own->origin,
                          .velocity = own->body.velocity,
                          .speed = tern_max(tern_vec3_dot(closing, own->normal), 0),
                          .time = time};
}

tern_bounce tn_choose_bounce(const tern_space *space, const tn_proxy *const proxies[2],
                             const tern_contact contacts[2], const bool dynamic[2])
{
    tern_bounce a = proxies[0]->bounce, b = proxies[1]->bounce;
    tern_bounce bounce = {tern_max(a.restitution, b.restitution), tern_max(a.friction, b.friction)};
    /* The lower slot first, whichever of the two found the contact. */
    int lower = proxies[1]->entity.slot < proxies[0]->entity.slot;
    for (int i = 0; i < 2 && space->hook; i++)
        if (dynamic[i ^ lower])
            space->hook(space->world, &contacts[i ^ lower], &bounce);
    return (tern_bounce){tern_clamp(bounce.restitution, 0, 1),
                         tern_clamp(bounce.friction, 0, TN_MAX_MAGNITUDE)};
}

/* A character brings only its own momentum and strength to a body that is heavier than it. Slows
 * it, as that body sees it, to the speed that the two would share. Returns by how much. */
static float lean(side *own, const side *load)
{
    if (!own->gives_way || own->mover->body.motion != TERN_MOTION_CHARACTER ||
        load->body.inverse_mass == 0)
        return 0;
    const tern_vec3 ahead = load->normal;
    tern_vec3 *effort = &own->mover->walker.effort;
    const float wanted = tern_vec3_dot(own->body.velocity, ahead),
                able = tern_vec3_dot(*effort, ahead);
    const float yielding = tern_max(tern_vec3_dot(load->body.velocity, ahead), 0);
    const float share = 1 - 1 / (1 + own->mover->body.mass * load->body.inverse_mass);
    const float shared = tern_lerp(yielding, tern_max(able, yielding), share);
    if (wanted <= shared)
        return 0;
    *effort = tern_vec3_add_scaled(*effort, ahead, shared - able);
    own->body.velocity = tern_vec3_add_scaled(own->body.velocity, ahead, shared - wanted);
    return wanted - shared;
}

static bool is_rigid(const side *own)
{
    return own->proxy->carrier.rigid || (own->mover && own->mover->driven);
}

static void exchange_momentum(side sides[2], float speed, tern_bounce bounce)
{
    float inverse_mass = sides[0].body.inverse_mass + sides[1].body.inverse_mass;
    if (inverse_mass == 0)
        return;
    float impulse = (1 + bounce.restitution) * speed / inverse_mass;
    for (int i = 0; i < 2; i++)
        sides[i].body.velocity = tern_vec3_add_scaled(sides[i].body.velocity, sides[i].normal,
                                                      impulse * sides[i].body.inverse_mass);
    tn_apply_friction(&sides[0].body, &sides[1].body, sides[0].normal, bounce.friction * impulse);
    for (int i = 0; i < 2; i++) {
        if (sides[i].body.inverse_mass > 0) {
            sides[i].mover->body.velocity = sides[i].body.velocity;
            sides[i].mover->body.spin = sides[i].body.spin;
        }
    }
}

/* Makes a side press on the other, unless it has bounced clear. Where both give way, neither is
 * shoved: each may only follow as far as the other draws back. */
static void add_support(const tern_space *space, const side *own, const side *other, float push,
                        float friction)
{
    tn_mover *mover = own->mover;
    const tern_vec3 chord = other->mover ? tn_chord_beside(other->mover, mover) : (tern_vec3){0};
    tn_support support = {.normal = own->normal,
                          .speed = tern_vec3_dot(chord, own->normal),
                          .push = push,
                          .velocity = chord,
                          .friction = friction,
                          .entity = other->proxy->entity,
                          .yields = is_rigid(other)};
    if ((other->gives_way && !other->mover->stopped) || (support.yields && mover->squeezed))
        support.speed = tern_min(support.speed, 0);
    bool clear = tern_vec3_dot(mover->chord, own->normal) > support.speed + push;
    if (!mover->stopped && (!clear || mover->body.motion == TERN_MOTION_CHARACTER)) {
        tn_mover_support(mover, space, support);
        tn_mover_plan(mover, space);
    }
    /* Pushing adds no velocity, so those around it would never make room. */
    if (mover->buried && !mover->crowded &&
        (mover->stopped || mover->contacts >= TN_MAX_SUPPORTS)) {
        mover->stopped = false;
        mover->crowded = true;
        mover->support_count = 0;
        tn_mover_plan(mover, space);
    }
    if (++mover->contacts >= TN_MAX_TICK_CONTACTS)
        tn_mover_stop(mover);
}

/* A body that a bounce has lifted is no longer on the ground, though it was earlier in the tick. */
static void rebound(const tern_space *space, tn_mover *mover, float speed)
{
    if (mover->body.motion != TERN_MOTION_DYNAMIC)
        return;
    if (speed > RESTING_SPEED &&
        tern_vec3_dot(mover->body.velocity, mover->body.ground_normal) > RESTING_SPEED)
        mover->body.grounded = false;
    tn_mover_plan(mover, space);
}

bool tn_collide(tn_mover *mover, tn_mover *other, tn_scene scene, const tn_obstacle *obstacle,
                tern_contact contacts[2])
{
    const tern_space *space = scene.space;
    const tn_touch *touch = &obstacle->touch;
    side sides[2];
    sides[0] = side_at(space, mover->proxy, mover, other, touch->gap.normal, touch->time);
    sides[1] = side_at(space, &space->proxies.items[obstacle->place], other, mover,
                       tern_vec3_scale(touch->gap.normal, -1), touch->time);
    tern_vec3 point =
        tern_vec3_add(tern_vec3_add(sides[0].origin, mover->proxy->offset), touch->gap.point);
    for (int i = 0; i < 2; i++)
        contacts[i] = describe(&sides[i], &sides[!i], point, touch->time);

    /* Only the rigid-body solver can give both their due, so it waits for the next tick's. */
    if (scene.movers && mover->body.motion == TERN_MOTION_DYNAMIC && is_rigid(&sides[1]) &&
        contacts[0].speed > 2 * TN_MEETING_SPEED) {
        mover->contacts++;
        tn_mover_stop(mover);
        return false;
    }

    tern_bounce bounce =
        tn_choose_bounce(space, (const tn_proxy *[]){sides[0].proxy, sides[1].proxy}, contacts,
                         (bool[]){sides[0].body.inverse_mass > 0, sides[1].body.inverse_mass > 0});
    float spared = lean(&sides[0], &sides[1]) + lean(&sides[1], &sides[0]);
    exchange_momentum(sides, tern_max(contacts[0].speed - spared, 0), bounce);
    for (int i = 0; i < 2 && touch->push > 0; i++)
        if (sides[i].gives_way && sides[!i].mover &&
            sides[!i].mover->body.motion != TERN_MOTION_KINEMATIC)
            sides[i].mover->buried |= -touch->gap.distance > tn_crowd_depth(sides[i].proxy);
    for (int i = 0; i < 2; i++)
        if (sides[i].gives_way)
            rebound(space, sides[i].mover, contacts[i].speed);
    for (int i = 0; i < 2; i++)
        if (sides[i].gives_way)
            add_support(space, &sides[i], &sides[!i], touch->push, bounce.friction);
    return contacts[0].speed > RESTING_SPEED;
}
