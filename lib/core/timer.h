/* Timers: delayed messages. Each has a slot, which its handle names, and waits in the wheel. */
#ifndef TN_CORE_TIMER_H
#define TN_CORE_TIMER_H

#include "core/wheel.h"

typedef struct tn_timers {
    tn_wheel wheel;
    uint32_t *free; /* A stack of the slots that are free. Slot 0 is unused. */
    void *
        *large_payloads; /* By slot, once any is needed. Each is kept for the slot's next timer. */
    uint64_t sequence;
    uint32_t last; /* The highest slot. */
    uint32_t count;
    uint32_t peak; /* The highest count since they were last trimmed. */
} tn_timers;

/* The timer in a slot from 1 to `last`, or NULL if that is free. */
static inline tn_timer *tn_timer_in(const tn_timers *timers, uint32_t slot)
{
    const tn_wheel_place place = timers->wheel.places[slot];
    return place.chunk ? &timers->wheel.chunks[place.chunk].timers[place.index] : NULL;
}

/* The free slot that is used next, or 0. */
static inline uint32_t tn_timers_first_free(const tn_timers *timers)
{
    return timers->count < timers->last ? timers->free[timers->last - timers->count - 1] : 0;
}

/* For a free slot: the one that is used after it, or 0. */
static inline uint32_t *tn_timer_next_free(const tn_timers *timers, uint32_t slot)
{
    return &timers->wheel.places[slot].index;
}

void *tn_timer_payload(const tn_timers *timers, tn_timer *timer);

/* Makes room for the slots up to `last`. */
tern_status tn_timers_reserve(tern_world *world, uint32_t last);

/* Starts a timer with a prepared payload, for the caller to give its route and its audience. NULL
 * after reporting the error. */
tn_timer *tn_timer_start(tern_world *world, tn_channel *channel, const void *payload, uint64_t due);

/* For a restore: puts back a timer that is whole but for its payload. tn_wheel_sort must follow. */
tern_status tn_timer_put_back(tern_world *world, const tn_timer *timer, const void *payload);

/* Sends the messages that are due. One that cannot be sent for want of room waits a tick. */
void tn_timers_fire(tern_world *world);

/* Gives back what a burst left. */
void tn_timers_trim(tern_world *world);

#endif
