#include "core/world.h"
#include <string.h>

enum {
    FIRST_CAPACITY = 16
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
    channel->broadcasts = channel->first - 1;
    channel->next = world->state.channels;
    world->state.channels = channel;
    return channel;
}

/* An update may be reading a payload in the ring, so it is kept until the next tick. The link takes
 * the place of a record's header, which inboxes do not point to. */
static void retire(tern_world *world, char *ring)
{
    if (!ring)
        return;
    memcpy(ring, &world->state.old_rings, sizeof(void *));
    world->state.old_rings = ring;
}

static tern_status grow(tern_world *world, tn_channel *channel, uint32_t capacity)
{
    char *ring =
        tn_heap_allocate(world, (size_t)capacity * (channel->stride + sizeof *channel->chains));
    if (!ring)
        return TERN_ERROR_MEMORY;
    const tn_channel old = *channel;
    channel->ring = ring;
    channel->chains = (void *)(ring + (size_t)capacity * channel->stride);
    channel->capacity = capacity;
    channel->broadcasts = old.first - 1;
    for (uint32_t i = 0; i < capacity; i++)
        channel->chains[i] = old.first - 1;
    for (channel->end = old.first; channel->end != old.end;) {
        const tn_record *record = tn_record_at(&old, channel->end);
        memcpy(tn_record_at(channel, channel->end), record, old.stride);
        tn_channel_append(channel, record->route, record->order);
    }
    retire(world, old.ring);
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
    tn_state *state = &world->state;
    for (tn_channel *channel = state->channels; channel; channel = channel->next) {
        channel->first = channel->recent;
        channel->recent = channel->end;
    }
    while (state->old_rings) {
        void *ring = state->old_rings;
        memcpy(&state->old_rings, ring, sizeof(void *));
        tn_heap_free(world, ring);
    }
    state->sent = 0;
}
