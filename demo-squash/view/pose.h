/* Where an athlete's joints are. Nothing is keyframed in time: the pose follows from how the player
 * is moving and from where the ball will be met, which is why the racket always meets it. */
#ifndef SQUASH_VIEW_POSE_H
#define SQUASH_VIEW_POSE_H

#include <tern/math.h>

/* Bones, in metres, for an athlete 1.80 tall. */
#define POSE_THIGH 0.45f
#define POSE_SHIN 0.43f
#define POSE_SPINE 0.50f
#define POSE_UPPER_ARM 0.30f
#define POSE_FOREARM 0.30f
#define POSE_RACKET 0.47f /* from the hand to the middle of the strings */

typedef enum Bone {
    BONE_PELVIS,
    BONE_CHEST,
    BONE_HEAD,
    BONE_LEFT_THIGH,
    BONE_LEFT_SHIN,
    BONE_LEFT_FOOT,
    BONE_RIGHT_THIGH,
    BONE_RIGHT_SHIN,
    BONE_RIGHT_FOOT,
    BONE_LEFT_UPPER_ARM,
    BONE_LEFT_FOREARM,
    BONE_RIGHT_UPPER_ARM,
    BONE_RIGHT_FOREARM,
    BONE_RACKET,
    BONE_COUNT
} Bone;

/* In the court's space. A limb and the racket run along their own +y from `position`. */
typedef struct BonePose {
    tern_vec3 position;
    tern_quat rotation;
} BonePose;

/* What the athlete is doing. */
typedef struct Motion {
    tern_vec3 position; /* on the floor */
    tern_vec3 velocity;
    tern_vec3 gaze;    /* what the head turns to */
    float heading;     /* yaw of the hips, with 0 facing the front wall */
    float stride;      /* turns of the running cycle */
    float breath;      /* turns of the idle cycle */
    float alert;       /* 0 upright and at ease, 1 crouched with the racket up */
    float cheer;       /* 1 with the racket raised in triumph, -1 with the head hung */
    float prepared;    /* how far the racket arm and shoulders are given to the stroke, 0 to 1 */
    float planted;     /* likewise the legs */
    float swing;       /* -1 at the top of the backswing, 0 at contact, 1 at the finish */
    float effort;      /* the size of the swing: 0 for a drop, 1 for a full drive */
    bool backhand;     /* the ball is on the left, which is a right-hander's backhand */
    tern_vec3 contact; /* where the strings meet the ball */
    float offering;    /* how far the left hand has gone to `ball`, to serve it */
    tern_vec3 ball;
} Motion;

/* Poses every bone. With `prepared` and `planted` at 1 and `swing` at 0, the middle of the strings
 * is at `contact`. */
void pose_solve(const Motion *motion, BonePose bones[BONE_COUNT]);

/* The same in a mirror, so that the bones of the right arm are the left one. */
void pose_solve_left_handed(const Motion *motion, BonePose bones[BONE_COUNT]);

/* The middle of the strings. */
tern_vec3 pose_strings(const BonePose bones[BONE_COUNT]);

/* Metres covered by one turn of the running cycle, which is two steps. */
float pose_stride_length(float speed);

#endif
