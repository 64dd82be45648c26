/* The app system that outlives every screen: the options, the settings and the user's files. */
#ifndef SQUASH_SCREENS_GAME_H
#define SQUASH_SCREENS_GAME_H

#include "options.h"
#include "screens/kept.h"
#include "screens/keys.h"
#include "screens/records.h"
#include "view/stage.h"

struct Game {
    tern_app *app;
    const Options *options;
    Settings settings;
    Settings stored_settings; /* As they were at the start, or when last written. */
    Records records;
    Kept settings_file, records_file;
    tern_file_path save_path; /* Empty if the user has no config folder. */
    Finishes finishes;
    tern_random seeds;
    bool two_players;
    bool pad; /* The last press was on a gamepad, so its buttons are the ones shown. */
    tern_event_handler device_watch;
    tern_error notice; /* Shown for a while, on any screen. */
    double notice_until;
    char title[128];
};

/* Starts the application's Game. Fails with the application's error. */
tern_status game_start(tern_app *app, const Options *options);

Game *game_of(const tern_state *state);

/* Binds the keys of the settings, for one player or for two. */
void game_bind_keys(Game *game);

/* Puts the settings into effect: keys, volume, quality and fullscreen. */
void game_apply_settings(Game *game);

/* These write a file, or tell the player why not. */
void game_store_settings(Game *game);
void game_store_records(Game *game);

/* Tells the player, on the screen and in the log. */
void game_notify(Game *game, const char *format, ...) TERN_PRINTF(2, 3);

/* Says what is going on in the window's title, for a task bar or a screen reader. */
void game_set_caption(Game *game, const char *format, ...) TERN_PRINTF(2, 3);

/* Gives each person in a setup the assists of the settings, and one who is alone their name. */
Setup game_prepare(const Game *game, Setup setup);

/* How the player has asked to see a match. */
Direction game_direction(const Game *game);

#endif
