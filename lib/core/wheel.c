#include "base/sort.h"
#include "core/world.h"

enum {
    DIGIT_BITS = 6,
    LISTS_PER_LEVEL = 1 << DIGIT_BITS,
    LISTS = (64 + DIGIT_BITS - 1) / DIGIT_BITS * LISTS_PER_LEVEL,
    UNSORTED = LISTS - 1, /* The top digit has fewer bits, so no tick has this list. */
    CHUNK_TIMERS = 16,
    CHUNK_SIZE = CHUNK_TIMERS * sizeof(tn_timer),
    MOST_PARTLY_FULL = 16 /* That are allowed for in advance. */
};

static uint32_t list_at(uint32_t level, uint64_t tick)
{
    return level * LISTS_PER_LEVEL + (uint32_t)(tick >> level * DIGIT_BITS) % LISTS_PER_LEVEL;
}

/* One that is overdue waits with those that are due now. */
static uint32_t list_for(const tn_wheel *wheel, uint64_t due)
{
    return due <= wheel->now ? list_at(0, wheel->now)
                             : list_at(tn_highest_bit(due ^ wheel->now) / DIGIT_BITS, due);
}

static void push(tn_wheel *wheel, uint32_t *first, uint32_t number)
{
    wheel->chunks[number].next = *first;
    *first = number;
}

static uint32_t pop(tn_wheel *wheel, uint32_t *first)
{
    const uint32_t number = *first;
    *first = wheel->chunks[number].next;
    return number;
}

TN_OUT_OF_LINE static tern_status add_spare(tern_world *world, tn_wheel *wheel)
{
    if ((!wheel->lists && !(wheel->lists = tn_heap_allocate(world, LISTS * sizeof(uint32_t)))) ||
        (!wheel->first_bare && !TN_HEAP_RESERVE(world, wheel->chunks, wheel->last_chunk + 2)))
        return TERN_ERROR_MEMORY;
    tn_timer *timers = tn_heap_allocate(world, CHUNK_SIZE);
    if (!timers)
        return TERN_ERROR_MEMORY;
    const uint32_t number =
        wheel->first_bare ? pop(wheel, &wheel->first_bare) : ++wheel->last_chunk;
    wheel->chunks[number].timers = timers;
    wheel->stocked++;
    push(wheel, &wheel->first_spare, number);
    return TERN_OK;
}

/* With some to spare, so that timers that are spread differently from tick to tick allocate
 * nothing. */
static uint32_t chunks_for(uint32_t count)
{
    return (count + count / 4) / CHUNK_TIMERS +
           (count < MOST_PARTLY_FULL ? count : MOST_PARTLY_FULL) + 1;
}

tern_status tn_wheel_reserve(tern_world *world, tn_wheel *wheel, uint32_t count)
{
    while (!wheel->first_spare || wheel->stocked < chunks_for(count))
        if (add_spare(world, wheel))
            return TERN_ERROR_MEMORY;
    return TERN_OK;
}

static uint32_t append_chunk(tn_wheel *wheel, uint32_t list)
{
    tn_wheel_chunk *chunks = wheel->chunks;
    const uint32_t number = pop(wheel, &wheel->first_spare);
    if (!wheel->lists[list])
        wheel->lists[list] = chunks[number].previous = number;
    const uint32_t first = wheel->lists[list], last = chunks[first].previous;
    chunks[last].next = chunks[first].previous = number;
    chunks[number] = (tn_wheel_chunk){chunks[number].timers, first, last, (uint16_t)list};
    /* The spare that is next is readied now, so that nothing waits for it. */
    const tn_wheel_chunk *spare = &chunks[wheel->first_spare];
    tn_prefetch(&chunks[spare->next], 0);
    for (size_t at = 0; spare->timers && at < CHUNK_SIZE; at += TN_CACHE_LINE)
        tn_prefetch(spare->timers, at);
    return number;
}

static inline tn_timer *append(tn_wheel *wheel, uint32_t list, uint32_t slot)
{
    uint32_t number = wheel->chunks[wheel->lists[list]].previous;
    if (!number || wheel->chunks[number].end == CHUNK_TIMERS)
        number = append_chunk(wheel, list);
    tn_wheel_chunk *chunk = &wheel->chunks[number];
    wheel->places[slot] = (tn_wheel_place){number, chunk->end};
    chunk->count++;
    return &chunk->timers[chunk->end++];
}

tn_timer *tn_wheel_add(tn_wheel *wheel, uint32_t slot, uint64_t due)
{
    return append(wheel, list_for(wheel, due), slot);
}

tn_timer *tn_wheel_add_unsorted(tn_wheel *wheel, uint32_t slot)
{
    return append(wheel, UNSORTED, slot);
}

/* Takes a timer out of its chunk, and the chunk out of its list if that was its last. */
static inline void vacate(tn_wheel *wheel, uint32_t number, tn_timer *timer)
{
    tn_wheel_chunk *chunk = &wheel->chunks[number];
    timer->channel = NULL;
    if (--chunk->count > 0)
        return;
    wheel->chunks[chunk->previous].next = chunk->next;
    wheel->chunks[chunk->next].previous = chunk->previous;
    if (wheel->lists[chunk->list] == number)
        wheel->lists[chunk->list] = chunk->next == number ? 0 : chunk->next;
    push(wheel, &wheel->first_spare, number);
}

