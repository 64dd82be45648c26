/* The draw of a knockout tournament, for the player and seven from the ladder.
 *
 * Tie N is between places 2N and 2N + 1, and its winner goes to place DRAW_ENTRANTS + N. */
#ifndef SQUASH_SCREENS_DRAW_H
#define SQUASH_SCREENS_DRAW_H

#include "sim/state.h"

enum {
    DRAW_ENTRANTS = 8,
    DRAW_TIES = DRAW_ENTRANTS - 1,
    DRAW_PLACES = DRAW_ENTRANTS + DRAW_TIES,
    /* Who is in a place. A rung of the ladder is its number, from 1. */
    DRAW_VACANT = 0,
    DRAW_PLAYER = LADDER_RUNGS + 1
};

typedef struct Draw {
    uint64_t seed;
    int places[DRAW_PLACES];
    int scores[DRAW_PLACES]; /* Points in a game, or games in the final. */
} Draw;

extern const tern_type Draw_type;

/* What is wrong with a draw from a file, or NULL. */
const char *draw_check(const Draw *draw);

/* Seeded, so that the player's opponents are likely to grow stronger. */
Draw draw_make(uint64_t seed);

/* The first tie that has not been played, or NOBODY. */
int draw_next_tie(const Draw *draw);

/* Who won it all, or DRAW_VACANT. */
int draw_champion(const Draw *draw);

bool draw_has_player(const Draw *draw, int tie);

/* "Quarter-final", "Semi-final" or "Final". */
const char *draw_round_name(int tie);

/* The match for a tie. The player is always on side 0. */
Setup draw_setup(const Draw *draw, int tie);

/* Whether a match is the next tie. */
bool draw_awaits(const Draw *draw, const Setup *setup);

/* Enters the final score of the next tie. */
void draw_settle(Draw *draw, const Score *score);

#endif
