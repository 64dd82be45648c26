/* Machines made of parts. The car's parts are in car.c. The tank needs no code at all: its turret
 * has the stock "chase" and "aim_2d". */
#include "car.h"

#include <tern/sdl.h>

enum {
    HEADLIGHT,
    QUIT
};

static const tern_binding bindings[] = {
    {"steer", STEER, "left/right a/d pad:left_x", TERN_BINDING_AXIS},
    {"throttle", THROTTLE, "down/up s/w pad:left_y", TERN_BINDING_AXIS},
    {"headlight", HEADLIGHT, "h pad:y"},
    {"quit", QUIT, "escape"},
    {NULL},
};

/* Slides its entity to and fro in its parent's space. */
typedef struct {
    tern_vec3 reach;
    float period;
    float phase;
} Shuttle;

static void slide(const tern_step *step, void *state)
{
    Shuttle *shuttle = state;
    shuttle->phase = fmodf(shuttle->phase + 2 * TERN_PI * step->dt / shuttle->period, 2 * TERN_PI);
    TERN_WRITE(step, tern_matrix)->position =
        tern_vec3_scale(shuttle->reach, tern_sin(shuttle->phase));
}

static const tern_component_def Shuttle_def = {
    TERN_TYPE(Shuttle, "shuttle", TERN_FIELD(Shuttle, reach, .unit = TERN_UNIT_METERS),
              TERN_FIELD(Shuttle, period, .initial = {1}, .unit = TERN_UNIT_SECONDS),
              TERN_FIELD(Shuttle, phase, .unit = TERN_UNIT_RADIANS)),
    .needs = {TERN_OWNS(tern_matrix)},
    .update = slide,
};

static const tern_types garage_types = {.components = TERN_COMPONENT_DEFS(&Shuttle_def)};

static tern_status enter(tern_state *state)
{
    return tern_scene_load(state->world, "examples/garage/garage.yaml",
                           &(tern_scene_desc){.watch = true});
}

static void update(tern_state *state)
{
    tern_world *world = state->world;
    tern_scene_poll(world);
    if (tern_pressed(state->controls, HEADLIGHT)) {
        tern_entity headlight = tern_entity_find(world, TERN_NO_ENTITY, "car/chassis/headlight");
        tern_entity_set_enabled(world, headlight, !tern_entity_enabled(world, headlight));
    }
    if (tern_pressed(state->controls, QUIT))
        tern_app_quit(state->app);
}

static void draw(tern_state *state, tern_canvas *canvas)
{
    const float km_per_hour = 3.6f;
    tern_entity car = tern_entity_find(state->world, TERN_NO_ENTITY, "car");
    const Dashboard *dashboard = TERN_GET(state->world, car, Dashboard);
    if (dashboard)
        tern_canvas_text(canvas, (tern_vec2){32, 24}, &(tern_text_style){.face = TERN_FACE_BOLD},
                         "%.0f km/h", fabsf(dashboard->speed) * km_per_hour);
    tern_canvas_text(canvas, (tern_vec2){32, 676}, &(tern_text_style){.size = 18, .shadow = true},
                     "Arrows or WASD: take the wheel   ·   H: headlight   ·   Esc: quit");
}

static const tern_program program = {
    .name = "garage",
    .summary = "A car, a tank and a saw, each a tree of moving parts.",
    .state = &(const tern_state_def){"garage", .enter = enter, .update = update, .draw = draw},
    .app = {.bindings = bindings, .types = {&tern_stock_types, &car_types, &garage_types}},
};

int main(int argc, char **argv)
{
    return tern_main(argc, argv, &program);
}
