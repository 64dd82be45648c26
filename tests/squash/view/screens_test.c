#include "sim/rules.h"
#include "squash/view/arcade.h"

#include <string.h>
#include <tern/hash.h>

TEST_FIXTURE(arcade_set_up, arcade_tear_down)

static void start_two_players(void)
{
    arcade_launch();
    arcade_choose("Two players");
    arcade_choose("Start");
}

static void start_bots(void)
{
    arcade.options.skip_menu = true;
    arcade.options.setup.sides[0] = entrant_bot(LEVEL_PRO, STYLE_ATTACKER);
    arcade.options.setup.sides[1] = entrant_bot(LEVEL_PRO, STYLE_RETRIEVER);
    arcade_launch();
}

static void run_until_called(void)
{
    for (int ticks = 0; arcade_match().rally->phase != PHASE_CALLED; ticks++) {
        if (ticks > 300 * SECOND)
            ck_abort_msg("the rally never ended");
        arcade_run(1);
    }
}

TEST(one_key_starts_a_match_against_a_bot)
{
    arcade_launch();
    assert_contains(arcade_text(), "PlayTutorial");
    arcade_press("enter");
    ck_assert_str_eq(arcade_screen(), "play");
    ck_assert(!arcade_match().setup->sides[0].bot && arcade_match().setup->sides[1].bot);
}

TEST(the_score_the_call_and_the_keys_are_on_screen)
{
    start_two_players();
    assert_contains(arcade_text(), "Player10Player20");
    assert_contains(arcade_text(), "SpaceDriveCDrop");
    assert_contains(arcade_text(), "YOURSERVE");
    int server = arcade_match().score->server;
    arcade_press(server == 0 ? "space" : "j");
    run_until_called();
    assert_contains(arcade_text(), server == 0 ? "Player11Player20" : "Player10Player21");
    assert_contains(arcade_text(), "Notup");
}

TEST_LOOP(the_banner_says_whose_stroke_it_is_and_speaks_to_one_named_you, 2)
{
    start_two_players();
    tern_world *world = match_world(arcade_venue()->match);
    tern_entity player = arcade_match().players[0].entity;
    Rally *rally = TERN_EDIT(world, player, Rally);
    Score *score = TERN_EDIT(world, player, Score);
    Setup setup = *arcade_match().setup;
    setup.games = 1;
    setup.sides[0] = entrant_person(_i ? "You" : "Ada");
    rally->phase = PHASE_CALLED;
    rally->ruling = (Ruling){.call = CALL_STROKE, .winner = 0};
    score->points[0] = 10;
    score_rally(score, &rally->ruling, &setup);
    assert_contains(arcade_text(),
                    _i ? "Yourstroke11-0,youwinthematch." : "StroketoAda11-0,matchtoAda.");
    rally->phase = PHASE_OVER;
    assert_contains(arcade_text(), _i ? "Match11-0,youwinthematch." : "Match11-0,matchtoAda.");
}

TEST(a_match_ends_in_results_with_statistics)
{
    start_two_players();
    arcade_play_out(arcade_match().score->server == 0 ? "space" : "j");
    assert_contains(arcade_text(), "wins");
    assert_contains(arcade_text(), "Unforcederrors");
    arcade_choose("Play again");
    ck_assert_str_eq(arcade_screen(), "play");
    ck_assert_int_eq(arcade_match().statistics->rallies, 0);
}

TEST(a_pause_leaves_the_match_exactly_where_it_was)
{
    start_bots();
    arcade_run(5 * SECOND);
    uint64_t before = arcade_hash();
    arcade_press("escape");
    arcade_choose("Settings");
    arcade_run(SECOND);
    arcade_press("escape");
    ck_assert_str_eq(arcade_screen(), "pause");
    ck_assert_uint_eq(arcade_hash(), before);
    arcade_press("escape");
    ck_assert_str_eq(arcade_screen(), "play");
    ck_assert_uint_ne(arcade_hash(), before);
}

TEST(losing_focus_pauses)
{
    start_bots();
    tern_app_lose_focus(arcade.app);
    arcade_run(1);
    ck_assert_str_eq(arcade_screen(), "pause");
}

