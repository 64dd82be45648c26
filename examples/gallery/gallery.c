/* Lights, materials, a model, a video and the inspector. The exhibits are all in gallery.yaml. */
#include <tern/sdl.h>

enum {
    SUN,
    LANTERNS,
    SPOTLIGHT,
    FILM,
    QUIT
};
enum {
    LOOK
};

static const tern_binding bindings[] = {
    {"look", LOOK, "left/right a/d pad:left_x", TERN_BINDING_AXIS},
    {"sun", SUN, "1"},
    {"lanterns", LANTERNS, "2"},
    {"spotlight", SPOTLIGHT, "3"},
    {"film", FILM, "space"},
    {"quit", QUIT, "escape"},
    {NULL},
};

static tern_status enter(tern_state *state)
{
    return tern_scene_load(state->world, "examples/gallery/gallery.yaml",
                           &(tern_scene_desc){.watch = true});
}

static tern_entity find(tern_world *world, const char *name)
{
    return tern_entity_find(world, TERN_NO_ENTITY, name);
}

static void toggle(tern_world *world, const char *name)
{
    tern_entity entity = find(world, name);
    tern_entity_set_enabled(world, entity, !tern_entity_enabled(world, entity));
}

static void update(tern_state *state)
{
    tern_world *world = state->world;
    const tern_controls *controls = state->controls;
    tern_scene_poll(world);
    tern_matrix_turn(TERN_EDIT(world, find(world, "tripod"), tern_matrix), TERN_UP,
                     tern_axis(controls, LOOK) * tern_world_dt(world));
    if (tern_pressed(controls, SUN))
        toggle(world, "sun");
    if (tern_pressed(controls, LANTERNS))
        toggle(world, "lanterns");
    if (tern_pressed(controls, SPOTLIGHT))
        toggle(world, "spotlight");
    if (tern_pressed(controls, FILM)) {
        tern_video *film = TERN_COMPONENT(world, find(world, "screen"), tern_video);
        if (film)
            film->paused = !film->paused;
    }
    if (tern_pressed(controls, QUIT))
        tern_app_quit(state->app);
}

static void draw(tern_state *state, tern_canvas *canvas)
{
    (void)state;
    tern_canvas_text(canvas, (tern_vec2){32, 676}, &(tern_text_style){.size = 18, .shadow = true},
                     "Arrows: walk round   ·   1, 2, 3: lights   ·   Space: pause the video   ·   "
                     "F12: inspector   ·   Esc: quit");
}

static const tern_program program = {
    .name = "gallery",
    .summary = "Lights, materials, a model, a video and the inspector.",
    .state = &(const tern_state_def){"gallery", .enter = enter, .update = update, .draw = draw},
    .app = {.bindings = bindings, .types = {&tern_stock_types, &tern_sdl_types}},
};

int main(int argc, char **argv)
{
    return tern_main(argc, argv, &program);
}
