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
    char clip[TERN_CLIP_NAME_SIZE]; /**< Default: the first. An unknown one shows the rest pose. */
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

TERN_END_DECLS
#endif
