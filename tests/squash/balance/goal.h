/* A range for a share of points, and playing on until chance cannot explain which side of it the
 * share is on. */
#ifndef TESTS_SQUASH_GOAL_H
#define TESTS_SQUASH_GOAL_H

#include "trial.h"

enum {
    LONGEST_PAIRING = 10 /* Times the points of its trial. */
};

/* A trial, and what has come of it so far. */
typedef struct Pairing {
    Trial trial;
    Result result;
} Pairing;

typedef struct Goal {
    Pairing *pairing;
    Pairing *less; /* If there is one, the range is for the lead over its share. */
    float least, most;
} Goal;

/* The share or the lead, in percent. */
float goal_figure(const Goal *goal);
bool goal_met(const Goal *goal);

/* Plays each pairing's trial, and then more of the same while a figure is within two standard
 * errors of a limit, inside it or outside. */
void goals_settle(const Goal *goals, size_t count);

#endif
