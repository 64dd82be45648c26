/* A match on a stage: what the title, play and playback screens have in common. */
#ifndef SQUASH_SCREENS_VENUE_H
#define SQUASH_SCREENS_VENUE_H

#include "screens/game.h"
#include "screens/session.h"

typedef struct Venue {
    Game *game;
    Match *match;
    Session *session; /* If the match is online. */
    Stage stage;
    Frame frame; /* The one on show. */
    uint32_t events_seen;
    tern_error reload_error; /* The last, so that it is told once. */
} Venue;

/* Builds a stage in the state's world, and takes `match`, even on failure. */
tern_status venue_open(Venue *venue, tern_state *state, Match *match, Direction direction);

/* Puts another match on the stage, and destroys the last. NULL closes the venue. */
void venue_set_match(Venue *venue, Match *match);

/* Runs a tick of the match, and shows it. Fails with the match's error, or the stage's. */
tern_status venue_tick(Venue *venue, const tern_input *input, Direction direction,
                       tern_error *error);

/* Shows the match as it stands. */
tern_status venue_show(Venue *venue, Direction direction);

/* The match, as the players are to be told of it. */
MatchState venue_state(const Venue *venue);

#endif
