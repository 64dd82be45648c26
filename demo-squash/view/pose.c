#include "view/pose.h"

#include "view/limb.h"

#define ANKLE_HEIGHT 0.085f
#define HIP_HEIGHT 0.95f
#define HIP_HALF_WIDTH 0.09f
#define SHOULDER_HALF_WIDTH 0.195f
#define SHOULDER_HEIGHT (POSE_SPINE - 0.035f)
#define ARM (POSE_UPPER_ARM + POSE_FOREARM)
#define FULL_REACH (ARM + POSE_RACKET - 0.03f) /* from the shoulder to the strings */
#define SPRINT 4.5f                            /* metres a second */

enum {
    LEFT,
    RIGHT
};

/* The trunk and the feet, from which the limbs follow. */
typedef struct Stance {
    tern_vec3 pelvis;
    tern_vec3 spine; /* a direction */
    float hip_yaw, chest_yaw;
    tern_vec3 feet[2];
    float foot_yaw[2], foot_pitch[2];
} Stance;

/* The racket hand, from the shoulder, and the way that the shaft points. */
typedef struct Grip {
    tern_vec3 hand, shaft;
} Grip;

static tern_vec3 facing(float yaw)
{
    return tern_vec3_make(-sinf(yaw), 0, -cosf(yaw));
}

/* A vector given as right, up and ahead for someone who faces `yaw`. */
static tern_vec3 turned(float yaw, float right, float up, float ahead)
{
    float s = sinf(yaw), c = cosf(yaw);
    return tern_vec3_make(right * c - ahead * s, up, -right * s - ahead * c);
}

static float turn_towards(float from, float to, float share)
{
    return from + remainderf(to - from, 2 * TERN_PI) * share;
}

static float side_sign(int side)
{
    return side == RIGHT ? 1 : -1;
}

static float running(const Motion *motion)
{
    return tern_clamp(tern_vec3_length(motion->velocity) / SPRINT, 0, 1);
}

float pose_stride_length(float speed)
{
    return 0.75f + 0.36f * speed;
}

static tern_quat chest_rotation(const Stance *stance)
{
    return limb_orient(stance->spine, facing(stance->chest_yaw));
}

static tern_vec3 on_chest(const Stance *stance, float right, float up)
{
    tern_vec3 offset = tern_quat_rotate(chest_rotation(stance), tern_vec3_make(right, up, 0));
    return tern_vec3_add(stance->pelvis, offset);
}

static tern_vec3 shoulder(const Stance *stance, int side)
{
    return on_chest(stance, side_sign(side) * SHOULDER_HALF_WIDTH, SHOULDER_HEIGHT);
}

/* A foot stays put while it bears weight, and then arcs forward to its next place. */
static void place_running_foot(Stance *stance, const Motion *motion, int side)
{
    float speed = tern_vec3_length(motion->velocity), run = running(motion);
    float moving = tern_clamp(speed / 0.7f, 0, 1);
    float grounded = tern_lerp(0.58f, 0.36f, run); /* share of the cycle */
    float cycle = motion->stride + (side == RIGHT ? 0.5f : 0);
    cycle -= floorf(cycle);
    float flight = tern_max(0, (cycle - grounded) / (1 - grounded));
    float ahead = flight > 0 ? -cosf(flight * TERN_PI) : 1 - 2 * cycle / grounded;
    float step = moving * pose_stride_length(speed) * grounded / 2;
    float lift = moving * sinf(flight * TERN_PI) * (0.07f + 0.3f * run * (1 - 0.7f * flight));

    float width = tern_lerp(tern_lerp(0.14f, 0.27f, motion->alert), 0.11f, run);
    tern_vec3 foot = turned(motion->heading, side_sign(side) * width, ANKLE_HEIGHT + lift, 0);
    foot = tern_vec3_add_scaled(foot, tern_vec3_normalize(motion->velocity), ahead * step);
    stance->feet[side] = tern_vec3_add(motion->position, foot);
    stance->foot_yaw[side] = motion->heading - side_sign(side) * 0.25f * (1 - run);
    stance->foot_pitch[side] = -2.6f * lift * (1 - flight);
}

