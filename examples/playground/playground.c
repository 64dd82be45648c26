/* Rigid bodies, joints and terrain to play with. They are all in playground.yaml, and the player is
 * made of stock components, so this file only adds jumping, rewinding and the outlines. */
#include <tern/sdl.h>

enum {
    THROW, /* First, because "twin_stick" fires on action 0. */
    JUMP,
    REWIND,
    COLLIDERS,
    QUIT
};
enum {
    MOVE_X,
    MOVE_Y
};
enum {
    MOMENTS = 150,
    TICKS_A_MOMENT = 4
};

static const tern_binding bindings[] = {
    {"move_x", MOVE_X, "left/right a/d pad:left_x", TERN_BINDING_AXIS},
    {"move_y", MOVE_Y, "down/up s/w pad:left_y", TERN_BINDING_AXIS},
    {"throw", THROW, "f pad:x"},
    {"jump", JUMP, "space pad:a"},
    {"rewind", REWIND, "r pad:b"},
    {"colliders", COLLIDERS, "c pad:y"},
    {"quit", QUIT, "escape"},
    {NULL},
};

/* Lets a character leave the ground. */
typedef struct {
    float speed;
} Jump;

static void jump_update(const tern_step *step, void *state)
{
    const Jump *jump = state;
    tern_body *body = TERN_WRITE(step, tern_body);
    if (body->grounded && tern_pressed(tern_step_controls(step), JUMP))
        body->velocity.y = jump->speed;
}

static const tern_component_def Jump_def = {
    TERN_TYPE(Jump, "jump", TERN_FIELD(Jump, speed, .unit = TERN_UNIT_METERS)),
    .needs = {TERN_READS(tern_controller), TERN_WRITES(tern_body)},
    .listens = {&tern_controls_def},
    .update = jump_update,
};

static const tern_types playground_types = {.components = TERN_COMPONENT_DEFS(&Jump_def)};

/* What a rewind leaves alone. */
typedef struct {
    tern_rollback *past; /* The world frees it. */
    bool shows_colliders;
} Playground;

static tern_status enter(tern_state *state)
{
    Playground *playground = state->data;
    playground->past = tern_rollback_create(state->world, MOMENTS);
    if (!playground->past)
        return TERN_ERROR_MEMORY;
    return tern_scene_load(state->world, "examples/playground/playground.yaml",
                           &(tern_scene_desc){.watch = true});
}

static void update(tern_state *state)
{
    Playground *playground = state->data;
    tern_scene_poll(state->world);
    if (tern_pressed(state->controls, COLLIDERS))
        playground->shows_colliders = !playground->shows_colliders;
    if (playground->shows_colliders)
        tern_draw_colliders(state->world);
    if (tern_pressed(state->controls, QUIT))
        tern_app_quit(state->app);
}

/* Only every fourth tick is remembered, which saves memory and rewinds faster. */
static tern_status tick(tern_state *state)
{
    Playground *playground = state->data;
    if (tern_held(state->controls, REWIND))
        return tern_rollback_rewind(playground->past, 1);
    if (tern_world_ticks(state->world) % TICKS_A_MOMENT == 0)
        return tern_rollback_tick(playground->past, state->input);
    return tern_state_tick(state);
}

static void draw(tern_state *state, tern_canvas *canvas)
{
    const Playground *playground = state->data;
    const tern_panel_style backing = {tern_color_fade(tern_color_hex(0x101828), 0.6f), .radius = 8};
    tern_vec2 size = tern_canvas_size(canvas);

    tern_rect bar = tern_rect_make(32, 28, 240, 12);
    tern_canvas_panel(canvas, bar, &backing);
    bar.width *= (float)tern_rollback_count(playground->past) / MOMENTS;
    tern_canvas_panel(canvas, bar, &(tern_panel_style){tern_color_hex(0x5cc8ff), .radius = 8});
    if (tern_held(state->controls, REWIND))
        tern_canvas_text(canvas, (tern_vec2){32, 48},
                         &(tern_text_style){.face = TERN_FACE_BOLD, .shadow = true}, "« Rewinding");

    tern_canvas_panel(canvas, tern_rect_make(size.x / 2 - 450, size.y - 56, 900, 38), &backing);
    tern_canvas_text(canvas, (tern_vec2){size.x / 2, size.y - 48},
                     &(tern_text_style){.size = 18, .align = TERN_ALIGN_CENTER},
                     "WASD: walk   ·   Space: jump   ·   F: throw   ·   Hold R: rewind   ·   "
                     "C: colliders   ·   Esc: quit");
}

static const tern_state_def playground_state = {
    .name = "playground",
    .size = sizeof(Playground),
    .enter = enter,
    .update = update,
    .tick = tick,
    .draw = draw,
};

static const tern_program program = {
    .name = "playground",
    .summary = "Crates, a door, a rope bridge and a ragdoll, to knock about and rewind.",
    .state = &playground_state,
    .app = {.bindings = bindings, .types = {&tern_stock_types, &playground_types}},
};

int main(int argc, char **argv)
{
    return tern_main(argc, argv, &program);
}
