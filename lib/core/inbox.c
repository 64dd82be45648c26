/* Filling inboxes.
 *
 * A batch reads its messages a page of entities at a time. Opening a page follows each channel's
 * chain for that page back to the oldest cursor in it, and lists what it finds as deliveries,
 * linked by row. Filling an inbox then copies one row's deliveries, or a block's, into
 * tern_messages. Going by page keeps the search out of the loop over entities, where most have
 * nothing to read. */
#include "core/inbox.h"
#include "base/sort.h"
#include <string.h>

enum {
    EVERYONE = TN_PAGE_SLOTS
};

static tn_inbox_memory *memory_of(const tn_runner *runner)
{
    return &runner->step.world->inboxes[runner->step.world->depth - 1];
}

void tn_inbox_memory_free(tern_world *world, tn_inbox_memory *memory)
{
    TN_RELEASE(world, memory->deliveries);
    TN_RELEASE(world, memory->messages);
}

/* The items of a working array with room for `wanted`, or NULL. */
#define ROOM_IN(runner, array, wanted) \
    (TN_LIKELY(TN_RESERVE((runner)->step.world, array, wanted)) ? (array).items : starve(runner))

static void *starve(const tn_runner *runner)
{
    runner->step.world->starved = true;
    return NULL;
}

/* Orders wrap, so they are compared by their age: how far they are behind the runner's limit. One
 * that is newer than the limit has an age of zero or less. */
static inline int32_t age_of(const tn_runner *runner, uint32_t order)
{
    return (int32_t)(runner->read_limit - order);
}

/* The age of the cursor that is furthest behind. */
static int32_t greatest_age(const tn_runner *runner, const tn_batch *batch, uint32_t page)
{
    int32_t greatest = 0;
    for (uint32_t i = 0; i < batch->lane_count; i++) {
        const tn_column *lane = batch->lanes[i];
        uint64_t ready = tn_column_covers(lane, page * TN_PAGE_SLOTS) ? lane->index[page].ready : 0;
        TN_EACH_BIT (ready, row) {
            int32_t age = age_of(runner, lane->pages[page]->cursors[row]);
            greatest = age > greatest ? age : greatest;
        }
    }
    return greatest;
}

/* Adds the deliveries of one chain, back to an age, that are for the page or for everyone. */
static void fetch(tn_runner *runner, const tn_channel *channel, uint32_t position, uint32_t page,
                  int32_t oldest)
{
    tn_page_inbox *fetched = runner->fetched;
    const tn_channel source = *channel;
    for (uint32_t limit = source.end_bundle;
         position - source.first_bundle < limit - source.first_bundle;) {
        const tn_bundle *bundle = tn_bundle_at(&source, position);
        uint32_t count = fetched->count;
        tn_delivery *deliveries =
            ROOM_IN(runner, memory_of(runner)->deliveries, (size_t)count + TN_BUNDLE_SIZE + 1);
        fetched->lost |= !deliveries;
        int32_t age = 0;
        __builtin_prefetch(tn_bundle_at(&source, bundle->previous));
        for (uint32_t i = bundle->count; deliveries && i-- > 0;) {
            tn_record *record = tn_record_at(&source, bundle->positions[i]);
            uint32_t slot = record->route.receiver.slot;
            if ((age = age_of(runner, record->order)) > oldest)
                break;
            if (age <= 0 || (slot && slot / TN_PAGE_SLOTS != page))
                continue;
            uint32_t row = slot ? slot % TN_PAGE_SLOTS : EVERYONE;
            deliveries[++count] = (tn_delivery){record, channel, row, fetched->oldest[row]};
            fetched->oldest[row] = count;
        }
        fetched->count = count;
        if (!deliveries || age > oldest)
            return;
        limit = position;
        position = bundle->previous;
    }
}

void tn_inbox_open_page(tn_runner *runner, tn_page_inbox *fetched, const tn_batch *batch,
                        uint32_t page)
{
    runner->fetched = fetched;
    fetched->count = fetched->broadcast_count = 0;
    fetched->lost = false;
    int32_t oldest =
        runner->reads_messages && runner->has_messages ? greatest_age(runner, batch, page) : 0;
    if (oldest == 0)
        return;
    memset(fetched->oldest, 0, sizeof fetched->oldest);
    const tn_listens *listens = &runner->type->listens;
    for (uint32_t i = 0; i < listens->count; i++) {
        const tn_channel *channel = listens->channels[i];
        if (channel->first == channel->end)
            continue;
        fetch(runner, channel, channel->chains[page & channel->chain_mask], page, oldest);
        uint32_t addressed = fetched->count;
        fetch(runner, channel, channel->broadcasts, page, oldest);
        fetched->broadcast_count += fetched->count - addressed;
    }
}

