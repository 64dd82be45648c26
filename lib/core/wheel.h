/* A hierarchical timing wheel, which stores timers by the tick that they are due.
 *
 * A tick number is read as digits of six bits, and the wheel has a level of 64 lists for each. A
 * timer waits at the highest digit in which its due tick differs from the present one, and moves
 * down when the present reaches its list. Timers that are due together are always in one list, in
 * the order of their starts. So adding, removing and taking the next each take constant time. A
 * list is a ring of chunks of whole timers, which are therefore written and read in order. */
#ifndef TN_CORE_WHEEL_H
#define TN_CORE_WHEEL_H

#include "core/channel.h"

typedef struct tn_timer {
    tn_channel *channel; /* NULL once it has left its chunk. */
    uint64_t due;        /* It is sent when this many ticks have finished. */
    uint64_t sequence;   /* Orders those that are due together. */
    tn_route route;
    tern_audience audience;
    uint32_t slot;
    uint32_t generation;
    uint64_t small_payload[2];
} tn_timer;

typedef struct tn_wheel_chunk {
    tn_timer *timers; /* NULL if it was trimmed. */
    uint32_t next, previous;
    uint16_t list;
    uint8_t begin, end; /* No timer outside these is there. */
    uint8_t count;
} tn_wheel_chunk;

typedef struct tn_wheel_place {
    uint32_t chunk; /* 0 if the slot has no timer, and then `index` is not the wheel's. */
    uint32_t index;
} tn_wheel_place;

typedef struct tn_wheel {
    tn_wheel_place *places; /* By slot. */
    tn_wheel_chunk *chunks; /* Chunk 0 is unused. */
    uint32_t *lists;        /* The first chunk of each, or 0. */
    uint64_t now;           /* The tick that it has turned to. */
    uint32_t last_chunk;
    uint32_t stocked;     /* How many chunks have their timers. */
    uint32_t first_spare; /* Begins the list of those that are in no other. */
    uint32_t first_bare;  /* Likewise, of those that were trimmed. */
} tn_wheel;

/* Makes room for one more timer, where there will be `count`. */
tern_status tn_wheel_reserve(tern_world *world, tn_wheel *wheel, uint32_t count);

/* Gives the place for a slot's timer, for the caller to fill. There must be room. */
tn_timer *tn_wheel_add(tn_wheel *wheel, uint32_t slot, uint64_t due);
/* The same for timers that come in any order, which wait apart until tn_wheel_sort. */
tn_timer *tn_wheel_add_unsorted(tn_wheel *wheel, uint32_t slot);
tern_status tn_wheel_sort(tern_world *world, tn_wheel *wheel, uint32_t count);

void tn_wheel_remove(tn_wheel *wheel, uint32_t slot);

/* Neighbouring timers, of which those with no channel have left. */
typedef struct tn_timer_span {
    tn_timer *first, *end;
} tn_timer_span;

/* Turns as far as `tick` to find the next timers that are due, and sets `*due` to them if there are
 * any. */
tern_status tn_wheel_next_due(tern_world *world, tn_wheel *wheel, uint64_t tick,
                              tn_timer_span *due);
/* Removes one of those. */
void tn_wheel_remove_due(tn_wheel *wheel, tn_timer *due);

/* Frees spare chunks if there are far more than `count` timers need, and says so. */
bool tn_wheel_trim(tern_world *world, tn_wheel *wheel, uint32_t count);

#endif
