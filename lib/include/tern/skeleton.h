/** @file
 * Skeletons, their clips, and the render component that bends a Mesh with them. */
#ifndef TERN_SKELETON_H
#define TERN_SKELETON_H

#include <tern/allocator.h>
#include <tern/animation.h>
#include <tern/component.h>
#include <tern/loader.h>
#include <tern/matrix.h>

TERN_BEGIN_DECLS

/** The most joints in a skeleton. */
#define TERN_MAX_JOINTS 256

/** The most keys in all of a rig's clips, and the most clips times joints. */
#define TERN_MAX_KEYS (1 << 22)

/** One joint. In its poses, a rotation or a scale that is all zeros takes its default. */
typedef struct tern_joint {
    int32_t parent;   /**< An earlier joint, or -1. */
    tern_matrix rest; /**< Its pose, relative to the parent, in a clip that has no keys for it. */
    /** From the Mesh's space to the joint's. Default: the Mesh was modelled in the rest pose. */
    tern_transform inverse_bind;
    TERN_RESERVED; /**< Zero. */
} tern_joint;

/** A joint's pose at one moment. Between keys it is interpolated. */
typedef struct tern_pose_key {
    uint32_t joint;   /**< Which joint. */
    float time;       /**< Seconds from the clip's start. */
    tern_matrix pose; /**< Relative to the joint's parent. */
} tern_pose_key;

/** One movement, such as a walk. It lasts until its latest key. */
typedef struct tern_clip {
    const char *name;          /**< For tern_animation::clip. */
    const tern_pose_key *keys; /**< Each joint's in order of time. Joints may be interleaved. */
    size_t key_count;          /**< How many. */
    bool once;                 /**< Holds its last pose, and does not loop. */
    TERN_RESERVED;             /**< Zero. */
} tern_clip;

/** What a rig is made of. */
typedef struct tern_rig_desc {
    const tern_joint *joints; /**< At least one, parents first. */
    size_t joint_count;       /**< How many. */
    const tern_clip *clips;   /**< Optional. */
    size_t clip_count;        /**< How many. */
    /** Optional: a name for each joint, of fewer than TERN_NAME_SIZE bytes, which may be "". */
    TERN_ADDED(const char *const *, joint_names);
    TERN_RESERVED_AFTER(1); /**< Zero. */
} tern_rig_desc;

/** Copies joints and clips into a rig, with one reference for the caller to release. `allocator`
 * may be NULL, and must outlive every reference. Returns NULL, naming the cause, on failure. */
TERN_API tern_rig *tern_rig_create(const tern_rig_desc *desc, const tern_allocator *allocator,
                                   tern_error *error);

/** Takes a reference, on any thread, and returns `rig`. NULL is allowed. */
TERN_API tern_rig *tern_rig_retain(tern_rig *rig);

/** Drops a reference, and with the last frees the rig. NULL is allowed. */
TERN_API void tern_rig_release(tern_rig *rig);

/** A rig's arrays, which it owns, with defaults filled in and keys by joint. All zeros for NULL. */
TERN_API tern_rig_desc tern_rig_contents(const tern_rig *rig);

/** The datum that gives an entity a rig. Copies of an entity share it. */
typedef struct tern_skeleton {
    char
        file[TERN_FILE_NAME_SIZE]; /**< A model, which the world's loader reads when it is drawn. */
    /** Used if there is no file. The datum takes its own reference. Change it with tern_set(). */
    tern_rig *rig;
    /** @cond */
    uint64_t loaded_;
    /** @endcond */
} tern_skeleton;

/** Describes tern_skeleton, as "skeleton". */
TERN_API extern const tern_data_def tern_skeleton_def;

/** The render component that draws a Mesh bent by a skeleton, and fades from clip to clip as the
 * entity's tern_animation changes. Attach it with NULL: it keeps this state itself. */
typedef struct tern_skinned {
    tern_playhead playing; /**< The clip that is playing. */
    tern_playhead fading;  /**< The one before it. */
    float fading_weight;   /**< How much of that still shows, from 1 down to 0. */
} tern_skinned;

/** Describes tern_skinned, as "skinned". It reads what "rigid" does, a skeleton and an animation.
 */
TERN_API extern const tern_component_def tern_skinned_def;

/** The most morph targets in a mesh. */
#define TERN_MAX_MORPHS 64

/** The datum that changes the shape of a model's part by its morph targets. */
typedef struct tern_morph {
    float weights[TERN_MAX_MORPHS]; /**< Added to those that the file and its clips give. */
} tern_morph;

/** Describes tern_morph, as "morph". */
TERN_API extern const tern_data_def tern_morph_def;

TERN_END_DECLS
#endif
