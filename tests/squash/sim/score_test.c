#include "arena.h"

#include "sim/rules.h"

static Setup setup;
static Score score;

static void begin(int games)
{
    setup = two_people(ASSIST_OFF);
    setup.games = games;
    score = score_opening(0, games);
}

/* Plays a rally for each letter: a for Ann, b for Bo, and l for a let. */
static const char *play(const char *rallies)
{
    for (; *rallies; rallies++) {
        Ruling let = {CALL_LET, CAUSE_PATH_BLOCKED, NOBODY};
        Ruling down = {CALL_DOWN, CAUSE_TIN, *rallies - 'a'};
        score_rally(&score, *rallies == 'l' ? &let : &down, &setup);
    }
    return score.announcement;
}

TEST(every_rally_scores_and_its_winner_serves)
{
    begin(3);
    ck_assert_str_eq(score.announcement, "Best of 3 games. Love all.");
    ck_assert_str_eq(play("aa"), "Down. 2-0.");
    ck_assert_str_eq(play("b"), "Down. Hand out, 1-2.");
    ck_assert_int_eq(score.server, 1);
    ck_assert_str_eq(play("b"), "Down. 2 all.");
}

TEST(boxes_alternate_and_a_let_repeats_one)
{
    begin(1);
    ck_assert(score.may_choose_box && !score.left_box);
    play("a");
    ck_assert(!score.may_choose_box && score.left_box);
    ck_assert_str_eq(play("l"), "Yes let. 1-0.");
    ck_assert(!score.may_choose_box && score.left_box);
    play("a");
    ck_assert(!score.left_box);
    play("b");
    ck_assert(score.may_choose_box);
    play("l");
    ck_assert(!score.may_choose_box);
}

TEST(from_ten_all_a_game_takes_two_clear_points)
{
    begin(3);
    ck_assert_str_eq(play("aaaaaaaaaa"), "Down. 10-0, game ball.");
    ck_assert_str_eq(play("bbbbbbbbbb"), "Down. 10 all, a player must win by two points.");
    ck_assert_str_eq(play("b"), "Down. 11-10, game ball.");
    ck_assert_str_eq(play("a"), "Down. Hand out, 11 all.");
    ck_assert_str_eq(play("aa"), "Down. 13-11, game to Ann.");
    ck_assert(score_game_over(&score));
    ck_assert_int_eq(score.winner, NOBODY);
    ck_assert(score.history[0] == 13 && score.history[1] == 11);
}

TEST_LOOP(a_match_goes_to_the_first_with_most_of_its_games, 3)
{
    begin(2 * _i + 1);
    for (int game = 0; game < _i; game++) {
        play("bbbbbbbbbbb");
        score_next_game(&score, &setup);
        assert_contains(score.announcement, "Bo to serve. Love all.");
    }
    assert_contains(play("bbbbbbbbbb"), "10-0, match ball.");
    ck_assert_str_eq(play("b"), "Down. 11-0, match to Bo.");
    ck_assert_int_eq(score.winner, 1);
}

TEST(a_stroke_is_announced_with_its_winner)
{
    begin(1);
    score_rally(&score, &(Ruling){CALL_STROKE, CAUSE_HIT_DIRECT, 1}, &setup);
    ck_assert_str_eq(score.announcement, "Stroke to Bo. Hand out, 1-0.");
}
