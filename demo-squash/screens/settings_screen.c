/* The settings. Each takes effect at once, and they are written on the way out. */
#include "screens/menu.h"
#include "screens/screens.h"

#include <string.h>
#include <tern/window.h>

static void list_switch(tern_ui *ui, const char *label, int *value, const char *help)
{
    bool on = *value;
    tern_ui_toggle(ui, label, &on, ROW(.help = help));
    *value = on;
}

static void settings_ui(tern_state *state, tern_ui *ui)
{
    static const char *const assists[] = {"Off", "Light", "Normal", "Full", NULL};
    Game *game = game_of(state);
    Settings *settings = &game->settings;
    *(Menu *)state->data = (Menu){"Settings"};
    settings->fullscreen = tern_window_fullscreen(state->app);
    const Settings before = *settings;
    float volume = (float)settings->volume;
    menu_begin(ui);
    tern_ui_slider(ui, "Volume", &volume, 0, FULL_VOLUME, 1, ROW());
    settings->volume = (int)volume;
    tern_ui_choice(ui, "Camera", &settings->camera, TERN_NAMES("Broadcast", "Close", "High"),
                   ROW(.help = "Where you watch from."));
    tern_ui_choice(ui, "Move assist", &settings->move_assist, assists,
                   ROW(.help = "Steers you to the ball and back to the T, and asks for lets."));
    tern_ui_choice(ui, "Aim assist", &settings->aim_assist, assists,
                   ROW(.help = "Forgives poor timing, and keeps the ball off the tin."));
    list_switch(ui, "Markers", &settings->markers,
                "Shows where and when to hit, and fades a player who hides the ball.");
    list_switch(ui, "Key hints", &settings->hints, "Lists your keys along the foot of the screen.");
    list_switch(ui, "Highlights", &settings->highlights,
                "Shows the end of a great rally again, by itself.");
    tern_ui_choice(ui, "Quality", &settings->quality,
                   TERN_NAMES("Automatic", "Light", "Medium", "High"),
                   ROW(.help = "Light is for computers with no graphics card."));
    list_switch(ui, "Fullscreen", &settings->fullscreen, "F11 does this too.");
    if (memcmp(&before, settings, sizeof before) != 0)
        game_apply_settings(game);
    menu_link(state, "Keys", "See and change both players' keys, and the gamepad's buttons.",
              &keys_screen);
    menu_back(state);
    menu_end(state, ui);
}

const tern_state_def settings_screen = {
    "settings",        sizeof(Menu),          .see_through = true,      .exit = menu_keep_settings,
    .ui = settings_ui, .tick = backdrop_tick, .draw = menu_screen_draw,
};
