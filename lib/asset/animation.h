/* What sprites and skinned meshes share. */
#ifndef TN_ASSET_ANIMATION_H
#define TN_ASSET_ANIMATION_H

#include <tern/animation.h>

extern const tern_type tn_playhead_type;

/* Whether a playhead is in the clip that an animation asks for. */
bool tn_playhead_follows(const tern_playhead *playhead, const tern_animation *animation);

/* The beginning of the clip that an animation asks for. */
tern_playhead tn_playhead_start(const tern_animation *animation);

#endif
