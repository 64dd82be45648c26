#include "physics/mover.h"

#include <tern/entity.h>

/* Leaving the ground faster than this, in metres a second, is a jump. */
#define JUMP_SPEED 0.1f
#define LEAST_DROP_METERS 0.005f

static tern_vec3 approach(tern_vec3 from, tern_vec3 to, float most)
{
    float distance = tern_vec3_distance(from, to);
    return distance > most ? tern_vec3_lerp(from, to, most / distance) : to;
}

static tern_vec3 accelerate(const tern_body *body, tern_vec3 from, tern_vec3 to, float dt)
{
    return body->acceleration > 0 ? approach(from, to, body->acceleration * dt) : to;
}

static tern_vec3 platform_velocity(tern_world *world, tern_entity ground)
{
    const tern_body *body =
        tern_entity_alive(world, ground) ? TERN_GET(world, ground, tern_body) : NULL;
    bool carries = body && body->motion == TERN_MOTION_KINEMATIC && tn_in_range(body->velocity);
    return carries ? body->velocity : tern_vec3_make(0, 0, 0);
}

/* A level velocity, with the rise or fall that keeps it on a slope. */
static tern_vec3 along_slope(tern_vec3 level, tern_vec3 up, tern_vec3 normal)
{
    return tern_vec3_add_scaled(level, up,
                                -tern_vec3_dot(level, normal) / tern_vec3_dot(up, normal));
}

void tn_character_steer(tn_mover *mover, const tern_space *space)
{
    tern_body *body = &mover->body;
    if (body->gravity_scale * tern_vec3_length(space->gravity) == 0) {
        body->velocity = accelerate(body, body->velocity, body->walk, space->dt);
        return;
    }
    tern_vec3 up = tn_space_up(space);
    tern_vec3 walk = tn_across(body->walk, up);
    tern_vec3 platform = platform_velocity(space->world, body->ground);
    tern_vec3 relative = tern_vec3_subtract(body->velocity, platform);
    mover->was_grounded = body->grounded && tn_is_ground(body, up, body->ground_normal) &&
                          tern_vec3_dot(relative, body->ground_normal) < JUMP_SPEED;
    if (mover->was_grounded) {
        tern_vec3 level = accelerate(body, tn_across(relative, up), walk, space->dt);
        body->velocity = tern_vec3_add(platform, along_slope(level, up, body->ground_normal));
    } else {
        tern_vec3 level = tn_across(body->velocity, up);
        tern_vec3 steered = approach(level, walk, body->air_acceleration * space->dt);
        body->velocity = tern_vec3_add(body->velocity, tern_vec3_subtract(steered, level));
    }
}

void tn_character_follow_ground(tn_mover *mover, const tern_space *space, tn_mover *const *movers)
{
    if (!mover->was_grounded || mover->stopped)
        return;
    tern_body *body = &mover->body;
    tern_vec3 up = tn_space_up(space);
    tern_vec3 level = tn_across(body->velocity, up);
    /* Over a ridge, it was climbing as steeply as the ground now falls. */
    float drop =
        LEAST_DROP_METERS + 2 * tern_vec3_length(level) * space->dt * tern_tan(body->max_slope);
    tn_obstacle below;
    if (!tn_find_below(mover, space, movers, tern_vec3_scale(up, -drop), &below) ||
        !tn_is_ground(body, up, below.touch.gap.normal))
        return;
    tern_entity ground = space->proxies.items[below.index].entity;
    tern_vec3 platform = platform_velocity(space->world, ground);
    level = tn_across(tern_vec3_subtract(body->velocity, platform), up);
    mover->origin = tern_vec3_add_scaled(mover->origin, up, -drop * below.touch.time);
    body->velocity = tern_vec3_add(platform, along_slope(level, up, below.touch.gap.normal));
    body->grounded = true;
    body->ground = ground;
    body->ground_normal = below.touch.gap.normal;
}
