/* Online sessions on a virtual network. `make balance-online` judges whole games. */
#include "screens/session.h"
#include "support/test.h"

enum {
    HOST,
    GUEST,
    WATCHER,
    MACHINES
};

enum {
    SECOND = 60
}; /* ticks */

static tern_virtual_network *network;
static struct Machine {
    Match *match;
    Session *session;
    tern_net *net;
    const Frame *frame;
    tern_controls controls;
    bool frozen;
} machines[MACHINES];
static Settings settings;

static void set_up(void)
{
    network = tern_virtual_network_create(1, NULL, NULL);
    tern_virtual_network_set(network, &(tern_network_conditions){.delay = 0.075f}, NULL);
    tern_type_defaults(&Settings_def.type, &settings);
    for (int i = 0; i < MACHINES; i++) {
        Setup setup = setup_default();
        machines[i] = (struct Machine){match_create(&setup, NULL, NULL)};
        ck_assert_ptr_nonnull(machines[i].match);
    }
}

static void tear_down(void)
{
    for (int i = 0; i < MACHINES; i++) {
        session_destroy(machines[i].session);
        match_destroy(machines[i].match);
    }
    tern_virtual_network_destroy(network);
}

TEST_FIXTURE(set_up, tear_down)

static void start(int index, const char *name)
{
    tern_error error;
    struct Machine *machine = &machines[index];
    SessionDesc desc = {setup_default(), &settings, name, .watch = index == WATCHER};
    desc.setup.games = 1;
    machine->session = session_create(
        machine->match, tern_virtual_network_open(network, index == HOST, NULL), &desc, &error);
    ck_assert_msg(machine->session, "%s", error.message);
    machine->net = session_net(machine->session);
}

/* One who has the game's types, and sends whatever it likes. */
static void start_stranger(int index, tern_net_desc desc)
{
    desc.rules = match_rules(machines[index].match);
    machines[index].net =
        tern_net_create(match_world(machines[index].match),
                        tern_virtual_network_open(network, index == HOST, NULL), &desc);
}

static void run(int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        tern_virtual_network_advance(network, 1.0 / SECOND);
        for (struct Machine *machine = machines; machine < machines + MACHINES; machine++) {
            if (!machine->net || machine->frozen)
                continue;
            tern_net_tick(machine->net, &machine->controls);
            tern_controls_advance(&machine->controls);
            machine->frame = machine->session ? session_update(machine->session) : NULL;
        }
    }
}

static void start_match(void)
{
    start(HOST, "Ann");
    start(GUEST, "Bo");
    run(4 * SECOND);
    ck_assert_ptr_nonnull(machines[GUEST].frame);
}

static const Entrant *entrant(int index, int side)
{
    return &session_state(machines[index].session).setup->sides[side];
}

TEST(each_player_brings_a_name_a_look_and_assists)
{
    start(HOST, NULL);
    settings.move_assist = ASSIST_FULL;
    settings.aim_assist = ASSIST_OFF;
    settings.profile = (Profile){.figure = 2, .hair = HAIR_BUN, .hand = 1};
    start(GUEST, NULL);
    start(WATCHER, NULL);
    run(3 * SECOND);
    for (int i = 0; i < MACHINES; i++) {
        const PlayerFrame *players = machines[i].frame->players;
        ck_assert_str_eq(entrant(i, 0)->name, "Rookie");
        ck_assert_str_eq(entrant(i, 1)->name, "Rookie 2");
        ck_assert_int_eq(entrant(i, 0)->move_assist, ASSIST_NORMAL);
        ck_assert_int_eq(entrant(i, 1)->move_assist, ASSIST_FULL);
        ck_assert_int_eq(entrant(i, 1)->aim_assist, ASSIST_OFF);
        ck_assert(players[1].look.woman && players[1].look.left_handed && !players[0].look.woman);
        ck_assert_int_eq(players[1].look.hair, HAIR_BUN);
        ck_assert(players[0].person == (i == HOST) && players[1].person == (i == GUEST));
    }
}

TEST_LOOP(what_another_machine_sends_is_checked, 2)
{
    const uint8_t nonsense[] = {9, 200, 3, 3, 5, 5, 255, 6, 2};
    start(HOST, "Ann");
    start_stranger(GUEST, (tern_net_desc){.name = "Christopherédouard",
                                          .setup = nonsense,
                                          .setup_size = _i ? sizeof nonsense : 1});
    run(3 * SECOND);
    Look usual = profile_look(&(Profile){0}), look = machines[HOST].frame->players[1].look;
    ck_assert_str_eq(entrant(HOST, 1)->name, "Christopher");
    ck_assert_int_eq(entrant(HOST, 1)->move_assist, ASSIST_NORMAL);
    ck_assert_int_eq(entrant(HOST, 1)->aim_assist, ASSIST_NORMAL);
    ck_assert(look.skin == usual.skin && look.hair == usual.hair && look.shirt == usual.shirt);
}

