/* Run `make live`, change anything here or in scene.yaml, and save. */
#include <tern/sdl.h>

enum {
    JUMP,
    QUIT
}; /* Actions. */
enum {
    RIGHT,
    FORWARD
}; /* Axes. */

static const tern_binding bindings[] = {
    {"right", RIGHT, "a/d left/right pad:left_x", .kind = TERN_BINDING_AXIS},
    {"forward", FORWARD, "s/w down/up -pad:left_y", .kind = TERN_BINDING_AXIS},
    {"jump", JUMP, "space pad:a"},
    {"quit", QUIT, "escape"},
    {0},
};

/* A component is a struct, a function that runs on each tick, and a def that describes both. */
typedef struct {
    float speed;
    float jump_speed;
    int coins;
} Player;

static void move_player(const tern_step *step, void *state)
{
    Player *player = state;
    const tern_controls *controls = tern_step_controls(step);
    tern_body *body = TERN_WRITE(step, tern_body);
    tern_vec3 way = {tern_axis(controls, RIGHT), 0, -tern_axis(controls, FORWARD)};
    body->walk = tern_vec3_scale(way, player->speed / tern_max(1, tern_vec3_length(way)));
    if (body->grounded && tern_pressed(controls, JUMP))
        body->velocity.y = player->jump_speed;

    TERN_EACH_MESSAGE (step, tern_trigger_enter, touch) {
        tern_destroy(step->world, touch->trigger);
        player->coins++;
    }
}

/* The fields that are listed here can be set in the scene, and are kept by saves and reloads. */
static const tern_component_def Player_def = {
    TERN_TYPE(Player, "player", TERN_FIELD(Player, speed, .unit = TERN_UNIT_METERS),
              TERN_FIELD(Player, jump_speed, .unit = TERN_UNIT_METERS), TERN_FIELD(Player, coins)),
    .needs = {TERN_WRITES(tern_body)},
    .listens = {&tern_controls_def, &tern_trigger_enter_def},
    .update = move_player,
};

/* List every type that you add. */
static const tern_types game_types = {.components = TERN_COMPONENT_DEFS(&Player_def)};

static tern_status enter(tern_state *state)
{
    return tern_scene_load(state->world, "scene.yaml", &(tern_scene_desc){.watch = true});
}

static void update(tern_state *state)
{
    tern_scene_poll(state->world);
    if (tern_pressed(state->controls, QUIT))
        tern_app_quit(state->app);
}

static void draw(tern_state *state, tern_canvas *canvas)
{
    tern_entity hero = tern_entity_find(state->world, TERN_NO_ENTITY, "hero");
    const Player *player = TERN_COMPONENT(state->world, hero, Player);
    const tern_text_style score = {.size = 36, .color = tern_color_hex(0x22304a)};
    tern_canvas_text(canvas, (tern_vec2){32, 24}, &score, "Coins: %d", player ? player->coins : 0);
    tern_canvas_text(canvas, (tern_vec2){32, 672}, &(tern_text_style){.size = 20},
                     "WASD: move     Space: jump     F12: inspect     Esc: quit");
}

static const tern_state_def play = {"play", .enter = enter, .update = update, .draw = draw};

static const tern_program program = {
    .name = "@NAME@",
    .state = &play,
    .app = {.bindings = bindings, .types = {&tern_stock_types, &tern_sdl_types, &game_types}},
};

TERN_LIVE_CODE(&program);

int main(int argc, char **argv)
{
    return tern_main(argc, argv, &program);
}
