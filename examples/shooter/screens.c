/* The states around the game, and the keys. */
#include "shooter.h"

static const tern_binding bindings[] = {
    {"move_x", MOVE_X, "a/d pad:left_x", TERN_BINDING_AXIS},
    {"move_y", MOVE_Y, "s/w pad:left_y", TERN_BINDING_AXIS},
    {"aim_x", AIM_X, "left/right pad:right_x", TERN_BINDING_AXIS},
    {"aim_y", AIM_Y, "down/up pad:right_y", TERN_BINDING_AXIS},
    {"fire", FIRE, "space pad:right_trigger"},
    {"confirm", CONFIRM, "enter pad:a"},
    {"pause", PAUSE, "escape p pad:start"},
    {"leave", LEAVE, "q pad:back"},
    {"rewind", REWIND, "r pad:left_shoulder"},
    {"quick_save", QUICK_SAVE, "f5"},
    {"quick_load", QUICK_LOAD, "f9"},
    {NULL},
};

static void draw_card(tern_canvas *canvas, const char *title, const char *keys)
{
    tern_vec2 size = tern_canvas_size(canvas);
    tern_canvas_rect(canvas, tern_rect_make(0, 0, size.x, size.y),
                     (tern_color){0, 0, 0.04f, 0.55f});
    tern_canvas_text(
        canvas, (tern_vec2){size.x / 2, 130},
        &(tern_text_style){84, tern_color_hex(0xffd866), TERN_ALIGN_CENTER, .face = TERN_FACE_BOLD},
        "%s", title);
    tern_canvas_text(canvas, (tern_vec2){size.x / 2, 500},
                     &(tern_text_style){.align = TERN_ALIGN_CENTER}, "%s", keys);
}

static void start_over(tern_app *app, const tern_state_def *state)
{
    tern_app_clear(app);
    tern_app_push(app, state, NULL);
}

static tern_status menu_enter(tern_state *state)
{
    tern_audio_set_volume(state->app, 0, 0);
    tern_status status = art_define_sounds(state->app);
    return status ? status : level_load(state->world);
}

static void menu_update(tern_state *state)
{
    if (tern_pressed(state->controls, CONFIRM))
        start_over(state->app, &play_state);
    else if (tern_pressed(state->controls, LEAVE))
        tern_app_quit(state->app);
    else if (level_is_over(state->world))
        start_over(state->app, &menu_state);
}

/* Behind the menu the level plays itself. The ship cannot tell this from a gamepad. */
static tern_status menu_tick(tern_state *state)
{
    float angle = (float)tern_world_ticks(state->world) * tern_world_dt(state->world) * 2;
    tern_input input = {0};
    tern_controls_set_axis(&input.players[0], AIM_X, tern_sin(angle));
    tern_controls_set_axis(&input.players[0], AIM_Y, tern_cos(angle));
    tern_status status = tern_input_feed(state->world, &input);
    return status ? status : tern_world_tick(state->world);
}

static void menu_draw(tern_state *state, tern_canvas *canvas)
{
    (void)state;
    draw_card(canvas, "SHOOTER", "Enter: play   ·   Q: quit");
}

const tern_state_def menu_state = {
    "menu", .enter = menu_enter, .update = menu_update, .tick = menu_tick, .draw = menu_draw,
};

static void pause_update(tern_state *state)
{
    if (tern_pressed(state->controls, PAUSE) || tern_pressed(state->controls, CONFIRM))
        tern_app_pop(state->app);
    else if (tern_pressed(state->controls, LEAVE))
        start_over(state->app, &menu_state);
}

static void pause_draw(tern_state *state, tern_canvas *canvas)
{
    (void)state;
    draw_card(canvas, "PAUSED", "Esc: go on   ·   Q: menu");
}

const tern_state_def pause_state = {
    "pause",
    .see_through = true,
    .update = pause_update,
    .draw = pause_draw,
};

static void game_over_update(tern_state *state)
{
    if (tern_held(state->controls, REWIND))
        tern_app_pop(state->app);
    else if (tern_pressed(state->controls, CONFIRM))
        start_over(state->app, &play_state);
    else if (tern_pressed(state->controls, LEAVE))
        start_over(state->app, &menu_state);
}

static void game_over_draw(tern_state *state, tern_canvas *canvas)
{
    (void)state;
    draw_card(canvas, "GAME OVER", "Hold R: undo it   ·   Enter: play again   ·   Q: menu");
}

const tern_state_def game_over_state = {
    "game over",
    .see_through = true,
    .update = game_over_update,
    .draw = game_over_draw,
};

const tern_program shooter_program = {
    .name = "shooter",
    .summary = "A twin-stick shooter that can be rewound.",
    .state = &menu_state,
    .app.bindings = bindings,
};
