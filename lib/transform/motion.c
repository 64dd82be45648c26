#include "transform/motion.h"

#include "core/service.h"
#include "core/tree.h"

typedef TN_ARRAY(tn_track) tracks; /* By slot. */

static void free_tracks(tern_world *world, void *service)
{
    TN_RELEASE(world, *(tracks *)service);
}

static const tern_service_def tracks_def = {"motions", sizeof(tracks), free_tracks};

tn_track *tn_tracks_of(tern_world *world)
{
    tracks *all = TN_SERVICE(world, tracks);
    return all && TN_ARRAY_RESERVE(&world->options.allocator, *all, world->state.slots.count)
               ? all->items
               : NULL;
}

tn_motion tn_motion_of(tern_world *world, tern_entity entity)
{
    tern_transform now = tern_entity_transform(world, entity);
    tn_track *all = tn_tracks_of(world);
    if (!all)
        return (tn_motion){now, now};
    tn_track_follow(tn_moment_of(world), &all[entity.slot], entity.generation, tn_pack(&now));
    return all[entity.slot].motion;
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