static Stance running_stance(const Motion *motion)
{
    float run = running(motion), cycle = 2 * TERN_PI * motion->stride;
    float bob = 0.03f * run * cosf(2 * cycle + 2) +
                (0.003f + 0.009f * motion->alert) * (1 - run) * sinf(2 * TERN_PI * motion->breath);
    float crouch = tern_max(0.1f * motion->alert, 0.11f * tern_sqrt(run));
    float stoop = (0.3f * motion->alert + 0.25f * motion->offering) * (1 - run) +
                  0.25f * tern_max(0, -motion->cheer);
    tern_vec3 lean = tern_vec3_add_scaled(turned(motion->heading, 0, 1, stoop), motion->velocity,
                                          0.36f / SPRINT);
    Stance stance = {
        .pelvis =
            tern_vec3_add(motion->position, turned(motion->heading, 0, HIP_HEIGHT - crouch + bob,
                                                   0.2f * motion->offering - stoop / 4)),
        .spine = tern_vec3_normalize(lean),
        .hip_yaw = motion->heading - 0.16f * run * cosf(cycle),
        .chest_yaw = motion->heading + 0.2f * run * cosf(cycle),
    };
    place_running_foot(&stance, motion, LEFT);
    place_running_foot(&stance, motion, RIGHT);
    return stance;
}

/* Yaw is positive to the left, so this is the sign of a turn to the stroke's side wall. */
static float turn_sign(const Motion *motion)
{
    return motion->backhand ? 1 : -1;
}

/* The shoulders wind up towards the back corner and unwind through the ball. */
static float shoulder_turn(const Motion *motion, float swing)
{
    float at_contact = motion->backhand ? 0.45f : -0.4f;
    float wound = swing < 0 ? -swing * 0.95f : -swing * 0.8f;
    return turn_sign(motion) * (at_contact + wound * tern_lerp(0.45f, 1, motion->effort));
}

/* Side-on, and lunging as far and as low as it takes to bring the ball within reach. */
static Stance striking_stance(const Motion *motion)
{
    tern_vec3 to_ball = tern_vec3_subtract(motion->contact, motion->position);
    to_ball.y = 0;
    float distance = tern_vec3_length(to_ball);
    float side_on = turn_sign(motion) * TERN_DEGREES(80);
    float to_ball_yaw =
        turn_towards(side_on, atan2f(-to_ball.x, -to_ball.z), tern_clamp(distance / 0.4f, 0, 1));
    float yaw = turn_towards(side_on, to_ball_yaw, 0.55f);
    float low = tern_clamp((1.25f - motion->contact.y) / 1.05f, 0, 1);
    float lunge = tern_clamp(0.45f * low + (distance - 0.8f) * 0.75f, 0, 1);

    Stance stance = {
        .pelvis = tern_vec3_add_scaled(motion->position, facing(to_ball_yaw),
                                       tern_clamp(distance - 1.1f, -0.3f, 0.3f)),
        .spine = tern_vec3_normalize(turned(to_ball_yaw, 0, 1, 0.05f + 0.5f * low + 0.3f * lunge)),
        .hip_yaw = yaw,
        .chest_yaw = yaw + shoulder_turn(motion, 0),
    };
    stance.pelvis.y = HIP_HEIGHT - 0.05f - 0.12f * low - 0.24f * lunge * (0.3f + 0.7f * low);

    tern_vec3 gap = tern_vec3_subtract(motion->contact, shoulder(&stance, RIGHT));
    float short_by = tern_max(0, tern_vec3_length(gap) - FULL_REACH);
    stance.pelvis = tern_vec3_add_scaled(stance.pelvis, tern_vec3_normalize(gap), short_by);
    stance.chest_yaw = yaw + shoulder_turn(motion, motion->swing);

    /* The foot nearer the front wall leads. */
    int lead = motion->backhand ? RIGHT : LEFT, trail = 1 - lead;
    tern_vec3 below = {stance.pelvis.x, ANKLE_HEIGHT, stance.pelvis.z};
    below.y += tern_max(0, stance.pelvis.y - HIP_HEIGHT);
    float width = tern_lerp(0.3f, 0.16f, lunge);
    stance.feet[lead] =
        tern_vec3_add(below, turned(to_ball_yaw, side_sign(lead) * width, 0, 0.12f + 0.4f * lunge));
    stance.feet[trail] = tern_vec3_add(
        below, turned(to_ball_yaw, side_sign(trail) * width, 0.05f * lunge, -0.1f - 0.56f * lunge));
    stance.foot_yaw[lead] = to_ball_yaw - side_sign(lead) * 0.2f;
    stance.foot_yaw[trail] = to_ball_yaw - side_sign(trail) * 0.6f;
    stance.foot_pitch[trail] = -0.6f * lunge;
    return stance;
}

