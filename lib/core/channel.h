/* Channels: the messages of one type from this tick and the last, stored by the receiver's page.
 *
 * A message is stored once, however many read it. Every message has an `order` from one counter,
 * and each listener has a cursor: the order from which it has yet to read. So "exactly once" needs
 * no marks on messages, and clearing them is reusing the older tick's memory. */
#ifndef TN_CORE_CHANNEL_H
#define TN_CORE_CHANNEL_H

#include "base/bits.h"
#include "core/layout.h"
#include "core/slots.h"

/* A message. Its payload comes straight after it. */
typedef struct tn_record {
    tn_route route;
    uint32_t order;
} tn_record;

/* The records for one page of entities, in send order: a chain of chunks of neighbouring ones. */
typedef struct tn_bucket {
    uint32_t first; /* These two are places in the log's records. */
    uint32_t next;
    uint32_t count;
} tn_bucket;

enum {
    TN_BUCKET_EVERYONE,
    TN_BUCKET_NOBODY, /* A save may name a receiver in no page. */
    TN_FIRST_PAGE_BUCKET
};

/* The messages of one type in one tick. */
typedef struct tn_message_log {
    char *records;
    tn_bucket *buckets;
    uint32_t *places; /* Of each message, in send order. */
    uint32_t *links;  /* For each chunk, the place of the next in its bucket. */
    uint64_t *pages;  /* A bit for each page whose bucket is not empty. */
    uint32_t count;
    uint32_t spare; /* The place of the first chunk that no bucket has. */
} tn_message_log;

enum {
    TN_LAST_TICK,
    TN_THIS_TICK,
    TN_LOGS
};

typedef struct tn_channel {
    tn_message_log logs[TN_LOGS];
    uint32_t capacity;   /* Messages in each log, however they are spread over the pages. */
    uint32_t page_limit; /* The pages that have buckets. */
    uint32_t stride;     /* Bytes from one record to the next. */
    uint32_t chunk_size; /* Records in a chunk: a power of two. */
    uint32_t peak;       /* The most in a tick since it was last trimmed. */
    const tern_message_def *def;
    void *memory; /* One block for both logs. */
    struct tn_channel *next;
    tn_layout layout;
} tn_channel;

/* Makes a channel and adds it to the world's. NULL after reporting the error. */
tn_channel *tn_channel_create(tern_world *world, const tern_message_def *def,
                              const tn_layout *layout);

static inline bool tn_channel_has_room(const tn_channel *channel, uint32_t count,
                                       uint32_t page_count)
{
    return channel->logs[TN_THIS_TICK].count + count <= channel->capacity &&
           page_count <= channel->page_limit;
}

/* Makes room for `count` more messages to any entities. Payloads being read stay where they are. */
tern_status tn_channel_reserve(tern_world *world, tn_channel *channel, uint32_t count);

/* Drops the messages that were sent before the top of the last tick: all have had their turn. */
void tn_channels_clear(tern_world *world);

/* Gives back what a burst left, and says whether there was any. */
bool tn_channels_trim(tern_world *world);

static inline tn_record *tn_record_at(const tn_channel *channel, const tn_message_log *log,
                                      uint32_t place)
{
    return (tn_record *)(void *)(log->records + (size_t)place * channel->stride);
}

/* The record that was sent after `index` others in its tick. */
static inline tn_record *tn_record_sent(const tn_channel *channel, const tn_message_log *log,
                                        uint32_t index)
{
    return tn_record_at(channel, log, log->places[index]);
}

static inline uint32_t tn_bucket_of(const tn_channel *channel, uint32_t slot)
{
    if (!slot)
        return TN_BUCKET_EVERYONE;
    return slot / TN_PAGE_SLOTS < channel->page_limit ? slot / TN_PAGE_SLOTS + TN_FIRST_PAGE_BUCKET
                                                      : TN_BUCKET_NOBODY;
}

static inline bool tn_bucket_needs_chunk(const tn_channel *channel, const tn_bucket *bucket)
{
    return (bucket->count & (channel->chunk_size - 1)) == 0;
}

/* Where the next record for a bucket of this tick will be, if there is room. It changes nothing. */
static inline uint32_t tn_channel_next_place(const tn_channel *channel, uint32_t index)
{
    const tn_message_log *log = &channel->logs[TN_THIS_TICK];
    const tn_bucket *bucket = &log->buckets[index];
    return TN_UNLIKELY(tn_bucket_needs_chunk(channel, bucket)) ? log->spare : bucket->next;
}

/* Adds the record at that place to this tick's log. */
static TN_ALWAYS_INLINE void tn_channel_commit(tn_channel *channel, uint32_t index, uint32_t place)
{
    tn_message_log *log = &channel->logs[TN_THIS_TICK];
    tn_bucket *bucket = &log->buckets[index];
    if (TN_UNLIKELY(place == log->spare)) {
        log->spare += channel->chunk_size;
        tn_prefetch(tn_record_at(channel, log, log->spare),
                    (size_t)channel->chunk_size * channel->stride);
        *(bucket->count ? &log->links[(bucket->next - 1) >> tn_lowest_bit(channel->chunk_size)]
                        : &bucket->first) = place;
        if (index >= TN_FIRST_PAGE_BUCKET)
            log->pages[(index - TN_FIRST_PAGE_BUCKET) / 64] |= tn_bit(index - TN_FIRST_PAGE_BUCKET);
    }
    tn_prefetch(tn_record_at(channel, log, place), (size_t)2 * channel->stride);
    bucket->next = place + 1;
    bucket->count++;
    log->places[log->count++] = place;
}

/* Adds a record to this tick's log, which has room. Returns where to write its payload. */
static TN_ALWAYS_INLINE void *tn_channel_append(tn_channel *channel, tn_route route, uint32_t order)
{
    uint32_t index = tn_bucket_of(channel, route.receiver.slot);
    uint32_t place = tn_channel_next_place(channel, index);
    tn_record *record = tn_record_at(channel, &channel->logs[TN_THIS_TICK], place);
    tn_channel_commit(channel, index, place);
    *record = (tn_record){route, order};
    return record + 1;
}

#endif
