#include "screens/keys.h"

#include "screens/game.h"

#include <stdio.h>
#include <string.h>

enum {
    COMMANDER = SIDES,
    SOURCES_SIZE = 192
};

static const struct {
    const char *name, *sources, *key_label, *pad_label;
} commands[COMMAND_COUNT] = {
    {"up", "up w pad:up pad:left_y", "↑", "↑"},
    {"down", "down s pad:down -pad:left_y", "↓", "↓"},
    {"left", "left a pad:left -pad:left_x", "←", "←"},
    {"right", "right d pad:right pad:left_x", "→", "→"},
    {"choose", "enter space pad:a", "Enter", "A"},
    {"back", "escape backspace pad:b", "Esc", "B"},
    {"pause", "escape pad:start", "Esc", "Start"},
    {"replay", "tab pad:back", "Tab", "Back"},
};

static const char *const jobs[KEY_COUNT] = {"Forward", "Left",          "Back",         "Right",
                                            "Drive",   "Drop",          "Lob",          "Boast",
                                            "Kill",    "Ask for a let", "Take it early"};

/* The arrow keys and the D-pad have the same names. */
static const struct {
    const char *name, *label;
} arrows[KEY_ACTION] = {{"up", "↑"}, {"left", "←"}, {"down", "↓"}, {"right", "→"}};

/* The devices that one player has: two sets of keys, which may be the same, and a gamepad. */
typedef struct Seat {
    const Settings *settings;
    int player, other_keys;
    const char *pad;
} Seat;

static tern_status bind_action(tern_bindings *bindings, Seat seat, Action action, tern_error *error)
{
    char sources[SOURCES_SIZE];
    Key key = KEY_ACTION + action;
    snprintf(sources, sizeof sources, "%s %s %s:%s", settings_key(seat.settings, seat.player, key),
             settings_key(seat.settings, seat.other_keys, key), seat.pad,
             settings_button(seat.settings, action));
    tern_binding binding = {jobs[key], action, sources, .player = seat.player};
    return tern_bindings_set(bindings, &binding, error);
}

static tern_status bind_axis(tern_bindings *bindings, Seat seat, Axis axis, tern_error *error)
{
    static const char *const names[AXIS_COUNT] = {"move_x", "move_y", "aim"};
    char sources[SOURCES_SIZE];
    bool across = axis != AXIS_MOVE_Y;
    Key less = across ? KEY_LEFT : KEY_DOWN, more = across ? KEY_RIGHT : KEY_UP;
    snprintf(sources, sizeof sources, "%s/%s %s/%s %s:%s/%s:%s %s:left_%c",
             settings_key(seat.settings, seat.player, less),
             settings_key(seat.settings, seat.player, more),
             settings_key(seat.settings, seat.other_keys, less),
             settings_key(seat.settings, seat.other_keys, more), seat.pad, arrows[less].name,
             seat.pad, arrows[more].name, seat.pad, across ? 'x' : 'y');
    tern_binding binding = {names[axis], axis, sources, TERN_BINDING_AXIS, seat.player};
    return tern_bindings_set(bindings, &binding, error);
}

tern_status keys_bind(tern_bindings *bindings, const Settings *settings, bool two_players,
                      tern_error *error)
{
    const Seat seats[SIDES] = {{settings, 0, two_players ? 0 : 1, two_players ? "pad1" : "pad"},
                               {settings, 1, 1, "pad2"}};
    tern_status status = TERN_OK;
    for (Command command = 0; command < COMMAND_COUNT && !status; command++) {
        tern_binding binding = {commands[command].name, command, commands[command].sources,
                                .player = COMMANDER};
        status = tern_bindings_set(bindings, &binding, error);
    }
    for (int player = 0; player < SIDES; player++) {
        for (Action action = 0; action < ACTION_COUNT && !status; action++)
            status = bind_action(bindings, seats[player], action, error);
        for (Axis axis = 0; axis < AXIS_COUNT && !status; axis++)
            status = bind_axis(bindings, seats[player], axis, error);
    }
    return status;
}

bool command_given(const tern_state *state, Command command)
{
    return tern_pressed(&state->input->players[COMMANDER], command);
}

tern_input keys_match_input(const tern_state *state, const tern_input *last)
{
    tern_input input = {0};
    for (int player = 0; player < SIDES; player++) {
        tern_controls *controls = &input.players[player];
        *controls = state->input->players[player];
        controls->released |= last->players[player].held & ~controls->held;
        controls->pointer[0] = controls->pointer[1] = 0;
    }
    return input;
}

static Label label_of(const char *text)
{
    Label label;
    snprintf(label.text, sizeof label.text, "%s", text);
    return label;
}

Label command_label(Command command, bool pad)
{
    return label_of(pad ? commands[command].pad_label : commands[command].key_label);
}

Label key_label(const Game *game, int player, Key key, bool pad)
{
    const Settings *settings = &game->settings;
    if (pad)
        return label_of(key < KEY_ACTION
                            ? arrows[key].label
                            : button_label(settings_button(settings, (Action)(key - KEY_ACTION))));
    return label_of(
        tern_bindings_label(tern_app_bindings(game->app), settings_key(settings, player, key))
            .text);
}

Label move_label(const Game *game, int player, bool pad)
{
    if (pad)
        return label_of("Stick");
    Label label;
    snprintf(label.text, sizeof label.text, "%s %s %s %s",
             key_label(game, player, KEY_UP, false).text,
             key_label(game, player, KEY_LEFT, false).text,
             key_label(game, player, KEY_DOWN, false).text,
             key_label(game, player, KEY_RIGHT, false).text);
    return label;
}

Label aim_label(const Game *game, int player, bool pad)
{
    Label label;
    snprintf(label.text, sizeof label.text, "%.*s %.*s", KEY_NAME_SIZE,
             key_label(game, player, KEY_LEFT, pad).text, KEY_NAME_SIZE,
             key_label(game, player, KEY_RIGHT, pad).text);
    return label;
}

const char *key_job(Key key)
{
    return jobs[key];
}
