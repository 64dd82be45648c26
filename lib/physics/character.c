/* What a character does before and after its sweep: it chooses a velocity, and finds its feet. */
#include "physics/mover.h"

#include <tern/entity.h>

/* Leaving the ground faster than this, in metres a second, is a jump. */
#define JUMP_SPEED 0.1f
#define LEAST_DROP_METERS 0.005f
#define EARTH_GRAVITY 9.81f

static tern_vec3 approach(tern_vec3 from, tern_vec3 to, float most)
{
    float distance = tern_vec3_distance(from, to);
    return distance > most ? tern_vec3_lerp(from, to, most / distance) : to;
}

static tern_vec3 accelerate(const tern_body *body, tern_vec3 from, tern_vec3 to, float dt)
{
    return body->acceleration > 0 ? approach(from, to, body->acceleration * dt) : to;
}

/* A level velocity, with the rise or fall that keeps it on a slope. */
static tern_vec3 along_slope(tern_vec3 level, tern_vec3 up, tern_vec3 normal)
{
    return tern_vec3_add_scaled(level, up,
                                -tern_vec3_dot(level, normal) / tern_vec3_dot(up, normal));
}

/* How the ground moves under its feet. */
static tn_carriage platform_of(const tn_mover *mover, tn_scene scene, tern_entity ground)
{
    const tn_proxy *proxy = mover->proxy;
    if (!proxy || tern_entity_equal(ground, mover->walker.ground))
        return mover->walker.platform;
    const tern_vec3 down = tn_vec3_negate(tn_space_up(scene.space));
    const float reach = proxy->shape.kind == TN_MESH ? 0 : tn_shape_reach(&proxy->shape, down);
    return tn_ground_carriage(
        scene, ground,
        tern_vec3_add_scaled(tern_vec3_add(mover->origin, proxy->offset), down, reach));
}

static bool is_leaving(const tern_body *body, tern_vec3 platform)
{
    return tern_vec3_dot(tern_vec3_subtract(body->velocity, platform), body->ground_normal) >=
           JUMP_SPEED;
}

/* Its velocity holds that of its ground in the last tick. A lift that stops is no jump. */
static void walk_or_fall(tn_mover *mover, tn_scene scene, const tn_ride *ride)
{
    tern_body *body = &mover->body;
    tn_walker *walker = &mover->walker;
    const float dt = scene.space->dt;
    const tern_vec3 up = tn_space_up(scene.space), walk = tn_across(body->walk, up);
    walker->platform = platform_of(mover, scene, body->ground);
    walker->ground = body->ground;
    const tern_vec3 now = walker->platform.velocity;
    const tern_vec3 before = ride ? ride->velocity : tn_across(now, body->ground_normal);
    mover->was_grounded = body->grounded && tn_is_ground(body, up, body->ground_normal) &&
                          !(is_leaving(body, now) && is_leaving(body, before));
    if (mover->was_grounded) {
        const tern_vec3 relative = tern_vec3_subtract(body->velocity, ride ? before : now);
        walker->stride = accelerate(body, tn_across(relative, up), walk, dt);
        body->velocity = tern_vec3_add(now, along_slope(walker->stride, up, body->ground_normal));
    } else {
        tern_vec3 level = tn_across(body->velocity, up);
        tern_vec3 steered = approach(level, walk, body->air_acceleration * dt);
        body->velocity = tern_vec3_add(body->velocity, tern_vec3_subtract(steered, level));
    }
}

static const void *datum_of(const tn_mover *mover, const tern_space *space,
                            const tern_data_def *def)
{
    return mover->proxy && tern_entity_alive(space->world, mover->proxy->entity)
               ? tern_get(space->world, mover->proxy->entity, def)
               : NULL;
}

void tn_character_steer(tn_mover *mover, tn_scene scene)
{
    static const tern_character defaults;
    const tern_space *space = scene.space;
    const tern_character *character = datum_of(mover, space, &tern_character_def);
    const tn_ride *ride = datum_of(mover, space, &tn_ride_def);
    const char *fault = character ? tn_character_fault(character) : NULL;
    if (fault)
        tn_report_fault(space->world, mover->proxy->entity, fault);
    if (fault || !character)
        character = &defaults;

    tern_body *body = &mover->body;
    const tern_vec3 before = body->velocity;
    mover->walker = (tn_walker){.step_height = character->step_height, .start = mover->origin};
    if (body->gravity_scale * tern_vec3_length(space->gravity) == 0)
        body->velocity = accelerate(body, body->velocity, body->walk, space->dt);
    else
        walk_or_fall(mover, scene, ride && tn_in_range(ride->velocity) ? ride : NULL);
    const float most = character->strength > 0 ? character->strength / body->mass : EARTH_GRAVITY;
    mover->walker.effort = approach(before, body->velocity, most * space->dt);
}

static void stand_on(tn_mover *mover, tn_scene scene, const tn_footing *footing,
                     const tern_vec3 *stride)
{
    tern_body *body = &mover->body;
    const tern_vec3 up = tn_space_up(scene.space);
    const tern_vec3 platform = platform_of(mover, scene, footing->ground).velocity;
    const tern_vec3 level =
        stride ? *stride : tn_across(tern_vec3_subtract(body->velocity, platform), up);
    mover->origin = footing->origin;
    body->velocity = tern_vec3_add(platform, along_slope(level, up, footing->normal));
    body->grounded = true;
    body->ground = footing->ground;
    body->ground_normal = footing->normal;
}

void tn_character_settle(tn_mover *mover, tn_scene scene)
{
    if (!mover->was_grounded)
        return;
    const tern_body *body = &mover->body;
    const tern_vec3 up = tn_space_up(scene.space), level = tn_across(body->velocity, up);
    /* Over a ridge, it was climbing as steeply as the ground now falls. */
    float drop = LEAST_DROP_METERS +
                 2 * tern_vec3_length(level) * scene.space->dt * tern_tan(body->max_slope);
    /* Ground that tilts does so after the sweep. */
    const tn_carriage *platform = &mover->walker.platform;
    if (tn_length_squared(platform->spin) > 0)
        drop += fabsf(tern_vec3_dot(platform->velocity, up)) * scene.space->dt;
    const float step = mover->walker.step_height;
    tn_footing footing;
    tern_vec3 stride;
    if (step > 0 && mover->walker.met_wall && tn_climb(mover, scene, &footing, &stride))
        stand_on(mover, scene, &footing, &stride);
    else if (!mover->stopped &&
             tn_find_footing(mover, scene, tern_max(drop, step + LEAST_DROP_METERS), &footing))
        stand_on(mover, scene, &footing, NULL);
}

bool tn_character_keep_ride(const tn_mover *mover, tn_scene scene)
{
    tern_world *world = scene.space->world;
    const tern_entity entity = mover->proxy->entity;
    const tern_body *body = &mover->body;
    const tn_carriage platform =
        body->grounded ? platform_of(mover, scene, body->ground) : (tn_carriage){0};
    if (tern_vec3_dot(platform.velocity, body->ground_normal) != 0 ||
        tn_length_squared(platform.spin) > 0)
        return TERN_SET(world, entity, tn_ride, platform.velocity);
    if (TERN_GET(world, entity, tn_ride))
        (void)tern_remove(world, entity, &tn_ride_def);
    return true;
}