static Stance blended_stance(const Motion *motion)
{
    Stance stance = running_stance(motion), strike = striking_stance(motion);
    float legs = motion->planted;
    float trunk = tern_max(legs, (0.6f - 0.45f * motion->offering) * motion->prepared);
    stance.pelvis = tern_vec3_lerp(stance.pelvis, strike.pelvis, legs);
    stance.spine = tern_vec3_normalize(tern_vec3_lerp(stance.spine, strike.spine, legs));
    stance.hip_yaw = turn_towards(stance.hip_yaw, strike.hip_yaw, legs);
    stance.chest_yaw = turn_towards(stance.chest_yaw, strike.chest_yaw, trunk);
    for (int side = LEFT; side <= RIGHT; side++) {
        stance.feet[side] = tern_vec3_lerp(stance.feet[side], strike.feet[side], legs);
        stance.foot_yaw[side] = turn_towards(stance.foot_yaw[side], strike.foot_yaw[side], legs);
        stance.foot_pitch[side] = tern_lerp(stance.foot_pitch[side], strike.foot_pitch[side], legs);
    }
    return stance;
}

static Grip blend_grips(Grip from, Grip to, float share)
{
    return (Grip){tern_vec3_lerp(from.hand, to.hand, share),
                  tern_vec3_lerp(from.shaft, to.shaft, share)};
}

static Grip resting_grip(const Motion *motion, float yaw)
{
    float pump = 0.13f * running(motion) * cosf(2 * TERN_PI * motion->stride);
    Grip easy = {turned(yaw, 0.07f, -0.55f, 0.08f + pump), turned(yaw, 0.1f, -0.6f, 0.8f)};
    Grip ready = {turned(yaw, 0.17f, -0.3f, 0.28f + pump), turned(yaw, 0.4f, 0.8f, 0.45f)};
    Grip raised = {turned(yaw, 0.15f, 0.53f, 0.1f), turned(yaw, 0.15f, 1, 0)};
    Grip serving = {turned(yaw, 0.24f, -0.22f, 0.08f), turned(yaw, 0.45f, 0.9f, 0)};
    Grip grip = blend_grips(blend_grips(easy, ready, motion->alert), serving, motion->offering);
    return blend_grips(grip, raised, tern_max(0, motion->cheer));
}

/* The arm and the racket as two links, with the wrist cocked below the line to the ball. */
static Grip contact_grip(tern_vec3 to_ball)
{
    float arm = tern_clamp(0.6f * tern_vec3_length(to_ball), 0.3f, ARM - 0.01f);
    Limb links = limb_reach((tern_vec3){0}, to_ball, arm, POSE_RACKET, (tern_vec3){0, -1, -0.2f});
    return (Grip){links.joint, tern_vec3_normalize(tern_vec3_subtract(links.end, links.joint))};
}

/* A curve from `from` to `to` that is drawn towards `by`. */
static Grip curve(Grip from, Grip by, Grip to, float share)
{
    return blend_grips(blend_grips(from, by, share), blend_grips(by, to, share), share);
}

