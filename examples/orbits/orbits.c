/* The scene graph. Nothing here computes an orbit: the sun spins, and its children go with it. */
#include <tern/sdl.h>

enum {
    TO_PLANET,
    TO_SUN,
    TO_WORLD,
    AXES,
    QUIT
};

static const tern_binding bindings[] = {
    {"to_planet", TO_PLANET, "1"}, {"to_sun", TO_SUN, "2"},  {"to_world", TO_WORLD, "3"},
    {"axes", AXES, "a"},           {"quit", QUIT, "escape"}, {NULL},
};

static const tern_message_def toggle_axes_def = {TERN_TAG("toggle_axes")};

/* Draws the circle on which the parent carries its entity and, when asked, the entity's axes. */
typedef struct {
    float axis_length;
    bool axes;
} Guides;

static void draw_guides(const tern_step *step, void *state)
{
    Guides *guides = state;
    tern_world *world = step->world;
    tern_transform space = tern_entity_transform(world, step->entity);
    if (tern_step_received(step, &toggle_axes_def))
        guides->axes = !guides->axes;
    if (guides->axes)
        tern_draw_axes(world, space, guides->axis_length);

    tern_entity parent = tern_entity_parent(world, step->entity);
    if (TERN_IS_NULL(parent))
        return;
    tern_vec3 center = tern_entity_position(world, parent);
    tern_draw_circle(world, center, TERN_UP, tern_vec3_distance(center, space.position),
                     tern_color_fade(tern_color_hex(0x8fb4ff), 0.35f));
}

static const tern_component_def Guides_def = {
    TERN_TYPE(Guides, "guides", TERN_FIELD(Guides, axis_length, .unit = TERN_UNIT_METERS),
              TERN_FIELD(Guides, axes)),
    .listens = {&toggle_axes_def},
    .render = true,
    .update = draw_guides,
};

static const tern_types orbits_types = {.components = TERN_COMPONENT_DEFS(&Guides_def)};

static tern_status enter(tern_state *state)
{
    return tern_scene_load(state->world, "examples/orbits/orbits.yaml",
                           &(tern_scene_desc){.watch = true});
}

static tern_entity find(tern_world *world, const char *name)
{
    return tern_entity_find(world, TERN_NO_ENTITY, name);
}

static void update(tern_state *state)
{
    tern_world *world = state->world;
    tern_scene_poll(world);

    /* Reparenting keeps the moon where it is. Only what carries it changes. */
    tern_entity moon = find(world, "moon");
    if (tern_pressed(state->controls, TO_PLANET))
        tern_entity_set_parent_in_place(world, moon, find(world, "planet"));
    if (tern_pressed(state->controls, TO_SUN))
        tern_entity_set_parent_in_place(world, moon, find(world, "sun"));
    if (tern_pressed(state->controls, TO_WORLD))
        tern_entity_set_parent_in_place(world, moon, TERN_NO_ENTITY);

    if (tern_pressed(state->controls, AXES))
        tern_broadcast(world, &toggle_axes_def, NULL);
    if (tern_pressed(state->controls, QUIT))
        tern_app_quit(state->app);
}

static void draw(tern_state *state, tern_canvas *canvas)
{
    tern_entity parent = tern_entity_parent(state->world, find(state->world, "moon"));
    tern_canvas_text(canvas, (tern_vec2){32, 24}, &(tern_text_style){.face = TERN_FACE_BOLD},
                     "The moon belongs to the %s",
                     TERN_IS_NULL(parent) ? "world" : tern_entity_name(state->world, parent));
    tern_canvas_text(canvas, (tern_vec2){32, 676}, &(tern_text_style){.size = 18},
                     "Give it to   1: the planet   2: the sun   3: the world   ·   "
                     "A: local axes   ·   Esc: quit");
}

static const tern_program program = {
    .name = "orbits",
    .summary = "A sun, a planet and a moon in a scene graph.",
    .state = &(const tern_state_def){"orbits", .enter = enter, .update = update, .draw = draw},
    .app = {.bindings = bindings, .types = {&tern_stock_types, &orbits_types}},
};

int main(int argc, char **argv)
{
    return tern_main(argc, argv, &program);
}
