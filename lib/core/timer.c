#include "core/message.h"
#include <string.h>

static bool is_earlier(const tn_timers *timers, uint32_t a, uint32_t b)
{
    const tn_timer *one = &timers->slots[a];
    const tn_timer *other = &timers->slots[b];
    return one->due != other->due ? one->due < other->due : one->sequence < other->sequence;
}

static void put(tn_timers *timers, uint32_t place, uint32_t slot)
{
    timers->waiting[place] = slot;
    timers->slots[slot].place = place;
}

/* Puts a timer in the heap where it belongs, starting from a vacant place. */
static void settle(tn_timers *timers, uint32_t place, uint32_t slot)
{
    const uint32_t *waiting = timers->waiting;
    for (; place > 0 && is_earlier(timers, slot, waiting[(place - 1) / 2]); place = (place - 1) / 2)
        put(timers, place, waiting[(place - 1) / 2]);
    for (uint32_t child; (child = 2 * place + 1) < timers->count; place = child) {
        if (child + 1 < timers->count && is_earlier(timers, waiting[child + 1], waiting[child]))
            child++;
        if (!is_earlier(timers, waiting[child], slot))
            break;
        put(timers, place, waiting[child]);
    }
    put(timers, place, slot);
}

static void stop(tn_timers *timers, uint32_t slot)
{
    tn_timer *timer = &timers->slots[slot];
    uint32_t moved = timers->waiting[--timers->count];
    if (moved != slot)
        settle(timers, timer->place, moved);
    timer->channel = NULL;
    timer->place = timers->first_free;
    timers->first_free = slot;
}

static tern_status reserve(tern_world *world, uint32_t slot, size_t payload_size)
{
    tn_timers *timers = &world->state.timers;
    if (!TN_HEAP_RESERVE(world, timers->slots, slot + 1) ||
        !TN_HEAP_RESERVE(world, timers->waiting, timers->count + 1))
        return TERN_ERROR_MEMORY;
    void *payload = tn_heap_enlarge(world, timers->slots[slot].payload, payload_size);
    if (!payload)
        return TERN_ERROR_MEMORY;
    timers->slots[slot].payload = payload;
    return TERN_OK;
}

tern_timer tn_timer_start(tern_world *world, tn_channel *channel, const void *payload,
                          tn_route route, tern_audience audience, uint64_t due)
{
    tn_timers *timers = &world->state.timers;
    if (timers->count >= world->options.max_messages) {
        tern_world_fail(
            world, TERN_ERROR_LIMIT,
            "cannot delay \"%s\": the limit of %u waiting messages (max_messages) is reached",
            channel->def->type.name, world->options.max_messages);
        return (tern_timer){0};
    }
    uint32_t slot = timers->first_free ? timers->first_free : timers->last + 1;
    if (reserve(world, slot, channel->layout.size))
        return (tern_timer){0};

    tn_timer *timer = &timers->slots[slot];
    if (timers->first_free)
        timers->first_free = timer->place;
    else
        timers->last = slot;
    memcpy(timer->payload, payload, channel->layout.size);
    *timer = (tn_timer){channel,  timer->payload,        due, timers->sequence++, route,
                        audience, tn_next_serial(world), 0};
    settle(timers, timers->count++, slot);
    return (tern_timer){slot, timer->generation};
}

void tn_timers_fire(tern_world *world)
{
    tn_timers *timers = &world->state.timers;
    while (timers->count && timers->slots[timers->waiting[0]].due <= world->state.ticks) {
        const tn_timer *timer = &timers->slots[timers->waiting[0]];
        tern_entity receiver = timer->route.receiver;
        bool heard = timer->audience == TERN_TO_EVERYONE ||
                     (tn_alive(world, receiver) && tn_slot_active(world, receiver.slot));
        /* One that cannot fit even in an empty tick would hold up the others for ever. */
        tern_status status = heard ? tn_message_send(world, timer->channel, timer->payload,
                                                     timer->route, timer->audience, NULL)
                                   : TERN_OK;
        if (status == TERN_ERROR_MEMORY || (status && world->state.sent > 0)) {
            world->starved |= status == TERN_ERROR_MEMORY;
            return;
        }
        stop(timers, timers->waiting[0]);
    }
}

bool tern_timer_alive(const tern_world *world, tern_timer timer)
{
    if (!world || !timer.slot || timer.slot > world->state.timers.last)
        return false;
    const tn_timer *candidate = &world->state.timers.slots[timer.slot];
    return candidate->channel && candidate->generation == timer.generation;
}

tern_status tern_timer_cancel(tern_world *world, tern_timer timer)
{
    tern_status status = tn_require_changeable(world, "cancel a timer");
    if (status)
        return status;
    if (!tern_timer_alive(world, timer))
        return tn_fail_handle(world, "timer", timer.slot);
    stop(&world->state.timers, timer.slot);
    return TERN_OK;
}
