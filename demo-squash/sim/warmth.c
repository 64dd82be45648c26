/* On the ball: hard hitting warms it, and it cools while nobody plays. */
#include "sim/ball.h"
#include "sim/parts.h"

#define HEATING 0.002f        /* Of the way to BALL_WARM, for each m/s of a shot. */
#define COOLING_SECONDS 90.0f /* To lose about two thirds of its warmth. */

/* It changes only at a shot and between rallies, so that a forecast holds for a whole flight. */
static void warmth_update(const tern_step *step, void *state)
{
    (void)state;
    Ball *ball = TERN_WRITE(step, Ball);
    if (TERN_READ(step, Rally)->phase != PHASE_RALLY)
        ball->warmth = tern_lerp(ball->warmth, BALL_COLD, step->dt / COOLING_SECONDS);
    TERN_EACH_MESSAGE (step, Shot, shot)
        ball->warmth =
            tern_lerp(ball->warmth, BALL_WARM, HEATING * tern_vec3_length(shot->velocity));
}

const tern_component_def Warmth_def = {
    TERN_TAG("warmth"),
    .priority = PRIORITY_LAUNCHER,
    .needs = {TERN_OWNS(Ball), TERN_READS(Rally)},
    .listens = {&Shot_def},
    .update = warmth_update,
};
