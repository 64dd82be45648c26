/* The one canonical walk of a world's state, behind the hash, the diff and saves.
 *
 * It turns the state into a row of items that depends on nothing but what the world will do: no
 * addresses, padding, salt, column ids, name ids, lanes or ring positions. The items go into a hash
 * or into bytes. docs/snapshots-and-saves.md lists them, and load_*.c read them back. */
#ifndef TN_WALK_H
#define TN_WALK_H

#include "store/place.h"
#include "store/wire.h"

/* What a slot holds. Saves hold no dying entities. */
typedef enum tn_slot_use_code {
    TN_SLOT_FREE,
    TN_SLOT_ENABLED,
    TN_SLOT_DISABLED,
    TN_SLOT_DATA_ONLY,
    TN_SLOT_DYING,
} tn_slot_use_code;

/* How an entity holds a datum. These are in files, unlike the cell flags that they mirror. */
enum {
    TN_HOLD_STORED = 1 << 0,
    TN_HOLD_ADDED = 1 << 1,
    TN_HOLD_LINKED = 1 << 2,
    TN_HOLD_PARKED = 1 << 3,
    TN_HOLD_ALL = (1 << 4) - 1,
};

/* Where a component is in its life. Saves hold no detached ones. */
enum {
    TN_LIFE_STARTED = 1 << 0,
    TN_LIFE_DETACHED = 1 << 1,
};

/* Ends each list. A type's tag, and a page's kind plus one, are never this. */
#define TN_END_OF_LIST 0

/* A type that a save uses. */
typedef struct tn_used_type {
    const tern_type *type;
    tn_sort_of_type sort;
} tn_used_type;

typedef struct tn_walk {
    /* For the caller to set. */
    tern_world *world;
    tn_writer out;   /* With no bytes, the items go into `hash`. */
    bool saving;     /* Tags count from 1, and what a load would refuse is an error. */
    tn_place *found; /* Optional: takes the place of the item that holds the byte at `sought`. */
    size_t sought;

    /* For the caller to read. */
    uint64_t hash;
    tn_used_type *used; /* When saving, by tag less one. It lasts until the next walk. */
    uint32_t used_count;

    tern_status status;
    tn_place place;
    uint64_t *tags; /* By registry entry, or 0 until it is met. */
    tn_scratch *encoded;
} tn_walk;

/* Walks an idle world. Failures are reported to it. */
tern_status tn_walk_world(tn_walk *walk);

/* tern_world_hash, for an idle world. */
uint64_t tn_world_hash(tern_world *world);

/* What saving and loading both ask of a value: tn_value_check, but for a type's defaults, which the
 * world makes without asking its `check` hook. */
tern_status tn_stored_value_check(tern_world *world, const tern_type *type, const void *value);

/* For walk.c, from walk_item.c and walk_value.c. */

void tn_put_sized_bytes(tn_walk *walk, const char *aspect, uint64_t number, size_t size);
void tn_put_blob(tn_walk *walk, const char *aspect, const void *data, size_t size);
/* The text up to its terminator, which need not be there if it fills `capacity`. */
void tn_put_text(tn_walk *walk, const char *aspect, const char *text, size_t capacity);
/* Writes a type's tag, and notes that the items after it are about that type. */
void tn_put_type(tn_walk *walk, tn_sort_of_type sort, const tern_type *type);
/* Ends a list of things that each begin with their type. */
void tn_put_end(tn_walk *walk, tn_sort_of_type sort);
void tn_put_entity(tn_walk *walk, const char *aspect, tern_entity entity);
void tn_put_value(tn_walk *walk, const tern_type *type, const void *value);

/* For one `hash` no two numbers give the same result, and for one number no two hashes do. So
 * states that differ in a single item never collide. */
static inline uint64_t tn_mix(uint64_t hash, uint64_t number)
{
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15U;
    hash = (hash ^ number) * golden_ratio;
    hash = (hash ^ hash >> 32) * golden_ratio;
    return (hash ^ hash >> 29) + 1;
}

/* A number in `size` bytes, or in as few as it needs for a `size` of 0. */
static inline void tn_put_sized(tn_walk *walk, const char *aspect, uint64_t number, size_t size)
{
    if (walk->out.bytes)
        tn_put_sized_bytes(walk, aspect, number, size);
    else
        walk->hash = tn_mix(walk->hash, number);
}

static inline void tn_put_number(tn_walk *walk, const char *aspect, uint64_t number)
{
    tn_put_sized(walk, aspect, number, 0);
}

/* Stops the walk, with an error that says where it was. */
void tn_walk_fail(tn_walk *walk, tern_status status, const char *cause);

/* A generation as files hold it. */
static inline uint32_t tn_unsalted(const tern_world *world, uint32_t generation)
{
    return generation - world->salt;
}

#endif
