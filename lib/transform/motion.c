#include "transform/motion.h"

#include "core/service.h"
#include "core/tree.h"

/* The motion of the entity that was last asked about in a slot. */
typedef struct tn_track {
    tn_motion motion;
    uint32_t generation; /* The entity's, or 0 after a teleport. */
    uint32_t pass;
    uint32_t tick; /* The tick that would continue it. */
} tn_track;

typedef TN_ARRAY(tn_track) tracks; /* By slot. */

static void free_tracks(tern_world *world, void *service)
{
    TN_RELEASE(world, *(tracks *)service);
}

static const tern_service_def tracks_def = {"motions", sizeof(tracks), free_tracks};

tn_motion tn_motion_of(tern_world *world, tern_entity entity)
{
    tern_transform now = tern_entity_transform(world, entity);
    tracks *all = TN_SERVICE(world, tracks);
    if (!all || !TN_ARRAY_RESERVE(&world->options.allocator, *all, world->state.slots.count))
        return (tn_motion){now, now};
    tn_track *track = &all->items[entity.slot];
    bool same_entity = track->generation == entity.generation;
    bool seen = same_entity && track->pass == (uint32_t)world->passes;
    if (!seen) {
        bool continues = same_entity && !world->redrawing && world->busy &&
                         track->tick == (uint32_t)world->state.ticks;
        track->motion.before = continues ? track->motion.now : now;
        track->generation = entity.generation;
        track->pass = (uint32_t)world->passes;
        track->tick = (uint32_t)world->state.ticks + (world->busy && !world->redrawing);
    }
    track->motion.now = now;
    return track->motion;
}

void tn_motion_cut(tern_world *world, tern_entity root)
{
    tracks *all = tn_service_find(world, &tracks_def);
    if (!all)
        return;
    for (uint32_t slot = root.slot; slot; slot = tn_tree_next(world, root.slot, slot))
        if (slot < all->capacity)
            all->items[slot].generation = 0;
}
