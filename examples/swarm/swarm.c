/* 100,000 entities, each with two behaviours of its own and a third that runs on whole blocks. */
#include <tern/sdl.h>

#include <time.h>

enum {
    BIRDS = 100000
};
enum {
    STARTLE,
    QUIT
};

static const tern_binding bindings[] = {
    {"startle", STARTLE, "space"},
    {"quit", QUIT, "escape"},
    {NULL},
};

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
    tern_vec3 major, minor;
    float phase, rate;
} Circle;

static void circle_update(const tern_step *step, void *state)
{
    const float pull = 4, drag = 2.5f;
    Circle *circle = state;
    circle->phase += circle->rate * step->dt - (circle->phase > TERN_PI ? 2 * TERN_PI : 0);
    tern_vec3 goal = tern_vec3_add_scaled(tern_vec3_scale(circle->major, tern_cos(circle->phase)),
                                          circle->minor, tern_sin(circle->phase));
    tern_vec3 to_goal = tern_vec3_subtract(goal, TERN_READ(step, tern_matrix)->position);
    Velocity *velocity = TERN_WRITE(step, Velocity);
    velocity->value = tern_vec3_add_scaled(tern_vec3_scale(velocity->value, 1 - drag * step->dt),
                                           to_goal, pull * step->dt);
}

static const tern_component_def Circle_def = {
    TERN_TYPE(Circle, "circle", TERN_FIELD(Circle, major), TERN_FIELD(Circle, minor),
              TERN_FIELD(Circle, phase), TERN_FIELD(Circle, rate)),
    .priority = 100,
    .needs = {TERN_READS(tern_matrix), TERN_WRITES(Velocity)},
    .parallel = true,
    .update = circle_update,
};

static const tern_message_def startle_def = {TERN_TAG("startle")};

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

static const tern_types swarm_types = {
    .components = TERN_COMPONENT_DEFS(&Circle_def, &dodge_def, &fly_def, &menace_def),
};

static bool spawn_bird(tern_world *world, tern_entity prefab)
{
    const float widest = 52, twist = 7.5f, flatness = 0.72f;
    tern_entity bird =
        tern_spawn_with(world, &(tern_spawn_desc){.prototype = prefab, .kind = "bird"});
    if (TERN_IS_NULL(bird))
        return false;
    tern_random *random = tern_world_random(world);
    float share = tern_random_range(random, 0.01f, 1);
    float phase = tern_random_range(random, -TERN_PI, TERN_PI);
    float turn = twist * share + 0.15f * tern_random_normal(random);
    tern_vec3 major =
        tern_quat_rotate(tern_quat_axis_angle(TERN_UP, turn), tern_vec3_make(widest * share, 0, 0));
    tern_vec3 minor = tern_vec3_scale(tern_vec3_cross(major, TERN_UP), flatness);
    TERN_EDIT(world, bird, tern_matrix)->position =
        tern_vec3_add_scaled(tern_vec3_scale(major, tern_cos(phase)), minor, tern_sin(phase));
    TERN_EDIT(world, bird, tern_material)->color = (tern_color){
        tern_max(1.2f - 1.2f * share, 0.25f), 0.85f - 0.4f * share, 0.4f + 0.6f * share, 1};
    return !TERN_IS_NULL(
        TERN_ATTACH(world, bird, Circle, major, minor, phase, 0.12f / (share + 0.2f)));
}

static tern_status enter(tern_state *state)
{
    tern_world *world = state->world;
    tern_world_register(world, &tern_stock_types);
    tern_world_register(world, &swarm_types);
    tern_status status = tern_scene_load(world, "examples/swarm/swarm.yaml", NULL);
    if (status)
        return status;
    tern_entity prefab = tern_prefab_find(world, "bird");
    for (int i = 0; i < BIRDS; i++)
        if (!spawn_bird(world, prefab))
            return tern_world_error(world)->status;
    return TERN_OK;
}

static void update(tern_state *state)
{
    if (tern_pressed(state->controls, STARTLE))
        tern_broadcast(state->world, &startle_def, NULL);
    if (tern_pressed(state->controls, QUIT))
        tern_app_quit(state->app);
}

typedef struct {
    float tick_ms; /* A running mean. */
} Stopwatch;

static double now_ms(void)
{
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static tern_status timed_tick(tern_state *state)
{
    const float least_weight = 0.05f;
    Stopwatch *watch = state->data;
    double start = now_ms();
    tern_status status = tern_state_tick(state);
    float weight = tern_max(least_weight, 2 / (float)(tern_world_ticks(state->world) + 1));
    watch->tick_ms = tern_lerp(watch->tick_ms, (float)(now_ms() - start), weight);
    return status;
}

static void draw(tern_state *state, tern_canvas *canvas)
{
    const Stopwatch *watch = state->data;
    tern_canvas_text(canvas, (tern_vec2){32, 24}, &(tern_text_style){.face = TERN_FACE_BOLD},
                     "%zu entities\n%.1f ms a tick", tern_entity_count(state->world),
                     watch->tick_ms);
    tern_canvas_text(canvas, (tern_vec2){32, 676}, &(tern_text_style){.size = 18},
                     "Space: startle them   ·   F12: time by component   ·   Esc: quit");
}

static const tern_program program = {
    .name = "swarm",
    .summary = "100,000 entities with behaviours.",
    .state = &(const tern_state_def){"swarm", sizeof(Stopwatch), .enter = enter, .update = update,
                                     .tick = timed_tick, .draw = draw},
    .app = {.bindings = bindings, .max_frame = 0.04f},
};

int main(int argc, char **argv)
{
    /* With a pool of workers, parallel components use every core. The result is the same. */
    tern_program threaded = program;
    threaded.app.world.tasks = tern_tasks_create(NULL, NULL);
    int exit_status = tern_main(argc, argv, &threaded);
    tern_tasks_destroy(threaded.app.world.tasks);
    return exit_status;
}
