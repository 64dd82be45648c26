/* Changing keys: choose a row, and press the new key. */
#include "screens/menu.h"
#include "screens/screens.h"

#include <string.h>

enum {
    FIRST_KEY_ROW = 1,
    GAMEPAD = SIDES /* In place of a player. */
};

typedef struct KeysScreen {
    Menu menu;
    int player;
    bool waiting; /* For the new key of the row under the cursor. */
    Label labels[KEY_COUNT];
} KeysScreen;

static void keep_keys(Game *game)
{
    game_bind_keys(game);
    game_store_settings(game);
}

static void wait_for_key(tern_state *state)
{
    ((KeysScreen *)state->data)->waiting = true;
}

static void reset_keys(tern_state *state)
{
    Game *game = game_of(state);
    memset(game->settings.players, 0, sizeof game->settings.players);
    game->settings.pad = (ButtonSet){0};
    keep_keys(game);
}

static tern_status keys_enter(tern_state *state)
{
    CHOICES(players, "Player 1", "Player 2", "Gamepads");
    KeysScreen *screen = state->data;
    Menu *menu = &screen->menu;
    menu->title = "Keys";
    menu->subtitle = "Alone, you have both players' keys";
    menu_add(menu, (MenuItem){"Keys of", .value = &screen->player, players});
    for (Key key = 0; key < KEY_COUNT; key++)
        menu_add(menu, (MenuItem){key_job(key), "A key that is in use swaps places with this one.",
                                  wait_for_key, .detail = screen->labels[key].text});
    menu_add(menu, (MenuItem){"Reset all", "Gives back the first keys and buttons.", reset_keys});
    return TERN_OK;
}

/* What cannot be assigned, such as Escape or Start, ends the wait too. */
static void take_key(KeysScreen *screen, Game *game)
{
    const char *pressed = tern_bindings_last_pressed(tern_app_bindings(game->app));
    if (!pressed)
        return;
    screen->waiting = false;
    Key key = (Key)(screen->menu.cursor - FIRST_KEY_ROW);
    const char *button = strstr(pressed, "pad") == pressed ? strchr(pressed, ':') : NULL;
    if (screen->player == GAMEPAD
            ? button &&
                  settings_assign_button(&game->settings, (Action)(key - KEY_ACTION), button + 1)
            : settings_assign_key(&game->settings, screen->player, key, pressed))
        keep_keys(game);
}

static void keys_update(tern_state *state)
{
    KeysScreen *screen = state->data;
    for (Key key = 0; key < KEY_ACTION; key++)
        screen->menu.items[FIRST_KEY_ROW + key].disabled = screen->player == GAMEPAD;
    if (screen->waiting)
        take_key(screen, game_of(state));
    else if (menu_update(&screen->menu, state) == MENU_BACK)
        menu_leave(state);
}

static void keys_draw(tern_state *state, tern_canvas *canvas)
{
    KeysScreen *screen = state->data;
    bool pad = screen->player == GAMEPAD;
    for (Key key = 0; key < KEY_COUNT; key++)
        screen->labels[key] =
            key_label(&game_of(state)->settings, pad ? 0 : screen->player, key, pad);
    if (screen->waiting)
        screen->labels[screen->menu.cursor - FIRST_KEY_ROW] =
            pad ? (Label){"Press a button…"} : (Label){"Press a key…"};
    menu_draw(&screen->menu, state, canvas);
}

const tern_state_def keys_screen = {
    "keys",
    sizeof(KeysScreen),
    .see_through = true,
    .enter = keys_enter,
    .update = keys_update,
    .tick = title_tick_backdrop,
    .draw = keys_draw,
};