void tn_wheel_remove(tn_wheel *wheel, uint32_t slot)
{
    const tn_wheel_place place = wheel->places[slot];
    vacate(wheel, place.chunk, &wheel->chunks[place.chunk].timers[place.index]);
    wheel->places[slot].chunk = 0;
}

void tn_wheel_remove_due(tn_wheel *wheel, tn_timer *due)
{
    wheel->places[due->slot].chunk = 0;
    vacate(wheel, wheel->lists[list_at(0, wheel->now)], due);
}

/* The timers in the first chunk of a list that is not empty, from the first that is there. */
static tn_timer_span first_in(const tn_wheel *wheel, uint32_t list)
{
    tn_wheel_chunk *chunk = &wheel->chunks[wheel->lists[list]];
    while (!chunk->timers[chunk->begin].channel)
        chunk->begin++;
    return (tn_timer_span){chunk->timers + chunk->begin, chunk->timers + chunk->end};
}

/* Chunks and slots are scattered, so each is asked for well before it is needed. */
static TN_ALWAYS_INLINE void prefetch_after_first(const tn_wheel *wheel, uint32_t list)
{
    const tn_wheel_chunk *next = &wheel->chunks[wheel->chunks[wheel->lists[list]].next];
    const tn_wheel_chunk *later = &wheel->chunks[next->next];
    tn_prefetch(&wheel->chunks[later->next], 0);
    for (size_t at = 0; at < CHUNK_SIZE; at += TN_CACHE_LINE)
        tn_prefetch(later->timers, at);
    for (size_t i = next->begin; i < next->end; i++)
        tn_prefetch(&wheel->places[next->timers[i].slot], 0);
}

/* Moves a timer from a chunk to the list that it now belongs in. */
static tern_status move(tern_world *world, tn_wheel *wheel, uint32_t number, tn_timer *timer)
{
    if (tn_wheel_reserve(world, wheel, 0))
        return TERN_ERROR_MEMORY;
    *tn_wheel_add(wheel, timer->slot, timer->due) = *timer;
    vacate(wheel, number, timer);
    return TERN_OK;
}

tern_status tn_wheel_next_due(tern_world *world, tn_wheel *wheel, uint64_t tick, tn_timer_span *due)
{
    for (;; wheel->now++) {
        const uint32_t level = tn_lowest_bit(wheel->now) / DIGIT_BITS;
        const uint32_t reached = list_at(level, wheel->now);
        while (level && wheel->lists[reached])
            if (move(world, wheel, wheel->lists[reached], first_in(wheel, reached).first))
                return TERN_ERROR_MEMORY;
        const uint32_t list = list_at(0, wheel->now);
        if (wheel->lists[list]) {
            prefetch_after_first(wheel, list);
            *due = first_in(wheel, list);
        }
        if (wheel->lists[list] || wheel->now >= tick)
            return TERN_OK;
    }
}

static bool is_earlier(const void *a, const void *b)
{
    const tn_timer *one = *(tn_timer *const *)a, *other = *(tn_timer *const *)b;
    return one->due != other->due ? one->due < other->due : one->sequence < other->sequence;
}

tern_status tn_wheel_sort(tern_world *world, tn_wheel *wheel, uint32_t count)
{
    TN_ARRAY(tn_timer *) queue = {0};
    wheel->now = world->state.ticks;
    if (!count)
        return TERN_OK;
    if (!TN_RESERVE(world, queue, count))
        return TERN_ERROR_MEMORY;
    for (uint32_t number = wheel->lists[UNSORTED]; queue.count < count;
         number = wheel->chunks[number].next)
        for (size_t i = 0; i < wheel->chunks[number].end; i++)
            queue.items[queue.count++] = &wheel->chunks[number].timers[i];
    tn_sort(queue.items, count, sizeof(tn_timer *), is_earlier);
    tern_status status = TERN_OK;
    for (size_t i = 0; !status && i < count; i++)
        status = move(world, wheel, wheel->places[queue.items[i]->slot].chunk, queue.items[i]);
    TN_RELEASE(world, queue);
    return status;
}

bool tn_wheel_trim(tern_world *world, tn_wheel *wheel, uint32_t count)
{
    if (!tn_worth_trimming((size_t)wheel->stocked * CHUNK_SIZE, (size_t)count * sizeof(tn_timer)))
        return false;
    /* A list's chunks may be nearly empty, so it keeps as many as there could be lists in use. */
    const uint32_t kept = chunks_for(count) + (count < LISTS ? count : LISTS);
    const bool any = wheel->first_spare && wheel->stocked > kept;
    for (; wheel->first_spare && wheel->stocked > kept; wheel->stocked--) {
        const uint32_t number = pop(wheel, &wheel->first_spare);
        tn_heap_free(world, wheel->chunks[number].timers);
        wheel->chunks[number].timers = NULL;
        push(wheel, &wheel->first_bare, number);
    }
    return any;
}
