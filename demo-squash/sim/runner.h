/* What a running player can get to, and how. */
#ifndef SQUASH_RUNNER_H
#define SQUASH_RUNNER_H

#include "sim/forecast.h"
#include "sim/tuning.h"

typedef struct Runner {
    const Physique *physique;
    tern_vec3 position, velocity;
    float top_speed;           /* Lower when tired. */
    const tern_vec3 *opponent; /* NULL for one who plays alone. */
} Runner;

/* One point of a forecast, as a place to play the ball. */
typedef struct Opening {
    int point;  /* NOBODY if the ball is never playable. */
    float cost; /* 0 for a sitter, about 1 at full stretch, and more when out of reach. */
    bool reachable;
} Opening;

/* The player that this entity is. */
Runner runner_of(tern_world *world, tern_entity player);

/* Weighs one point for a runner who sets off when the ball is at point `now`. */
Opening runner_opening(const Runner *runner, const Forecast *forecast, int now, int point,
                       float dt);

/* The best point after `now`. */
Opening runner_best_opening(const Runner *runner, const Forecast *forecast, int now, float dt);

/* The Intent that brings a runner to rest at `goal`, going round the opponent, at no more than
 * `pace` of their top speed. */
tern_vec3 runner_steer(const Runner *runner, tern_vec3 goal, float pace);

#endif
