/* Many points between two players, and what came of them. */
#ifndef TESTS_SQUASH_TRIAL_H
#define TESTS_SQUASH_TRIAL_H

#include "pilot.h"

typedef struct Trial {
    const char *data;     /* The folder of the game's files. */
    Setup setup;          /* Its seed is the first of many. */
    const Script *script; /* For a person on side 0. NULL is the beginner. */
    int points;           /* Games are played until there have been at least this many. */
} Trial;

typedef struct Result {
    int points[SIDES], games[SIDES];
    int rallies, shots;
    int winners[SHOT_COUNT]; /* Of both sides. */
    int serves_volleyed;
    int boxes_chosen[2]; /* The right, and the left. */
} Result;

/* A trial of one person, with the default assists, against a bot. */
Trial trial_against(const char *data, const Script *script, Entrant opponent, uint64_t seed,
                    int points);

/* Exits, with the cause, if a match cannot be played or never ends. */
Result trial_run(const Trial *trial);

/* Adds as many points again to a result of this trial, from games that it has not yet had. */
void trial_play_on(const Trial *trial, Result *result);

int result_points(const Result *result);

/* The percentage of points that side 0 won. */
float result_share(const Result *result);

#endif
