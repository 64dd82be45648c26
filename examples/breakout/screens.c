/* Breakout's keys and its two screens: the game, and the pause over it. */
#include "breakout.h"

static const tern_binding bindings[] = {
    {"steer", STEER, .sources = "a/d left/right pad:left_x", .kind = TERN_BINDING_AXIS},
    {"serve", SERVE, .sources = "space pad:a"},
    {"pause", PAUSE, .sources = "escape pad:start"},
    {"save", SAVE, .sources = "s"},
    {"load", LOAD, .sources = "l"},
    {"quit", QUIT, .sources = "q"},
    {0},
};

static void draw_centered(tern_canvas *canvas, float y, float size, const char *text)
{
    tern_vec2 screen = tern_canvas_size(canvas);
    tern_text_style style = {
        .size = size, .align = TERN_ALIGN_CENTER, .wrap = screen.x, .shadow = true};
    tern_canvas_text(canvas, tern_vec2_make(screen.x / 2, y), &style, "%s", text);
}

typedef struct {
    const char *done;
    tern_error failure;
} Pause;

static void save_or_load(Pause *pause, tern_world *game, bool save)
{
    *pause = (Pause){.done = save ? "Saved" : "Loaded"};
    tern_file_path path;
    if (tern_config_path("tern-breakout", "game.save", &path, &pause->failure))
        return;
    if (save ? tern_world_save(game, path.text) : tern_world_load(game, path.text))
        pause->failure = *tern_world_error(game);
    tern_world_redraw(game);
}

static void pause_update(tern_state *state)
{
    const tern_controls *controls = state->controls;
    tern_world *game = tern_app_state(state->app, 1)->world;
    if (tern_pressed(controls, SAVE) || tern_pressed(controls, LOAD))
        save_or_load(state->data, game, tern_pressed(controls, SAVE));
    if (tern_pressed(controls, PAUSE))
        tern_app_pop(state->app);
    if (tern_pressed(controls, QUIT))
        tern_app_quit(state->app);
}

static void pause_draw(tern_state *state, tern_canvas *canvas)
{
    const Pause *pause = state->data;
    tern_vec2 screen = tern_canvas_size(canvas);
    tern_canvas_rect(canvas, tern_rect_make(0, 0, screen.x, screen.y), (tern_color){0, 0, 0, 0.7f});
    draw_centered(canvas, 270, 72, "Paused");
    draw_centered(canvas, 370, 28, "Esc: play on      S: save      L: load      Q: quit");
    if (pause->done)
        draw_centered(canvas, 490, 24,
                      pause->failure.status ? pause->failure.message : pause->done);
}

static const tern_state_def pause_state = {
    .name = "pause",
    .size = sizeof(Pause),
    .see_through = true,
    .update = pause_update,
    .draw = pause_draw,
};

static tern_status play_enter(tern_state *state)
{
    return tern_scene_load(state->world, "examples/breakout/level.yaml",
                           &(tern_scene_desc){.watch = true});
}

static void play_pause(tern_state *state)
{
    tern_app_push(state->app, &pause_state, NULL);
}

static void play_update(tern_state *state)
{
    tern_scene_poll(state->world);
    const Umpire *umpire = TERN_SYSTEM(state->world, Umpire);
    bool over = umpire && (umpire->stage == WON || umpire->stage == LOST);
    if (tern_pressed(state->controls, PAUSE))
        play_pause(state);
    else if (over && tern_pressed(state->controls, SERVE))
        tern_app_replace(state->app, state->def, NULL);
}

static void play_draw(tern_state *state, tern_canvas *canvas)
{
    static const char *const prompts[] = {
        [SERVING] = "Arrows steer. Space serves.",
        [PLAYING] = "",
        [WON] = "Cleared! Space plays again.",
        [LOST] = "Game over. Space plays again.",
    };
    const Umpire *umpire = TERN_SYSTEM(state->world, Umpire);
    if (!umpire) /* An edit to the level can take it away. */
        return;
    tern_canvas_text(canvas, tern_vec2_make(32, 20),
                     &(tern_text_style){.size = 56, .face = TERN_FACE_BOLD}, "%d", umpire->points);
    tern_canvas_text(canvas, tern_vec2_make(32, 90), NULL, "Lives: %d", umpire->lives);
    draw_centered(canvas, 430, 32, prompts[umpire->stage]);
}

static const tern_state_def play_state = {
    .name = "play",
    .enter = play_enter,
    .update = play_update,
    .draw = play_draw,
    .focus_lost = play_pause,
};

const tern_program breakout_program = {
    .name = "breakout",
    .state = &play_state,
    .app = {.bindings = bindings, .types = {&tern_stock_types, &breakout_types}},
};
