#include "sim/court.h"

#define STRIDE 0.3f /* How far a foot can be from the middle of the body. */

const char *const surface_names[] = {"floor", "front",   "left", "right",
                                     "back",  "ceiling", "tin",  NULL};

const tern_data_def Surface_def = {
    TERN_TYPE(Surface, "surface", TERN_FIELD(Surface, kind, .names = surface_names)),
};

const tern_data_def Paint_def = {
    TERN_TYPE(Paint, "paint", TERN_FIELD(Paint, floor), TERN_FIELD(Paint, front_wall),
              TERN_FIELD(Paint, side_walls), TERN_FIELD(Paint, lines), TERN_FIELD(Paint, tin),
              TERN_FIELD(Paint, glass), TERN_FIELD(Paint, ball), TERN_ARRAY(Paint, shirts)),
};

bool court_is_out(SurfaceKind surface, tern_vec3 ball)
{
    float top = ball.y + BALL_RADIUS;
    switch (surface) {
    case SURFACE_FRONT:
        return top >= COURT_FRONT_OUT;
    case SURFACE_LEFT:
    case SURFACE_RIGHT:
        return top >= court_side_out(ball.z);
    case SURFACE_BACK:
        return top >= COURT_BACK_OUT;
    default:
        return surface == SURFACE_CEILING;
    }
}

bool court_in_quarter(tern_vec3 ball, bool left)
{
    float from_centre = left ? -ball.x : ball.x;
    return from_centre - BALL_RADIUS > COURT_LINE_WIDTH / 2 &&
           ball.z - BALL_RADIUS > COURT_SHORT_LINE;
}

bool court_in_box(tern_vec3 feet, bool left)
{
    float from_centre = left ? -feet.x : feet.x;
    return from_centre + STRIDE > COURT_HALF_WIDTH - COURT_BOX_SIZE &&
           feet.z + STRIDE > COURT_SHORT_LINE &&
           feet.z - STRIDE < COURT_SHORT_LINE + COURT_BOX_SIZE;
}
