/* The rules of squash, as plain functions. A Ruling of CALL_NONE means that play goes on. */
#ifndef SQUASH_RULES_H
#define SQUASH_RULES_H

#include "sim/forecast.h"

#define MINIMAL_INTERFERENCE 0.12f /* Seconds in the way that a player must play through. */

/* A message, from a player who asks for a let: how things stood. */
typedef struct Appeal {
    int side;
    bool could_return; /* Had the opponent not been there. */
    float blocked;     /* Seconds for which the opponent barred the way to the ball. */
    bool in_swing;     /* The opponent is where the racket must go. */
    bool in_line;      /* The opponent is between the ball and the front wall. */
    bool idle;         /* The opponent never tried to clear. */
} Appeal;

extern const tern_message_def Appeal_def;

/* `rally` is as it was just before each of these happened. */
Ruling rule_on_shot(const Rally *rally, const Score *score, const Shot *shot);
Ruling rule_on_bounce(const Rally *rally, const Score *score, bool serve, const Bounce *bounce);
Ruling rule_on_touch(const Rally *rally, const Forecast *forecast, int side);
Ruling rule_on_appeal(const Appeal *appeal);

/* The score before a match, and after each rally of one that is the best of `games`. */
Score score_opening(int server, int games);
void score_rally(Score *score, const Ruling *ruling, const Setup *setup);

/* Whether the points shown have ended a game. */
bool score_game_over(const Score *score);

/* Clears the points after a game. */
void score_next_game(Score *score, const Setup *setup);

#endif
