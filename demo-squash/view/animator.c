#include "view/animator.h"

#define PLANT_SECONDS 0.28f /* before contact, in which the last stride becomes a lunge */
#define FINISH_SECONDS 0.22f
#define LONGEST_REACH 2.3f

const tern_data_def Motion_def = {
    TERN_TYPE(Motion, "motion", TERN_FIELD(Motion, position), TERN_FIELD(Motion, velocity),
              TERN_FIELD(Motion, gaze), TERN_FIELD(Motion, heading, .unit = TERN_UNIT_RADIANS),
              TERN_FIELD(Motion, stride), TERN_FIELD(Motion, breath), TERN_FIELD(Motion, alert),
              TERN_FIELD(Motion, cheer), TERN_FIELD(Motion, prepared), TERN_FIELD(Motion, planted),
              TERN_FIELD(Motion, swing), TERN_FIELD(Motion, effort), TERN_FIELD(Motion, backhand),
              TERN_FIELD(Motion, contact), TERN_FIELD(Motion, offering), TERN_FIELD(Motion, ball)),
};

static void ease(const tern_step *step, float *value, float goal, float seconds)
{
    *value = tern_lerp(*value, goal, easing(step, seconds));
}

/* In a rally a player shuffles and backs up facing the front, and turns only to sprint. */
static float wanted_heading(const Frame *frame, int side, tern_vec3 velocity)
{
    tern_vec3 to_ball = tern_vec3_subtract(frame->ball, frame->players[side].position);
    float speed = tern_vec3_length(velocity);
    if (frame->rally.phase != PHASE_RALLY && speed > 0.8f)
        return atan2f(-velocity.x, -velocity.z);
    if (frame->rally.phase == PHASE_SERVE && frame->server == side)
        return atan2f(-to_ball.x, -to_ball.z);
    return atan2f(-velocity.x, fabsf(velocity.z) * (velocity.z > 0 ? 0.2f : 1) + 1.2f);
}

static void animate_legs(const tern_step *step, Motion *motion, const Frame *frame, int side)
{
    const PlayerFrame *player = &frame->players[side];
    motion->position = player->position;
    motion->velocity =
        tern_vec3_lerp(motion->velocity, player->athlete.velocity, easing(step, 0.1f));
    float speed = tern_vec3_length(motion->velocity);
    motion->stride = fmodf(motion->stride + speed * step->dt / pose_stride_length(speed), 1);
    float turn =
        remainderf(wanted_heading(frame, side, motion->velocity) - motion->heading, 2 * TERN_PI);
    motion->heading += turn * easing(step, 0.22f);
}

static float wanted_cheer(const Frame *frame, int side)
{
    const float worth_cheering = 9; /* shots */
    const Rally *rally = &frame->rally;
    bool big = rally->phase == PHASE_INTERVAL || rally->phase == PHASE_OVER;
    bool called = rally->phase == PHASE_CALLED && (float)rally->shots >= worth_cheering;
    bool fresh = rally->seconds < (big ? 2.5f : 1) || rally->phase == PHASE_OVER;
    if (!(big || called) || !fresh || rally->ruling.winner == NOBODY)
        return 0;
    return rally->ruling.winner == side ? 1 : -1;
}

static void animate_mood(const tern_step *step, Motion *motion, const Frame *frame, int side)
{
    bool serving = frame->rally.phase == PHASE_SERVE && frame->server == side;
    bool watching = frame->rally.phase == PHASE_RALLY || frame->rally.phase == PHASE_SERVE;
    float breaths = 2 - 0.8f * frame->players[side].athlete.stamina;
    motion->breath = fmodf(motion->breath + breaths * step->dt, 1);
    motion->ball = frame->ball;
    motion->gaze = tern_vec3_lerp(motion->gaze, frame->ball, easing(step, 0.15f));
    ease(step, &motion->alert, serving ? 0.45f : watching ? 1.0f : 0, 0.4f);
    ease(step, &motion->cheer, wanted_cheer(frame, side), 0.3f);
    ease(step, &motion->offering, serving ? 1 : 0, 0.15f);
}

