/* The Online menu: hosting, joining and watching, directly or through a relay. */
#include "screens/menu.h"
#include "screens/screens.h"

#include <stdio.h>

#define EVERY_ADDRESS "0.0.0.0:7777"

enum {
    CODE_SIZE = 16
};

typedef struct Online {
    Menu menu;
    char code[CODE_SIZE];
} Online;

static void begin(tern_state *state, tern_transport_desc where, bool watch)
{
    tern_error error;
    Game *game = game_of(state);
    const Settings *settings = &game->settings;
    SessionDesc desc = {.setup = {.seed = tern_random_next(&game->seeds),
                                  .games = 1 + 2 * settings->length,
                                  .grade = (Grade)settings->ball},
                        .settings = settings,
                        .data = game->options->data,
                        .watch = watch,
                        .keeps_files = true};
    if (online_play_begin(state, &where, &desc, &error))
        game_notify(game, "You cannot %s: %s", where.join ? "join" : "host", error.message);
}

/* `lacking` says what must be typed first, or is NULL. */
static void list_guest_rows(tern_state *state, tern_ui *ui, tern_transport_desc where,
                            const char *lacking)
{
    /* A field has no room for all of a long address. */
    char help[2 * PLACE_SIZE];
    snprintf(help, sizeof help, "The match at %s%s%s.", where.relay ? where.relay : "",
             where.relay ? " with the code " : "", where.join);
    const tern_widget_desc *row =
        ROW(.disabled = lacking != NULL, .help = lacking ? lacking : help);
    if (tern_ui_button(ui, "Join", row))
        begin(state, where, false);
    if (tern_ui_button(ui, "Watch", row))
        begin(state, where, true);
}

static void list_direct_rows(tern_state *state, tern_ui *ui, Places *places)
{
    if (tern_ui_button(ui, "Host", ROW(.help = "Open a court, and wait for an opponent.")))
        begin(state, (tern_transport_desc){.host = *places->host ? places->host : EVERY_ADDRESS},
              false);
    tern_ui_text_field(ui, "Host at", places->host, sizeof places->host,
                       ROW(.detail = EVERY_ADDRESS,
                           .help = "An address and a UDP port. 0.0.0.0 is every address of this "
                                   "computer."));
    tern_ui_text_field(ui, "Join at", places->join, sizeof places->join,
                       ROW(.detail = "ADDRESS:PORT",
                           .help = "Press Enter, and type what the host's screen shows."));
    list_guest_rows(state, ui, (tern_transport_desc){.join = places->join},
                    *places->join ? NULL : "Type the host's address first.");
}

static void list_relay_rows(tern_state *state, tern_ui *ui, Places *places)
{
    Online *online = state->data;
    const char *lacking = *places->relay ? NULL : "Type the relay's address first.";
    tern_ui_text_field(ui, "Relay", places->relay, sizeof places->relay,
                       ROW(.detail = "ADDRESS:PORT",
                           .help = "Where a tern-relay runs. Everyone must use the same one."));
    if (tern_ui_button(ui, "Host",
                       ROW(.disabled = lacking != NULL,
                           .help = lacking ? lacking : "Get a code to give to your opponent.")))
        begin(state, (tern_transport_desc){.relay = places->relay}, false);
    tern_ui_text_field(ui, "Code", online->code, sizeof online->code,
                       ROW(.help = "Press Enter, and type what the host's screen shows."));
    list_guest_rows(state, ui, (tern_transport_desc){.join = online->code, .relay = places->relay},
                    lacking || *online->code ? lacking : "Type the host's code first.");
}

static void online_ui(tern_state *state, tern_ui *ui)
{
    Settings *settings = &game_of(state)->settings;
    *(Menu *)state->data = (Menu){"Online", "One of you hosts, and the other joins"};
    menu_begin(ui);
    tern_ui_choice(ui, "Connect", &settings->online.by_relay, TERN_NAMES("Directly", "By a relay"),
                   ROW(.help = "Directly suits one network. From home to home you will usually "
                               "need a relay."));
    (settings->online.by_relay ? list_relay_rows : list_direct_rows)(state, ui, &settings->online);
    lobby_list_terms(ui, settings);
    menu_back(state);
    menu_end(state, ui);
}

const tern_state_def online_screen = {
    "online",        sizeof(Online),        .see_through = true,      .exit = menu_keep_settings,
    .ui = online_ui, .tick = backdrop_tick, .draw = menu_screen_draw,
};

void online_show(tern_state *state)
{
    title_show(state);
    tern_app_push(state->app, &online_screen, NULL);
}
