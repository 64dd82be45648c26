/* A scripted newcomer on side 0, who sees only what the screen shows, a quarter of a second late,
 * has only on-off keys, and taps the drive key up to a tenth of a second off. */
#ifndef TESTS_SQUASH_BEGINNER_H
#define TESTS_SQUASH_BEGINNER_H

#include "sim/match.h"

enum {
    BEGINNER_REACTION_TICKS = 15
};

typedef struct Glance {
    bool my_ball;
    tern_vec3 goal; /* The marker, or else the T. */
} Glance;

typedef struct Beginner {
    tern_random random;
    Action key; /* Drive, unless a test says otherwise. */
    Glance seen[BEGINNER_REACTION_TICKS];
    unsigned ticks;
    float error; /* Seconds late that the next press will be. */
    bool pressed;
} Beginner;

/* Sets the controls for the next tick. */
void beginner_play(Beginner *beginner, const MatchState *now, tern_controls *controls);

/* Holds direction keys, each -1, 0 or 1. As on a keyboard, left and right also aim. */
void keys_push(tern_controls *controls, float right, float forward);

#endif
