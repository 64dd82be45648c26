/* Timers: delayed messages, in a heap by the tick they are due. */
#ifndef TN_CORE_TIMER_H
#define TN_CORE_TIMER_H

#include "core/channel.h"

typedef struct tn_timer {
    tn_channel *channel; /* NULL while the slot is free. */
    void *payload;       /* A heap block, kept for the slot's next timer. */
    uint64_t due;        /* It is sent when this many ticks have finished. */
    uint64_t sequence;   /* Orders those that are due together. */
    tn_route route;
    tern_audience audience;
    uint32_t generation;
    uint32_t place; /* Its index in `waiting`; when free, the next free slot. */
} tn_timer;

typedef struct tn_timers {
    tn_timer *slots;   /* Slot 0 is unused. */
    uint32_t *waiting; /* A binary heap of slots. */
    uint32_t last;     /* The highest slot. */
    uint32_t count;
    uint32_t first_free;
    uint64_t sequence;
} tn_timers;

/* Starts a timer with a prepared payload. Null after reporting the error. */
tern_timer tn_timer_start(tern_world *world, tn_channel *channel, const void *payload,
                          tn_route route, tern_audience audience, uint64_t due);

/* Sends the messages that are due. One that cannot be sent for want of room waits a tick. */
void tn_timers_fire(tern_world *world);

#endif
