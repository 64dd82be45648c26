#include "screens/venue.h"

#include <string.h>
#include <tern/inspect.h>

enum {
    TICKS_BETWEEN_RELOADS = 20
};

tern_status venue_open(Venue *venue, tern_state *state, Match *match, Direction direction)
{
    *venue = (Venue){.game = game_of(state)};
    venue_set_match(venue, match);
    tern_status status = stage_build(&venue->stage, state->world, &venue->game->finishes);
    if (!status)
        status = venue_show(venue, direction);
    if (status)
        venue_set_match(venue, NULL);
    return status;
}

void venue_set_match(Venue *venue, Match *match)
{
    tern_error error;
    if ((venue->match && match_stop_checking(venue->match, &error)) ||
        (match && venue->game->options->program.check_determinism && match_check(match, &error)))
        tern_app_fail(venue->game->app, error.status, "%s", error.message);
    match_destroy(venue->match);
    venue->match = match;
    venue->events_seen = match ? match_state(match).journal->count : 0;
    if (match)
        tern_inspector_offer(venue->game->app, match_world(match));
}

static void take_in_edits(Venue *venue)
{
    tern_error error = {TERN_OK};
    if (match_reload(venue->match, &error) &&
        strcmp(error.message, venue->reload_error.message) != 0)
        game_notify(venue->game, "%s", error.message);
    venue->reload_error = error;
}

tern_status venue_tick(Venue *venue, const tern_input *input, Direction direction,
                       tern_error *error)
{
    if (tern_world_ticks(venue->stage.world) % TICKS_BETWEEN_RELOADS == 0)
        take_in_edits(venue);
    tern_status status = match_tick(venue->match, input, error);
    if (!status && venue_show(venue, direction))
        status = (*error = *tern_world_error(venue->stage.world)).status;
    return status;
}

tern_status venue_show(Venue *venue, Direction direction)
{
    Look own = profile_look(&venue->game->settings.profile);
    venue->frame = frame_capture(venue->match, &own, &venue->events_seen);
    return stage_show(&venue->stage, &venue->frame, direction);
}

MatchState venue_state(const Venue *venue)
{
    return venue->session ? session_state(venue->session) : match_state(venue->match);
}
