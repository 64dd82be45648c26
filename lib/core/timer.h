/* Timers: delayed messages, in a hierarchical timing wheel.
 *
 * A tick number is read as digits of six bits, and the wheel has a level of 64 lists for each. A
 * timer waits at the highest digit in which its due tick differs from the present one, and moves
 * down when the present reaches its list. Timers that are due together are always in one list, in
 * the order of their starts, so starting, cancelling and firing each take constant time. */
#ifndef TN_CORE_TIMER_H
#define TN_CORE_TIMER_H

#include "core/channel.h"

#define TN_TIMERS_PER_PAGE 16

typedef struct tn_timer {
    tn_channel *channel; /* NULL while the slot is free. */
    uint64_t due;        /* It is sent when this many ticks have finished. */
    uint64_t sequence;   /* Orders those that are due together. */
    tn_route route;
    tern_audience audience;
    uint32_t generation;
    uint64_t small_payload[2];
    void *large_payload; /* A heap block, kept for the slot's next timer. */
} tn_timer;

/* A slot's place in a circular list of the wheel. When it is free, `next` is the next free one. */
typedef struct tn_timer_link {
    uint32_t next, previous;
} tn_timer_link;

typedef struct tn_timers {
    tn_timer **pages;     /* NULL where no timer has been for a while. Slot 0 is unused. */
    tn_timer_link *links; /* Apart, so that following a list stays in the cache. */
    uint32_t *wheel;      /* The first slot in each list, or 0. */
    uint64_t now;         /* The tick that the wheel has turned to. */
    uint64_t sequence;
    uint32_t last; /* The highest slot. */
    uint32_t count;
    uint32_t peak; /* The highest count since they were last trimmed. */
    uint32_t room; /* The highest since a trim last freed any. */
    uint32_t first_free;
} tn_timers;

/* The timer in a slot from 1 to `last`, or NULL if that is free. */
static inline tn_timer *tn_timer_in(const tn_timers *timers, uint32_t slot)
{
    tn_timer *page = timers->pages[slot / TN_TIMERS_PER_PAGE];
    return page && page[slot % TN_TIMERS_PER_PAGE].channel ? &page[slot % TN_TIMERS_PER_PAGE]
                                                           : NULL;
}

void *tn_timer_payload(tn_timer *timer);

/* Makes room for the slots up to `last`. */
tern_status tn_timers_reserve(tern_world *world, uint32_t last);

/* Starts a timer with a prepared payload. Null after reporting the error. */
tern_timer tn_timer_start(tern_world *world, tn_channel *channel, const void *payload,
                          tn_route route, tern_audience audience, uint64_t due);

/* For a restore: fills a slot, and once all are filled and the tick is known, builds the wheel. */
tern_status tn_timer_fill(tern_world *world, uint32_t slot, const tn_timer *timer,
                          const void *payload);
tern_status tn_timers_schedule(tern_world *world);

/* Sends the messages that are due. One that cannot be sent for want of room waits a tick. */
void tn_timers_fire(tern_world *world);

/* Gives back what a burst left. */
void tn_timers_trim(tern_world *world);

#endif
