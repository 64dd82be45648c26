/* Points, games, who serves from where, and how the referee says it. */
#include "sim/rules.h"
#include "sim/words.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    GAME_POINTS = 11,
    CLEAR_POINTS = 2
};

TERN_PRINTF(2, 3) static void say(Score *score, const char *format, ...)
{
    size_t used = strlen(score->announcement);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(score->announcement + used, sizeof score->announcement - used, format, arguments);
    va_end(arguments);
}

static bool wins_game(int points, int against)
{
    return points >= GAME_POINTS && points - against >= CLEAR_POINTS;
}

static bool wins_match(int games, const Setup *setup)
{
    return 2 * games > setup->games;
}

/* The server's points come first. */
static void say_points(Score *score)
{
    int served = score->points[score->server], received = score->points[other_side(score->server)];
    if (served != received)
        say(score, "%d-%d", served, received);
    else if (served == 0)
        say(score, "Love all");
    else
        say(score, "%d all", served);

    if (score->game_ball != NOBODY)
        say(score, score->match_ball ? ", match ball" : ", game ball");
    else if (served == GAME_POINTS - 1 && received == served)
        say(score, ", a player must win by two points");
    say(score, ".");
}

static void find_game_ball(Score *score, const Setup *setup)
{
    for (int side = 0; side < SIDES; side++) {
        if (wins_game(score->points[side] + 1, score->points[other_side(side)])) {
            score->game_ball = side;
            score->match_ball = wins_match(score->games[side] + 1, setup);
        }
    }
}

static void end_game(Score *score, int winner, const Setup *setup)
{
    int loser = other_side(winner), game = score->games[0] + score->games[1];
    for (int side = 0; side < SIDES; side++)
        score->history[game * SIDES + side] = score->points[side];
    if (wins_match(++score->games[winner], setup))
        score->winner = winner;
    score->left_box = false;
    score->may_choose_box = true;
    say(score, "%d-%d, %s to %s.", score->points[winner], score->points[loser],
        score->winner == NOBODY ? "game" : "match", setup->sides[winner].name);
}

static void award_point(Score *score, int winner, const Setup *setup)
{
    bool hand_out = winner != score->server;
    score->points[winner]++;
    score->server = winner;
    score->left_box = !hand_out && !score->left_box;
    score->may_choose_box = hand_out;
    score->game_ball = NOBODY;
    score->match_ball = false;
    if (score_game_over(score)) {
        end_game(score, winner, setup);
        return;
    }
    find_game_ball(score, setup);
    if (hand_out)
        say(score, "Hand out, ");
    say_points(score);
}

Score score_opening(int server, int games)
{
    Score score = {.server = server, .may_choose_box = true, .game_ball = NOBODY, .winner = NOBODY};
    if (games > 1)
        say(&score, "Best of %d games. ", games);
    say_points(&score);
    return score;
}

void score_rally(Score *score, const Ruling *ruling, const Setup *setup)
{
    memset(score->announcement, 0, sizeof score->announcement);
    if (ruling->call == CALL_STROKE)
        say(score, "Stroke to %s. ", setup->sides[ruling->winner].name);
    else
        say(score, "%s. ", call_words(ruling->call));

    if (ruling->winner != NOBODY) {
        award_point(score, ruling->winner, setup);
    } else {
        score->may_choose_box = false;
        say_points(score);
    }
}

bool score_game_over(const Score *score)
{
    return wins_game(score->points[0], score->points[1]) ||
           wins_game(score->points[1], score->points[0]);
}

void score_next_game(Score *score, const Setup *setup)
{
    memset(score->points, 0, sizeof score->points);
    memset(score->announcement, 0, sizeof score->announcement);
    say(score, "Game %d, %s to serve. ", score->games[0] + score->games[1] + 1,
        setup->sides[score->server].name);
    say_points(score);
}
