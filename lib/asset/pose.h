/* Posing a rig, and moving through clips. */
#ifndef TN_ASSET_POSE_H
#define TN_ASSET_POSE_H

#include <tern/skeleton.h>

/* A moment in a clip. */
typedef struct tn_clip_time {
    const tern_clip *clip; /* NULL for whatever lies beneath: the rest pose, or the base layer. */
    double time;
    bool once;
} tn_clip_time;

/* A tern_clip_layer with its clips found. */
typedef struct tn_pose_layer {
    tn_clip_time playing, fading;
    float fading_weight;
    float time_step, weight_step;
} tn_pose_layer;

typedef struct tn_pose {
    tn_pose_layer base, upper;
    int32_t upper_joint; /* Where the upper layer begins, or -1 for everywhere. */
} tn_pose;

tn_pose tn_pose_of(const tern_rig *rig, const tern_playback *playback);
bool tn_poses_equal(const tn_pose *a, const tn_pose *b);

/* The same, `lag` of the way back to the tick before. */
tn_pose tn_pose_rewound(tn_pose pose, float lag);

/* Writes what moves the vertices of each joint. */
void tn_pose_joints(const tern_rig *rig, const tn_pose *pose, tern_transform *joints);

/* Where one joint is, in the model's space. */
tern_transform tn_pose_joint(const tern_rig *rig, const tn_pose *pose, int32_t joint);

/* What sprites, skinned meshes and animators share. */

extern const tern_type tn_playhead_type;

/* Whether a playhead is in the clip that an animation asks for. */
bool tn_playhead_follows(const tern_playhead *playhead, const tern_animation *animation);

/* The beginning of the clip that an animation asks for. */
tern_playhead tn_playhead_start(const tern_animation *animation);

/* Starts a fade if the clip has changed, and says whether it has. */
bool tn_layer_follow(tern_clip_layer *layer, const tern_animation *animation);
void tn_layer_advance(tern_clip_layer *layer, const tern_animation *animation, float dt);

/* The playback of the animator that moves an entity, or NULL. */
const tern_playback *tn_playback_of(tern_world *world, tern_entity entity);

#endif
