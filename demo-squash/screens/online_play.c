/* Playing or watching online. The application ticks the session whatever is on top, and menus tick
 * this screen, so nothing stops the match or its picture. There are no replays, and no saves. */
#include "screens/hud.h"
#include "screens/screens.h"

#include <stdio.h>
#include <tern/inspect.h>

enum {
    STILL_TICKS = 10 /* Without news, after which players stop running on the spot. */
};

/* What lies over the court, unless the player has opened a menu. */
typedef enum Cover {
    COVER_NONE,
    COVER_WAITING,
    COVER_RESULTS,
    COVER_FAILURE
} Cover;

typedef struct OnlinePlay {
    Venue venue;
    Feedback feedback;
    char relay[TERN_ADDRESS_SIZE];
    bool from_flags;
    Cover cover;
    bool has_frame;
    float seconds_over;
    uint64_t tick; /* Of the match, at the last frame. */
    int still_ticks;
} OnlinePlay;

static void online_play_exit(tern_state *state)
{
    OnlinePlay *play = state->data;
    session_destroy(play->venue.session);
    match_destroy(play->venue.match);
}

static tern_status show_empty_court(Venue *venue)
{
    venue->frame = (Frame){.paint = *match_state(venue->match).paint,
                           .rally = {PHASE_SERVE, .striker = NOBODY, .ruling.winner = NOBODY},
                           .ball = {0, BALL_RADIUS, COURT_SHORT_LINE}};
    return stage_show(&venue->stage, &venue->frame, game_direction(venue->game));
}

static tern_status online_play_enter(tern_state *state)
{
    OnlinePlay *play = state->data;
    Game *game = game_of(state);
    Session *session = play->venue.session;
    game->two_players = false;
    game_bind_keys(game);
    play->venue.game = game;
    tern_status status = stage_build(&play->venue.stage, state->world, &game->finishes);
    if (!status)
        status = show_empty_court(&play->venue);
    if (!status)
        status = tern_state_set_net(state, session_net(session));
    if (status)
        online_play_exit(state);
    else
        tern_inspector_offer(state->app, match_world(play->venue.match));
    return status;
}

static void online_play_update(tern_state *state)
{
    OnlinePlay *play = state->data;
    if (play->has_frame && command_given(state, COMMAND_PAUSE))
        pause_show(state, &play->venue, NULL);
}

static tern_status show(OnlinePlay *play, const Frame *frame)
{
    Venue *venue = &play->venue;
    float dt = tern_world_dt(venue->stage.world);
    uint64_t tick = tern_net_describe(session_net(venue->session)).tick;
    bool news = tick != play->tick || frame->event_count > 0 ||
                frame->rally.phase != venue->frame.rally.phase || !play->has_frame;
    play->still_ticks = news ? 0 : play->still_ticks + (play->still_ticks < STILL_TICKS);
    play->tick = tick;
    play->has_frame = true;
    play->seconds_over = frame->rally.phase == PHASE_OVER ? play->seconds_over + dt : 0;
    venue->frame = *frame;
    feedback_update(&play->feedback, frame, dt);
    return play->still_ticks < STILL_TICKS
               ? stage_show(&venue->stage, frame, game_direction(venue->game))
               : TERN_OK;
}

static Cover wanted_cover(const OnlinePlay *play, bool ended)
{
    if (play->has_frame && play->seconds_over > 0 &&
        venue_state(&play->venue).score->winner != NOBODY)
        return play->seconds_over > APPLAUSE_SECONDS ? COVER_RESULTS : COVER_NONE;
    return ended ? COVER_FAILURE : play->has_frame ? COVER_NONE : COVER_WAITING;
}

static void set_cover(tern_state *state, Cover cover)
{
    OnlinePlay *play = state->data;
    if (cover == play->cover)
        return;
    play->cover = cover;
    for (size_t depth = 0; tern_app_state(state->app, depth) != state; depth++)
        tern_app_pop(state->app);
    if (cover == COVER_RESULTS)
        results_show(state, &play->venue, NULL);
    else if (cover != COVER_NONE)
        connection_show(state, play->venue.session, play->relay);
}

/* A command that found no match has failed, and one that counts its ticks ends with them. */
static tern_status end_command(tern_state *state)
{
    const OnlinePlay *play = state->data;
    const Session *session = play->venue.session;
    const tern_error *error = session_error(session);
    if (session_matches(session) && !play->venue.game->options->program.ticks)
        return TERN_OK;
    tern_app_quit(state->app);
    return session_ran_its_course(session)
               ? TERN_OK
               : tern_app_fail(state->app, error->status, "%s", error->message);
}

static tern_status online_play_tick(tern_state *state)
{
    OnlinePlay *play = state->data;
    Session *session = play->venue.session;
    const Frame *frame = session_update(session);
    bool ended = tern_net_describe(session_net(session)).phase == TERN_NET_ENDED;
    tern_status status = frame ? show(play, frame) : TERN_OK;
    play->has_frame = frame != NULL;
    if (frame && tern_app_state(state->app, 0) == state)
        hud_caption_score(&play->venue);
    if (play->from_flags)
        session_announce(session, *play->relay ? play->relay : NULL);
    set_cover(state, wanted_cover(play, ended));
    return !status && ended && play->from_flags ? end_command(state) : status;
}

static void online_play_draw(tern_state *state, tern_canvas *canvas)
{
    const OnlinePlay *play = state->data;
    if (!play->has_frame || play->cover != COVER_NONE)
        return;
    hud_draw_connection(canvas, &play->venue);
    if (tern_app_state(state->app, 0) != state)
        return;
    feedback_draw(&play->feedback, canvas, &play->venue);
    hud_draw_score(canvas, &play->venue);
    hud_draw_keys(canvas, &play->venue, false);
    theme_notice(canvas, play->venue.game);
}

const tern_state_def online_play_screen = {
    "online play",
    sizeof(OnlinePlay),
    .enter = online_play_enter,
    .exit = online_play_exit,
    .update = online_play_update,
    .tick = online_play_tick,
    .draw = online_play_draw,
};

tern_status online_play_begin(tern_state *state, const tern_transport_desc *where,
                              const SessionDesc *desc, tern_error *error)
{
    const Setup stand_in = setup_default();
    OnlinePlay play = {.from_flags = where == &game_of(state)->options->online.where};
    Venue *venue = &play.venue;
    snprintf(play.relay, sizeof play.relay, "%s", where->relay ? where->relay : "");
    venue->match = match_create(&stand_in, desc->data, error);
    tern_transport *transport = venue->match ? tern_transport_open(where, error) : NULL;
    venue->session = transport ? session_create(venue->match, transport, desc, error) : NULL;
    if (venue->session) {
        tern_app_clear(state->app);
        if (!tern_app_push(state->app, &online_play_screen, &play))
            return TERN_OK;
        *error = *tern_app_error(state->app);
    }
    session_destroy(venue->session);
    match_destroy(venue->match);
    return error->status;
}
