#include "physics/mover.h"

/* A dynamic body gains its drift as real velocity over this long, so that it makes room. */
#define DRIFT_SECONDS 1.0f

static void drift(tn_mover *mover, const tern_space *space, float time)
{
    tern_vec3 velocity = tn_crowd_drift(mover->proxy->entity);
    if (mover->body.motion == TERN_MOTION_CHARACTER)
        velocity = tn_across(velocity, tn_space_up(space));
    else
        mover->end_velocity =
            tern_vec3_add_scaled(mover->end_velocity, velocity, time / DRIFT_SECONDS);
    mover->chord = tern_vec3_add(mover->chord, velocity);
}

/* Gravity in two halves around the exact solution for drag: second order, and stable for any drag.
 */
static void integrate(tn_mover *mover, const tern_space *space)
{
    const tern_body *body = &mover->body;
    float time = space->dt - mover->time;
    tern_vec3 kick = tern_vec3_scale(space->gravity, body->gravity_scale * time / 2);
    tern_vec3 middle = tern_vec3_add(body->velocity, kick);
    float loss = body->drag > 0 ? body->drag * tern_vec3_length(middle) * time : 0;
    mover->chord = tern_vec3_scale(middle, 1 / (1 + loss / 2));
    mover->end_velocity = tern_vec3_add_scaled(kick, middle, 1 / (1 + loss));
    mover->end_spin = tern_vec3_scale(body->spin, 1 / (1 + body->spin_drag * time));
    if (mover->crowded)
        drift(mover, space, time);
}

/* Friction from each support, in proportion to the velocity that it had to take away. */
static void apply_support_friction(tn_mover *mover, tern_vec3 held_back)
{
    tern_vec3 before = mover->end_velocity;
    for (int i = 0; i < mover->support_count; i++) {
        const tn_support *support = &mover->supports[i];
        float limit =
            support->friction * mover->body.mass * tern_vec3_dot(held_back, support->normal);
        tn_contact_body body = tn_mover_contact_body(mover, support->normal);
        tn_contact_body surface = {.velocity = support->velocity};
        body.velocity = mover->end_velocity;
        body.spin = mover->end_spin;
        tn_apply_friction(&body, &surface, support->normal, limit);
        mover->end_velocity = body.velocity;
        mover->end_spin = body.spin;
    }
    mover->chord =
        tern_vec3_add_scaled(mover->chord, tern_vec3_subtract(mover->end_velocity, before), 0.5f);
}

static bool slide(tn_mover *mover, const tern_space *space)
{
    if (!tn_mover_constrain(mover, space, false, &mover->body.velocity))
        return false;
    integrate(mover, space);
    tern_vec3 free_velocity = mover->end_velocity;
    if (!tn_mover_constrain(mover, space, false, &mover->end_velocity))
        return false;
    if (mover->body.motion == TERN_MOTION_DYNAMIC)
        apply_support_friction(mover, tern_vec3_subtract(mover->end_velocity, free_velocity));
    return tn_mover_constrain(mover, space, true, &mover->chord);
}

/* A rigid body sinks a little into what holds it up, and that must not pin a character that carries
 * one. Once wedged, a mover lets such supports hold it back, but not shove it. */
static bool slide_or_squeeze(tn_mover *mover, const tern_space *space)
{
    const tern_vec3 velocity = mover->body.velocity;
    if (slide(mover, space))
        return true;
    for (tn_support *support = mover->supports; support < mover->supports + mover->support_count;
         support++) {
        if (support->yields) {
            support->speed = tern_min(support->speed, 0);
            support->push = 0;
            mover->squeezed = true;
        }
    }
    mover->body.velocity = velocity;
    return mover->squeezed && slide(mover, space);
}

void tn_mover_plan(tn_mover *mover, const tern_space *space)
{
    if (mover->stopped)
        return;
    if (mover->body.motion == TERN_MOTION_KINEMATIC) {
        mover->chord = mover->end_velocity = mover->body.velocity;
        mover->end_spin = mover->body.spin;
        if (tn_length_squared(mover->carried) > 0)
            mover->chord = tern_vec3_add(mover->chord, mover->carried);
    } else if (mover->support_count == 0) {
        integrate(mover, space);
    } else if (!slide_or_squeeze(mover, space)) {
        mover->body.velocity = tern_vec3_make(0, 0, 0);
        tn_mover_stop(mover);
    }
    /* Huge values that are each in range can multiply to one that the sweeps cannot take. */
    if (!tn_in_range(mover->chord))
        tn_mover_stop(mover);
}

void tn_mover_begin(tn_mover *mover, tn_scene scene, const tn_proxy *proxy, const tern_body *body,
                    tern_vec3 origin)
{
    mover->proxy = proxy;
    mover->origin = origin;
    mover->time = 0;
    mover->stopped = mover->was_grounded = mover->driven = mover->squeezed = false;
    mover->buried = mover->crowded = false;
    mover->body = *body;
    mover->contacts = 0;
    mover->support_count = 0;
    if (body->motion == TERN_MOTION_CHARACTER)
        tn_character_steer(mover, scene);
    else if (body->motion == TERN_MOTION_KINEMATIC)
        tn_mover_attach(mover, scene.space);
    mover->body.grounded = false;
    tn_mover_plan(mover, scene.space);
}

void tn_mover_advance(tn_mover *mover, const tern_space *space, float time)
{
    if (time <= mover->time)
        return;
    float share = (time - mover->time) / (space->dt - mover->time);
    tern_vec3 origin = tn_mover_origin_at(mover, time);
    if (tern_vec3_distance(origin, mover->origin) > TN_TOUCH_METERS)
        mover->support_count = 0;
    mover->origin = origin;
    mover->time = time;
    mover->body.velocity = tern_vec3_lerp(mover->body.velocity, mover->end_velocity, share);
    mover->body.spin = tern_vec3_lerp(mover->body.spin, mover->end_spin, share);
}

void tn_mover_stop(tn_mover *mover)
{
    mover->stopped = true;
    mover->chord = tern_vec3_make(0, 0, 0);
    mover->end_velocity = mover->body.velocity;
    mover->end_spin = mover->body.spin;
}

void tn_mover_finish(tn_mover *mover, const tern_space *space)
{
    mover->origin = tn_mover_origin_at(mover, space->dt);
    mover->time = space->dt;
    mover->body.velocity = mover->end_velocity;
    mover->body.spin = mover->end_spin;
    if (!mover->body.grounded) {
        mover->body.ground = TERN_NO_ENTITY;
        mover->body.ground_normal = tern_vec3_make(0, 0, 0);
    }
}

tn_box tn_mover_bounds(const tn_mover *mover, const tern_space *space)
{
    const tn_proxy *proxy = mover->proxy;
    return tn_shape_bounds(&proxy->shape, tern_vec3_add(mover->origin, proxy->offset),
                           tern_vec3_add(tn_mover_origin_at(mover, space->dt), proxy->offset));
}

tern_quat tn_spin_rotation(tern_quat rotation, tern_vec3 spin, float dt)
{
    float angle = tern_vec3_length(spin) * dt;
    if (angle == 0)
        return rotation;
    return tern_quat_normalize(tern_quat_multiply(tern_quat_axis_angle(spin, angle), rotation));
}
