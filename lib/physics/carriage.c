/* How bodies take other things along: their children, and characters that stand on them. */
#include "physics/mover.h"

#include <tern/entity.h>
#include <tern/tree.h>

const tern_data_def tn_ride_def = {
    TERN_TYPE(tn_ride, "ride", TERN_FIELD(tn_ride, velocity)),
    .type.gives_way = true,
};

/* The mean velocity of the end of an arm that spins for a tick. */
static tern_vec3 swing(tern_vec3 arm, tern_vec3 spin, float dt)
{
    const tern_vec3 swung = tern_quat_rotate(tn_spin_rotation(TERN_NO_ROTATION, spin, dt), arm);
    return tern_vec3_scale(tern_vec3_subtract(swung, arm), 1 / dt);
}

static tern_entity carrier_above(tern_world *world, tern_entity entity)
{
    return tn_carrier_at(world, tern_entity_parent(world, entity));
}

static bool is_kinematic(tern_world *world, tern_entity carrier)
{
    return !TERN_IS_NULL(carrier) &&
           TERN_GET(world, carrier, tern_body)->motion == TERN_MOTION_KINEMATIC;
}

static tn_carriage own_carriage(const tern_space *space, tern_entity carrier, tern_vec3 point)
{
    const tern_body *body = TERN_GET(space->world, carrier, tern_body);
    if (!tn_in_range(body->velocity) || !tn_in_range(body->spin))
        return (tn_carriage){0};
    if (tn_length_squared(body->spin) == 0)
        return (tn_carriage){body->velocity};
    const tern_vec3 arm = tern_vec3_subtract(point, tern_entity_position(space->world, carrier));
    return (tn_carriage){tern_vec3_add(body->velocity, swing(arm, body->spin, space->dt)),
                         body->spin};
}

tn_carriage tn_carriage_of(const tern_space *space, tern_entity carrier, tern_vec3 point)
{
    tern_world *world = space->world;
    if (TERN_IS_NULL(carrier))
        return (tn_carriage){0};
    if (!is_kinematic(world, carrier))
        return TERN_GET(world, carrier, tern_rigid_body) ? own_carriage(space, carrier, point)
                                                         : (tn_carriage){0};
    tn_carriage sum = own_carriage(space, carrier, point);
    while (is_kinematic(world, carrier = carrier_above(world, carrier))) {
        const tn_carriage more =
            own_carriage(space, carrier, tern_vec3_add_scaled(point, sum.velocity, space->dt));
        sum = (tn_carriage){tern_vec3_add(sum.velocity, more.velocity),
                            tern_vec3_add(sum.spin, more.spin)};
    }
    return sum;
}

tn_carriage tn_ground_carriage(tn_scene scene, tern_entity ground, tern_vec3 point)
{
    const tern_space *space = scene.space;
    if (!tern_entity_alive(space->world, ground))
        return (tn_carriage){0};
    const uint32_t place = tn_space_find(space, ground);
    const tn_mover *mover = place != TN_NO_PLACE ? tn_mover_at(scene, place) : NULL;
    if (!mover || !mover->driven)
        return tn_carriage_of(space, tn_carrier_at(space->world, ground), point);
    const tern_vec3 arm = tern_vec3_subtract(point, tn_proxy_center(mover->proxy));
    return (tn_carriage){tern_vec3_add(mover->chord, swing(arm, mover->turning, space->dt)),
                         mover->turning};
}

void tn_mover_attach(tn_mover *mover, const tern_space *space)
{
    const tn_proxy *proxy = mover->proxy;
    tern_world *world = space->world;
    mover->carried = mover->turning = mover->lever = tern_vec3_make(0, 0, 0);
    if (!proxy || !tern_entity_alive(world, proxy->carrier.entity))
        return;
    const tern_entity carrier = proxy->carrier.entity, above = carrier_above(world, carrier);
    const tern_vec3 pivot =
        carrier.slot == proxy->entity.slot ? proxy->origin : tern_entity_position(world, carrier);
    mover->lever = tern_vec3_subtract(tn_proxy_center(proxy), pivot);
    mover->turning = mover->body.spin;
    if (!is_kinematic(world, above))
        return;
    const tn_carriage carriage =
        tn_carriage_of(space, above, tern_vec3_add_scaled(pivot, mover->body.velocity, space->dt));
    mover->carried = carriage.velocity;
    mover->turning = tern_vec3_add(mover->turning, carriage.spin);
}
