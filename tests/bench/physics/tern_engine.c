#include "bench/physics/scene.h"

#include <stdlib.h>
#include <tern/tern.h>

struct engine_world {
    const scene *plan;
    tern_world *world;
    const tern_space *space;
    tern_entity things[];
};

static void stop_on_error(void *user, tern_log_level level, const char *line)
{
    (void)user;
    bench_require(level != TERN_LOG_ERROR, line);
}

static tern_entity add_thing(tern_world *world, const scene *plan, const scene_thing *thing)
{
    const tern_entity entity = tern_spawn(world, NULL);
    TERN_SET(world, entity, tern_matrix, .position = thing->position);
    if (thing->motion == SCENE_PERSON) {
        TERN_SET(world, entity, tern_collider, TERN_SHAPE_CAPSULE, SCENE_PERSON_RADIUS,
                 SCENE_PERSON_HEIGHT);
        TERN_SET(world, entity, tern_body, TERN_MOTION_CHARACTER, .mass = 70);
        TERN_SET(world, entity, tern_character, .step_height = SCENE_STEP_HEIGHT);
        return entity;
    }
    TERN_SET(world, entity, tern_collider, thing->radius > 0 ? TERN_SHAPE_SPHERE : TERN_SHAPE_BOX,
             thing->radius, .size = thing->size, .restitution = plan->restitution,
             .friction = plan->friction);
    if (thing->motion != SCENE_STATIC)
        TERN_SET(world, entity, tern_body, .velocity = thing->velocity,
                 .spin_drag = plan->spin_drag);
    else if (plan->fixed)
        tern_set(world, entity, &tern_fixed_def, NULL);
    if (thing->motion == SCENE_RIGID)
        TERN_SET(world, entity, tern_rigid_body, .never_sleeps = !plan->sleeps);
    return entity;
}

static engine_world *create(const scene *plan)
{
    engine_world *self = calloc(1, sizeof *self + plan->count * sizeof(tern_entity));
    bench_require(self, "out of memory");
    self->plan = plan;
    self->world = tern_world_create(&(tern_world_desc){.log = {stop_on_error}}, NULL);
    tern_system_add_exact(self->world, &tern_physics_def,
                          &(tern_physics){.gravity = {0, -plan->gravity, 0}});
    if (plan->ground) {
        const tern_entity ground = tern_spawn(self->world, NULL);
        TERN_SET(self->world, ground, tern_mesh, .geometry = plan->ground);
        tern_set(self->world, ground, &tern_mesh_collider_def, NULL);
    }
    for (size_t i = 0; i < plan->count; i++)
        self->things[i] = add_thing(self->world, plan, &plan->things[i]);
    self->space = tern_world_space(self->world);
    return self;
}

static void step(engine_world *self, float heading)
{
    for (size_t i = 0; self->plan->ground && i < self->plan->count; i++)
        TERN_EDIT(self->world, self->things[i], tern_body)->walk =
            tern_vec3_scale(self->plan->things[i].velocity, heading);
    tern_world_tick(self->world);
}

/* As in a tick, where the index is up to date already. */
static double cast(engine_world *self, const scene_ray *rays, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += tern_space_ray(self->space, rays[i].from, rays[i].to, NULL).distance;
    return sum;
}

static tern_vec3 position(engine_world *self, size_t thing)
{
    return tern_entity_position(self->world, self->things[thing]);
}

static void destroy(engine_world *self)
{
    tern_world_destroy(self->world);
    free(self);
}

const engine tern_engine = {"Tern", create, step, cast, position, destroy};