/* Whatever time is left, this share of the rest gets there just as the ball does. */
static float share_until(const tern_step *step, float seconds)
{
    return step->dt / tern_max(step->dt, seconds);
}

static void animate_backswing(const tern_step *step, Motion *motion, const PlayerFrame *player)
{
    const Swing *swing = &player->swing;
    bool coming = swing->phase == SWING_FORWARD;
    float wait = coming ? swing->contact_in : player->chance.open ? player->chance.seconds : 1;
    float share = coming ? share_until(step, wait) : 0;
    motion->prepared = tern_lerp(motion->prepared, 1, tern_max(share, easing(step, 0.16f)));
    if (wait < PLANT_SECONDS)
        motion->planted = tern_lerp(motion->planted, 1, tern_max(share, easing(step, 0.25f)));
    else
        ease(step, &motion->planted, 0, 0.2f);
    motion->swing = coming ? -tern_sqrt(tern_clamp(wait / SWING_SECONDS, 0, 1)) : -1;
    motion->backhand = swing->backhand;
    bool soft = swing->stroke == STROKE_DROP;
    ease(step, &motion->effort, soft ? 0 : 0.6f + 0.4f * swing->power, 0.12f);
}

static void animate_recovery(const tern_step *step, Motion *motion, const Swing *swing)
{
    bool following = swing->phase == SWING_FOLLOW;
    float left = following ? 1 - tern_clamp(swing->seconds / FINISH_SECONDS, 0, 1) : 0;
    if (following)
        motion->swing = 1 - left * left;
    if (left < 0.5f)
        ease(step, &motion->planted, 0, 0.24f);
    if (left <= 0)
        ease(step, &motion->prepared, 0, 0.3f);
}

static tern_vec3 reach_for(const PlayerFrame *player)
{
    const Swing *swing = &player->swing;
    tern_vec3 reach = {swing->backhand ? -0.85f : 0.85f, 0.8f, -0.3f};
    if (swing->phase == SWING_FORWARD)
        reach = tern_vec3_subtract(swing->contact, player->position);
    else if (player->chance.open)
        reach = tern_vec3_subtract(player->chance.ball, player->chance.stance);
    float excess = tern_max(1, tern_vec2_length(tern_vec2_make(reach.x, reach.z)) / LONGEST_REACH);
    return tern_vec3_make(reach.x / excess, reach.y, reach.z / excess);
}

static void animator_update(const tern_step *step, void *state)
{
    Animator *animator = state;
    const Frame *frame = TERN_READ(step, Frame);
    const PlayerFrame *player = &frame->players[animator->side];
    const Shot *shot = &frame->glimpse.shot;
    Motion *motion = TERN_WRITE(step, Motion);
    animate_legs(step, motion, frame, animator->side);
    animate_mood(step, motion, frame, animator->side);

    if (frame->glimpse.hit && shot->side == animator->side) {
        animator->reach = tern_vec3_subtract(shot->from, player->position);
        motion->prepared = motion->planted = 1;
        motion->swing = 0;
        motion->backhand = shot->backhand;
    } else if (player->swing.phase == SWING_BACK || player->swing.phase == SWING_FORWARD) {
        animator->reach = tern_vec3_lerp(animator->reach, reach_for(player), easing(step, 0.06f));
        animate_backswing(step, motion, player);
    } else {
        animate_recovery(step, motion, &player->swing);
    }
    motion->contact = tern_vec3_add(player->position, animator->reach);
}

const tern_component_def Animator_def = {
    TERN_TYPE(Animator, "animator", TERN_FIELD(Animator, side), TERN_FIELD(Animator, reach)),
    .priority = ORDER_FOLLOW,
    .needs = {TERN_READS(Frame), TERN_OWNS(Motion)},
    .update = animator_update,
};
