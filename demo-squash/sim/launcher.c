/* On the ball: keeps it in the server's hand, and sends it off when it is hit or fed. */
#include "sim/ball.h"
#include "sim/parts.h"

#include <tern/matrix.h>

#define SPEED_AFTER_TOUCH (-0.1f) /* A share of what it had: it drops off the player. */

static void place(const tern_step *step, tern_vec3 position, tern_vec3 velocity, tern_motion motion)
{
    tern_body *body = TERN_WRITE(step, tern_body);
    TERN_WRITE(step, tern_matrix)->position = position;
    body->motion = motion;
    body->velocity = velocity;
    body->spin = (tern_vec3){0};
    body->grounded = false;
}

static bool ball_hit_player(Cause cause)
{
    return cause == CAUSE_TOUCHED || cause == CAUSE_HIT_DIRECT || cause == CAUSE_HIT_INDIRECT ||
           cause == CAUSE_HIT_NOT_GOOD;
}

static void launcher_update(const tern_step *step, void *state)
{
    (void)state;
    if (TERN_READ(step, Rally)->phase == PHASE_SERVE) {
        tern_entity server = TERN_READ(step, Cast)->players[TERN_READ(step, Score)->server];
        tern_vec3 hand = ball_in_hand(tern_entity_position(step->world, server));
        place(step, hand, (tern_vec3){0}, TERN_MOTION_STATIC);
    }
    TERN_EACH_MESSAGE (step, Shot, shot)
        place(step, shot->from, shot->velocity, TERN_MOTION_DYNAMIC);
    TERN_EACH_MESSAGE (step, Feed, feed)
        place(step, feed->from, feed->velocity, TERN_MOTION_DYNAMIC);

    tern_body *body = TERN_WRITE(step, tern_body);
    TERN_EACH_MESSAGE (step, Ruling, ruling)
        if (ball_hit_player(ruling->cause))
            body->velocity = tern_vec3_scale(body->velocity, SPEED_AFTER_TOUCH);
}

const tern_component_def Launcher_def = {
    TERN_TAG("launcher"),
    .priority = PRIORITY_LAUNCHER,
    .needs = {TERN_WRITES(tern_body), TERN_WRITES(tern_matrix), TERN_READS(Rally),
              TERN_READS(Score), TERN_READS(Cast)},
    .listens = {&Shot_def, &Feed_def, &Ruling_def},
    .update = launcher_update,
};