/* From high behind the head, down through the ball, and up towards the front wall. */
static Grip swinging_grip(const Motion *motion, tern_vec3 from_shoulder)
{
    float out = -turn_sign(motion); /* x towards the stroke's side wall */
    Grip contact = contact_grip(tern_vec3_subtract(motion->contact, from_shoulder));
    bool before = motion->swing < 0;
    Grip end, by;
    if (before) {
        end = motion->backhand ? (Grip){{-0.08f, 0.06f, 0.36f}, {0.4f, 0.8f, 0.45f}}
                               : (Grip){{0.1f, 0.24f, 0.3f}, {-0.25f, 0.95f, -0.15f}};
        by = (Grip){{contact.hand.x * 0.8f, contact.hand.y * 0.8f, 0.36f},
                    {out * 0.55f, 0.35f, 1.2f}};
    } else {
        end = motion->backhand ? (Grip){{0.22f, 0.2f, -0.48f}, {0.5f, 0.8f, -0.25f}}
                               : (Grip){{-0.3f, 0.12f, -0.36f}, {-0.6f, 0.75f, 0.1f}};
        by = (Grip){{contact.hand.x * 0.7f, contact.hand.y, -0.6f}, {out * 0.5f, 0, -1.3f}};
    }
    float size = tern_lerp(before ? 0.7f : 0.45f, 1, motion->effort);
    return curve(contact, by, end, fabsf(motion->swing) * size);
}

static void pose_limb(BonePose *upper, Limb limb, tern_vec3 front)
{
    upper[0] = (BonePose){limb.root, limb_orient(tern_vec3_subtract(limb.joint, limb.root), front)};
    upper[1] = (BonePose){limb.joint, limb_orient(tern_vec3_subtract(limb.end, limb.joint), front)};
}

static void pose_leg(BonePose *thigh, const Stance *stance, int side)
{
    tern_vec3 hip = turned(stance->hip_yaw, side_sign(side) * HIP_HALF_WIDTH, 0, 0);
    tern_vec3 knee_way = turned(stance->foot_yaw[side], 0, 0.25f, 1);
    Limb leg = limb_reach(tern_vec3_add(stance->pelvis, hip), stance->feet[side], POSE_THIGH,
                          POSE_SHIN, knee_way);
    pose_limb(thigh, leg, knee_way);
    tern_vec3 angles = {stance->foot_pitch[side], stance->foot_yaw[side], 0};
    thigh[2] = (BonePose){leg.end, tern_quat_euler(angles)};
}

static void pose_racket_arm(BonePose *bones, const Stance *stance, const Motion *motion)
{
    tern_vec3 root = shoulder(stance, RIGHT);
    Grip grip = blend_grips(resting_grip(motion, stance->chest_yaw), swinging_grip(motion, root),
                            motion->prepared);
    tern_vec3 elbow_way = turned(stance->chest_yaw, 0.5f, -1, -0.35f);
    Limb arm =
        limb_reach(root, tern_vec3_add(root, grip.hand), POSE_UPPER_ARM, POSE_FOREARM, elbow_way);
    pose_limb(&bones[BONE_RIGHT_UPPER_ARM], arm, elbow_way);

    /* The strings face the way that the head travels: round the body, and a little open. */
    tern_vec3 travel = tern_vec3_cross(TERN_UP, tern_vec3_add(grip.hand, grip.shaft));
    tern_vec3 face = tern_vec3_add_scaled(tern_vec3_normalize(travel), TERN_UP,
                                          -0.35f * turn_sign(motion) * motion->prepared);
    bones[BONE_RACKET] = (BonePose){arm.end, limb_orient(grip.shaft, face)};
}

