/* Changing keys: choose a row, and press the new key. */
#include "screens/menu.h"
#include "screens/screens.h"

#include <string.h>

enum {
    GAMEPAD = SIDES /* In place of a player. */
};

typedef struct KeysScreen {
    Menu menu;
    int player;
} KeysScreen;

static void keep_keys(Game *game)
{
    game_bind_keys(game);
    game_store_settings(game);
}

static void reset_keys(tern_state *state)
{
    Game *game = game_of(state);
    memset(game->settings.players, 0, sizeof game->settings.players);
    game->settings.pad = (ButtonSet){0};
    keep_keys(game);
}

/* What cannot be assigned leaves things as they were. */
static void assign(Game *game, int player, Key key, const char *pressed)
{
    const char *button = strstr(pressed, "pad") == pressed ? strchr(pressed, ':') : NULL;
    if (player == GAMEPAD ? button && settings_assign_button(&game->settings,
                                                             (Action)(key - KEY_ACTION), button + 1)
                          : settings_assign_key(&game->settings, player, key, pressed))
        keep_keys(game);
}

static void keys_ui(tern_state *state, tern_ui *ui)
{
    KeysScreen *screen = state->data;
    Game *game = game_of(state);
    screen->menu = (Menu){"Keys", "Alone, you have both players' keys"};
    menu_begin(ui);
    tern_ui_choice(ui, "Keys of", &screen->player, TERN_NAMES("Player 1", "Player 2", "Gamepads"),
                   ROW());
    bool pad = screen->player == GAMEPAD;
    tern_ui_theme theme = menu_theme();
    if (pad)
        theme.key_waiting = "Press a button…";
    for (Key key = 0; key < KEY_COUNT; key++) {
        Label shown = key_label(game, pad ? 0 : screen->player, key, pad);
        const char *pressed = tern_ui_key_binder(
            ui, key_job(key), NULL,
            ROW(.help = "A key that is in use swaps places with this one.", .detail = shown.text,
                .disabled = pad && key < KEY_ACTION, .theme = &theme));
        if (pressed)
            assign(game, screen->player, key, pressed);
    }
    menu_button(state, "Reset all", "Gives back the first keys and buttons.", reset_keys);
    if (tern_ui_back(ui))
        tern_app_pop(state->app);
    menu_end(state, ui);
}

const tern_state_def keys_screen = {
    "keys",        sizeof(KeysScreen),    .see_through = true,
    .ui = keys_ui, .tick = backdrop_tick, .draw = menu_screen_draw,
};
