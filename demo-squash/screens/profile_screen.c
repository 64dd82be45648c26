/* The player's name and look, beside their records. */
#include "screens/menu.h"
#include "screens/pictures.h"
#include "screens/screens.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct ProfileScreen {
    Menu menu;
    bool changed, naming;
    char shown_name[NAME_SIZE];
} ProfileScreen;

static void begin_naming(tern_state *state)
{
    ProfileScreen *screen = state->data;
    screen->naming = screen->changed = true;
}

static tern_status profile_enter(tern_state *state)
{
    CHOICES(figures, "Man", "Bearded man", "Woman");
    CHOICES(builds, "Athletic", "Sturdy", "Slight");
    CHOICES(skins, "Light", "Tan", "Brown", "Dark", "Pale");
    CHOICES(hairs, "Short", "Curls", "Ponytail", "Bun", "Shaved");
    CHOICES(hair_colors, "Brown", "Black", "Blond", "Red", "Grey");
    CHOICES(kits, "Club colours", "Red", "Green", "Purple", "Pink", "Black");
    CHOICES(hands, "Right", "Left");
    ProfileScreen *screen = state->data;
    Menu *menu = &screen->menu;
    Profile *profile = &game_of(state)->settings.profile;
    menu->title = "Your player";
    menu_add(menu, (MenuItem){"Name",
                              "Type it, and press Enter. On a gamepad, up and down change a "
                              "letter, right adds one and left takes one off.",
                              begin_naming, .detail = screen->shown_name});
    menu_add(menu, (MenuItem){"Figure", .value = &profile->figure, figures});
    menu_add(menu, (MenuItem){"Build", .value = &profile->build, builds});
    menu_add(menu, (MenuItem){"Skin", .value = &profile->skin, skins});
    menu_add(menu, (MenuItem){"Hair", .value = &profile->hair, hairs});
    menu_add(menu, (MenuItem){"Hair colour", .value = &profile->hair_color, hair_colors});
    menu_add(menu, (MenuItem){"Kit", .value = &profile->kit, kits});
    menu_add(menu, (MenuItem){"Racket hand", .value = &profile->hand, hands});
    menu_add(menu, (MenuItem){"Back", NULL, menu_leave});
    return TERN_OK;
}

static void profile_exit(tern_state *state)
{
    if (((ProfileScreen *)state->data)->changed)
        game_store_settings(game_of(state));
}

/* Each word begins with a capital. */
static void append(char *name, int letter)
{
    size_t length = strlen(name);
    if (length == LONGEST_NAME || (length == 0 && letter == ' '))
        return;
    name[length] = (char)(length == 0 || name[length - 1] == ' ' ? toupper(letter) : letter);
    name[length + 1] = '\0';
}

/* Takes off the last letter, and returns it in lower case. */
static int take_last(char *name)
{
    size_t length = strlen(name);
    if (length == 0)
        return 'z';
    int last = tolower((unsigned char)name[length - 1]);
    name[length - 1] = '\0';
    return last;
}

/* Returns whether the name is still being entered. Letters come first, since some are commands. */
static bool edit_name(const tern_state *state, char *name)
{
    const int letters = 'z' - 'a' + 1;
    const char *pressed = tern_bindings_last_pressed(tern_app_bindings(state->app));
    int turn = command_given(state, COMMAND_UP) - command_given(state, COMMAND_DOWN);
    if (!pressed)
        return true;
    if (strlen(pressed) == 1 || strcmp(pressed, "space") == 0)
        append(name, pressed[1] ? ' ' : pressed[0]);
    else if (strcmp(pressed, "backspace") == 0 || command_given(state, COMMAND_LEFT))
        take_last(name);
    else if (command_given(state, COMMAND_RIGHT))
        append(name, 'a');
    else if (turn)
        append(name, 'a' + abs(take_last(name) - 'a' + turn + letters) % letters);
    else
        return !command_given(state, COMMAND_CHOOSE) && !command_given(state, COMMAND_BACK);
    return true;
}

static void profile_update(tern_state *state)
{
    ProfileScreen *screen = state->data;
    if (screen->naming) {
        screen->naming = edit_name(state, game_of(state)->settings.profile.name);
        return;
    }
    MenuEvent event = menu_update(&screen->menu, state);
    screen->changed |= event == MENU_CHANGED;
    if (event == MENU_BACK)
        menu_leave(state);
}

static void draw_records(tern_canvas *canvas, tern_rect card, const Game *game)
{
    const float portrait = 190, padding = 24, pitch = 38;
    const Records *records = &game->records;
    const struct {
        const char *name;
        int value;
    } rows[] = {
        {"Best rating", records->best_rating},
        {"Matches won", records->won},
        {"Matches lost", records->lost},
        {"Rungs climbed", game->settings.rungs_climbed},
        {"Longest rally", records->longest_rally},
        {"Fastest shot, km/h", (int)tern_clamp(KMH * records->fastest, 0, 999)},
    };
    Look look = profile_look(&game->settings.profile);
    float left = card.x + portrait + 2 * padding;
    picture_portrait(canvas, at(card.x + padding, card.y + padding), portrait, &look);
    tern_canvas_text(canvas, at(left, card.y + 44), BOLD(28, CHALK), "%s",
                     profile_name(&game->settings.profile));
    tern_canvas_text(canvas, at(left, card.y + 80), BOLD(20, GOLD), "Rated %d", records->rating);
    picture_trophy(canvas, at(left + 30, card.y + 170), 68, records->trophies ? GOLD : SLATE);
    tern_canvas_text(canvas, at(left + 66, card.y + 180), BOLD(18, MIST), "%d", records->trophies);
    for (DrillKind drill = 0; drill < DRILL_COUNT; drill++)
        picture_medal(canvas, at(left + 124 + 38 * (float)drill, card.y + 180), 15,
                      records->drills[drill].medals);
    for (size_t i = 0; i < TERN_COUNT(rows); i++) {
        float y = card.y + portrait + 2.5f * padding + pitch * (float)i;
        tern_canvas_text(canvas, at(card.x + padding, y), PLAIN(17, MIST), "%s", rows[i].name);
        tern_canvas_text(canvas, at(card.x + card.width - padding, y),
                         BOLD(19, CHALK, TERN_ALIGN_END), "%d", rows[i].value);
    }
}

static void profile_draw(tern_state *state, tern_canvas *canvas)
{
    ProfileScreen *screen = state->data;
    const Game *game = game_of(state);
    const Profile *profile = &game->settings.profile;
    tern_rect card;
    snprintf(screen->shown_name, sizeof screen->shown_name, "%s%s",
             screen->naming ? profile->name : profile_name(profile), screen->naming ? "_" : "");
    if (theme_side_card(canvas, at(520, 476), &card))
        draw_records(canvas, card, game);
    menu_draw(&screen->menu, state, canvas);
}

const tern_state_def profile_screen = {
    "profile",
    sizeof(ProfileScreen),
    .see_through = true,
    .enter = profile_enter,
    .exit = profile_exit,
    .update = profile_update,
    .tick = title_tick_backdrop,
    .draw = profile_draw,
};
