#include "screens/settings.h"

#include <stdio.h>
#include <string.h>
#include <tern/bindings.h>

/* Alone, a player has both sets: the letters suit one hand, and the arrows the other. */
static const char *const default_keys[SIDES][KEY_COUNT] = {
    {"w", "a", "s", "d", "space", "c", "v", "b", "x", "q"},
    {"up", "left", "down", "right", "j", "k", "l", "u", "i", "o"},
};

static bool key_is_free(const char *name)
{
    static const char *const kept[] = {"escape", "tab", "f11", "f12"};
    const unsigned usages = 256;
    for (size_t i = 0; i < TERN_COUNT(kept); i++)
        if (strcmp(name, kept[i]) == 0)
            return false;
    for (unsigned usage = 0; usage < usages; usage++)
        if (tern_key_name(usage) && strcmp(name, tern_key_name(usage)) == 0)
            return true;
    return false;
}

static const char *check_settings(const void *value)
{
    const Settings *settings = value;
    if (settings->volume < 0 || settings->volume > FULL_VOLUME)
        return "volume must be from 0 to 10";
    if (settings->rungs_climbed < 0 || settings->rungs_climbed > LADDER_RUNGS)
        return "rungs_climbed is beyond the ladder";
    for (int player = 0; player < SIDES; player++)
        for (Key key = 0; key < KEY_COUNT; key++)
            if (!key_is_free(settings_key(settings, player, key)))
                return "a key is unknown, or is one that the game keeps for itself";
    return NULL;
}

#define KEY_FIELD(label, key)                                                                    \
    {                                                                                            \
        label, TERN_FIELD_TEXT, .offset = (size_t)(key)*KEY_NAME_SIZE, KEY_NAME_SIZE, .count = 1 \
    }

static const tern_type key_set_type = TERN_LAYOUT(
    KeySet, "keys", KEY_FIELD("up", KEY_UP), KEY_FIELD("left", KEY_LEFT),
    KEY_FIELD("down", KEY_DOWN), KEY_FIELD("right", KEY_RIGHT),
    KEY_FIELD("drive", KEY_ACTION + ACTION_DRIVE), KEY_FIELD("drop", KEY_ACTION + ACTION_DROP),
    KEY_FIELD("lob", KEY_ACTION + ACTION_LOB), KEY_FIELD("boast", KEY_ACTION + ACTION_BOAST),
    KEY_FIELD("kill", KEY_ACTION + ACTION_KILL), KEY_FIELD("appeal", KEY_ACTION + ACTION_APPEAL));

static const char *const switch_names[] = {"off", "on", NULL};

const tern_settings_def Settings_def = {
    TERN_TYPE(Settings, "settings", TERN_FIELD(Settings, volume, .initial = {8}),
              TERN_FIELD(Settings, camera, .names = TERN_NAMES("broadcast", "close", "high")),
              TERN_FIELD(Settings, move_assist, .names = assist_names, .initial = {ASSIST_NORMAL}),
              TERN_FIELD(Settings, aim_assist, .names = assist_names, .initial = {ASSIST_NORMAL}),
              TERN_FIELD(Settings, markers, .names = switch_names, .initial = {1}),
              TERN_FIELD(Settings, hints, .names = switch_names, .initial = {1}),
              TERN_FIELD(Settings, fullscreen, .names = switch_names),
              TERN_FIELD(Settings, quality, .names = TERN_NAMES("auto", "light", "medium", "high")),
              TERN_FIELD(Settings, level, .names = level_names),
              TERN_FIELD(Settings, style, .names = style_names),
              TERN_FIELD(Settings, length, .names = TERN_NAMES("one", "three", "five")),
              TERN_FIELD(Settings, ball, .names = grade_names), TERN_FIELD(Settings, rungs_climbed),
              TERN_FIELD(Settings, best_practice),
              TERN_STRUCT_ARRAY(Settings, players, &key_set_type)),
    .type.hooks = &(const tern_hooks){.check = check_settings},
};

Settings settings_default(void)
{
    Settings settings;
    tern_type_defaults(&Settings_def.type, &settings);
    return settings;
}

const char *settings_key(const Settings *settings, int player, Key key)
{
    const char *chosen = settings->players[player].keys[key];
    return chosen[0] ? chosen : default_keys[player][key];
}

bool settings_assign_key(Settings *settings, int player, Key key, const char *name)
{
    if (!key_is_free(name))
        return false;
    char old[KEY_NAME_SIZE];
    snprintf(old, sizeof old, "%s", settings_key(settings, player, key));
    for (int other = 0; other < SIDES; other++)
        for (Key job = 0; job < KEY_COUNT; job++)
            if (strcmp(settings_key(settings, other, job), name) == 0)
                memcpy(settings->players[other].keys[job], old, sizeof old);
    snprintf(settings->players[player].keys[key], KEY_NAME_SIZE, "%s", name);
    return true;
}

bool file_exists(const char *path)
{
    tern_bytes none = {0};
    bool exists = tern_file_read(path, 0, &none, NULL) != TERN_ERROR_NOT_FOUND;
    tern_bytes_free(&none);
    return exists;
}

/* Renames a file to the first free name of PATH.damaged-1, PATH.damaged-2 and so on. */
static bool set_aside(const char *path, char aside[TERN_PATH_SIZE])
{
    const int most = 1000;
    for (int number = 1; number <= most; number++) {
        snprintf(aside, TERN_PATH_SIZE, "%s.damaged-%d", path, number);
        if (!file_exists(aside))
            return rename(path, aside) == 0;
    }
    return false;
}

tern_status settings_load(Settings *settings, const char *path, bool *writable, tern_error *error)
{
    tern_error cause;
    char aside[TERN_PATH_SIZE];
    *settings = settings_default();
    *writable = true;
    tern_status status = tern_settings_load(path, &Settings_def, settings, &cause);
    if (status == TERN_OK || status == TERN_ERROR_NOT_FOUND)
        return TERN_OK;
    if (status == TERN_ERROR_FORMAT && set_aside(path, aside))
        return tern_error_set(error, status, "Your settings were damaged, and are kept as %s. %s",
                              aside, cause.message);
    *writable = false;
    return tern_error_set(error, status, "Your settings could not be read, and are left alone. %s",
                          cause.message);
}
