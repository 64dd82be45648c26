/* Watching again, with pause, speed and seek: the last rally from a reel, or a whole recording. */
#include "screens/hud.h"
#include "screens/screens.h"

enum {
    TICKS_A_SECOND = 60,
    RALLY_SEEK = TICKS_A_SECOND,
    RALLY_ENDING = 4 * TICKS_A_SECOND,
    HIGHLIGHT_TICKS = 3 * TICKS_A_SECOND,
    RECORDING_SEEK = 10 * TICKS_A_SECOND,
    SLOW = 1,
    REAL_TIME = 3,
};

static const float speeds[] = {0.2f, 0.4f, 0.6f, 1, 2, 4};

typedef struct Playback {
    Venue venue;              /* Its match is the recording, or NULL. */
    const Reel *reel;         /* Otherwise. */
    int64_t position, length; /* Ticks. */
    int speed;
    bool paused;
    bool highlight; /* Nobody asked for it. */
} Playback;

static Direction direction_of(const tern_state *state)
{
    const Playback *playback = state->data;
    Direction usual = game_direction(game_of(state));
    return (Direction){playback->reel ? ANGLE_CLOSE : usual.angle,
                       .silent = speeds[playback->speed] > 1, .distance = usual.distance};
}

static tern_status show_reel(tern_state *state)
{
    const Playback *playback = state->data;
    return stage_show(&playback->venue.stage,
                      reel_frame(playback->reel, (size_t)playback->position), direction_of(state));
}

static tern_status playback_enter(tern_state *state)
{
    Playback *playback = state->data;
    Venue *venue = &playback->venue;
    if (!playback->reel)
        return venue_open(venue, state, venue->match, direction_of(state));
    tern_app_set_time_scale(state->app, speeds[playback->speed]);
    tern_status status = stage_build(&venue->stage, state->world, &game_of(state)->finishes);
    return status ? status : show_reel(state);
}

static void playback_exit(tern_state *state)
{
    tern_app_set_time_scale(state->app, 1);
    venue_set_match(&((Playback *)state->data)->venue, NULL);
}

static void seek(tern_state *state, int64_t ticks)
{
    tern_error error;
    Playback *playback = state->data;
    int64_t goal = playback->position + ticks;
    playback->position = goal < 0 ? 0 : goal > playback->length ? playback->length : goal;
    if (playback->reel) {
        show_reel(state);
        return;
    }
    if (match_seek(playback->venue.match, (uint64_t)playback->position, &error))
        game_notify(game_of(state), "%s", error.message);
    venue_show(&playback->venue, direction_of(state));
}

static void change_speed(tern_state *state, int by)
{
    Playback *playback = state->data;
    int speed = playback->speed + by;
    if (speed >= 0 && speed < (int)TERN_COUNT(speeds))
        playback->speed = speed;
    tern_app_set_time_scale(state->app, speeds[playback->speed]);
}

static void playback_update(tern_state *state)
{
    Playback *playback = state->data;
    int onwards = command_given(state, COMMAND_RIGHT) - command_given(state, COMMAND_LEFT);
    bool rally_over = playback->reel && playback->position == playback->length && !playback->paused;
    game_set_caption(game_of(state), "Replay");
    bool skipped = playback->highlight && command_given(state, COMMAND_CHOOSE);
    if (rally_over || skipped || command_given(state, COMMAND_BACK) ||
        command_given(state, COMMAND_REPLAY)) {
        tern_app_pop(state->app);
        return;
    }
    playback->paused ^= command_given(state, COMMAND_CHOOSE);
    change_speed(state, command_given(state, COMMAND_UP) - command_given(state, COMMAND_DOWN));
    if (onwards)
        seek(state, (int64_t)onwards * (playback->reel ? RALLY_SEEK : RECORDING_SEEK));
}

static tern_status playback_tick(tern_state *state)
{
    tern_error error;
    Playback *playback = state->data;
    if (playback->paused || (!playback->reel && match_finished(playback->venue.match)))
        return TERN_OK;
    playback->position += playback->position < playback->length;
    if (playback->reel)
        return show_reel(state);
    if (venue_tick(&playback->venue, NULL, direction_of(state), &error))
        return tern_app_fail(state->app, error.status, "%s", error.message);
    return TERN_OK;
}

