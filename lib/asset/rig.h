/* The inside of a rig. */
#ifndef TN_ASSET_RIG_H
#define TN_ASSET_RIG_H

#include "asset/asset.h"
#include <tern/skeleton.h>

/* The padding in a tern_joint. A new rig zeroes it, since saves and hashes hold whole joints. */
enum {
    TN_JOINT_PADDING_AT = offsetof(tern_joint, inverse_bind) + sizeof(tern_transform),
    TN_JOINT_PADDING_SIZE = offsetof(tern_joint, reserved) - TN_JOINT_PADDING_AT
};

typedef struct tn_clip_details {
    char name[TERN_CLIP_NAME_SIZE];
    float duration;
} tn_clip_details;

/* All of the arrays are in the rig's own block. */
struct tern_rig {
    tn_asset asset;
    uint32_t joint_count;
    uint32_t clip_count;
    tn_clip_details *details;
    tern_joint *joints;
    const char **joint_names; /* NULL if it has none. Each is padded to TERN_NAME_SIZE. */
    tern_pose_key *keys;
    uint32_t *ends; /* For each clip, for each joint: where its keys end among the clip's. */
    tern_clip clips[];
};

/* The clip with a name, or the first for "". NULL if there is none. */
const tern_clip *tn_rig_clip(const tern_rig *rig, const char *name);

/* The first joint with a name, or -1. */
int32_t tn_rig_joint(const tern_rig *rig, const char *name);

/* As those two, but they report a name that is unknown, with the nearest. */
const tern_clip *tn_rig_require_clip(tern_world *world, const tern_rig *rig, const char *name);
int32_t tn_rig_require_joint(tern_world *world, const tern_rig *rig, const char *name);

static inline float tn_rig_duration(const tern_rig *rig, const tern_clip *clip)
{
    return rig->details[clip - rig->clips].duration;
}

#endif
