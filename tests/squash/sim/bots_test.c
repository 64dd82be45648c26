/* Small samples. figures.sh holds the bots to the full figures. */
#include "arena.h"

#include <stdlib.h>

TEST_FIXTURE(arena_close, arena_close)

static void play_out(Setup setup)
{
    arena_open(setup);
    for (int minutes = 0; !match_finished(arena.match); minutes++) {
        ck_assert_int_lt(minutes, 60);
        arena_run(60 * SECOND);
    }
    ck_assert_int_eq(arena.now.statistics->escapes, 0);
}

TEST_LOOP(each_level_beats_the_one_below_from_either_side, 4)
{
    Level lower = _i & 2 ? LEVEL_CLUB : LEVEL_EASY;
    int strong = _i & 1, lead = 0;
    for (uint64_t seed = 1; seed <= 2; seed++) {
        play_out(two_bots(strong ? lower : lower + 1, strong ? lower + 1 : lower, seed));
        lead += arena.now.score->points[strong] - arena.now.score->points[!strong];
    }
    ck_assert_int_ge(lead, 4);
}

TEST(each_style_shows_in_its_shots)
{
    static const ShotKind favourites[STYLE_COUNT] = {
        [STYLE_ATTACKER] = SHOT_KILL, [STYLE_RETRIEVER] = SHOT_LOB, [STYLE_TRICKSTER] = SHOT_BOAST};
    for (Style style = STYLE_ATTACKER; style < STYLE_COUNT; style++) {
        Setup setup = two_bots(LEVEL_PRO, LEVEL_PRO, 1);
        setup.sides[0].style = style;
        play_out(setup);
        const Tally *sides = arena.now.statistics->sides;
        ck_assert_int_gt(sides[0].shots[favourites[style]], sides[1].shots[favourites[style]]);
    }
}

TEST(the_statistics_and_the_shot_map_add_up)
{
    Setup setup = two_bots(LEVEL_CLUB, LEVEL_EASY, 4);
    play_out(setup);
    const Statistics *statistics = arena.now.statistics;
    const Mark *marks = statistics->marks.items;
    ck_assert_int_eq(statistics->marks.count, statistics->shots);
    for (int side = 0; side < SIDES; side++) {
        const Tally *own = &statistics->sides[side];
        int outcomes[3] = {0}, shots = 0;
        for (uint32_t i = 0; i < statistics->marks.count; i++)
            outcomes[marks[i].outcome] += marks[i].side == side;
        for (int kind = 0; kind < SHOT_COUNT; kind++)
            shots += own->shots[kind];
        ck_assert_int_eq(own->points, arena.now.score->points[side]);
        ck_assert_int_eq(own->points,
                         own->winners + own->strokes + statistics->sides[!side].errors);
        ck_assert_int_eq(outcomes[OUTCOME_WINNER], own->winners);
        ck_assert_int_eq(outcomes[OUTCOME_ERROR], own->errors);
        ck_assert_int_eq(outcomes[OUTCOME_RETURNED], shots - own->winners - own->errors);
    }
}

typedef struct Showing {
    int games, faced, returned, points, conceded;
} Showing;

/* A return counts only if it is good. The bot's own errors are no shots to return. */
static Showing beginner_plays(Level level, int usual_games)
{
    const char *asked = getenv("SQUASH_GAMES");
    int games = asked ? (int)strtol(asked, NULL, 10) : usual_games;
    Showing showing = {0};
    for (int game = 0; game < games; game++) {
        Setup setup = setup_default();
        setup.seed = (uint64_t)game;
        setup.games = 1;
        setup.sides[1] = entrant_bot(level, STYLE_ALLROUNDER);
        arena_open(setup);
        Beginner beginner = {.random = {setup.seed}};
        while (!match_finished(arena.match)) {
            arena_let_play(&beginner);
            arena_run(1);
        }
        const Tally *sides = arena.now.statistics->sides;
        for (int kind = 0; kind < SHOT_COUNT; kind++) {
            showing.faced += sides[1].shots[kind];
            showing.returned += kind == SHOT_SERVE ? 0 : sides[0].shots[kind];
        }
        showing.faced -= sides[1].errors;
        showing.returned -= sides[0].errors;
        showing.games += arena.now.score->games[0];
        showing.points += sides[0].points;
        showing.conceded += sides[1].points;
    }
    if (asked)
        printf("beginner against %s: won %d of %d games, points %d-%d, returned %d of %d\n",
               level_names[level], showing.games, games, showing.points, showing.conceded,
               showing.returned, showing.faced);
    fflush(stdout);
    return showing;
}

TEST(a_beginner_returns_most_of_what_easy_hits_and_wins_some_games)
{
    Showing showing = beginner_plays(LEVEL_EASY, 6);
    ck_assert_int_ge(showing.returned * 100, showing.faced * 80);
    ck_assert_int_gt(showing.games, 0);
}

TEST(a_beginner_wins_no_game_against_pro)
{
    ck_assert_int_eq(beginner_plays(LEVEL_PRO, 4).games, 0);
}

TEST(the_ladder_never_gets_easier_and_ends_with_a_pro)
{
    for (int rung = 1; rung < LADDER_RUNGS; rung++) {
        ck_assert(ladder_opponent(rung).bot);
        ck_assert_int_ge(ladder_opponent(rung).level, ladder_opponent(rung - 1).level);
    }
    ck_assert_int_eq(ladder_opponent(LADDER_RUNGS).level, LEVEL_PRO);
    ck_assert_int_eq(ladder_opponent(-1).level, LEVEL_EASY);
}
