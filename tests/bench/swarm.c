/* The world of examples/swarm with no window, on one thread: a tick and its draw list. */
#include "bench/crowd.h"

typedef struct Threat {
    tern_vec3 position;
    float radius;
} Threat;

typedef struct Circle {
    tern_vec3 goal, ahead;
    float rate;
} Circle;

static const tern_data_def Threat_def = {
    TERN_TYPE(Threat, "threat", TERN_FIELD(Threat, position), TERN_FIELD(Threat, radius))};
static const tern_message_def startle_def = {TERN_TAG("startle")};

static void circle(const tern_step *step, void *state)
{
    const float pull = 4, drag = 2.5F;
    Circle *own = state;
    own->goal = tern_vec3_add_scaled(own->goal, own->ahead, own->rate * step->dt);
    own->ahead = tern_vec3_add_scaled(own->ahead, own->goal, -own->rate * step->dt);
    tern_vec3 to_goal = tern_vec3_subtract(own->goal, TERN_READ(step, tern_matrix)->position);
    tern_vec3 *velocity = &TERN_WRITE(step, Velocity)->value;
    *velocity = tern_vec3_add_scaled(tern_vec3_scale(*velocity, 1 - drag * step->dt), to_goal,
                                     pull * step->dt);
}

static void dodge(const tern_step *step, void *state)
{
    (void)state;
    const float push = 30;
    const Threat *threat = TERN_READ(step, Threat);
    tern_vec3 *velocity = &TERN_WRITE(step, Velocity)->value;
    tern_vec3 away = tern_vec3_subtract(TERN_READ(step, tern_matrix)->position, threat->position);
    float fear = threat->radius - tern_vec3_length(away);
    if (fear > 0 || tern_step_received(step, &startle_def))
        *velocity =
            tern_vec3_add_scaled(*velocity, tern_vec3_normalize(away), fear * push * step->dt);
}

static void fly(const tern_step *step, void *states, size_t count)
{
    (void)states;
    tern_matrix *matrix = TERN_WRITE(step, tern_matrix);
    const Velocity *velocity = TERN_READ(step, Velocity);
    for (size_t i = 0; i < count; i++)
        matrix[i].position = tern_vec3_add_scaled(matrix[i].position, velocity[i].value, step->dt);
}

static const tern_component_def Circle_def = {
    TERN_TYPE(Circle, "circle", TERN_FIELD(Circle, goal), TERN_FIELD(Circle, ahead),
              TERN_FIELD(Circle, rate)),
    .priority = 100, .needs = {TERN_READS(tern_matrix), TERN_WRITES(Velocity)}, .parallel = true,
    .update = circle};
static const tern_component_def dodge_def = {
    TERN_TAG("dodge"),
    .priority = 200,
    .needs = {TERN_READS(tern_matrix), TERN_READS(Threat), TERN_WRITES(Velocity)},
    .listens = {&startle_def},
    .parallel = true,
    .update = dodge};
static const tern_component_def fly_def = {
    TERN_TAG("fly"), .priority = 300, .needs = {TERN_WRITES(tern_matrix), TERN_READS(Velocity)},
    .update_block = fly};

static void *create_swarm(size_t count)
{
    const float widest = 52;
    crowd *all = crowd_create(count, (tern_world_desc){0});
    tern_world *world = all->world;
    tern_entity bird = tern_rigid_spawn(
        world, &(tern_rigid_desc){.mesh = {.shape = TERN_MESH_PLANE, .size = {0.12F, 0.12F, 0.12F}},
                                  .material = {.unlit = true, .no_shadow = true}});
    tern_share(world, bird, TERN_DATA_CREATE(world, Threat, {22, 0, 0}, 5));
    tern_attach(world, bird, &dodge_def, NULL);
    tern_attach(world, bird, &fly_def, NULL);
    tern_entity_set_enabled(world, bird, false);
    for (size_t i = 0; i < count; i++) {
        tern_entity copy =
            tern_spawn_with(world, &(tern_spawn_desc){.prototype = bird, .kind = "bird"});
        float share = tern_random_range(tern_world_random(world), 0.01F, 1);
        float phase = tern_random_range(tern_world_random(world), -TERN_PI, TERN_PI);
        tern_vec3 goal = {widest * share * tern_cos(phase), 0, widest * share * tern_sin(phase)};
        TERN_EDIT(world, copy, tern_matrix)->position = goal;
        TERN_EDIT(world, copy, tern_material)->color = (tern_color){1 - share, 0.6F, share, 1};
        TERN_ATTACH(world, copy, Circle, goal, {-goal.z, 0, goal.x}, 0.12F / (share + 0.2F));
    }
    tern_camera_spawn(world, tern_vec3_make(0, 84, 66), tern_vec3_make(0, 0, 0), NULL);
    return all;
}

static void tick_and_draw(void *self)
{
    crowd *all = self;
    tern_world_tick(all->world);
    const tern_draw_list *list =
        tern_world_draw_list(all->world, &(tern_draw_list_desc){.lag = 0.5F});
    all->total = list->instance_count + list->culled == all->count;
}

const bench_subject tern_swarm_case = {"", create_swarm, tick_and_draw, crowd_total, crowd_destroy};
