/* Setting up a match, against a bot or for two players. */
#include "screens/menu.h"
#include "screens/screens.h"
#include "sim/words.h"

typedef struct Lobby {
    Menu menu;
    bool two_players;
    bool changed;
    MenuItem *style; /* That row, if there is one. */
} Lobby;

static void start(tern_state *state)
{
    const Lobby *lobby = state->data;
    const Settings *settings = &game_of(state)->settings;
    Setup setup = setup_default();
    setup.games = 1 + 2 * settings->length;
    setup.grade = (Grade)settings->ball;
    setup.sides[1] = entrant_bot((Level)settings->level, (Style)settings->style);
    if (lobby->two_players) {
        setup.sides[0] = entrant_person("Player 1");
        setup.sides[1] = entrant_person("Player 2");
    }
    play_begin(state, setup);
}

static tern_status lobby_enter(tern_state *state)
{
    CHOICES(levels, "Easy", "Club", "Pro");
    CHOICES(lengths, "One game", "Best of three", "Best of five");
    CHOICES(balls, "Double yellow", "Yellow", "Red", "Blue");
    Lobby *lobby = state->data;
    Menu *menu = &lobby->menu;
    Settings *settings = &game_of(state)->settings;
    menu->title = lobby->two_players ? "Two players" : "Match";
    menu->subtitle = "Games to 11, by two clear points";
    menu_add(menu, (MenuItem){"Start",
                              lobby->two_players ? "Player 1 has the letters or the first gamepad, "
                                                   "and player 2 the arrows or the second."
                                                 : NULL,
                              start});
    if (!lobby->two_players) {
        menu_add(menu, (MenuItem){"Opponent", "How quick and how exact they are.",
                                  .value = &settings->level, levels});
        lobby->style = &menu->items[menu->count];
        menu_add(menu, (MenuItem){"Style", .value = &settings->style, style_titles});
    }
    menu_add(menu, (MenuItem){"Length", .value = &settings->length, lengths});
    menu_add(menu, (MenuItem){"Ball",
                              "Double yellow is the professionals' ball, and hardly bounces. Blue "
                              "is the liveliest.",
                              .value = &settings->ball, balls});
    menu_add(menu, (MenuItem){"Back", NULL, menu_leave});
    return TERN_OK;
}

static void lobby_exit(tern_state *state)
{
    if (((Lobby *)state->data)->changed)
        game_store_settings(game_of(state));
}

static void lobby_update(tern_state *state)
{
    static const char *const habits[STYLE_COUNT] = {
        [STYLE_ALLROUNDER] = "Plays every shot, but times the ball less well on the left.",
        [STYLE_ATTACKER] = "Drops and kills, even from the back. Lob into the corners.",
        [STYLE_RETRIEVER] = "Drives and lobs, and waits behind the T. Go short.",
        [STYLE_TRICKSTER] = "Boasts and cross-courts, and guesses early. Hit the other way.",
    };
    Lobby *lobby = state->data;
    MenuEvent event = menu_update(&lobby->menu, state);
    if (lobby->style)
        lobby->style->help = habits[*lobby->style->value];
    lobby->changed |= event == MENU_CHANGED;
    if (event == MENU_BACK)
        menu_leave(state);
}

const tern_state_def lobby_screen = {
    "lobby",
    sizeof(Lobby),
    .see_through = true,
    .enter = lobby_enter,
    .exit = lobby_exit,
    .update = lobby_update,
    .tick = title_tick_backdrop,
    .draw = menu_screen_draw,
};

void lobby_show(tern_state *state, bool two_players)
{
    tern_app_push(state->app, &lobby_screen, &(Lobby){.two_players = two_players});
}
