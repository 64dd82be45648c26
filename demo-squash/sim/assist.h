/* What each setting of the assists does. */
#ifndef SQUASH_ASSIST_H
#define SQUASH_ASSIST_H

#include "sim/setup.h"

typedef struct MoveHelp {
    float steering; /* How far a direction that is roughly right is bent to the right one. */
    float drift;    /* Of top speed, to the stance, with no direction held. */
    float carry;    /* Of top speed, to the stance, once a shot key is down. */
    float clear;    /* Of top speed, out of the opponent's way and back to the T. */
} MoveHelp;

typedef struct AimHelp {
    float forgiveness; /* The share of poor timing, and of a shot's straying, that is undone. */
    float caution;     /* Metres of extra height over the tin. */
    float patience;    /* Seconds more for which an early swing waits. */
    bool automatic;    /* Swings if the key is held too long, and never at one's own ball. */
} AimHelp;

/* Whether the move assist sidesteps the ball, and asks for the lets that it would be given. */
static inline bool assist_is_watchful(const Setup *setup, int side)
{
    return setup->sides[side].move_assist >= ASSIST_NORMAL;
}

#endif