static inline tern_message message_from(const tn_channel *channel, tn_record *record, uint32_t row)
{
    return (tern_message){channel->def,
                          tn_payload_of(channel, record),
                          record->route.sender,
                          record->route.receiver,
                          row,
                          record->order};
}

/* Appends a message for the component in a row of the page, unless it has read it or sent it. */
static inline tern_message *deliver(const tn_runner *runner, tern_message *next,
                                    const tn_delivery *delivery, const tn_page *page, uint32_t row,
                                    uint32_t first_row)
{
    tn_record *record = delivery->record;
    if (age_of(runner, record->order) > age_of(runner, page->cursors[row]) ||
        record->route.skip == page->cells[row].generation)
        return next;
    *next = message_from(delivery->channel, record, row - first_row);
    return next + 1;
}

static inline tern_message *deliver_list(const tn_runner *runner, tern_message *next, uint32_t list,
                                         const tn_page *page, uint32_t row, uint32_t first_row)
{
    const tn_delivery *deliveries = memory_of(runner)->deliveries.items;
    for (uint32_t at = runner->fetched->oldest[list]; at; at = deliveries[at].next)
        next = deliver(runner, next, &deliveries[at], page, row, first_row);
    return next;
}

static bool comes_before(const void *a, const void *b)
{
    const tern_message *one = a;
    const tern_message *other = b;
    if (one->def->priority != other->def->priority)
        return one->def->priority < other->def->priority;
    return one->order != other->order ? (int32_t)(one->order - other->order) < 0
                                      : one->row < other->row;
}

static inline void hand_over(tn_runner *runner, tern_message *messages, const tern_message *end,
                             bool sorted)
{
    runner->step.inbox = messages;
    runner->step.inbox_count = (size_t)(end - messages);
    if (!sorted && runner->step.inbox_count > 1)
        tn_sort(messages, runner->step.inbox_count, sizeof *messages, comes_before);
}

/* A component that was enabled during this batch has a cursor beyond the limit, and keeps it. */
static inline void advance(const tn_runner *runner, uint32_t *cursor)
{
    *cursor = age_of(runner, *cursor) > 0 ? runner->read_limit : *cursor;
}

static inline void fill(tn_runner *runner, const tn_column *lane, uint32_t first_slot,
                        uint32_t count)
{
    const tn_page_inbox *fetched = runner->fetched;
    const tn_page *page = tn_page_of(lane, first_slot);
    const uint32_t first = first_slot % TN_PAGE_SLOTS;
    runner->step.inbox_count = 0;
    if (fetched->lost)
        return;
    if (fetched->count) {
        tn_inbox_memory *memory = memory_of(runner);
        size_t most = fetched->count + (size_t)fetched->broadcast_count * count;
        tern_message *messages = ROOM_IN(runner, memory->messages, most);
        if (!messages)
            return;
        tern_message *next = messages;
        if (count == 1)
            next = deliver_list(runner, next, first, page, first, first);
        /* One flat loop for a block: a loop for each row would end on a mispredicted branch. */
        for (const tn_delivery *at = memory->deliveries.items + fetched->count;
             count > 1 && at != memory->deliveries.items; at--)
            if (at->row - first < count)
                next = deliver(runner, next, at, page, at->row, first);
        for (uint32_t row = first; fetched->broadcast_count && row < first + count; row++)
            next = deliver_list(runner, next, EVERYONE, page, row, first);
        hand_over(runner, messages, next,
                  !fetched->broadcast_count && runner->type->listens.count == 1);
    }
    for (uint32_t row = first; row < first + count; row++)
        advance(runner, &page->cursors[row]);
}

void tn_inbox_fill(tn_runner *runner, const tn_column *lane, uint32_t slot)
{
    fill(runner, lane, slot, 1);
}

void tn_inbox_fill_block(tn_runner *runner, const tn_column *lane, uint32_t first, uint32_t count)
{
    fill(runner, lane, first, count);
}

void tn_inbox_fill_system(tn_runner *runner, tn_system *system)
{
    const tn_listens *listens = &system->listens;
    size_t most = 1;
    for (uint32_t i = 0; i < listens->count; i++)
        most += listens->channels[i]->end - listens->channels[i]->first;
    tern_message *messages = ROOM_IN(runner, memory_of(runner)->messages, most);
    if (!messages)
        return;
    tern_message *next = messages;
    for (uint32_t i = 0; i < listens->count; i++) {
        const tn_channel *channel = listens->channels[i];
        for (uint32_t position = channel->first; position != channel->end; position++) {
            tn_record *record = tn_record_at(channel, position);
            if (age_of(runner, record->order) <= age_of(runner, system->cursor) &&
                record->route.skip != system->generation)
                *next++ = message_from(channel, record, 0);
        }
    }
    hand_over(runner, messages, next, listens->count == 1);
    system->cursor = runner->read_limit;
}
