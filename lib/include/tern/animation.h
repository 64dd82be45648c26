/** @file
 * Which clip an entity plays. Logic writes it, and sprites and skinned meshes follow it. */
#ifndef TERN_ANIMATION_H
#define TERN_ANIMATION_H

#include <tern/data.h>

TERN_BEGIN_DECLS

/** Bytes in the name of a clip, with its terminator. */
#define TERN_CLIP_NAME_SIZE 48

/** The datum that chooses a clip. When the name changes, the new clip starts from its beginning. */
typedef struct tern_animation {
    char clip[TERN_CLIP_NAME_SIZE]; /**< Default: the first. An unknown one is reported. */
    float speed;                    /**< Default: 1. TERN_ZERO holds it still. */
    float fade; /**< How long a skeleton takes to change clip. Default: 0.2 s. */
} tern_animation;

/** Describes tern_animation, as "animation". */
TERN_API extern const tern_data_def tern_animation_def;

/** Sets the clip's name. Naming the one that is playing changes nothing, so call it every tick.
 * Fails with TERN_ERROR_ARGUMENT for NULL or a name that is too long. */
TERN_API tern_status tern_animation_play(tern_animation *animation, const char *clip);

/** How far a render component has got through a clip. */
typedef struct tern_playhead {
    char clip[TERN_CLIP_NAME_SIZE]; /**< Its name. */
    double time;                    /**< Seconds since it began, scaled by the speed. */
} tern_playhead;

/** The datum that chooses a second clip, which a tern_animator plays over the first. Its clip is
 * empty for none. */
typedef tern_animation tern_upper_animation;

/** Describes tern_upper_animation, as "upper_animation". */
TERN_API extern const tern_data_def tern_upper_animation_def;

/** How far one of an animator's layers has got. */
typedef struct tern_clip_layer {
    tern_playhead playing; /**< The clip that is playing. Set its time to seek, or to restart it. */
    tern_playhead fading;  /**< The one before it. */
    float fading_weight;   /**< How much of that still shows, from 1 down to 0. */
    float time_step;       /**< How far the time moved in the last tick. */
    float weight_step;     /**< How far the weight fell in it. */
    bool once;             /**< The clip that is playing does not loop. */
    bool fading_once;      /**< Nor did the one before it. */
    bool ended;            /**< It has played once, and holds its last pose. */
} tern_clip_layer;

/** The datum that a tern_animator keeps, and from which its sprite or its model is drawn. */
typedef struct tern_playback {
    tern_clip_layer base;  /**< Follows the entity's tern_animation. */
    tern_clip_layer upper; /**< Follows its tern_upper_animation. */
    /** The joint that the upper layer moves, with all that hang from it. Default: every joint. */
    char upper_joint[TERN_NAME_SIZE];
} tern_playback;

/** Describes tern_playback, as "playback". */
TERN_API extern const tern_data_def tern_playback_def;

TERN_END_DECLS
#endif