/* It pumps in a run, and goes out behind for balance in a stroke. */
static void pose_free_arm(BonePose *bones, const Stance *stance, const Motion *motion)
{
    float yaw = stance->chest_yaw, run = running(motion);
    float pump = -0.24f * run * cosf(2 * TERN_PI * motion->stride);
    float bent = tern_max(motion->alert, run);
    tern_vec3 hand = turned(yaw, -0.08f - 0.04f * bent, -0.57f + 0.2f * bent, 0.18f * bent + pump);
    tern_vec3 balance = turned(yaw, -0.46f, -0.26f, -0.05f - 0.2f * motion->swing);
    hand = tern_vec3_lerp(hand, balance, motion->planted);
    hand = tern_vec3_lerp(hand, turned(yaw, -0.2f, 0.3f, 0.15f), tern_max(0, motion->cheer));

    tern_vec3 root = shoulder(stance, LEFT), elbow_way = turned(yaw, -0.4f, -0.5f, -1);
    tern_vec3 goal = tern_vec3_lerp(tern_vec3_add(root, hand), motion->ball,
                                    motion->offering * (1 - motion->planted));
    pose_limb(&bones[BONE_LEFT_UPPER_ARM],
              limb_reach(root, goal, POSE_UPPER_ARM, POSE_FOREARM, elbow_way), elbow_way);
}

static BonePose pose_head(const Stance *stance, const Motion *motion)
{
    const float most_turn = TERN_DEGREES(70), most_nod = TERN_DEGREES(25);
    tern_vec3 neck = on_chest(stance, 0, POSE_SPINE + 0.04f);
    tern_vec3 look = tern_vec3_normalize(tern_vec3_subtract(motion->gaze, neck));
    float turn = remainderf(atan2f(-look.x, -look.z) - stance->chest_yaw, 2 * TERN_PI);
    float nod = tern_clamp(tern_asin(look.y), -most_nod, most_nod) + 0.6f * motion->cheer;
    /* A sine has no jump when the ball passes directly behind. */
    float yaw = stance->chest_yaw + most_turn * sinf(turn);
    return (BonePose){neck, tern_quat_euler(tern_vec3_make(tern_min(nod, most_nod), yaw, 0))};
}

void pose_solve(const Motion *motion, BonePose bones[BONE_COUNT])
{
    Stance stance = blended_stance(motion);
    tern_vec3 half_lean = tern_vec3_add(stance.spine, TERN_UP);
    bones[BONE_PELVIS] = (BonePose){stance.pelvis, limb_orient(half_lean, facing(stance.hip_yaw))};
    bones[BONE_CHEST] = (BonePose){stance.pelvis, chest_rotation(&stance)};
    bones[BONE_HEAD] = pose_head(&stance, motion);
    pose_leg(&bones[BONE_LEFT_THIGH], &stance, LEFT);
    pose_leg(&bones[BONE_RIGHT_THIGH], &stance, RIGHT);
    pose_racket_arm(bones, &stance, motion);
    pose_free_arm(bones, &stance, motion);
}

void pose_solve_left_handed(const Motion *motion, BonePose bones[BONE_COUNT])
{
    Motion mirrored = *motion;
    tern_vec3 *vectors[] = {&mirrored.position, &mirrored.velocity, &mirrored.gaze,
                            &mirrored.contact, &mirrored.ball};
    for (size_t i = 0; i < TERN_COUNT(vectors); i++)
        vectors[i]->x = -vectors[i]->x;
    mirrored.heading = -motion->heading;
    mirrored.backhand = !motion->backhand;
    pose_solve(&mirrored, bones);
    for (BonePose *bone = bones; bone < bones + BONE_COUNT; bone++) {
        bone->position.x = -bone->position.x;
        bone->rotation.y = -bone->rotation.y;
        bone->rotation.z = -bone->rotation.z;
    }
}

tern_vec3 pose_strings(const BonePose bones[BONE_COUNT])
{
    const BonePose *racket = &bones[BONE_RACKET];
    return tern_vec3_add_scaled(racket->position, tern_quat_rotate(racket->rotation, TERN_UP),
                                POSE_RACKET);
}
