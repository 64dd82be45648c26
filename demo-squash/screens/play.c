/* Playing: keys go to the match, the match goes on the stage, and the HUD goes over it. */
#include "screens/hud.h"
#include "screens/screens.h"
#include "view/sounds.h"

#include <stdio.h>
#include <stdlib.h>

#define HIGHLIGHT_AFTER 1.3f /* seconds of a call */

enum {
    COUNTDOWN_BEATS = 3,
    BEAT_TICKS = 50
};

typedef struct Play {
    Venue venue;
    bool resumed; /* It is the saved match. */
    Reel *reel;
    Feedback feedback;
    tern_input input; /* Of the last tick. */
    float seconds_over;
    int countdown;    /* Ticks until a saved match goes on. */
    bool highlighted; /* The last rally has had its turn. */
} Play;

static tern_status play_enter(tern_state *state)
{
    Play *play = state->data;
    Game *game = game_of(state);
    const Setup *setup = match_state(play->venue.match).setup;
    game->two_players = setup->mode == MODE_MATCH && !setup->sides[0].bot && !setup->sides[1].bot;
    game_bind_keys(game);
    tern_status status = venue_open(&play->venue, state, play->venue.match, game_direction(game));
    if (status)
        return status;
    play->reel = calloc(1, sizeof *play->reel);
    if (play->reel)
        return TERN_OK;
    venue_set_match(&play->venue, NULL);
    return tern_app_fail(state->app, TERN_ERROR_MEMORY, "no memory to keep a rally in");
}

static void play_exit(tern_state *state)
{
    tern_error error;
    Play *play = state->data;
    if (match_stop_recording(play->venue.match, &error))
        game_notify(play->venue.game, "%s", error.message);
    venue_set_match(&play->venue, NULL);
    free(play->reel);
}

static void play_pause(tern_state *state)
{
    Play *play = state->data;
    pause_show(state, &play->venue, play->reel);
}

static bool deserves_highlight(const Play *play)
{
    const Frame *frame = &play->venue.frame;
    bool last_rally = match_state(play->venue.match).score->winner != NOBODY;
    bool great =
        frame_acclaim(frame) == 1 ||
        (last_rally && frame->rally.ruling.cause == CAUSE_SECOND_BOUNCE && frame->rally.shots > 2);
    return play->venue.game->settings.highlights && !play->highlighted &&
           frame->players[0].person && frame->rally.phase == PHASE_CALLED &&
           frame->rally.seconds > HIGHLIGHT_AFTER && great;
}

static void play_update(tern_state *state)
{
    Play *play = state->data;
    bool between_rallies = play->venue.frame.rally.phase != PHASE_RALLY;
    if (play->seconds_over > APPLAUSE_SECONDS) {
        if (play->resumed)
            remove(play->venue.game->save_path.text);
        results_show(state, &play->venue, play->reel);
    } else if (command_given(state, COMMAND_PAUSE)) {
        play_pause(state);
    } else if (command_given(state, COMMAND_REPLAY) && between_rallies) {
        playback_show_rally(state, play->reel);
    } else if (deserves_highlight(play)) {
        play->highlighted = true;
        playback_show_highlight(state, play->reel);
    }
    play->highlighted &= between_rallies;
}

static tern_status play_tick(tern_state *state)
{
    tern_error error;
    Play *play = state->data;
    Venue *venue = &play->venue;
    float dt = tern_world_dt(state->world);
    if (play->countdown > 0) {
        if (play->countdown-- % BEAT_TICKS == 0)
            sounds_play(state->app, SOUND_MENU_MOVE);
        return venue_show(venue, game_direction(venue->game));
    }
    play->input = keys_match_input(state, &play->input);
    if (venue_tick(venue, &play->input, game_direction(venue->game), &error))
        return tern_app_fail(state->app, error.status, "%s", error.message);
    hud_caption_score(venue);
    reel_add(play->reel, &venue->frame);
    feedback_update(&play->feedback, &venue->frame, dt);
    if (match_finished(venue->match))
        play->seconds_over += dt;
    return TERN_OK;
}

static void draw_countdown(tern_canvas *canvas, int ticks)
{
    tern_vec2 middle = at(tern_canvas_size(canvas).x / 2, 300);
    tern_canvas_circle(canvas, middle, 52, INK);
    tern_canvas_text(canvas, middle, BOLD(60, GOLD, TERN_ALIGN_CENTER), "%d",
                     1 + (ticks - 1) / BEAT_TICKS);
    theme_tag(canvas, at(middle.x, middle.y + 72), TERN_ALIGN_CENTER, "GET READY", GOLD);
}

static void play_draw(tern_state *state, tern_canvas *canvas)
{
    const Play *play = state->data;
    if (tern_app_state(state->app, 0) != state)
        return;
    feedback_draw(&play->feedback, canvas, &play->venue);
    hud_draw_score(canvas, &play->venue);
    hud_draw_keys(canvas, &play->venue, reel_length(play->reel) > 0);
    if (play->countdown > 0)
        draw_countdown(canvas, play->countdown);
    theme_notice(canvas, play->venue.game);
}

const tern_state_def play_screen = {
    "play",
    sizeof(Play),
    .enter = play_enter,
    .exit = play_exit,
    .update = play_update,
    .tick = play_tick,
    .draw = play_draw,
    .focus_lost = play_pause,
};

void play_show(tern_state *state, Match *match, bool resumed)
{
    tern_app_clear(state->app);
    if (tern_app_push(state->app, &play_screen,
                      &(Play){.venue.match = match,
                              .resumed = resumed,
                              .countdown = resumed ? COUNTDOWN_BEATS * BEAT_TICKS : 0}))
        match_destroy(match);
}

void play_begin(tern_state *state, Setup setup)
{
    setup.seed = tern_random_next(&game_of(state)->seeds);
    play_begin_seeded(state, setup);
}

void play_begin_seeded(tern_state *state, Setup setup)
{
    tern_error error;
    Game *game = game_of(state);
    setup = game_prepare(game, setup);
    Match *match = match_create(&setup, game->options->data, &error);
    if (match)
        play_show(state, match, false);
    else
        game_notify(game, "%s", error.message);
}

void play_resume_saved(tern_state *state)
{
    tern_error error;
    Game *game = game_of(state);
    Match *match = match_resume(game->save_path.text, &error);
    if (match)
        play_show(state, match, true);
    else
        game_notify(game, "The saved match could not be opened: %s", error.message);
}
