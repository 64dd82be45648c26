/* What lasts from one match to the next: the player's name, their records and the tournament. */
#include "squash/view/arcade.h"

TEST_FIXTURE(arcade_set_up, arcade_tear_down)

static const Records *records(void)
{
    return &arcade_game()->records;
}

TEST(a_name_can_be_typed_or_dialled_and_the_referee_uses_it)
{
    static const char *const presses[] = {"backspace", "pad1:right", "pad1:up", "pad1:up",
                                          "pad1:down", "enter",      "escape"};
    arcade_launch();
    arcade_choose("Your player");
    arcade_choose("Name");
    tern_app_send_event(arcade.app, &(tern_event){TERN_EVENT_TEXT, .text = "Swx"});
    for (size_t i = 0; i < TERN_COUNT(presses); i++)
        arcade_press(presses[i]);
    arcade_launch();
    arcade_choose("Ladder");
    arcade_choose("Dodo");
    ck_assert_str_eq(arcade_match().setup->sides[0].name, "Swb");
}

static int rating_change(Level level, int winner)
{
    arcade.options.setup.sides[1] = entrant_bot(level, STYLE_ALLROUNDER);
    arcade_launch();
    int before = records()->rating;
    arcade_choose("Play");
    arcade_concede_to(winner);
    arcade_launch();
    return records()->rating - before;
}

TEST(the_rating_lasts_and_moves_most_for_a_surprise)
{
    int expected_win = rating_change(LEVEL_EASY, 0);
    ck_assert_int_gt(expected_win, 0);
    ck_assert_int_gt(rating_change(LEVEL_PRO, 0), expected_win);
    ck_assert_int_lt(rating_change(LEVEL_EASY, 1), -expected_win);
    ck_assert(records()->won == 2 && records()->lost == 1);
    ck_assert_int_gt(records()->best_rating, records()->rating);
}

static void watch_other_ties(void)
{
    const Draw *draw = &records()->tournament;
    for (int ticks = 0;
         draw_next_tie(draw) != NOBODY && !draw_has_player(draw, draw_next_tie(draw)); ticks++) {
        ck_assert_int_lt(ticks, 60 * SECOND);
        arcade_run(1);
    }
    arcade_run(1);
}

TEST(three_wins_take_the_trophy_and_the_draw_lasts_between_runs)
{
    for (int round = 0; round < 3; round++) {
        arcade_launch();
        ck_assert_int_eq(records()->trophies, 0);
        arcade_choose("Tournament");
        watch_other_ties();
        arcade_choose("Play your match");
        arcade_concede_to(0);
    }
    assert_contains(arcade_text(), "Champion!");
    arcade_choose("To the draw");
    assert_contains(arcade_text(), "Youarethechampion");
    ck_assert_int_eq(records()->trophies, 1);
    ck_assert_int_eq(arcade_game()->settings.rungs_climbed, 0);
    ck_assert_int_ge(records()->tournament.scores[2] + records()->tournament.scores[3], 11);
}

TEST(a_final_from_records_of_version_1_can_be_saved_continued_and_lost)
{
    arcade_install("records-1.yaml", "records.yaml");
    arcade_launch();
    ck_assert(records()->rating == 1234 && records()->drills[DRILL_VOLLEYS].medals == 3);
    arcade_choose("Tournament");
    arcade_choose("Play your match");
    ck_assert_str_eq(arcade_match().setup->sides[1].name, "Tern");
    arcade_press("escape");
    arcade_choose("Save and leave");
    arcade_choose("Continue");
    arcade_concede_to(1);
    ck_assert_int_eq(draw_champion(&records()->tournament), LADDER_RUNGS);
    ck_assert(records()->trophies == 1 && records()->rivals[LADDER_RUNGS - 1].lost == 5);
    arcade_choose("To the draw");
    arcade_choose("Enter a new draw");
    ck_assert_int_eq(draw_next_tie(&records()->tournament), 0);
}

TEST(a_drill_keeps_its_best_points_and_medal)
{
    static const int points[] = {3600, 200};
    for (size_t i = 0; i < TERN_COUNT(points); i++) {
        arcade_launch();
        arcade_choose("Practice");
        arcade_choose("Drops");
        assert_contains(arcade_text(), "Bronzeat");
        TERN_EACH_BLOCK (match_world(arcade_venue()->match), block, .with = {&Practice_def})
            TERN_COLUMN(&block, Practice)->points = points[i];
        arcade_concede_to(0);
        assert_contains(arcade_text(), i == 0 ? "Silver" : "Yourbestis3600");
    }
    ck_assert_int_eq(records()->drills[DRILL_DROPS].medals, 2);
    ck_assert_int_eq(records()->drills[DRILL_LENGTH].points, 0);
}

static const char *const damaged_records[] = {
    "version: 1\nrating: [",
    "version: 1\ndrills: [{medals: 4}, {}, {}, {}]\n",
    "version: 1\ntournament: {places: [9, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]}\n",
    "version: 1\ntournament: {places: [1, 9, 2, 3, 4, 5, 6, 7, 0, 0, 0, 0, 0, 0, 0]}\n",
    "version: 1\ntournament: {places: [9, 1, 2, 3, 4, 5, 6, 7, 5, 0, 0, 0, 0, 0, 0]}\n",
};

TEST_LOOP(damaged_records_are_reported_and_set_aside, TERN_COUNT(damaged_records))
{
    arcade_write("records.yaml", damaged_records[_i]);
    arcade_launch();
    assert_contains(arcade_text(), "Yourrecordsweredamaged");
    ck_assert_str_eq(arcade_read("records.yaml.damaged-1"), damaged_records[_i]);
}
