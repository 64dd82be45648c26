/** @file
 * Comparing worlds: the state hash and the diff.
 *
 * Both cover the state that a save holds, and nothing else: no padding, addresses, transient or
 * unlisted members, services, or types that are registered and unused. */
#ifndef TERN_HASH_H
#define TERN_HASH_H

#include <tern/type.h>

TERN_BEGIN_DECLS

/** A hash of the world's state that is the same in every process, build and platform. It changes
 * nothing, and allocates only at first. Zero, which is never a hash, inside a callback or without
 * memory. It detects accidents, not cheats. */
TERN_API uint64_t tern_world_hash(tern_world *world);

/** As tern_world_hash(), which reads every vertex and pixel, but quick in a world of models:
 * content from a file counts as its name, and content made in code is read once. Replays use this
 * one. */
TERN_API uint64_t tern_world_digest(tern_world *world);

/** Where two worlds first differ. */
typedef struct tern_difference {
    bool found;                    /**< False if they are the same. Then the rest is zero. */
    tern_entity entity;            /**< The first world's entity, or null if it is in none. */
    const tern_type *type;         /**< The component, datum, message or system, or NULL. */
    char field[TERN_NAME_SIZE];    /**< Such as "legs[2].length". Empty if it is in no field. */
    char message[TERN_ERROR_SIZE]; /**< All that, with both values, as a line of text. */
    TERN_RESERVED;                 /**< Zero. */
} tern_difference;

/** Compares two worlds: entities by slot, then systems, messages and counters. Fails, reporting to
 * `world`, inside a callback or without memory. */
TERN_API tern_status tern_world_diff(tern_world *world, tern_world *other,
                                     tern_difference *difference);

TERN_END_DECLS
#endif