TEST(a_host_whose_world_is_not_a_match_is_left)
{
    Setup practice = setup_practice(DRILL_TARGETS);
    ck_assert_int_eq(match_renew(machines[HOST].match, &practice, NULL), TERN_OK);
    start_stranger(HOST, (tern_net_desc){0});
    start(GUEST, "Bo");
    run(3 * SECOND);
    ck_assert_ptr_null(machines[GUEST].frame);
    ck_assert_int_eq(tern_net_describe(machines[GUEST].net).phase, TERN_NET_ENDED);
    ck_assert_str_eq(session_error(machines[GUEST].session)->message,
                     "this is not a match of two sides");
}

TEST(the_racket_goes_back_as_the_key_goes_down)
{
    start_match();
    ck_assert_uint_gt(tern_net_describe(machines[HOST].net).delay, 1);
    tern_controls_hold(&machines[HOST].controls, ACTION_LOB, true);
    run(1);
    ck_assert_int_eq(match_state(machines[HOST].match).players[0].swing->phase, SWING_READY);
    for (int tick = 0; tick < SECOND / 4; tick++, run(1)) {
        ck_assert_int_eq(machines[HOST].frame->players[0].swing.phase, SWING_BACK);
        ck_assert_int_eq(machines[HOST].frame->players[0].swing.stroke, STROKE_LOB);
    }
}

static void serve(void)
{
    /* So long that the input delay hides little of it. */
    tern_virtual_network_set(network, &(tern_network_conditions){.delay = 0.17f}, NULL);
    start_match();
    tern_controls_hold(&machines[HOST].controls, ACTION_DRIVE, true);
    run(1);
    tern_controls_hold(&machines[HOST].controls, ACTION_DRIVE, false);
}

/* The receiver appeals just before the second bounce, which the server has guessed by then. */
TEST(a_call_that_was_only_a_guess_is_never_shown)
{
    int ticks_to_call = 0;
    for (serve(); !match_state(machines[GUEST].match).rally->ruling.call; run(1))
        ck_assert_int_lt(ticks_to_call++, 10 * SECOND);
    tear_down();
    set_up();
    serve();
    run(ticks_to_call - (int)tern_net_describe(machines[GUEST].net).delay - 3);
    tern_controls_hold(&machines[GUEST].controls, ACTION_APPEAL, true);

    bool guessed = false;
    int rulings = 0;
    for (int tick = 0; tick < SECOND; tick++, run(1)) {
        guessed |= match_state(machines[HOST].match).rally->ruling.call == CALL_NOT_UP;
        rulings += frame_event(machines[HOST].frame, EVENT_RULING) != NULL;
        ck_assert_int_ne(session_state(machines[HOST].session).rally->ruling.call, CALL_NOT_UP);
    }
    ck_assert(guessed);
    ck_assert_int_eq(rulings, 1);
    ck_assert_int_eq(machines[HOST].frame->rally.ruling.call, CALL_NO_LET);
}

TEST(moving_the_mouse_costs_the_other_side_no_rollbacks)
{
    start_match();
    for (int16_t tick = 0; tick < SECOND; tick++, run(1))
        machines[GUEST].controls.pointer[0] = tick;
    ck_assert_uint_eq(tern_net_describe(machines[HOST].net).rollbacks, 0);
}

TEST_LOOP(one_who_goes_silent_is_waited_for_by_name, SIDES)
{
    start_match();
    start(WATCHER, "Cy");
    run(2 * SECOND);
    machines[_i].frozen = true;
    run(2 * SECOND);
    ck_assert_str_eq(session_missing(machines[1 - _i].session), _i == HOST ? "Ann" : "Bo");
    ck_assert_str_eq(session_missing(machines[WATCHER].session), _i == HOST ? "Ann" : "Bo");
    machines[_i].frozen = false;
    run(SECOND);
    ck_assert_ptr_null(session_missing(machines[1 - _i].session));
    ck_assert_int_eq(tern_net_describe(machines[_i].net).phase, TERN_NET_PLAYING);
}

TEST(assists_cannot_change_in_an_online_match)
{
    start_match();
    ck_assert_int_eq(match_set_assists(machines[HOST].match, 0, ASSIST_OFF, ASSIST_OFF, NULL),
                     TERN_ERROR_STATE);
}

TEST(a_rematch_needs_both_players_and_brings_the_spectator)
{
    start_match();
    for (int seconds = 0; machines[GUEST].frame->rally.phase != PHASE_OVER; seconds++) {
        ck_assert_int_lt(seconds, 200);
        tern_controls_hold(&machines[HOST].controls, ACTION_DRIVE, seconds % 2);
        run(SECOND);
    }
    start(WATCHER, "Cy");
    session_ask_rematch(machines[GUEST].session);
    run(2 * SECOND);
    ck_assert(session_wants_rematch(machines[HOST].session, 1));
    ck_assert_int_eq(session_state(machines[WATCHER].session).score->winner, 0);
    session_ask_rematch(machines[HOST].session);
    run(3 * SECOND);
    for (int i = 0; i < MACHINES; i++) {
        ck_assert_int_eq(session_matches(machines[i].session), 2);
        ck_assert_int_eq(session_state(machines[i].session).score->points[0], 0);
        ck_assert_int_eq(tern_net_describe(machines[i].net).phase, TERN_NET_PLAYING);
    }
}
