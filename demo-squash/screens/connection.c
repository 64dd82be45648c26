/* Over online play, while there is no match: what is being waited for, or what went wrong. */
#include "screens/menu.h"
#include "screens/screens.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define ANY_ADDRESS "0.0.0.0:"

typedef struct Connection {
    Menu menu;
    const Session *session;
    const char *relay;
} Connection;

static void list_words(tern_ui *ui, const char *words)
{
    tern_ui_label(ui, TERN_WIDGET(.text_size = 17, .color = MIST), "%s", words);
}

static void list_to_type(tern_ui *ui, const char *words, const char *text)
{
    list_words(ui, words);
    tern_ui_label(ui, TERN_WIDGET(.text_size = 26, .color = GOLD), "%s", text);
}

static void list_invitation(tern_ui *ui, const char *relay, const char *address)
{
    if (*relay) {
        list_to_type(ui, "Your opponent chooses Online, connects by the relay", relay);
        list_to_type(ui, "and joins with the code", address);
    } else if (strncmp(address, ANY_ADDRESS, strlen(ANY_ADDRESS)) == 0) {
        list_to_type(ui,
                     "Your opponent chooses Online, and joins at this computer's address, which "
                     "its network settings show, followed by",
                     strchr(address, ':'));
    } else {
        list_to_type(ui, "Your opponent chooses Online, and joins at", address);
    }
}

static void list_failure(tern_ui *ui, const char *message)
{
    tern_ui_label(ui, TERN_WIDGET(.color = CORAL), "%c%s.", toupper((unsigned char)*message),
                  message + 1);
}

static void connection_ui(tern_state *state, tern_ui *ui)
{
    Connection *connection = state->data;
    const Session *session = connection->session;
    const tern_error *error = session_error(session);
    tern_net_info info = tern_net_describe(session_net(session));
    bool ended = info.phase == TERN_NET_ENDED;
    menu_begin(ui);
    tern_ui_column(ui, TERN_WIDGET(.panel = true));
    if (ended) {
        connection->menu = (Menu){session_matches(session) ? "Match stopped" : "No match"};
        list_failure(ui, *error->message ? error->message : "the session has ended");
    } else if (info.player == 0 && *info.address) {
        connection->menu = (Menu){"Hosting", "Waiting for an opponent…"};
        list_invitation(ui, connection->relay, info.address);
    } else if (info.player == 0) {
        connection->menu = (Menu){"Hosting", "Asking the relay for a code…"};
        list_words(ui, connection->relay);
    } else {
        connection->menu = (Menu){"Joining", info.players ? "Waiting for the match to begin…"
                                                          : "Calling the host…"};
        list_words(ui, info.address);
    }
    tern_ui_end(ui);
    if (tern_ui_button(ui, ended ? "Back" : "Cancel", NULL) || tern_ui_back(ui))
        online_show(state);
    menu_end(state, ui);
}

static const tern_state_def connection_screen = {
    "connection",        sizeof(Connection),    .see_through = true,
    .ui = connection_ui, .tick = backdrop_tick, .draw = menu_screen_draw,
};

void connection_show(tern_state *state, const Session *session, const char *relay)
{
    tern_app_push(state->app, &connection_screen,
                  &(Connection){.session = session, .relay = relay});
}
