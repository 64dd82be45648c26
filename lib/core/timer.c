#include "base/sort.h"
#include "core/message.h"
#include "core/value.h"

enum {
    DIGIT_BITS = 6,
    LISTS_PER_LEVEL = 1 << DIGIT_BITS,
    LEVELS = (64 + DIGIT_BITS - 1) / DIGIT_BITS,
    PREFETCH_DISTANCE = 8
};

static bool is_small(const tn_timer *timer)
{
    const tern_type *type = &timer->channel->def->type;
    return type->size <= sizeof timer->small_payload && type->alignment <= _Alignof(uint64_t);
}

void *tn_timer_payload(tn_timer *timer)
{
    return is_small(timer) ? timer->small_payload : timer->large_payload;
}

/* For a slot whose page is there. */
static tn_timer *timer_at(const tn_timers *timers, uint32_t slot)
{
    return &timers->pages[slot / TN_TIMERS_PER_PAGE][slot % TN_TIMERS_PER_PAGE];
}

static TN_ALWAYS_INLINE void prefetch(const tn_timers *timers, uint32_t slot)
{
    if (!timers->pages[slot / TN_TIMERS_PER_PAGE])
        return;
    __builtin_prefetch(&timer_at(timers, slot)->channel);
    __builtin_prefetch(&timer_at(timers, slot)->small_payload[1]);
}

static uint32_t *list_at(const tn_timers *timers, uint32_t level, uint64_t tick)
{
    return &timers->wheel[level * LISTS_PER_LEVEL + (tick >> level * DIGIT_BITS) % LISTS_PER_LEVEL];
}

/* One that is overdue waits with those that are due now. */
static uint32_t *list_for(const tn_timers *timers, uint64_t due)
{
    if (due <= timers->now)
        return list_at(timers, 0, timers->now);
    return list_at(timers, tn_highest_bit(due ^ timers->now) / DIGIT_BITS, due);
}

static void enlist(tn_timers *timers, uint32_t slot, uint64_t due)
{
    uint32_t *list = list_for(timers, due);
    tn_timer_link *links = timers->links;
    if (!*list)
        *list = links[slot].previous = slot;
    uint32_t last = links[*list].previous;
    links[last].next = links[*list].previous = slot;
    links[slot] = (tn_timer_link){*list, last};
}

static void stop(tn_timers *timers, uint32_t slot)
{
    tn_timer *timer = timer_at(timers, slot);
    uint32_t *list = list_for(timers, timer->due);
    const tn_timer_link link = timers->links[slot];
    timers->links[link.previous].next = link.next;
    timers->links[link.next].previous = link.previous;
    if (*list == slot)
        *list = link.next == slot ? 0 : link.next;
    timer->channel = NULL;
    timers->links[slot].next = timers->first_free;
    timers->first_free = slot;
    timers->count--;
}

tern_status tn_timers_reserve(tern_world *world, uint32_t last)
{
    tn_timers *timers = &world->state.timers;
    if (!timers->wheel &&
        !(timers->wheel = tn_heap_allocate(world, sizeof(uint32_t) * LEVELS * LISTS_PER_LEVEL)))
        return TERN_ERROR_MEMORY;
    return TN_HEAP_RESERVE(world, timers->links, (size_t)last + 1) &&
                   TN_HEAP_RESERVE(world, timers->pages, last / TN_TIMERS_PER_PAGE + 1)
               ? TERN_OK
               : TERN_ERROR_MEMORY;
}

tern_status tn_timer_fill(tern_world *world, uint32_t slot, const tn_timer *timer,
                          const void *payload)
{
    tn_timers *timers = &world->state.timers;
    if (timers->count >= world->options.max_messages)
        return tern_world_fail(
            world, TERN_ERROR_LIMIT,
            "cannot delay \"%s\": the limit of %u waiting messages (max_messages) is reached",
            timer->channel->def->type.name, world->options.max_messages);
    if (slot > timers->last && tn_timers_reserve(world, slot))
        return TERN_ERROR_MEMORY;
    tn_timer **page = &timers->pages[slot / TN_TIMERS_PER_PAGE];
    if (!*page && !(*page = tn_heap_allocate(world, TN_TIMERS_PER_PAGE * sizeof **page)))
        return TERN_ERROR_MEMORY;

    tn_timer *stored = timer_at(timers, slot);
    const size_t size = timer->channel->layout.size;
    void *place = is_small(timer) ? stored->small_payload
                                  : tn_heap_enlarge(world, stored->large_payload, size);
    if (!place)
        return TERN_ERROR_MEMORY;
    if (!is_small(timer))
        stored->large_payload = place;
    memcpy(stored, timer, offsetof(tn_timer, small_payload));
    tn_copy_bytes(place, payload, size);
    if (++timers->count > timers->peak)
        timers->peak = timers->count;
    return TERN_OK;
}

