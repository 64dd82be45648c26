/* How entities moved in the last tick, for whatever shows the time between two ticks. */
#ifndef TN_TRANSFORM_MOTION_H
#define TN_TRANSFORM_MOTION_H

#include "core/world.h"
#include <tern/matrix.h>

/* Where something was at the end of the tick before, and where it is now. */
typedef struct tn_motion {
    tern_transform before;
    tern_transform now;
} tn_motion;

/* The motion of the entity that was last asked about in a slot. */
typedef struct tn_track {
    tn_motion motion;
    uint32_t generation; /* The entity's, or 0 after a teleport. */
    uint32_t pass;
    uint32_t tick; /* The tick that would continue it. */
} tn_track;

/* A track for each slot, until the world has more. NULL without memory. */
tn_track *tn_tracks_of(tern_world *world);

/* tn_motion_of, for a caller that has the entity's track and its world transform. */
static inline const tn_motion *tn_track_follow(const tern_world *world, tn_track *track,
                                               uint32_t generation, const tern_transform *now)
{
    const bool same_entity = track->generation == generation;
    if (!same_entity || track->pass != (uint32_t)world->passes) {
        const bool ticking = world->busy && !world->redrawing;
        const bool continues =
            same_entity && ticking && track->tick == (uint32_t)world->state.ticks;
        track->motion.before = continues ? track->motion.now : *now;
        track->generation = generation;
        track->pass = (uint32_t)world->passes;
        track->tick = (uint32_t)world->state.ticks + ticking;
    }
    track->motion.now = *now;
    return &track->motion;
}

/* How a readable entity has moved since it was asked about in the tick before. */
tn_motion tn_motion_of(tern_world *world, tern_entity entity);
/* Makes a subtree's next motion a jump. */
void tn_motion_cut(tern_world *world, tern_entity root);

#endif
