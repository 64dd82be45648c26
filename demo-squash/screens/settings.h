/* What the game remembers between runs, in settings.yaml in the user's config folder. */
#ifndef SQUASH_SCREENS_SETTINGS_H
#define SQUASH_SCREENS_SETTINGS_H

#include "screens/profile.h"
#include "sim/actions.h"

#include <tern/settings.h>

enum {
    KEY_NAME_SIZE = 24,
    PLACE_SIZE = 96,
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

typedef struct ButtonSet {
    char buttons[ACTION_COUNT][KEY_NAME_SIZE]; /* Likewise, without the "pad:". */
} ButtonSet;

/* What was last typed in the Online menu. Each place is an ADDRESS:PORT, or empty. */
typedef struct Places {
    int by_relay;
    char host[PLACE_SIZE], join[PLACE_SIZE], relay[PLACE_SIZE];
} Places;

/* Choices are ints, so that a menu can turn any of them. */
typedef struct Settings {
    int volume;
    int camera;                  /* An Angle. */
    int move_assist, aim_assist; /* Each an Assist. */
    int markers, hints, fullscreen;
    int quality;                    /* A tern_quality. */
    int level, style, length, ball; /* The last match that was set up. */
    int rungs_climbed;
    int best_practice; /* From version 1. The records have it now. */
    KeySet players[SIDES];
    ButtonSet pad;
    int highlights;
    Profile profile;
    Places online;
} Settings;

extern const tern_settings_def Settings_def;

/* The name of the key that does something for a player. */
const char *settings_key(const Settings *settings, int player, Key key);

/* Gives a job to the key with this name, and that key's old job to the job's old key. Returns false
 * for a key that the game keeps for itself, or for what is no key. */
bool settings_assign_key(Settings *settings, int player, Key key, const char *name);

/* Settings of version 1 have no key for ACTION_EARLY. If its default has another job, this finds it
 * a free one. */
void settings_settle_early_keys(Settings *settings);

/* As settings_key() and settings_assign_key(), for the buttons of every gamepad. */
const char *settings_button(const Settings *settings, Action action);
bool settings_assign_button(Settings *settings, Action action, const char *name);

/* Whether a source, such as "space" or "pad1:a", plays a shot for either player. */
bool settings_has_shot_on(const Settings *settings, const char *source);

/* A button as it is shown, such as "RB". NULL if it can have no job. */
const char *button_label(const char *name);

#endif
