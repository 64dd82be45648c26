#include "physics/mover.h"

tn_grip tn_mover_grip(const tn_mover *mover, tern_vec3 normal)
{
    const tern_body *body = &mover->body;
    const tn_shape *shape = &mover->proxy->shape;
    tn_grip grip = {.velocity = mover->stopped ? mover->chord : body->velocity,
                    .spin = body->spin,
                    .inertia = body->inertia};
    if (shape->kind == TERN_SHAPE_SPHERE)
        grip.arm = tern_vec3_scale(normal, -shape->radius);
    if (body->motion == TERN_MOTION_DYNAMIC && !mover->stopped)
        grip.inverse_mass = 1 / body->mass;
    return grip;
}

static tern_vec3 surface_velocity(const tn_grip *grip)
{
    return tern_vec3_add(grip->velocity, tern_vec3_cross(grip->spin, grip->arm));
}

static bool can_roll(const tn_grip *grip)
{
    return grip->inverse_mass > 0 && tern_vec3_dot(grip->arm, grip->arm) > 0;
}

/* How much a unit impulse along the surface changes the velocity of the point that it acts on. */
static float give(const tn_grip *grip)
{
    return grip->inverse_mass * (can_roll(grip) ? 1 + 1 / grip->inertia : 1);
}

static void strike(tn_grip *grip, tern_vec3 impulse)
{
    grip->velocity = tern_vec3_add_scaled(grip->velocity, impulse, grip->inverse_mass);
    if (can_roll(grip))
        grip->spin = tern_vec3_add_scaled(
            grip->spin, tern_vec3_cross(grip->arm, impulse),
            grip->inverse_mass / (grip->inertia * tern_vec3_dot(grip->arm, grip->arm)));
}

void tn_apply_friction(tn_grip *a, tn_grip *b, tern_vec3 normal, float limit)
{
    if (limit <= 0)
        return;
    tern_vec3 slip =
        tn_across(tern_vec3_subtract(surface_velocity(a), surface_velocity(b)), normal);
    float speed = tern_vec3_length(slip);
    if (speed == 0)
        return;
    float strength = tern_min(limit, speed / (give(a) + give(b))) / speed;
    strike(a, tern_vec3_scale(slip, -strength));
    strike(b, tern_vec3_scale(slip, strength));
}
