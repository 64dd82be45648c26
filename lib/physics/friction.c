#include "physics/mover.h"

tn_contact_body tn_mover_contact_body(const tn_mover *mover, tern_vec3 normal)
{
    const tern_body *body = &mover->body;
    const tn_shape *shape = &mover->proxy->shape;
    tn_contact_body result = {.velocity = mover->stopped ? mover->chord : body->velocity,
                              .spin = body->spin,
                              .inertia = body->inertia};
    if (shape->kind == TN_SPHERE)
        result.arm = tern_vec3_scale(normal, -shape->radius);
    if (body->motion == TERN_MOTION_DYNAMIC && !mover->stopped)
        result.inverse_mass = 1 / body->mass;
    return result;
}

static tern_vec3 surface_velocity(const tn_contact_body *body)
{
    return tern_vec3_add(body->velocity, tern_vec3_cross(body->spin, body->arm));
}

static bool can_roll(const tn_contact_body *body)
{
    return body->inverse_mass > 0 && tern_vec3_dot(body->arm, body->arm) > 0;
}

/* How much a unit impulse along the surface changes the velocity of the point that it acts on. */
static float effective_inverse_mass(const tn_contact_body *body)
{
    return body->inverse_mass * (can_roll(body) ? 1 + 1 / body->inertia : 1);
}

static void apply_impulse(tn_contact_body *body, tern_vec3 impulse)
{
    body->velocity = tern_vec3_add_scaled(body->velocity, impulse, body->inverse_mass);
    if (can_roll(body))
        body->spin = tern_vec3_add_scaled(
            body->spin, tern_vec3_cross(body->arm, impulse),
            body->inverse_mass / (body->inertia * tern_vec3_dot(body->arm, body->arm)));
}

void tn_apply_friction(tn_contact_body *a, tn_contact_body *b, tern_vec3 normal, float limit)
{
    if (limit <= 0)
        return;
    tern_vec3 slip =
        tn_across(tern_vec3_subtract(surface_velocity(a), surface_velocity(b)), normal);
    float speed = tern_vec3_length(slip);
    if (speed == 0)
        return;
    float strength =
        tern_min(limit, speed / (effective_inverse_mass(a) + effective_inverse_mass(b))) / speed;
    apply_impulse(a, tern_vec3_scale(slip, -strength));
    apply_impulse(b, tern_vec3_scale(slip, strength));
}
