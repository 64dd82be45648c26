/* From the settings to the application's bindings, and back to the names that players are shown. */
#ifndef SQUASH_SCREENS_KEYS_H
#define SQUASH_SCREENS_KEYS_H

#include "screens/settings.h"

#include <tern/state.h>

/* What any key or gamepad can ask of a screen that is no menu. These belong to a player of their
 * own, so that none of them reaches a match or its recording. */
typedef enum Command {
    COMMAND_UP,
    COMMAND_DOWN,
    COMMAND_LEFT,
    COMMAND_RIGHT,
    COMMAND_CHOOSE,
    COMMAND_BACK,
    COMMAND_PAUSE,
    COMMAND_REPLAY,
    COMMAND_COUNT
} Command;

typedef struct Game Game;

/* A key as it is shown. */
typedef struct Label {
    char text[4 * KEY_NAME_SIZE];
} Label;

/* Binds everything. With `two_players` each has their own keys and gamepad, and otherwise the first
 * has them all. */
tern_status keys_bind(tern_bindings *bindings, const Settings *settings, bool two_players,
                      tern_error *error);

bool command_given(const tern_state *state, Command command);

/* What the players did, for a match. `last` is what it was given before, so that a key that was let
 * go while the game was paused is let go in the match too. */
tern_input keys_match_input(const tern_state *state, const tern_input *last);

Label command_label(Command command, bool pad);
Label key_label(const Game *game, int player, Key key, bool pad);
Label move_label(const Game *game, int player, bool pad);
Label aim_label(const Game *game, int player, bool pad);

/* What a key does, as in "Drive". */
const char *key_job(Key key);

#endif