static void draw_timeline(tern_canvas *canvas, const Playback *playback, float y)
{
    float width = tern_min(640, tern_canvas_size(canvas).x - MARGIN);
    float left = (tern_canvas_size(canvas).x - width) / 2;
    int now = (int)(playback->position / TICKS_A_SECOND),
        end = (int)(playback->length / TICKS_A_SECOND);
    theme_card(canvas, tern_rect_make(left, y - 20, width, 40), 1);
    if (playback->paused)
        tern_canvas_text(canvas, at(left + 16, y), BOLD(15, GOLD), "Paused");
    else
        tern_canvas_text(canvas, at(left + 16, y), BOLD(15, GOLD), "%g ×", speeds[playback->speed]);
    theme_meter(canvas, tern_rect_make(left + 92, y - 3, width - 228, 6),
                (float)playback->position / tern_max(1, (float)playback->length), GOLD);
    tern_canvas_text(canvas, at(left + width - 16, y), PLAIN(15, CHALK, TERN_ALIGN_END),
                     "%d:%02d / %d:%02d", now / 60, now % 60, end / 60, end % 60);
}

static void playback_draw(tern_state *state, tern_canvas *canvas)
{
    const Playback *playback = state->data;
    const Game *game = game_of(state);
    float middle = tern_canvas_size(canvas).x / 2;
    const Hint hints[] = {
        {command_label(COMMAND_CHOOSE, game->pad), playback->paused ? "Play" : "Pause"},
        {{"← →"}, "Seek"},
        {{"↑ ↓"}, "Speed"},
        {command_label(COMMAND_BACK, game->pad), playback->reel ? "Back" : "Quit"},
    };
    if (playback->highlight) {
        theme_tag(canvas, at(MARGIN, MARGIN + 12), TERN_ALIGN_START, "HIGHLIGHT", GOLD);
        theme_hint_card(canvas, at(middle, TERN_CANVAS_HEIGHT - 28), &(Hint){hints[0].key, "Skip"},
                        1);
        return;
    }
    if (playback->reel)
        theme_tag(canvas, at(MARGIN, MARGIN + 12), TERN_ALIGN_START, "REPLAY", GOLD);
    else
        hud_draw_score(canvas, &playback->venue);
    float hints_height =
        theme_hint_card(canvas, at(middle, TERN_CANVAS_HEIGHT - 28), hints, TERN_COUNT(hints));
    draw_timeline(canvas, playback, TERN_CANVAS_HEIGHT - 34 - hints_height);
    theme_notice(canvas, game);
}

static void playback_focus_lost(tern_state *state)
{
    Playback *playback = state->data;
    playback->paused = !playback->highlight;
}

const tern_state_def playback_screen = {
    "playback",
    sizeof(Playback),
    .enter = playback_enter,
    .exit = playback_exit,
    .update = playback_update,
    .tick = playback_tick,
    .draw = playback_draw,
    .focus_lost = playback_focus_lost,
};

/* It opens on the shots that decided the rally. The rest is a seek away. */
static void show_ending(tern_state *state, Playback playback, int64_t ticks)
{
    playback.length = (int64_t)reel_length(playback.reel) - 1;
    playback.position = playback.length > ticks ? playback.length - ticks : 0;
    if (playback.length > 0)
        tern_app_push(state->app, &playback_screen, &playback);
}

void playback_show_rally(tern_state *state, const Reel *reel)
{
    show_ending(state, (Playback){.reel = reel, .speed = SLOW}, RALLY_ENDING);
}

void playback_show_highlight(tern_state *state, const Reel *reel)
{
    show_ending(state, (Playback){.reel = reel, .speed = SLOW + 1, .highlight = true},
                HIGHLIGHT_TICKS);
}

void playback_show_recording(tern_state *state, Match *recording)
{
    Playback playback = {.venue.match = recording,
                         .length = (int64_t)match_replay_length(recording),
                         .speed = REAL_TIME};
    if (tern_app_replace(state->app, &playback_screen, &playback))
        match_destroy(recording);
}
