#include "flock.h"

typedef struct {
    tern_vec3 value;
} Velocity;

static const tern_data_def Velocity_def = {
    TERN_TYPE(Velocity, "velocity", TERN_FIELD(Velocity, value)),
};

/* One datum, which the hawk writes and every bird reads. */
typedef struct {
    tern_vec3 position;
    float radius;
} Threat;

static const tern_data_def Threat_def = {
    TERN_TYPE(Threat, "threat", TERN_FIELD(Threat, position), TERN_FIELD(Threat, radius)),
};

/* Steers after a point that goes round an ellipse. Wider ellipses are turned further, which is all
 * that makes the spiral arms. */
typedef struct {
    tern_vec3 goal;
    tern_vec3 ahead; /* Where the goal will be a quarter of a lap from now. */
    float rate;      /* Radians a second. */
} Circle;

static void circle_update(const tern_step *step, void *state)
{
    const float pull = 4, drag = 2.5f;
    Circle *circle = state;
    circle->goal = tern_vec3_add_scaled(circle->goal, circle->ahead, circle->rate * step->dt);
    circle->ahead = tern_vec3_add_scaled(circle->ahead, circle->goal, -circle->rate * step->dt);
    tern_vec3 to_goal = tern_vec3_subtract(circle->goal, TERN_READ(step, tern_matrix)->position);
    Velocity *velocity = TERN_WRITE(step, Velocity);
    velocity->value = tern_vec3_add_scaled(tern_vec3_scale(velocity->value, 1 - drag * step->dt),
                                           to_goal, pull * step->dt);
}

static const tern_component_def Circle_def = {
    TERN_TYPE(Circle, "circle", TERN_FIELD(Circle, goal), TERN_FIELD(Circle, ahead),
              TERN_FIELD(Circle, rate)),
    .priority = 100,
    .needs = {TERN_READS(tern_matrix), TERN_WRITES(Velocity)},
    .parallel = true,
    .update = circle_update,
};

const tern_message_def startle_def = {TERN_TAG("startle")};

/* Veers away from the threat, and bolts in any direction when startled. */
static void dodge_update(const tern_step *step, void *state)
{
    (void)state;
    const float push = 30, bolt_speed = 30;
    const Threat *threat = TERN_READ(step, Threat);
    Velocity *velocity = TERN_WRITE(step, Velocity);
    tern_vec3 away = tern_vec3_subtract(TERN_READ(step, tern_matrix)->position, threat->position);
    float fear = threat->radius - tern_vec3_length(away);
    if (fear > 0)
        velocity->value = tern_vec3_add_scaled(velocity->value, tern_vec3_normalize(away),
                                               fear * push * step->dt);
    if (tern_step_received(step, &startle_def)) {
        velocity->value.x += bolt_speed * tern_random_normal(tern_world_random(step->world));
        velocity->value.z += bolt_speed * tern_random_normal(tern_world_random(step->world));
    }
}

static const tern_component_def dodge_def = {
    TERN_TAG("dodge"),
    .priority = 200,
    .needs = {TERN_READS(tern_matrix), TERN_READS(Threat), TERN_WRITES(Velocity)},
    .listens = {&startle_def},
    .parallel = true,
    .update = dodge_update,
};

/* Plain arithmetic takes its entities as arrays. */
static void fly_block(const tern_step *step, void *states, size_t count)
{
    (void)states;
    tern_matrix *matrix = TERN_WRITE(step, tern_matrix);
    const Velocity *velocity = TERN_READ(step, Velocity);
    for (size_t i = 0; i < count; i++)
        matrix[i].position = tern_vec3_add_scaled(matrix[i].position, velocity[i].value, step->dt);
}

static const tern_component_def fly_def = {
    TERN_TAG("fly"),
    .priority = 300,
    .needs = {TERN_WRITES(tern_matrix), TERN_READS(Velocity)},
    .update_block = fly_block,
};

static void menace_update(const tern_step *step, void *state)
{
    (void)state;
    TERN_WRITE(step, Threat)->position = tern_entity_position(step->world, step->entity);
}

static const tern_component_def menace_def = {
    TERN_TAG("menace"),
    .needs = {TERN_OWNS(Threat)},
    .update = menace_update,
};

const tern_types flock_types = {
    .components = TERN_COMPONENT_DEFS(&Circle_def, &dodge_def, &fly_def, &menace_def),
};

/* A random place on an ellipse that is `share` of the way from the middle to the rim. */
static Circle random_circle(tern_random *random, float share)
{
    const float widest = 52, flatness = 0.72f, twist = 7.5f, blur = 0.15f;
    float phase = tern_random_range(random, -TERN_PI, TERN_PI);
    float major = widest * share, minor = major * flatness;
    tern_quat turn =
        tern_quat_axis_angle(TERN_UP, twist * share + blur * tern_random_normal(random));
    tern_vec3 goal = {major * tern_cos(phase), 0, minor * tern_sin(phase)};
    tern_vec3 ahead = {-major * tern_sin(phase), 0, minor * tern_cos(phase)};
    return (Circle){tern_quat_rotate(turn, goal), tern_quat_rotate(turn, ahead),
                    .rate = 0.12f / (share + 0.2f)};
}

static bool spawn_bird(tern_world *world, tern_entity prefab)
{
    tern_entity bird =
        tern_spawn_with(world, &(tern_spawn_desc){.prototype = prefab, .kind = "bird"});
    if (TERN_IS_NULL(bird))
        return false;
    float share = tern_random_range(tern_world_random(world), 0.01f, 1);
    Circle circle = random_circle(tern_world_random(world), share);
    tern_vec3 gold_to_blue = tern_vec3_lerp((tern_vec3){1, 0.85f, 0.4f},
                                            (tern_vec3){0.2f, 0.45f, 1}, tern_min(1.3f * share, 1));
    TERN_EDIT(world, bird, tern_matrix)->position = circle.goal;
    TERN_EDIT(world, bird, tern_material)->color =
        (tern_color){gold_to_blue.x, gold_to_blue.y, gold_to_blue.z, 1};
    return !TERN_IS_NULL(tern_attach(world, bird, &Circle_def, &circle));
}

tern_status flock_load(tern_world *world, const char *path)
{
    tern_status status = tern_scene_load(world, path, NULL);
    if (status)
        return status;
    tern_entity prefab = tern_prefab_find(world, "bird");
    for (int i = 0; i < BIRDS; i++)
        if (!spawn_bird(world, prefab))
            return tern_world_error(world)->status;
    return TERN_OK;
}
