/* The logic of the `behaviours` case, which both sides wrap in their own kind of component. */
#ifndef BENCH_BEHAVIOURS_H
#define BENCH_BEHAVIOURS_H

#include "bench/bench.h"

#define BENCH_PULL 9.81F
#define BENCH_DAMPING 0.999F
#define BENCH_FLOOR 0.5F

static inline void bench_fall(tern_vec3 *velocity, float pull, float dt)
{
    velocity->y -= pull * dt;
}

static inline void bench_damp(tern_vec3 *velocity, float kept)
{
    velocity->y *= kept;
}

static inline void bench_move(tern_vec3 *position, tern_vec3 velocity, float dt)
{
    *position = tern_vec3_add_scaled(*position, velocity, dt);
}

static inline void bench_bounce(tern_vec3 position, tern_vec3 *velocity, float height)
{
    if (position.y < height)
        velocity->y = 5;
}

#endif
