#include "core/world.h"
#include <string.h>

/* Each chain has at most one bundle that is not full from each of the two ticks. So there are at
 * most capacity / 14 + 2 * (chains + 1) bundles, which these numbers leave room for. */
enum {
    FIRST_CAPACITY = 16,
    RECORDS_PER_CHAIN = 64,
    RECORDS_PER_BUNDLE = 8,
    FEWEST_BUNDLES = 16
};

static uint32_t round_up(size_t size, size_t alignment)
{
    return (uint32_t)((size + alignment - 1) / alignment * alignment);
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
    channel->payload_offset = round_up(sizeof(tn_record), alignment);
    channel->stride = round_up(channel->payload_offset + layout->size, alignment);
    channel->next = world->state.channels;
    world->state.channels = channel;
    return channel;
}

/* An update may be reading records, so their block is kept until the next tick. The link takes the
 * place of a bundle, which nothing points to. */
static void retire(tern_world *world, void *memory)
{
    if (!memory)
        return;
    memcpy(memory, &world->state.old_rings, sizeof(void *));
    world->state.old_rings = memory;
}

static void copy_records(tn_channel *channel, const tn_channel *old, uint32_t end)
{
    while (channel->end != end) {
        const tn_record *record = tn_record_at(old, channel->end);
        memcpy(tn_record_at(channel, channel->end), record, old->stride);
        tn_channel_append(channel, record->route, record->order);
    }
}

static tern_status grow(tern_world *world, tn_channel *channel, uint32_t capacity)
{
    uint32_t chain_count = (capacity + RECORDS_PER_CHAIN - 1) / RECORDS_PER_CHAIN;
    uint32_t bundle_count = round_up(capacity / RECORDS_PER_BUNDLE, FEWEST_BUNDLES);
    size_t ring_size = (size_t)capacity * channel->stride;
    tn_bundle *bundles = tn_heap_allocate(world, bundle_count * sizeof *bundles + ring_size +
                                                     chain_count * sizeof(uint32_t));
    if (!bundles)
        return TERN_ERROR_MEMORY;

    const tn_channel old = *channel;
    channel->bundles = bundles;
    channel->ring = (char *)(bundles + bundle_count);
    channel->chains = (void *)(channel->ring + ring_size);
    channel->capacity = capacity;
    channel->bundle_mask = bundle_count - 1;
    channel->chain_mask = chain_count - 1;
    /* Position 0 is left out, so that the zeroed chains are empty. */
    channel->broadcasts = 0;
    channel->first_bundle = channel->recent_bundle = channel->end_bundle = 1;
    channel->end = old.first;
    copy_records(channel, &old, old.recent);
    channel->recent_bundle = channel->end_bundle;
    copy_records(channel, &old, old.end);
    retire(world, old.bundles);
    return TERN_OK;
}

tern_status tn_channel_reserve(tern_world *world, tn_channel *channel, uint32_t count)
{
    uint32_t needed = channel->end - channel->first + count;
    if (needed <= channel->capacity)
        return TERN_OK;
    uint32_t capacity = FIRST_CAPACITY;
    while (capacity < needed)
        capacity *= 2;
    return grow(world, channel, capacity);
}

void tn_channels_clear(tern_world *world)
{
    tn_world_state *state = &world->state;
    for (tn_channel *channel = state->channels; channel; channel = channel->next) {
        channel->first = channel->recent;
        channel->recent = channel->end;
        channel->first_bundle = channel->recent_bundle;
        channel->recent_bundle = channel->end_bundle;
    }
    while (state->old_rings) {
        void *ring = state->old_rings;
        memcpy(&state->old_rings, ring, sizeof(void *));
        tn_heap_free(world, ring);
    }
    state->sent = 0;
}
