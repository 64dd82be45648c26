/* The game's screens, each a Tern state.
 *
 *     title -+- lobby ------+-> play -+- pause ---+- settings - keys
 *            +- ladder -----+         +- results -+
 *            +- tournament -+         +-----------+- playback
 *            +- drills -----+
 *            +- online ---> online play -+- connection
 *            +- profile                  +- pause, results
 *            +- settings
 *
 * The title, play, online play and playback have a stage in their worlds. The rest are menus that
 * let the one below show through. */
#ifndef SQUASH_SCREENS_SCREENS_H
#define SQUASH_SCREENS_SCREENS_H

#include "screens/reel.h"
#include "screens/venue.h"

#define APPLAUSE_SECONDS 2.5f /* between the last point and the results */

/* The first state, whose data is a `const Options *`. It starts the Game, and gives way at once. */
extern const tern_state_def launch_screen;

extern const tern_state_def title_screen, play_screen, pause_screen, results_screen, lobby_screen,
    ladder_screen, settings_screen, tournament_screen, drills_screen, profile_screen, keys_screen,
    playback_screen, online_screen, online_play_screen;

/* Leaves every screen for the title. */
void title_show(tern_state *state);

/* Likewise for the draw, over the title. */
void tournament_show(tern_state *state);

/* The `tick` of a menu: keeps the title's match or an online one on show, if that lies below. */
tern_status backdrop_tick(tern_state *state);

/* Sets up a match against a bot, or for two players. */
void lobby_show(tern_state *state, bool two_players);

/* The rows for the length of a match and its ball. Online, the host's count. */
void lobby_list_terms(tern_ui *ui, Settings *settings);

/* A game against the opponent on a rung of the ladder. */
Setup ladder_setup(int rung);

/* The rung that a setup is for, or NOBODY. */
int ladder_rung(const Setup *setup);

/* Leaves every screen for a new match, or tells the player why not. */
void play_begin(tern_state *state, Setup setup);

/* Likewise, with the seed that the setup has. */
void play_begin_seeded(tern_state *state, Setup setup);

/* Likewise for the match that was saved. */
void play_resume_saved(tern_state *state);

/* Likewise for `match`, which it takes. */
void play_show(tern_state *state, Match *match, bool resumed);

/* Leaves every screen for the Online menu, over the title. */
void online_show(tern_state *state);

/* Leaves every screen to host or to join. Fails, and stays, if it cannot even try. */
tern_status online_play_begin(tern_state *state, const tern_transport_desc *where,
                              const SessionDesc *desc, tern_error *error);

/* Over online play: what it is waiting for, or why it has ended. `relay` may be empty. */
void connection_show(tern_state *state, const Session *session, const char *relay);

/* These lie over a play screen, which owns what they are given. Online there is no reel. */
void pause_show(tern_state *state, Venue *venue, const Reel *reel);
void results_show(tern_state *state, Venue *venue, const Reel *reel);
void playback_show_rally(tern_state *state, const Reel *reel);

/* Likewise, unasked: only the last shots, which any choice skips. */
void playback_show_highlight(tern_state *state, const Reel *reel);

/* Shows a recording, which it takes. */
void playback_show_recording(tern_state *state, Match *recording);

#endif
