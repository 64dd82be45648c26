/* How entities moved in the last tick, for whatever shows the time between two ticks. */
#ifndef TN_TRANSFORM_MOTION_H
#define TN_TRANSFORM_MOTION_H

#include "core/world.h"
#include "transform/transform.h"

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

/* When tracks are being followed. */
typedef struct tn_moment {
    uint32_t pass;
    uint32_t tick;
    bool ticking;
} tn_moment;

static inline tn_moment tn_moment_of(const tern_world *world)
{
    return (tn_moment){(uint32_t)world->passes, (uint32_t)world->state.ticks,
                       world->busy && !world->redrawing};
}

/* tn_motion_of, for a caller that has the entity's track and its world transform. Returns where it
 * was before. */
static inline tn_packed tn_track_follow(tn_moment moment, tn_track *track, uint32_t generation,
                                        tn_packed now)
{
    const bool same_entity = track->generation == generation;
    tn_packed before;
    if (TN_LIKELY(!same_entity || track->pass != moment.pass)) {
        before = TN_LIKELY(same_entity && moment.ticking && track->tick == moment.tick)
                     ? tn_pack(&track->motion.now)
                     : now;
        tn_unpack(&track->motion.before, before);
        track->generation = generation;
        track->pass = moment.pass;
        track->tick = moment.tick + moment.ticking;
    } else {
        before = tn_pack(&track->motion.before);
    }
    tn_unpack(&track->motion.now, now);
    return before;
}

/* How a readable entity has moved since it was asked about in the tick before. */
tn_motion tn_motion_of(tern_world *world, tern_entity entity);
/* Has tn_motion_of() spread what a correction moves over the ticks that follow. Whoever follows
 * tracks itself must not while `smooths` is set. Fails without memory. */
tern_status tn_motion_smooth(tern_world *world, bool on);
/* Makes a subtree's next motion a jump. */
void tn_motion_cut(tern_world *world, tern_entity root);

#endif
