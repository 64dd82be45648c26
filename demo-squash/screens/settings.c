#include "screens/settings.h"

#include <stdio.h>
#include <string.h>
#include <tern/bindings.h>

/* Alone, a player has both sets: the letters suit one hand, and the arrows the other. */
static const char *const default_keys[SIDES][KEY_COUNT] = {
    {"w", "a", "s", "d", "space", "c", "v", "b", "x", "q", "left_shift"},
    {"up", "left", "down", "right", "j", "k", "l", "u", "i", "o", "right_shift"},
};

/* Those that can be given a job. The first have one already, in the order of Action. */
static const struct {
    const char *name, *label;
} buttons[] = {
    {"a", "A"},
    {"b", "B"},
    {"y", "Y"},
    {"x", "X"},
    {"right_shoulder", "RB"},
    {"left_shoulder", "LB"},
    {"left_trigger", "LT"},
    {"right_trigger", "RT"},
    {"left_stick", "LS"},
    {"right_stick", "RS"},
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
    for (Action action = 0; action < ACTION_COUNT; action++)
        if (!button_label(settings_button(settings, action)))
            return "a gamepad button is unknown, or is one that the game keeps for itself";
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
    KEY_FIELD("kill", KEY_ACTION + ACTION_KILL), KEY_FIELD("appeal", KEY_ACTION + ACTION_APPEAL),
    KEY_FIELD("early", KEY_ACTION + ACTION_EARLY));

static const tern_type button_set_type = TERN_LAYOUT(
    ButtonSet, "buttons", KEY_FIELD("drive", ACTION_DRIVE), KEY_FIELD("drop", ACTION_DROP),
    KEY_FIELD("lob", ACTION_LOB), KEY_FIELD("boast", ACTION_BOAST), KEY_FIELD("kill", ACTION_KILL),
    KEY_FIELD("appeal", ACTION_APPEAL), KEY_FIELD("early", ACTION_EARLY));

static const char *const switch_names[] = {"off", "on", NULL};

static const tern_type places_type =
    TERN_LAYOUT(Places, "places", TERN_FIELD(Places, by_relay, .names = switch_names),
                TERN_FIELD(Places, host), TERN_FIELD(Places, join), TERN_FIELD(Places, relay));

const tern_settings_def Settings_def = {
    TERN_TYPE(
        Settings, "settings", TERN_FIELD(Settings, volume, .initial = {8}),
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
        TERN_FIELD(Settings, best_practice), TERN_STRUCT_ARRAY(Settings, players, &key_set_type),
        TERN_STRUCT(Settings, pad, &button_set_type),
        TERN_FIELD(Settings, highlights, .names = switch_names, .initial = {1}),
        TERN_STRUCT(Settings, profile, &Profile_type), TERN_STRUCT(Settings, online, &places_type)),
    .version = 2,
    .type.hooks = &(const tern_hooks){.check = check_settings},
};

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

static int jobs_of(const Settings *settings, const char *name)
{
    int jobs = 0;
    for (int player = 0; player < SIDES; player++)
        for (Key key = 0; key < KEY_COUNT; key++)
            jobs += strcmp(settings_key(settings, player, key), name) == 0;
    return jobs;
}

void settings_settle_early_keys(Settings *settings)
{
    const Key early = KEY_ACTION + ACTION_EARLY;
    for (int player = 0; player < SIDES; player++) {
        /* There are more letters than jobs, so one is free. */
        for (const char *spare = "ezrfpmnhgtyqwasdcvbxjkluio";
             *spare && jobs_of(settings, settings_key(settings, player, early)) > 1; spare++)
            snprintf(settings->players[player].keys[early], KEY_NAME_SIZE, "%c", *spare);
    }
}

const char *settings_button(const Settings *settings, Action action)
{
    const char *chosen = settings->pad.buttons[action];
    return chosen[0] ? chosen : buttons[action].name;
}

bool settings_has_shot_on(const Settings *settings, const char *source)
{
    const char *button = strstr(source, "pad") == source ? strchr(source, ':') : NULL;
    bool has = false;
    for (Action action = 0; action < ACTION_COUNT; action++)
        for (int player = 0; player < SIDES; player++)
            has |= button
                       ? strcmp(button + 1, settings_button(settings, action)) == 0
                       : strcmp(source, settings_key(settings, player, KEY_ACTION + action)) == 0;
    return has;
}

const char *button_label(const char *name)
{
    for (size_t i = 0; i < TERN_COUNT(buttons); i++)
        if (strcmp(buttons[i].name, name) == 0)
            return buttons[i].label;
    return NULL;
}

bool settings_assign_button(Settings *settings, Action action, const char *name)
{
    if (!button_label(name))
        return false;
    char old[KEY_NAME_SIZE];
    snprintf(old, sizeof old, "%s", settings_button(settings, action));
    for (Action other = 0; other < ACTION_COUNT; other++)
        if (strcmp(settings_button(settings, other), name) == 0)
            memcpy(settings->pad.buttons[other], old, sizeof old);
    snprintf(settings->pad.buttons[action], KEY_NAME_SIZE, "%s", name);
    return true;
}
