/* Geometry on the floor, where height does not count. */
#ifndef SQUASH_GROUND_H
#define SQUASH_GROUND_H

#include "sim/court.h"

#define PLAYER_RADIUS 0.27f

#define THE_T tern_vec3_make(0, 0, COURT_SHORT_LINE + 0.45f)

/* The level vector from one point to another. */
static inline tern_vec3 ground_between(tern_vec3 from, tern_vec3 to)
{
    return tern_vec3_make(to.x - from.x, 0, to.z - from.z);
}

static inline float ground_distance(tern_vec3 a, tern_vec3 b)
{
    return tern_vec3_length(ground_between(a, b));
}

/* How far `point` is from the straight way between two others. */
static inline float ground_distance_to_way(tern_vec3 point, tern_vec3 from, tern_vec3 to)
{
    tern_vec3 way = ground_between(from, to);
    float along = tern_vec3_dot(ground_between(from, point), way) / tern_vec3_dot(way, way);
    return ground_distance(point, tern_vec3_add_scaled(from, way, tern_clamp(along, 0, 1)));
}

/* The nearest place to `point` where a player fits. */
static inline tern_vec3 ground_within_walls(tern_vec3 point)
{
    const float margin = PLAYER_RADIUS + 0.1f;
    return tern_vec3_make(tern_clamp(point.x, margin - COURT_HALF_WIDTH, COURT_HALF_WIDTH - margin),
                          0, tern_clamp(point.z, margin, COURT_LENGTH - margin));
}

/* -1 on the left, otherwise 1. */
static inline float side_of(float x)
{
    return x < 0 ? -1.0f : 1.0f;
}

/* 0 at `start` and before it, 1 at `end` and beyond. `end` may be the smaller. */
static inline float ramp(float value, float start, float end)
{
    return tern_clamp((value - start) / (end - start), 0, 1);
}

#endif
