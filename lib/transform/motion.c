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

/* How far from its place an entity is drawn, since a correction moved it. */
typedef struct slack {
    tern_vec3 before, now;
    uint32_t generation, pass;
} slack;

typedef struct smoothing {
    TN_ARRAY(slack) slacks; /* By slot. */
} smoothing;

/* Seconds in which all but 1/e of a correction is shown. Metres beyond which it is a teleport. */
static const float smoothing_time = 0.07f, farthest_smoothed = 8;

static void free_smoothing(tern_world *world, void *service)
{
    TN_RELEASE(world, ((smoothing *)service)->slacks);
}

static const tern_service_def smoothing_def = {"smoothing", sizeof(smoothing), free_smoothing};

tern_status tn_motion_smooth(tern_world *world, bool on)
{
    world->smooths = on && TN_SERVICE(world, smoothing);
    return world->smooths == on ? TERN_OK : TERN_ERROR_MEMORY;
}

/* A tick that is drawn again, corrected, takes the place of the one that was drawn, and the
 * difference becomes slack, which later ticks take in. */
static tn_motion follow_smoothly(tern_world *world, tern_entity entity, tn_track *track,
                                 tern_transform now)
{
    smoothing *all = TN_SERVICE(world, smoothing);
    const tn_moment moment = tn_moment_of(world);
    const tn_track last = *track;
    const bool continues = last.generation == entity.generation && moment.ticking;
    const bool corrected = continues && last.pass != moment.pass && last.tick == moment.tick + 1 &&
                           world->this_tick.run == TERN_RUN_AGAIN;
    tn_track_follow(moment, track, entity.generation, tn_pack(&now));
    if (!TN_ARRAY_RESERVE(&world->options.allocator, all->slacks, world->state.slots.count))
        return track->motion;
    slack *own = &all->slacks.items[entity.slot];
    if (own->generation != entity.generation || last.generation != entity.generation)
        *own = (slack){.generation = entity.generation, .pass = moment.pass};
    if (corrected) {
        tern_vec3 moved = tern_vec3_subtract(last.motion.now.position, now.position);
        track->motion.before = last.motion.before;
        own->now = tern_vec3_add(own->now, moved);
        if (!(tern_vec3_length(own->now) < farthest_smoothed))
            own->now = (tern_vec3){0};
    } else if (own->pass != moment.pass && moment.ticking) {
        own->before = own->now;
        own->now = tern_vec3_scale(own->now, smoothing_time / (smoothing_time + world->dt));
    }
    own->pass = moment.pass;
    tn_motion shown = track->motion;
    shown.before.position = tern_vec3_add(shown.before.position, own->before);
    shown.now.position = tern_vec3_add(shown.now.position, own->now);
    return shown;
}

tn_motion tn_motion_of(tern_world *world, tern_entity entity)
{
    tern_transform now = tern_entity_transform(world, entity);
    tn_track *all = tn_tracks_of(world);
    if (!all)
        return (tn_motion){now, now};
    if (world->smooths)
        return follow_smoothly(world, entity, &all[entity.slot], now);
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
