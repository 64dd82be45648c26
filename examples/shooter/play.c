/* The state in which the game is played, rewound and saved. */
#include "shooter.h"

#include <stdio.h>

enum {
    MOMENTS = 80,
    TICKS_A_MOMENT = 3,
    NOTICE_TICKS = 90
};

typedef struct {
    tern_rollback *past; /* The world frees it. */
    const char *notice;
    uint64_t notice_ends; /* By the application's clock, which is not rewound. */
} Play;

static tern_status enter(tern_state *state)
{
    Play *play = state->data;
    tern_audio_set_volume(state->app, 1, 1);
    play->past = tern_rollback_create(state->world, MOMENTS);
    return play->past ? level_load(state->world) : TERN_ERROR_MEMORY;
}

/* Hold to rewind. Only every third tick is remembered, which saves memory and rewinds faster. */
static tern_status tick(tern_state *state)
{
    Play *play = state->data;
    if (tern_held(state->controls, REWIND))
        return tern_rollback_rewind(play->past, 1);
    if (tern_world_ticks(state->world) % TICKS_A_MOMENT == 0)
        return tern_rollback_tick(play->past, state->input);
    return tern_state_tick(state);
}

static void notify(tern_state *state, const char *notice)
{
    Play *play = state->data;
    play->notice = notice;
    play->notice_ends = tern_app_clock(state->app).ticks + NOTICE_TICKS;
}

/* In the user's config folder, or failing that the current one. */
static tern_file_path save_path(void)
{
    tern_file_path path = {"quick.save"};
    tern_config_path("tern-shooter", "quick.save", &path, NULL);
    return path;
}

static void update(tern_state *state)
{
    tern_world *world = state->world;
    tern_scene_poll(world);
    if (tern_pressed(state->controls, QUICK_SAVE))
        notify(state, tern_world_save(world, save_path().text) ? "Could not save" : "Saved");
    if (tern_pressed(state->controls, QUICK_LOAD))
        notify(state, tern_world_load(world, save_path().text) ? "Could not load" : "Loaded");

    if (tern_pressed(state->controls, PAUSE))
        tern_app_push(state->app, &pause_state, NULL);
    else if (level_is_over(world) && !tern_held(state->controls, REWIND))
        tern_app_push(state->app, &game_over_state, NULL);
}

static void focus_lost(tern_state *state)
{
    tern_app_push(state->app, &pause_state, NULL);
}

static void draw_bar(tern_canvas *canvas, tern_rect rect, float share, tern_color color)
{
    float radius = rect.height / 2;
    tern_canvas_panel(canvas, rect,
                      &(tern_panel_style){tern_color_fade(color, 0.2f), .radius = radius});
    rect.width *= share;
    tern_canvas_panel(canvas, rect, &(tern_panel_style){color, .radius = radius});
}

static void draw(tern_state *state, tern_canvas *canvas)
{
    const Play *play = state->data;
    tern_world *world = state->world;
    const Referee *referee = TERN_SYSTEM(world, Referee);
    const tern_color time_color = tern_color_hex(0x5cc8ff);
    float width = tern_canvas_size(canvas).x;

    const tern_hit_points *hull = tern_entity_alive(world, referee->ship)
                                      ? TERN_GET(world, referee->ship, tern_hit_points)
                                      : NULL;
    draw_bar(canvas, tern_rect_make(32, 30, 240, 14),
             hull ? hull->current / tern_max(hull->maximum, 1) : 0, tern_color_hex(0x6cf08c));
    draw_bar(canvas, tern_rect_make(32, 52, 240, 6),
             (float)tern_rollback_count(play->past) / MOMENTS, time_color);
    tern_canvas_text(canvas, (tern_vec2){width - 32, 20},
                     &(tern_text_style){32, .align = TERN_ALIGN_END, .face = TERN_FACE_BOLD}, "%u",
                     referee->score);

    tern_text_style banner = {.color = time_color, .align = TERN_ALIGN_CENTER};
    if (tern_held(state->controls, REWIND))
        tern_canvas_text(canvas, (tern_vec2){width / 2, 24}, &banner, "« Rewinding");
    else if (tern_app_clock(state->app).ticks < play->notice_ends)
        tern_canvas_text(canvas, (tern_vec2){width / 2, 24}, &banner, "%s", play->notice);
    tern_canvas_text(canvas, (tern_vec2){32, 676}, &(tern_text_style){.size = 18},
                     "WASD: move   ·   Arrows: shoot   ·   Hold R: rewind   ·   F5: save   ·   "
                     "F9: load   ·   Esc: pause");
}

const tern_state_def play_state = {
    .name = "play",
    .size = sizeof(Play),
    .enter = enter,
    .update = update,
    .tick = tick,
    .draw = draw,
    .focus_lost = focus_lost,
};
