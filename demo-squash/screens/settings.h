/* What the game remembers between runs, in settings.yaml in the user's config folder. */
#ifndef SQUASH_SCREENS_SETTINGS_H
#define SQUASH_SCREENS_SETTINGS_H

#include "sim/actions.h"
#include "sim/setup.h"

#include <tern/settings.h>

enum {
    KEY_NAME_SIZE = 24,
    FULL_VOLUME = 10
};

/* What a key can do: one of the directions, or KEY_ACTION plus an Action. */
typedef enum Key {
    KEY_UP,
    KEY_LEFT,
    KEY_DOWN,
    KEY_RIGHT,
    KEY_ACTION,
    KEY_COUNT = KEY_ACTION + ACTION_COUNT
} Key;

typedef struct KeySet {
    char keys[KEY_COUNT][KEY_NAME_SIZE]; /* As bindings name them. Empty means the default. */
} KeySet;

/* Choices are ints, so that a menu can turn any of them. */
typedef struct Settings {
    int volume;
    int camera;                  /* An Angle. */
    int move_assist, aim_assist; /* Each an Assist. */
    int markers, hints, fullscreen;
    int quality;                    /* A tern_quality. */
    int level, style, length, ball; /* The last match that was set up. */
    int rungs_climbed, best_practice;
    KeySet players[SIDES];
} Settings;

extern const tern_settings_def Settings_def;

Settings settings_default(void);

/* The name of the key that does something for a player. */
const char *settings_key(const Settings *settings, int player, Key key);

/* Gives a job to the key with this name, and that key's old job to the job's old key. Returns false
 * for a key that the game keeps for itself, or for what is no key. */
bool settings_assign_key(Settings *settings, int player, Key key, const char *name);

/* Reads the file, or takes the defaults if there is none. If it is damaged it is renamed, and
 * `error` says so. `*writable` becomes false if a file is still there that could not be read, which
 * must then not be replaced. */
tern_status settings_load(Settings *settings, const char *path, bool *writable, tern_error *error);

bool file_exists(const char *path);

#endif
