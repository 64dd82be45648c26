/* Reading colliders straight from a world's columns, and making their proxies. */
#ifndef TN_PHYSICS_READER_H
#define TN_PHYSICS_READER_H

#include "base/hash.h"
#include "core/datum.h"
#include "physics/proxy.h"
#include "physics/shape_cache.h"

typedef struct tn_collider_reader {
    tern_world *world;
    const tn_column *colliders, *mesh_colliders, *matrices, *bodies, *rigid_bodies, *fixed;
    /* What the children of one parent have in common. Neighbours in slot order mostly share one. */
    uint32_t parent;
    tern_transform parent_transform;
    tn_carrier parent_carrier;
    uint64_t parent_sleep;
} tn_collider_reader;

tn_collider_reader tn_collider_reader_of(tern_world *world);

/* Moves on to a slot, and finds its carrier. `sleep` is zero unless that sleeps, and then changes
 * with whatever in its body could wake it. */
tn_carrier tn_read_carrier(tn_collider_reader *reader, uint32_t slot, uint64_t *sleep);

/* After that, makes its proxy, or reports why not. `shape` is that of its mesh collider: it comes
 * in as the last one, and may go out as another. */
tern_status tn_read_proxy(tn_collider_reader *reader, uint32_t slot, tn_carrier carrier,
                          tn_proxy *proxy, tn_cached_shape **shape);

/* Of all that decides how a rigid body's weight bears on what is under it. */
static inline uint64_t tn_weight_digest(const tern_body *body, const tern_rigid_body *state)
{
    const float parts[] = {body->mass, body->gravity_scale, state->center_offset.x,
                           state->center_offset.y, state->center_offset.z};
    uint64_t digest = state->no_rotation;
    TERN_UNROLL_
    for (size_t i = 0; i < TERN_COUNT(parts); i++)
        digest = digest * TN_GOLDEN_RATIO + tn_float_bits(parts[i]);
    return digest;
}

/* That `sleep`, for a body that is its own carrier and has none above it. */
static inline uint64_t tn_sleep_stamp(const tern_body *body, const tern_rigid_body *state)
{
    const tern_vec3 *motions[] = {&body->velocity, &body->spin, &state->impulse,
                                  &state->impulse_moment};
    uint32_t bits = 0;
    TERN_UNROLL_
    for (size_t i = 0; i < TERN_COUNT(motions); i++)
        bits |= tn_float_bits(motions[i]->x) | tn_float_bits(motions[i]->y) |
                tn_float_bits(motions[i]->z);
    if (!state->asleep || state->never_sleeps || body->motion != TERN_MOTION_DYNAMIC || bits << 1)
        return 0;
    return tn_hash_number(state->surroundings + state->joints * TN_GOLDEN_RATIO,
                          tn_weight_digest(body, state)) |
           1;
}

/* A slot's datum, or NULL. */
static inline const void *tn_datum_at(const tn_column *column, uint32_t slot)
{
    const uint32_t home = tn_datum_home(column, slot);
    return home ? tn_value_of(column, home) : NULL;
}

#endif