TEST(a_key_let_go_in_a_pause_is_let_go_in_the_match)
{
    arcade_launch();
    arcade_choose("Practice");
    arcade_choose("Targets");
    arcade_run(2 * SECOND);
    arcade_hold("space", true);
    arcade_run(5);
    ck_assert_int_eq(arcade_match().players[0].swing->phase, SWING_BACK);
    arcade_press("escape");
    arcade_hold("space", false);
    arcade_press("escape");
    ck_assert_int_ne(arcade_match().players[0].swing->phase, SWING_BACK);
}

TEST(being_watched_does_not_change_a_match)
{
    start_bots();
    arcade_run(20 * SECOND);
    Match *unseen = match_create(arcade_match().setup, NULL, NULL);
    while (tern_world_ticks(match_world(unseen)) <
           tern_world_ticks(match_world(arcade_venue()->match)))
        match_tick(unseen, &(tern_input){0}, NULL);
    ck_assert_uint_eq(tern_world_hash(match_world(unseen)), arcade_hash());
    match_destroy(unseen);
}

TEST(a_gamepad_alone_reaches_a_serve_and_comes_back)
{
    arcade_launch();
    arcade_press("pad1:down");
    arcade_press("pad1:down");
    arcade_press("pad1:a");
    ck_assert_str_eq(arcade_screen(), "lobby");
    arcade_press("pad1:b");
    arcade_press("pad1:up");
    arcade_press("pad1:up");
    arcade_press("pad1:a");
    arcade_run(2 * SECOND);
    arcade_press("pad1:a");
    arcade_run(SECOND);
    ck_assert_int_ge(arcade_match().rally->shots, 1);
    assert_contains(arcade_text(), "ADriveBDrop");
    arcade_press("pad1:start");
    arcade_press("pad1:up");
    arcade_press("pad1:a");
    ck_assert_str_eq(arcade_screen(), "title");
}

TEST(a_click_chooses_the_row_under_the_mouse)
{
    arcade_launch();
    tern_app_send_event(arcade.app, &(tern_event){TERN_EVENT_POINTER, .pointer = {0.9f, 0.43f}});
    arcade_press("mouse:left");
    ck_assert_str_eq(arcade_screen(), "title");
    tern_app_send_event(arcade.app, &(tern_event){TERN_EVENT_POINTER, .pointer = {0.2f, 0.43f}});
    arcade_press("mouse:left");
    ck_assert_str_eq(arcade_screen(), "ladder");
}

TEST(two_players_each_have_their_own_keys_and_gamepad)
{
    static const char *const sources[] = {"w", "up", "pad1:up", "pad2:up"};
    for (int i = 0; i < 4; i++) {
        start_two_players();
        arcade_hold(sources[i], true);
        arcade_run(1);
        const tern_input *input = tern_input_get(match_world(arcade_venue()->match));
        ck_assert_float_eq(tern_axis(&input->players[i % 2], AXIS_MOVE_Y), 1);
        ck_assert_float_eq(tern_axis(&input->players[1 - i % 2], AXIS_MOVE_Y), 0);
    }
}

TEST(the_tutorial_names_the_keys_that_the_player_has)
{
    arcade_launch();
    settings_assign_key(&arcade_game()->settings, 0, KEY_UP, "e");
    arcade_choose("Tutorial");
    assert_contains(arcade_text(), "LESSON1");
    assert_contains(arcade_text(), "[EASD]");
}

TEST(hints_name_the_keys_as_a_french_keyboard_marks_them)
{
    arcade_launch();
    tern_bindings_report_mark(tern_app_bindings(arcade.app), "w", "Z");
    tern_bindings_report_mark(tern_app_bindings(arcade.app), "a", "Q");
    arcade_choose("Tutorial");
    assert_contains(arcade_text(), "[ZQSD]");
}

TEST(practice_ends_with_its_points)
{
    arcade_launch();
    arcade_choose("Practice");
    arcade_choose("Targets");
    assert_contains(arcade_text(), "STREAK");
    arcade_play_out("c");
    assert_contains(arcade_text(), "Targetshit");
}

TEST(the_ladder_opens_one_rung_for_each_win)
{
    arcade_launch();
    arcade_choose("Ladder");
    arcade_choose(ladder_opponent(1).name);
    ck_assert_str_eq(arcade_screen(), "ladder");
    arcade_choose(ladder_opponent(0).name);

    arcade_concede_to(0);
    arcade_choose("Next opponent");
    ck_assert_str_eq(arcade_match().setup->sides[1].name, ladder_opponent(1).name);
    arcade_launch();
    ck_assert_int_eq(arcade_game()->settings.rungs_climbed, 1);
}

