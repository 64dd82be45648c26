#include "core/world.h"
#include <string.h>

enum {
    FIRST_CAPACITY = 32, /* Enough that a rare, busy tick in a small game allocates nothing. */
    LARGEST_CHUNK = 32,
    ALIGNMENT = _Alignof(max_align_t)
};

static size_t round_up(size_t size, size_t alignment)
{
    return (size + alignment - 1) / alignment * alignment;
}

tn_channel *tn_channel_create(tern_world *world, const tern_message_def *def,
                              const tn_layout *layout)
{
    tn_channel *channel = tn_heap_allocate(world, sizeof *channel);
    if (!channel)
        return NULL;
    size_t alignment =
        def->type.alignment > _Alignof(tn_record) ? def->type.alignment : _Alignof(tn_record);
    channel->def = def;
    channel->layout = *layout;
    channel->stride = (uint32_t)round_up(sizeof(tn_record) + layout->size, alignment);
    channel->next = world->state.channels;
    world->state.channels = channel;
    return channel;
}

/* An update may be reading records, so their block is kept until the next tick. The link takes the
 * place of a mask of pages, which nothing points to. */
static void retire(tern_world *world, void *memory)
{
    if (!memory)
        return;
    memcpy(memory, &world->state.old_logs, sizeof(void *));
    world->state.old_logs = memory;
}

/* Where the parts of a log lie in its memory, which begins with its mask of pages. */
typedef struct log_plan {
    size_t buckets, places, links, records, size;
} log_plan;

/* Each bucket in use may have a chunk with only one record in it. */
static log_plan plan_log(const tn_channel *channel)
{
    size_t bucket_count = (size_t)channel->page_limit + TN_FIRST_PAGE_BUCKET;
    size_t in_use = bucket_count < channel->capacity ? bucket_count : channel->capacity;
    size_t chunks = (channel->capacity + in_use * (channel->chunk_size - 1)) / channel->chunk_size;
    log_plan plan = {.buckets = (channel->page_limit / 64 + 1) * sizeof(uint64_t)};
    plan.places = plan.buckets + bucket_count * sizeof(tn_bucket);
    plan.links = plan.places + channel->capacity * sizeof(uint32_t);
    /* It is the payload that must be aligned. */
    plan.records = round_up(plan.links + chunks * sizeof(uint32_t) + sizeof(tn_record), ALIGNMENT) -
                   sizeof(tn_record);
    plan.size = round_up(plan.records + chunks * channel->chunk_size * channel->stride, ALIGNMENT);
    return plan;
}

/* Moves the messages into a new block, with a bucket for each of the world's pages. */
static tern_status resize(tern_world *world, tn_channel *channel, uint32_t needed)
{
    const uint32_t pages = world->state.slots.page_count;
    const tn_channel old = *channel;
    channel->page_limit = pages + pages / 4;
    for (channel->capacity = FIRST_CAPACITY; channel->capacity < needed;)
        channel->capacity *= 2;
    /* Chunks that are partly empty then add at most a half. */
    for (channel->chunk_size = LARGEST_CHUNK;
         channel->chunk_size > 1 &&
         channel->chunk_size > channel->capacity / 2 / channel->page_limit;)
        channel->chunk_size /= 2;

    const log_plan plan = plan_log(channel);
    char *memory = channel->memory = tn_heap_allocate(world, TN_LOGS * plan.size);
    if (!memory) {
        *channel = old;
        return TERN_ERROR_MEMORY;
    }
    for (int tick = 0; tick < TN_LOGS; tick++, memory += plan.size) {
        channel->logs[TN_LAST_TICK] = channel->logs[TN_THIS_TICK];
        channel->logs[TN_THIS_TICK] = (tn_message_log){
            memory + plan.records, (void *)(memory + plan.buckets), (void *)(memory + plan.places),
            (void *)(memory + plan.links), (void *)memory};
        for (uint32_t i = 0; i < old.logs[tick].count; i++) {
            const tn_record *record = tn_record_sent(&old, &old.logs[tick], i);
            memcpy(tn_channel_append(channel, record->route, record->order), record + 1,
                   old.layout.size);
        }
    }
    retire(world, old.memory);
    return TERN_OK;
}

tern_status tn_channel_reserve(tern_world *world, tn_channel *channel, uint32_t count)
{
    uint32_t needed = channel->logs[TN_THIS_TICK].count + count;
    if (tn_channel_has_room(channel, count, world->state.slots.page_count))
        return TERN_OK;
    return resize(world, channel, needed > channel->capacity ? needed : channel->capacity);
}

static void empty(const tn_channel *channel, tn_message_log *log)
{
    if (!log->count)
        return;
    log->buckets[TN_BUCKET_EVERYONE].count = log->buckets[TN_BUCKET_NOBODY].count = 0;
    for (uint32_t word = 0; word <= channel->page_limit / 64; word++) {
        TN_EACH_BIT (log->pages[word], bit)
            log->buckets[word * 64 + bit + TN_FIRST_PAGE_BUCKET].count = 0;
        log->pages[word] = 0;
    }
    log->count = log->spare = 0;
}

void tn_channels_clear(tern_world *world)
{
    tn_world_state *state = &world->state;
    for (tn_channel *channel = state->channels; channel; channel = channel->next) {
        tn_message_log *logs = channel->logs;
        empty(channel, &logs[TN_LAST_TICK]);
        if (!logs[TN_THIS_TICK].count)
            continue;
        const tn_message_log full = logs[TN_THIS_TICK];
        logs[TN_THIS_TICK] = logs[TN_LAST_TICK];
        logs[TN_LAST_TICK] = full;
        channel->peak = full.count > channel->peak ? full.count : channel->peak;
    }
    while (state->old_logs) {
        void *memory = state->old_logs;
        memcpy(&state->old_logs, memory, sizeof(void *));
        tn_heap_free(world, memory);
    }
    state->sent = 0;
}

bool tn_channels_trim(tern_world *world)
{
    bool trimmed = false;
    for (tn_channel *channel = world->state.channels; channel; channel = channel->next) {
        uint32_t count = channel->logs[TN_THIS_TICK].count;
        uint32_t peak = count > channel->peak ? count : channel->peak;
        channel->peak = 0;
        if (tn_worth_trimming((size_t)channel->capacity * channel->stride,
                              (size_t)peak * channel->stride))
            trimmed |= !resize(world, channel, 2 * peak);
    }
    return trimmed;
}
