/* Posing a rig. */
#ifndef TN_RIG_H
#define TN_RIG_H

#include "scene/asset.h"
#include <tern/skeleton.h>

/* A moment in a clip. */
typedef struct tn_moment {
    const tern_clip *clip; /* NULL for the rest pose. */
    double time;
} tn_moment;

/* The clip with a name, or the first for "". NULL if there is none. */
const tern_clip *tn_rig_clip(const tern_rig *rig, const char *name);

/* Writes what moves the vertices of each joint, when `weight` of the pose is `other`'s. */
void tn_rig_pose(const tern_rig *rig, tn_moment moment, tn_moment other, float weight,
                 tern_transform *joints);

#endif
