#include "view/autopilot.h"

#include "sim/ground.h"

/* Seconds. */
#define TIMING_ERROR 0.05f /* The standard deviation. */
#define CHARGING 0.4f
#define AIMING 0.2f  /* Before contact, from when the direction keys aim. */
#define BRAKING 0.2f /* That it looks ahead, to stop in the right place. */
#define SERVE_PAUSE 0.6f
#define SERVE_PERIOD 2.0f /* After which it tries again. */

#define NEAR_ENOUGH 0.35f /* Metres. */

static void plan(Autopilot *pilot)
{
    static const Stroke strokes[] = {STROKE_DRIVE, STROKE_DRIVE, STROKE_DRIVE, STROKE_DRIVE,
                                     STROKE_DROP,  STROKE_LOB,   STROKE_BOAST, STROKE_KILL};
    const uint32_t directions = 3;
    pilot->stroke = strokes[tern_random_below(&pilot->random, TERN_COUNT(strokes))];
    pilot->aim = (float)tern_random_below(&pilot->random, directions) - 1;
    pilot->lateness = TIMING_ERROR * tern_random_normal(&pilot->random);
    pilot->swung = false;
}

static float key_towards(float distance, float speed)
{
    distance -= speed * BRAKING;
    return fabsf(distance) > NEAR_ENOUGH ? side_of(distance) : 0;
}

/* Right, and towards the front wall. */
static tern_vec2 steer(const Autopilot *pilot, const PlayerFrame *self)
{
    tern_vec3 way = ground_between(self->position, self->chance.stance);
    if (self->chance.open && self->chance.seconds < AIMING)
        return tern_vec2_make(pilot->aim, 0);
    return tern_vec2_make(key_towards(way.x, self->athlete.velocity.x),
                          -key_towards(way.z, self->athlete.velocity.z));
}

static bool holds_shot(Autopilot *pilot, const Frame *frame, int side)
{
    const Chance *chance = &frame->players[side].chance;
    if (frame->rally.phase == PHASE_SERVE) {
        float seconds = fmodf(frame->rally.seconds, SERVE_PERIOD) - SERVE_PAUSE;
        return frame->server == side && seconds > 0 && seconds < CHARGING;
    }
    float until_release = chance->seconds - SWING_SECONDS + pilot->lateness;
    if (frame->rally.phase != PHASE_RALLY || !chance->open || pilot->swung)
        return false;
    pilot->swung = until_release <= 0;
    return until_release < CHARGING;
}

tern_controls autopilot_play(Autopilot *pilot, const Frame *frame, int side)
{
    const PlayerFrame *self = &frame->players[side];
    tern_controls *controls = &pilot->controls;
    if (self->chance.open && !pilot->planned)
        plan(pilot);
    pilot->planned = self->chance.open;

    bool holds = holds_shot(pilot, frame, side);
    tern_vec2 push = frame->rally.phase <= PHASE_RALLY ? steer(pilot, self) : (tern_vec2){0};
    tern_controls_advance(controls);
    tern_controls_set_axis(controls, AXIS_MOVE_X, push.x);
    tern_controls_set_axis(controls, AXIS_AIM, push.x);
    tern_controls_set_axis(controls, AXIS_MOVE_Y, push.y);
    for (Stroke stroke = 0; stroke < STROKE_COUNT; stroke++)
        tern_controls_hold(controls, ACTION_DRIVE + (int)stroke, holds && stroke == pilot->stroke);
    return *controls;
}
