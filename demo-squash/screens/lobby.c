/* Setting up a match, against a bot or for two players. */
#include "screens/menu.h"
#include "screens/screens.h"
#include "sim/words.h"

typedef struct Lobby {
    Menu menu;
    bool two_players;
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

void lobby_list_terms(tern_ui *ui, Settings *settings)
{
    tern_ui_choice(ui, "Length", &settings->length,
                   TERN_NAMES("One game", "Best of three", "Best of five"), ROW());
    tern_ui_choice(ui, "Ball", &settings->ball,
                   TERN_NAMES("Double yellow", "Yellow", "Red", "Blue"),
                   ROW(.help = "Double yellow is the professionals' ball, and hardly bounces. Blue "
                               "is the liveliest."));
}

static void lobby_ui(tern_state *state, tern_ui *ui)
{
    static const char *const habits[STYLE_COUNT] = {
        [STYLE_ALLROUNDER] = "Plays every shot, but times the ball less well on the left.",
        [STYLE_ATTACKER] = "Drops and kills, even from the back. Lob into the corners.",
        [STYLE_RETRIEVER] = "Drives and lobs, and waits behind the T. Go short.",
        [STYLE_TRICKSTER] = "Boasts and cross-courts, and guesses early. Hit the other way.",
    };
    Lobby *lobby = state->data;
    Settings *settings = &game_of(state)->settings;
    lobby->menu =
        (Menu){lobby->two_players ? "Two players" : "Match", "Games to 11, by two clear points"};
    menu_begin(ui);
    menu_button(state, "Start",
                lobby->two_players ? "Player 1 has the letters or the first gamepad, "
                                     "and player 2 the arrows or the second."
                                   : NULL,
                start);
    if (!lobby->two_players) {
        tern_ui_choice(ui, "Opponent", &settings->level, TERN_NAMES("Easy", "Club", "Pro"),
                       ROW(.help = "How quick and how exact they are."));
        tern_ui_choice(ui, "Style", &settings->style, style_titles,
                       ROW(.help = habits[settings->style]));
    }
    lobby_list_terms(ui, settings);
    menu_back(state);
    menu_end(state, ui);
}

const tern_state_def lobby_screen = {
    "lobby",        sizeof(Lobby),         .see_through = true,      .exit = menu_keep_settings,
    .ui = lobby_ui, .tick = backdrop_tick, .draw = menu_screen_draw,
};

void lobby_show(tern_state *state, bool two_players)
{
    tern_app_push(state->app, &lobby_screen, &(Lobby){.two_players = two_players});
}
