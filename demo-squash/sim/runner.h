/* What a running player can get to, and how. */
#ifndef SQUASH_RUNNER_H
#define SQUASH_RUNNER_H

#include "sim/craft.h"
#include "sim/forecast.h"

#define COMFORTABLE 1.0f  /* Metres from the ball. */
#define RACKET_ROOM 0.85f /* Metres to the side of the ball that a player likes to stand. */

/* A run to one point of a forecast. */
typedef struct Approach {
    const Forecast *forecast;
    int point;
    float dt;
    float seconds, distance;
    float gap; /* Metres still to go when the ball is there. Negative with time to spare. */
} Approach;

typedef struct Runner {
    const Physique *physique;
    tern_vec3 position, velocity;
    float top_speed;           /* Lower when tired. */
    const tern_vec3 *opponent; /* NULL for one who plays alone. */
    /* The rest is only for weighing openings. */
    float (*appraise)(const struct Runner *runner, const Approach *approach);
    const Craft *craft;
    bool eager; /* To take the ball early. */
} Runner;

/* One point of a forecast, as a place to play the ball. */
typedef struct Opening {
    int point;  /* NOBODY if the ball is never playable. */
    float cost; /* 0 for a sitter, about 1 at full stretch, and more when out of reach. */
    bool reachable;
} Opening;

/* The player that this entity is. */
Runner runner_of(tern_world *world, tern_entity player);

/* Likewise, and able to weigh openings. */
Runner runner_appraising(tern_world *world, tern_entity player);

/* For a runner who sets off when the ball is at point `now`. */
Approach runner_approach(const Runner *runner, const Forecast *forecast, int now, int point,
                         float dt);

/* The posture that they can expect to arrive in. */
Posture runner_posture(const Runner *runner, const Approach *approach);

/* Weighs one point. */
Opening runner_opening(const Runner *runner, const Forecast *forecast, int now, int point,
                       float dt);

/* The best point after `now`. */
Opening runner_best_opening(const Runner *runner, const Forecast *forecast, int now, float dt);

/* The Intent that brings a runner to rest at `goal`, going round the opponent, at no more than
 * `pace` of their top speed. */
tern_vec3 runner_steer(const Runner *runner, tern_vec3 goal, float pace);

#endif