tern_timer tn_timer_start(tern_world *world, tn_channel *channel, const void *payload,
                          tn_route route, tern_audience audience, uint64_t due)
{
    tn_timers *timers = &world->state.timers;
    const uint32_t slot = timers->first_free ? timers->first_free : timers->last + 1;
    if (tn_timer_fill(world, slot, &(tn_timer){channel, due, timers->sequence, route, audience},
                      payload))
        return (tern_timer){0};
    if (timers->first_free) {
        timers->first_free = timers->links[slot].next;
        __builtin_prefetch(&timers->links[timers->first_free]);
        prefetch(timers, timers->first_free);
    } else {
        timers->last = slot;
    }
    timers->sequence++;
    enlist(timers, slot, due);
    return (tern_timer){slot, timer_at(timers, slot)->generation = tn_next_serial(world)};
}

typedef struct queued {
    uint64_t due, sequence;
    uint32_t slot;
} queued;

static bool is_earlier(const void *a, const void *b)
{
    const queued *one = a, *other = b;
    return one->due != other->due ? one->due < other->due : one->sequence < other->sequence;
}

tern_status tn_timers_schedule(tern_world *world)
{
    tn_timers *timers = &world->state.timers;
    TN_ARRAY(queued) queue = {0};
    timers->now = world->state.ticks;
    if (!timers->count)
        return TERN_OK;
    if (!TN_RESERVE(world, queue, timers->count))
        return TERN_ERROR_MEMORY;
    for (uint32_t slot = 1; slot <= timers->last; slot++) {
        const tn_timer *timer = tn_timer_in(timers, slot);
        if (timer)
            queue.items[queue.count++] = (queued){timer->due, timer->sequence, slot};
    }
    tn_sort(queue.items, queue.count, sizeof(queued), is_earlier);
    for (size_t i = 0; i < queue.count; i++)
        enlist(timers, queue.items[i].slot, queue.items[i].due);
    TN_RELEASE(world, queue);
    return TERN_OK;
}

/* Moves on a tick, and spreads the list that the present has reached over the lower levels. */
static void turn(tn_timers *timers)
{
    timers->now++;
    uint32_t level = tn_lowest_bit(timers->now) / DIGIT_BITS;
    uint32_t *list = list_at(timers, level, timers->now);
    const uint32_t first = *list;
    if (!level || !first)
        return;
    *list = 0;
    timers->links[timers->links[first].previous].next = 0;
    for (uint32_t next, slot = first; slot; slot = next) {
        next = timers->links[slot].next;
        enlist(timers, slot, timer_at(timers, slot)->due);
    }
}

/* Sends what is due at the wheel's present. False if some must wait. */
static bool fire_list(tern_world *world, tn_timers *timers)
{
    const uint32_t *list = list_at(timers, 0, timers->now);
    uint32_t ahead = *list;
    for (int i = 0; ahead && i < PREFETCH_DISTANCE; i++)
        ahead = timers->links[ahead].next;
    while (*list) {
        prefetch(timers, ahead = ahead ? timers->links[ahead].next : 0);
        tn_timer *timer = timer_at(timers, *list);
        tern_entity receiver = timer->route.receiver;
        bool heard = timer->audience == TERN_TO_EVERYONE ||
                     (tn_alive(world, receiver) && tn_slot_active(world, receiver.slot));
        /* One that cannot fit even in an empty tick would hold up the others for ever. */
        tern_status status = heard ? tn_message_send(world, timer->channel, tn_timer_payload(timer),
                                                     timer->route, timer->audience, NULL)
                                   : TERN_OK;
        if (status == TERN_ERROR_MEMORY || (status && world->state.sent > 0)) {
            world->starved |= status == TERN_ERROR_MEMORY;
            return false;
        }
        stop(timers, *list);
    }
    return true;
}

void tn_timers_fire(tern_world *world)
{
    tn_timers *timers = &world->state.timers;
    while (timers->count && fire_list(world, timers) && timers->now < world->state.ticks)
        turn(timers);
    if (!timers->count)
        timers->now = world->state.ticks;
}

static bool is_vacant(const tn_timer *page)
{
    for (size_t i = 0; i < TN_TIMERS_PER_PAGE; i++)
        if (page[i].channel)
            return false;
    return true;
}

/* The links stay, since the order of the free slots is state. */
void tn_timers_trim(tern_world *world)
{
    tn_timers *timers = &world->state.timers;
    const uint32_t peak = timers->peak;
    timers->peak = timers->count;
    if (!tn_worth_trimming(timers->room * sizeof(tn_timer), peak * sizeof(tn_timer))) {
        timers->room = peak > timers->room ? peak : timers->room;
        return;
    }
    timers->room = peak;
    for (uint32_t at = 0; at <= timers->last / TN_TIMERS_PER_PAGE; at++) {
        tn_timer *page = timers->pages[at];
        if (!page || !is_vacant(page))
            continue;
        for (size_t i = 0; i < TN_TIMERS_PER_PAGE; i++)
            tn_heap_free(world, page[i].large_payload);
        tn_heap_free(world, page);
        timers->pages[at] = NULL;
    }
}

bool tern_timer_alive(const tern_world *world, tern_timer timer)
{
    if (!world || !timer.slot || timer.slot > world->state.timers.last)
        return false;
    const tn_timer *candidate = tn_timer_in(&world->state.timers, timer.slot);
    return candidate && candidate->generation == timer.generation;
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
