/* How a player judges the velocity that sends the ball where they want it. */
#ifndef SQUASH_AIM_H
#define SQUASH_AIM_H

#include "sim/tuning.h"

#define AIM_DEAD_ZONE 0.25f

/* The shot that a player has in mind. */
typedef struct Attempt {
    Stroke stroke;
    bool serve;
    tern_vec3 from;
    float power, aim; /* As in Swing. */
    float quality;    /* A poor shot is slower, shorter and nearer the middle. */
    float caution;    /* Metres of extra height over the tin. */
} Attempt;

/* Where it is meant to go. */
typedef struct Placement {
    float x, depth; /* Of its first bounce, as if there were no side walls. */
    float speed;    /* At most. */
} Placement;

const Recipe *attempt_recipe(const Attempt *attempt, const Tuning *tuning);

/* Whether it is meant for the other half of the court. */
bool attempt_crosses(const Attempt *attempt);

/* The velocity for it, before any error. */
tern_vec3 attempt_velocity(const Attempt *attempt, Placement placement, const Tuning *tuning,
                           const Ball *ball);

#endif
