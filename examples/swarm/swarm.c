/* 100,000 entities, each with two behaviours of its own and a third that runs on whole blocks. */
#include "flock.h"

#include <tern/sdl.h>

#include <time.h>

enum {
    STARTLE,
    QUIT
};

static const tern_binding bindings[] = {
    {"startle", STARTLE, "space"},
    {"quit", QUIT, "escape"},
    {NULL},
};

static tern_status enter(tern_state *state)
{
    return flock_load(state->world, "examples/swarm/swarm.yaml");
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
    .app = {.bindings = bindings, .types = {&tern_stock_types, &flock_types}, .max_frame = 0.04f},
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
