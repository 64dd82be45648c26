/* The settings. Each takes effect at once, and they are written on the way out. */
#include "screens/menu.h"
#include "screens/screens.h"

#include <tern/window.h>

typedef struct SettingsScreen {
    Menu menu;
    bool changed;
} SettingsScreen;

static void show_keys(tern_state *state)
{
    tern_app_push(state->app, &keys_screen, NULL);
}

static tern_status settings_enter(tern_state *state)
{
    CHOICES(volumes, "Off", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10");
    CHOICES(cameras, "Broadcast", "Close", "High");
    CHOICES(assists, "Off", "Light", "Normal", "Full");
    CHOICES(qualities, "Automatic", "Light", "Medium", "High");
    CHOICES(switches, "Off", "On");
    Settings *settings = &game_of(state)->settings;
    const MenuItem items[] = {
        {"Volume", .value = &settings->volume, volumes},
        {"Camera", "Where you watch from.", .value = &settings->camera, cameras},
        {"Move assist", "Steers you to the ball and back to the T, and asks for lets.",
         .value = &settings->move_assist, assists},
        {"Aim assist", "Forgives poor timing, and keeps the ball off the tin.",
         .value = &settings->aim_assist, assists},
        {"Markers", "Shows where and when to hit, and fades a player who hides the ball.",
         .value = &settings->markers, switches},
        {"Key hints", "Lists your keys along the foot of the screen.", .value = &settings->hints,
         switches},
        {"Highlights", "Shows the end of a great rally again, by itself.",
         .value = &settings->highlights, switches},
        {"Quality", "Light is for computers with no graphics card.", .value = &settings->quality,
         qualities},
        {"Fullscreen", "F11 does this too.", .value = &settings->fullscreen, switches},
        {"Keys", "See and change both players' keys, and the gamepad's buttons.", show_keys},
        {"Back", NULL, menu_leave},
    };
    Menu *menu = state->data;
    menu->title = "Settings";
    for (size_t i = 0; i < TERN_COUNT(items); i++)
        menu_add(menu, items[i]);
    return TERN_OK;
}

static void settings_exit(tern_state *state)
{
    if (((SettingsScreen *)state->data)->changed)
        game_store_settings(game_of(state));
}

static void settings_update(tern_state *state)
{
    SettingsScreen *screen = state->data;
    Game *game = game_of(state);
    game->settings.fullscreen = tern_window_fullscreen(state->app);
    MenuEvent event = menu_update(&screen->menu, state);
    if (event == MENU_CHANGED) {
        screen->changed = true;
        game_apply_settings(game);
    }
    if (event == MENU_BACK)
        menu_leave(state);
}

const tern_state_def settings_screen = {
    "settings",
    sizeof(SettingsScreen),
    .see_through = true,
    .enter = settings_enter,
    .exit = settings_exit,
    .update = settings_update,
    .tick = title_tick_backdrop,
    .draw = menu_screen_draw,
};
