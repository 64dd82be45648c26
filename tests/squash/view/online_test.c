/* The online screens, against an opponent with no screens, on loopback. */
#include "squash/view/arcade.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

enum {
    MOST_TICKS = 2000
}; /* That a test waits for anything. */

static Match *their_match;
static Session *opponent;

static void tear_down(void)
{
    session_destroy(opponent);
    match_destroy(their_match);
    opponent = NULL;
    their_match = NULL;
    arcade_tear_down();
}

TEST_FIXTURE(arcade_set_up, tear_down)

static void start_opponent(tern_transport_desc where)
{
    tern_error error;
    Settings settings;
    tern_type_defaults(&Settings_def.type, &settings);
    SessionDesc desc = {setup_default(), &settings, "Bo"};
    their_match = match_create(&desc.setup, NULL, &error);
    tern_transport *transport = their_match ? tern_transport_open(&where, &error) : NULL;
    opponent = transport ? session_create(their_match, transport, &desc, &error) : NULL;
    ck_assert_msg(opponent, "%s", error.message);
}

static void run_both(int ticks)
{
    for (int i = 0; i < ticks; i++) {
        tern_net_tick(session_net(opponent), NULL);
        session_update(opponent);
        arcade_run(1);
    }
}

/* Sessions go by the real clock. */
static void nap(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
}

/* `text` has no spaces. */
static void run_until_shown(const char *text, bool with_opponent)
{
    for (int tick = 0; !strstr(arcade_text(), text); tick++) {
        ck_assert_msg(tick < MOST_TICKS, "\"%s\" is not in \"%s\"", text, arcade_text());
        nap();
        (with_opponent ? run_both : arcade_run)(1);
    }
}

static void type_in(const char *label, const char *text)
{
    arcade_choose(label);
    tern_app_send_event(arcade.app, &(tern_event){TERN_EVENT_TEXT, .text = text});
    arcade_press("enter");
}

static tern_net_info own_info(void)
{
    return tern_net_describe(session_net(arcade_venue()->session));
}

static void host_a_match(void)
{
    arcade_launch();
    arcade_choose("Online");
    type_in("Host at", "127.0.0.1:0");
    arcade_choose("Host");
    run_until_shown(own_info().address, false);
    start_opponent((tern_transport_desc){.join = own_info().address});
    run_until_shown("PING", true);
    for (int tick = 0; own_info().tick == 0; tick++) {
        ck_assert_int_lt(tick, MOST_TICKS);
        nap();
        run_both(1);
    }
}

TEST(nothing_that_a_player_opens_or_changes_stops_an_online_match)
{
    host_a_match();
    arcade_press("tab");
    tern_app_lose_focus(arcade.app);
    run_both(2);
    ck_assert_str_eq(arcade_screen(), "online play");

    arcade_press("space");
    arcade_press("escape");
    ck_assert_ptr_null(strstr(arcade_text(), "Save"));
    arcade_choose("Settings");
    arcade_choose("Aim assist");
    for (int tick = 0; venue_state(arcade_venue()).score->points[0] == 0; tick++) {
        ck_assert_int_lt(tick, 20 * SECOND);
        run_both(1);
    }
    ck_assert_int_eq(arcade_venue()->frame.rally.phase, PHASE_CALLED);
    arcade_press("escape");
    arcade_press("escape");
    run_both(SECOND);
    ck_assert_str_eq(arcade_screen(), "online play");
    ck_assert_int_eq(arcade_match().setup->sides[0].aim_assist, ASSIST_NORMAL);
    ck_assert_int_eq(own_info().phase, TERN_NET_PLAYING);
}

TEST(an_opponent_who_is_missing_or_has_left_is_named)
{
    host_a_match();
    run_until_shown("WaitingforBo", false);
    arcade_press("escape");
    tern_net_leave(session_net(opponent));
    run_until_shown("Bohasleftthematch.", false);
    arcade_choose("Back");
    ck_assert_str_eq(arcade_screen(), "online");
}

TEST(an_online_game_ends_in_results_and_a_rematch)
{
    host_a_match();
    for (int seconds = 0; strcmp(arcade_screen(), "results") != 0; seconds++) {
        ck_assert_int_lt(seconds, 200);
        arcade_hold("j", seconds % 2);
        run_both(SECOND);
    }
    ck_assert_ptr_nonnull(strstr(arcade_text(), "Youwin"));
    ck_assert_int_eq(arcade_game()->records.won, 0);
    session_ask_rematch(opponent);
    run_until_shown("Bowouldlikearematch", true);
    arcade_choose("Rematch");
    run_until_shown("PING", true);
    ck_assert_str_eq(arcade_screen(), "online play");
    ck_assert_int_eq(venue_state(arcade_venue()).score->points[0], 0);
}

TEST(the_address_that_was_joined_is_kept)
{
    start_opponent((tern_transport_desc){.host = "127.0.0.1:0"});
    const char *address = tern_net_describe(session_net(opponent)).address;
    arcade_install("settings-2.yaml", "settings.yaml");
    arcade_launch();
    arcade_choose("Online");
    arcade_choose("Join");
    ck_assert_ptr_nonnull(strstr(arcade_text(), "Typethehost'saddressfirst"));
    type_in("Join at", address);
    arcade_choose("Join");
    run_until_shown("PING", true);
    ck_assert(arcade_venue()->frame.players[1].person);
    tern_net_leave(session_net(opponent));
    run_until_shown("Thehosthasleft.", false);
    arcade_launch();
    ck_assert_str_eq(arcade_game()->settings.online.join, address);
    ck_assert_str_eq(arcade_game()->settings.online.relay, "");
}

TEST(an_address_that_is_no_good_is_explained_in_the_menu)
{
    arcade_launch();
    arcade_choose("Online");
    type_in("Join at", "127.0.0.1:port");
    arcade_choose("Join");
    ck_assert_str_eq(arcade_screen(), "online");
    ck_assert_ptr_nonnull(strstr(arcade_text(), "Youcannotjoin:"));
}
