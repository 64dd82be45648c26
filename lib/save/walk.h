/* The one canonical walk of a world's state, behind the hash, the diff and saves.
 *
 * It turns the state into a row of items that depends on nothing but what the world will do: no
 * addresses, padding, salt, column ids, name ids, lanes or ring positions. The items go into a hash
 * or into bytes. docs/snapshots-and-saves.md lists them, and load_*.c read them back. */
#ifndef TN_SAVE_WALK_H
#define TN_SAVE_WALK_H

#include "base/codec.h"
#include "base/hash.h"
#include "core/failure.h"
#include "core/scratch.h"
#include "core/value.h"
#include "save/place.h"

/* Ends each list. A type's tag, and a page's kind plus one, are never this. */
#define TN_END_OF_LIST 0

/* A type that a save uses. */
typedef struct tn_used_type {
    const tern_type *type;
    tn_sort_of_type sort;
} tn_used_type;

/* Kept beside the world, so that hashing every tick allocates nothing. */
typedef struct tn_walk_memory {
    TN_ARRAY(uint64_t) tags;     /* By tn_type_index(), or 0 until it is met. */
    TN_ARRAY(tn_used_type) used; /* When saving, by tag less one. */
    TN_ARRAY(uint8_t) encoded;
} tn_walk_memory;

typedef struct tn_walk {
    /* For the caller to set. */
    tern_world *world;
    tn_writer out;   /* With no bytes, the items go into `hash`. */
    bool saving;     /* Tags count from 1, and what a load would refuse is an error. */
    tn_place *found; /* Optional: takes the place of the item that holds the byte at `sought`. */
    size_t sought;

    /* For the caller to read. */
    uint64_t hash;
    tern_status status;
    tn_place place;

    tn_walk_memory *memory; /* It lasts until the next walk. */
} tn_walk;

/* Walks an idle world. Failures are reported to it. */
tern_status tn_walk_world(tn_walk *walk);

/* tern_world_hash, for an idle world. */
uint64_t tn_world_hash(tern_world *world);

/* For walk.c, from walk_item.c and walk_value.c. */

void tn_put_sized_bytes(tn_walk *walk, const char *aspect, uint64_t number, size_t size);
void tn_put_blob(tn_walk *walk, const char *aspect, const void *data, size_t size);
/* The text up to its terminator, which need not be there if it fills `capacity`. */
void tn_put_text(tn_walk *walk, const char *aspect, const char *text, size_t capacity);
/* Writes a type's tag, and notes that the items after it are about that type. */
void tn_put_type(tn_walk *walk, tn_sort_of_type sort, const tern_type *type);
/* Ends a list of things that each begin with their type. */
void tn_put_end(tn_walk *walk, tn_sort_of_type sort);
void tn_put_handle(tn_walk *walk, const char *aspect, tern_field_kind kind, tern_entity handle);
void tn_put_value(tn_walk *walk, const tern_type *type, const void *value);

/* A number in `size` bytes, or in as few as it needs for a `size` of 0. */
static inline void tn_put_sized(tn_walk *walk, const char *aspect, uint64_t number, size_t size)
{
    if (walk->out.bytes)
        tn_put_sized_bytes(walk, aspect, number, size);
    else
        walk->hash = tn_hash_number(walk->hash, number);
}

static inline void tn_put_number(tn_walk *walk, const char *aspect, uint64_t number)
{
    tn_put_sized(walk, aspect, number, 0);
}

/* Stops the walk, with an error that says where it was. */
void tn_walk_fail(tn_walk *walk, tern_status status, const char *cause);

#endif
