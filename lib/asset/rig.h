/* Posing a rig. */
#ifndef TN_ASSET_RIG_H
#define TN_ASSET_RIG_H

#include "asset/asset.h"
#include <tern/animation.h>
#include <tern/skeleton.h>

/* A moment in a clip. */
typedef struct tn_clip_time {
    const tern_clip *clip; /* NULL for the rest pose. */
    double time;
} tn_clip_time;

/* The clip with a name, or the first for "". NULL if there is none. */
const tern_clip *tn_rig_clip(const tern_rig *rig, const char *name);

/* Writes what moves the vertices of each joint, when `weight` of the pose is `other`'s. */
void tn_rig_pose(const tern_rig *rig, tn_clip_time at, tn_clip_time other, float weight,
                 tern_transform *joints);

/* What sprites and skinned meshes share. */

extern const tern_type tn_playhead_type;

/* Whether a playhead is in the clip that an animation asks for. */
bool tn_playhead_follows(const tern_playhead *playhead, const tern_animation *animation);

/* The beginning of the clip that an animation asks for. */
tern_playhead tn_playhead_start(const tern_animation *animation);

#endif
