#include "sim/forecast.h"

#include "sim/ball.h"
#include "sim/ground.h"

#include <tern/space.h>

#define HEAD_HEIGHT 1.9f

const tern_data_def Forecast_def = {
    TERN_TYPE(Forecast, "forecast", TERN_FIELD(Forecast, tick), TERN_FIELD(Forecast, count),
              TERN_FIELD(Forecast, front_at), TERN_FIELD(Forecast, bounce_at),
              TERN_FIELD(Forecast, good), TERN_FIELD(Forecast, direct),
              TERN_ARRAY(Forecast, points)),
};

/* Notes a bounce that comes before the next point, and returns whether the ball is still alive. */
static bool survives(Forecast *forecast, Bounce bounce)
{
    bool returned = forecast->front_at < FORECAST_TICKS;
    bool low = bounce.surface == SURFACE_TIN || bounce.surface == SURFACE_FLOOR;
    if (court_is_out(bounce.surface, bounce.position) || (low && !returned)) {
        forecast->good = false;
        return false;
    }
    if (!returned && bounce.surface == SURFACE_FRONT)
        forecast->front_at = forecast->count;
    else if (!returned)
        forecast->direct = false;
    if (bounce.surface != SURFACE_FLOOR)
        return true;
    if (forecast->bounce_at < FORECAST_TICKS)
        return false;
    forecast->bounce_at = forecast->count;
    return true;
}

void forecast_flight(Forecast *forecast, const tern_step *step, tern_entity ball, tern_vec3 from,
                     tern_vec3 velocity, bool fed)
{
    *forecast = (Forecast){.tick = step->tick,
                           .front_at = fed ? 0 : FORECAST_TICKS,
                           .bounce_at = FORECAST_TICKS,
                           .good = true,
                           .direct = true};
    tern_path path = tern_path_begin(tern_space_capture(step->world), ball);
    path.mask = LAYER_COURT;
    path.position = from;
    path.body.velocity = velocity;
    path.body.spin = (tern_vec3){0};

    bool alive = true;
    while (alive && forecast->count < FORECAST_TICKS) {
        forecast->points[forecast->count++] = path.position;
        alive = tern_path_step(&path) && !path.body.grounded;
        for (size_t i = 0; alive && i < path.contact_count; i++)
            alive = survives(forecast, ball_bounce(step->world, &path.contacts[i]));
    }
}

float forecast_nearest(const Forecast *forecast, int first, int end, tern_vec3 feet)
{
    float nearest = COURT_LENGTH;
    for (int i = first + 1; i < end && i < forecast->count; i++) {
        const tern_vec3 *point = &forecast->points[i];
        if (point->y < HEAD_HEIGHT && fabsf(point->z - feet.z) < 1)
            nearest = tern_min(nearest, ground_distance_to_way(feet, point[-1], point[0]));
    }
    return nearest;
}

static void forecaster_update(const tern_step *step, void *state)
{
    (void)state;
    Forecast *forecast = TERN_WRITE(step, Forecast);
    TERN_EACH_MESSAGE (step, Shot, shot)
        forecast_flight(forecast, step, step->entity, shot->from, shot->velocity, false);
    TERN_EACH_MESSAGE (step, Feed, feed)
        forecast_flight(forecast, step, step->entity, feed->from, feed->velocity, true);
}

const tern_component_def Forecaster_def = {
    TERN_TAG("forecaster"),         .priority = PRIORITY_FORECASTER,
    .needs = {TERN_OWNS(Forecast)}, .listens = {&Shot_def, &Feed_def},
    .update = forecaster_update,
};