TEST(the_last_rally_replays_slowly_and_returns_to_the_same_match)
{
    start_bots();
    run_until_called();
    uint64_t before = arcade_hash();
    arcade_press("tab");
    ck_assert_str_eq(arcade_screen(), "playback");
    ck_assert_float_lt(tern_app_clock(arcade.app).scale, 0.5f);
    assert_contains(arcade_text(), "REPLAY");
    while (strcmp(arcade_screen(), "playback") == 0)
        arcade_run(1);
    ck_assert_float_eq(tern_app_clock(arcade.app).scale, 1);
    ck_assert_uint_eq(arcade_hash(), before);
}

TEST(a_recording_can_be_paused_sped_up_and_sought)
{
    char path[256];
    strcpy(path, arcade_file("match.replay"));
    arcade.options.record = path;
    start_bots();
    arcade_run(30 * SECOND);
    uint64_t last = arcade_hash();
    arcade.options.replay = path;
    arcade_launch();

    arcade_press("space");
    uint64_t paused_at = tern_world_ticks(match_world(arcade_venue()->match));
    arcade_run(SECOND);
    ck_assert_uint_eq(tern_world_ticks(match_world(arcade_venue()->match)), paused_at);
    arcade_press("right");
    arcade_press("right");
    arcade_press("left");
    ck_assert_uint_eq(tern_world_ticks(match_world(arcade_venue()->match)),
                      paused_at + 10UL * SECOND);
    arcade_press("up");
    ck_assert_float_eq(tern_app_clock(arcade.app).scale, 2);
    arcade_press("space");
    arcade_run(30 * SECOND);
    ck_assert_uint_eq(arcade_hash(), last);
}

TEST(one_who_is_still_swinging_does_not_skip_the_results)
{
    start_two_players();
    arcade_concede_to(0);
    for (int taps = 0; taps < 8; taps++) {
        arcade_press("space");
        arcade_run(SECOND / 2);
    }
    ck_assert_str_eq(arcade_screen(), "results");
    arcade_run(2 * SECOND);
    arcade_press("space");
    ck_assert_str_eq(arcade_screen(), "play");
}

TEST(the_pause_guide_has_the_keys_of_both_players)
{
    start_two_players();
    arcade_press("escape");
    assert_contains(arcade_text(), "SpaceJDrive");
    assert_contains(arcade_text(), "QOAskforalet");
}

TEST(every_hint_is_shown_in_a_narrow_window)
{
    arcade_launch();
    arcade_choose("Play");
    assert_contains(arcade_text_at(400, 700),
                    "SpaceDriveCDropVLobBBoastXKillLeftshiftVolleyEscPause");
}

TEST(a_narrow_window_still_describes_an_opponent_and_lists_the_keys_in_a_pause)
{
    arcade_launch();
    arcade_choose("Ladder");
    assert_contains(arcade_text_at(400, 700), "Keeptheballinplay.");
    arcade_choose("Dodo");
    arcade_press("escape");
    assert_contains(arcade_text_at(800, 600), "QAskforalet");
}

TEST(the_lobby_gives_the_weakness_of_the_style_that_is_chosen)
{
    arcade_launch();
    arcade_choose("Match");
    arcade_choose("Style");
    assert_contains(arcade_text(), "Lobintothecorners.");
    arcade_press("right");
    assert_contains(arcade_text(), "Goshort.");
}

TEST_LOOP(a_great_rally_is_shown_again_once_unless_that_is_turned_off, 2)
{
    start_two_players();
    arcade_game()->settings.highlights = _i;
    arcade_press("space");
    arcade_run(SECOND / 2);
    TERN_EDIT(match_world(arcade_venue()->match), arcade_match().players[0].entity, Rally)->shots =
        25;
    run_until_called();
    arcade_run(3 * SECOND / 2);
    ck_assert_str_eq(arcade_screen(), _i ? "playback" : "play");
    arcade_press("enter");
    arcade_run(2 * SECOND);
    ck_assert_str_eq(arcade_screen(), "play");
    ck_assert_int_eq(arcade_match().rally->phase, PHASE_SERVE);
}
