/* Channels: the messages of one type from this tick and the last, in a ring.
 *
 * A message is stored once, however many read it. Every message has an `order` from one counter,
 * and each listener has a cursor: the order from which it has yet to read. So "exactly once" needs
 * no marks on messages, and clearing them is moving an index. */
#ifndef TN_CORE_CHANNEL_H
#define TN_CORE_CHANNEL_H

#include "core/layout.h"
#include "core/slots.h"

typedef struct tn_record {
    uint32_t order;
    tn_route route;
} tn_record;

#define TN_BUNDLE_SIZE 14

/* The positions of some records that went to one page of entities in one tick. It is a cache line,
 * so a reader finds many records at once and need not chase them one by one. */
typedef struct tn_bundle {
    uint32_t previous;
    uint32_t count;
    uint32_t positions[TN_BUNDLE_SIZE];
} tn_bundle;

/* Records and bundles are each in a ring, at positions that count from the first ever, and wrap.
 * Bundles are chained, newest first, by a hash of the page. A chain ends where it leaves the ring,
 * so it never needs clearing. */
typedef struct tn_channel {
    const tern_message_def *def;
    tn_layout layout;
    char *ring;
    uint32_t capacity; /* Zero or a power of two. */
    uint32_t stride;   /* Bytes in a record with its payload. */
    uint32_t payload_offset;
    uint32_t first;     /* The oldest position kept. */
    uint32_t recent;    /* The first position since the top of this tick. */
    uint32_t end;       /* The next position. */
    tn_bundle *bundles; /* Begins the block that also holds the ring and the chains. */
    uint32_t bundle_mask;
    uint32_t first_bundle;
    uint32_t recent_bundle;
    uint32_t end_bundle;
    uint32_t *chains;
    uint32_t chain_mask;
    uint32_t broadcasts; /* The chain of those sent to everyone. */
    struct tn_channel *next;
} tn_channel;

/* Makes a channel and adds it to the world's. NULL after reporting the error. */
tn_channel *tn_channel_create(tern_world *world, const tern_message_def *def,
                              const tn_layout *layout);

/* Makes room for `count` more messages. Payloads being read stay where they are. */
tern_status tn_channel_reserve(tern_world *world, tn_channel *channel, uint32_t count);

/* Drops the messages that were sent before the top of the last tick: all have had their turn. */
void tn_channels_clear(tern_world *world);

static inline tn_record *tn_record_at(const tn_channel *channel, uint32_t position)
{
    return (tn_record *)(void *)(channel->ring +
                                 (size_t)(position & (channel->capacity - 1)) * channel->stride);
}

static inline void *tn_payload_of(const tn_channel *channel, tn_record *record)
{
    return (char *)record + channel->payload_offset;
}

static inline tn_bundle *tn_bundle_at(const tn_channel *channel, uint32_t position)
{
    return &channel->bundles[position & channel->bundle_mask];
}

/* Completes the record at `end`, for which there is room and whose payload is written. */
static inline void tn_channel_append(tn_channel *channel, tn_route route, uint32_t order)
{
    uint32_t slot = route.receiver.slot;
    uint32_t position = channel->end++;
    uint32_t *chain =
        slot ? &channel->chains[slot / TN_PAGE_SLOTS & channel->chain_mask] : &channel->broadcasts;
    tn_bundle *bundle = tn_bundle_at(channel, *chain);
    *tn_record_at(channel, position) = (tn_record){order, route};
    bool is_recent = *chain - channel->recent_bundle < channel->end_bundle - channel->recent_bundle;
    if (!is_recent || bundle->count == TN_BUNDLE_SIZE) {
        bundle = tn_bundle_at(channel, channel->end_bundle);
        bundle->previous = *chain;
        bundle->count = 0;
        *chain = channel->end_bundle++;
    }
    bundle->positions[bundle->count++] = position;
}

#endif
