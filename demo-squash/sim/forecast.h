/* Where the ball will go. The ball works it out once a shot, and everyone shares it. */
#ifndef SQUASH_FORECAST_H
#define SQUASH_FORECAST_H

#include "sim/parts.h"

enum {
    FORECAST_TICKS = 240
};

typedef struct Forecast {
    uint64_t tick; /* When it was made. points[i] is the ball's centre i ticks later. */
    int count;     /* It ends before the second bounce, or a fault. */
    int front_at;  /* The first point after the front wall, or FORECAST_TICKS. */
    int bounce_at; /* The first point after the floor, or FORECAST_TICKS. */
    bool good;     /* It is neither down nor out. */
    bool direct;   /* It meets no other wall before the front. */
    tern_vec3 points[FORECAST_TICKS];
} Forecast;

extern const tern_data_def Forecast_def;

/* Forecasts `ball` as if it were hit now. One that is `fed` has met the front wall already. */
void forecast_flight(Forecast *forecast, const tern_step *step, tern_entity ball, tern_vec3 from,
                     tern_vec3 velocity, bool fed);

/* The index of the point where the ball is in this step. */
static inline int forecast_now(const Forecast *forecast, const tern_step *step)
{
    uint64_t age = step->tick - forecast->tick;
    return age < FORECAST_TICKS ? (int)age : FORECAST_TICKS;
}

/* Metres a second at a point. */
static inline float forecast_speed(const Forecast *forecast, int point, float dt)
{
    const tern_vec3 *points = forecast->points;
    return point > 0 ? tern_vec3_distance(points[point], points[point - 1]) / dt : 0;
}

/* How near the ball comes to someone who stands at `feet`, from point `first` up to `end`. */
float forecast_nearest(const Forecast *forecast, int first, int end, tern_vec3 feet);

#endif
