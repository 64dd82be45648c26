/* Filling inboxes.
 *
 * A batch reads its messages a page of entities at a time. Opening a page turns the unread records
 * in its buckets into tern_messages, and a counting sort puts them row by row. An inbox is then
 * usually a span of those, with nothing more to copy. With broadcasts, with several components of
 * the batch on an entity, or once an entity has been enabled, each inbox is picked out instead. */
#include "core/inbox.h"
#include "base/sort.h"
#include <string.h>

/* More than two ticks can hold, and far enough from 2^31 to be checked that seldom. */
#define OLDEST_CURSOR ((uint32_t)1 << 29)

static tn_inbox_memory *memory_of(const tn_runner *runner)
{
    return &runner->step.world->inboxes[runner->step.world->depth - 1];
}

void tn_inbox_memory_free(tern_world *world, tn_inbox_memory *memory)
{
    TN_RELEASE(world, *memory);
    *memory = (tn_inbox_memory){0};
}

static tern_message *room_for(const tn_runner *runner, size_t count)
{
    if (TN_LIKELY(TN_RESERVE(runner->step.world, *memory_of(runner), count)))
        return memory_of(runner)->items;
    runner->step.world->starved = true;
    return NULL;
}

/* Orders wrap, so they are compared by their difference. */
static inline bool is_before(uint32_t order, uint32_t other)
{
    return (int32_t)(order - other) < 0;
}

static bool has_news(const tn_channel *channel, const tn_message_log *log, uint32_t cursor)
{
    return log->count && !is_before(tn_record_sent(channel, log, log->count - 1)->order, cursor);
}

uint32_t tn_inbox_next_page(const tern_world *world, const tn_batch *batch, uint32_t page,
                            uint32_t end)
{
    const tn_listens *listens = &batch->type->listens;
    for (; page < end && !world->redrawing; page = (page | 63) + 1) {
        uint64_t pages = 0;
        bool any = false;
        for (uint32_t i = 0; i < listens->count * TN_LOGS; i++) {
            const tn_channel *channel = listens->channels[i / TN_LOGS];
            const tn_message_log *log = &channel->logs[i % TN_LOGS];
            if (!has_news(channel, log, batch->oldest_cursor))
                continue;
            if (log->buckets[TN_BUCKET_EVERYONE].count)
                return page;
            any = true;
            pages |= page < channel->page_limit ? log->pages[page / 64] & tn_bits_from(page) : 0;
        }
        if (pages)
            return page / 64 * 64 + tn_lowest_bit(pages);
        if (!any)
            break;
    }
    return end;
}

static TN_ALWAYS_INLINE void prefetch_reader(const tn_batch *batch, uint32_t slot)
{
    const tn_column *lane = batch->lanes[0];
    if (!tn_column_covers(lane, slot))
        return;
    tn_prefetch(tn_value_of(lane, slot), 0);
    tn_prefetch(tn_page_of(lane, slot)->cursors, slot % TN_PAGE_SLOTS * sizeof(uint32_t));
    tn_prefetch(tn_page_of(lane, slot), 0);
    for (uint32_t i = 0; i < batch->type->need_count; i++)
        if (tn_column_covers(batch->type->needs[i], slot))
            tn_prefetch(tn_value_of(batch->type->needs[i], slot), 0);
}

void tn_inbox_prefetch_readers(const tern_world *world, const tn_batch *batch)
{
    const uint32_t few = 512;
    const tn_listens *listens = &batch->type->listens;
    for (uint32_t i = 0; !world->redrawing && i < listens->count * TN_LOGS; i++) {
        const tn_channel *channel = listens->channels[i / TN_LOGS];
        const tn_message_log *log = &channel->logs[i % TN_LOGS];
        if (log->count <= few && has_news(channel, log, batch->oldest_cursor))
            for (uint32_t at = 0; at < log->count; at++)
                prefetch_reader(batch, tn_record_sent(channel, log, at)->route.receiver.slot);
    }
}

static inline tern_message message_from(const tn_channel *channel, const tn_record *record,
                                        uint32_t row)
{
    return (tern_message){channel->def,           record + 1, record->route.sender,
                          record->route.receiver, row,        record->order};
}

static inline bool skips(const tn_runner *runner, const tn_record *record, uint32_t generation)
{
    return record->route.skip && record->route.skip == generation - runner->step.world->salt;
}

/* Whether the component in a row has neither read a message nor sent it. */
static inline bool is_for(const tn_runner *runner, const tn_record *record, const tn_page *page,
                          uint32_t row)
{
    /* Comparing slots first keeps the cells out of the cache. */
    bool may_skip =
        record->route.sender.slot == record->route.receiver.slot || !record->route.receiver.slot;
    return !is_before(record->order, page->cursors[row]) &&
           !(may_skip && skips(runner, record, page->cells[row].generation));
}

/* A bucket to fetch from. */
typedef struct source {
    const tn_channel *channel;
    const tn_message_log *log;
    tn_bucket bucket;
    uint32_t following; /* The place at which the next page's begins, as far as it is known. */
} source;

/* Appends a bucket's messages, but for those that the components of `page`, if any, do not need. */
static tern_message *fetch(const tn_runner *runner, const source *from, const tn_page *page,
                           tern_message *restrict next)
{
    const tn_channel *channel = from->channel;
    const uint32_t chunk_size = channel->chunk_size, limit = runner->read_limit;
    const size_t stride = channel->stride;
    for (uint32_t left = from->bucket.count, place = from->bucket.first; left > 0;) {
        const char *at = (const char *)tn_record_at(channel, from->log, place);
        uint32_t count = left < chunk_size ? left : chunk_size;
        left -= count;
        place = left ? from->log->links[place >> tn_lowest_bit(chunk_size)] : from->following;
        for (const char *ahead = (const char *)tn_record_at(channel, from->log, place); count > 0;
             count--, at += stride, ahead += stride) {
            tn_prefetch(ahead, 0);
            const tn_record *record = (const void *)at;
            uint32_t row = record->route.receiver.slot % TN_PAGE_SLOTS;
            if (is_before(record->order, limit) && (!page || is_for(runner, record, page, row)))
                *next++ = message_from(channel, record, row);
        }
    }
    return next;
}

/* Lists the buckets for a slot that may have news. Adds to `most` what they hold. */
static size_t find_sources(const tn_batch *batch, uint32_t slot, source *sources, size_t *most)
{
    const tn_listens *listens = &batch->type->listens;
    size_t count = 0;
    for (uint32_t i = 0; i < listens->count * TN_LOGS; i++) {
        const tn_channel *channel = listens->channels[i / TN_LOGS];
        const tn_message_log *log = &channel->logs[i % TN_LOGS];
        uint32_t index = tn_bucket_of(channel, slot);
        if (!log->count || index == TN_BUCKET_NOBODY || !log->buckets[index].count ||
            !has_news(channel, log, batch->oldest_cursor))
            continue;
        sources[count++] = (source){channel, log, log->buckets[index],
                                    log->buckets[index + (index <= channel->page_limit)].first};
        *most += log->buckets[index].count;
    }
    return count;
}

static bool has_several_lanes(const tn_batch *batch, uint32_t slot)
{
    for (uint32_t i = 1; i < batch->lane_count; i++)
        if (tn_column_covers(batch->lanes[i], slot) && tn_index_of(batch->lanes[i], slot)->ready)
            return true;
    return false;
}

static bool comes_before(const void *a, const void *b)
{
    const tern_message *one = a;
    const tern_message *other = b;
    if (one->def->priority != other->def->priority)
        return one->def->priority < other->def->priority;
    return one->order != other->order ? is_before(one->order, other->order) : one->row < other->row;
}

/* The memory holds what was fetched, then the same by row, and then one inbox. */
static tern_message *room_by_row(const tn_runner *runner)
{
    return memory_of(runner)->items + runner->inbox->count + runner->inbox->broadcast_count;
}

static void sort_by_row(const tn_runner *runner)
{
    tn_page_inbox *inbox = runner->inbox;
    tern_message *restrict sorted = room_by_row(runner);
    const tern_message *const end = inbox->fetched + inbox->count;
    uint64_t rows = 0;
    memset(inbox->spans, 0, sizeof inbox->spans);
    for (const tern_message *message = inbox->fetched; message < end; message++) {
        inbox->spans[message->row].count++;
        rows |= tn_bit(message->row);
    }
    uint32_t start = 0;
    TN_EACH_BIT (rows, row) {
        inbox->spans[row].end = start;
        start += inbox->spans[row].count;
    }
    for (const tern_message *message = inbox->fetched; message < end; message++) {
        tern_message *copy = &sorted[inbox->spans[message->row].end++];
        *copy = *message;
        copy->row = 0;
    }
    TN_EACH_BIT (inbox->mixed ? rows : 0, row) {
        const tn_row_span span = inbox->spans[row];
        if (span.count > 1)
            tn_sort(sorted + span.end - span.count, span.count, sizeof *sorted, comes_before);
    }
    inbox->rows = rows;
    inbox->by_row = sorted;
}

void tn_inbox_open_page(tn_runner *runner, const tn_batch *batch, uint32_t page)
{
    const tern_component_def *def = batch->type->def;
    const uint32_t last_slot = page * TN_PAGE_SLOTS + TN_PAGE_SLOTS - 1;
    tn_page_inbox *inbox = runner->inbox;
    inbox->count = inbox->broadcast_count = 0;
    inbox->lost = false;
    if (!runner->has_messages || !tn_column_covers(batch->lanes[0], last_slot) ||
        !tn_page_of(batch->lanes[0], last_slot)->cursors)
        return;
    source sources[2 * TN_LOGS * TERN_MAX_LISTENS];
    size_t most = 0, most_broadcasts = 0;
    const size_t addressed = find_sources(batch, last_slot, sources, &most);
    const size_t count = addressed + find_sources(batch, 0, sources + addressed, &most_broadcasts);
    if (!count)
        return;
    tern_message *const fetched =
        room_for(runner, 3 * most + most_broadcasts * (def->update_block ? 1 + TN_PAGE_SLOTS : 2));
    inbox->lost = !fetched;
    if (!fetched)
        return;

    const bool one_lane = !has_several_lanes(batch, last_slot);
    tern_message *next = fetched;
    for (size_t i = 0; i < addressed; i++)
        next = fetch(runner, &sources[i], one_lane ? tn_page_of(batch->lanes[0], last_slot) : NULL,
                     next);
    inbox->count = (uint32_t)(next - fetched);
    for (size_t i = addressed; i < count; i++)
        next = fetch(runner, &sources[i], NULL, next);
    inbox->broadcast_count = (uint32_t)(next - fetched) - inbox->count;
    inbox->fetched = fetched;
    inbox->by_row = NULL;
    inbox->wakings = runner->step.world->wakings;
    inbox->exact = one_lane && !inbox->broadcast_count;
    inbox->mixed = addressed && sources[0].channel != sources[addressed - 1].channel;
    if (def->update || def->wakes_on_message)
        sort_by_row(runner);
}

static const tn_record *record_of(const tern_message *message)
{
    return (const tn_record *)message->payload - 1;
}

static bool any_is_for(const tn_runner *runner, const tern_message *messages, size_t count,
                       const tn_page *page, uint32_t row)
{
    for (size_t i = 0; i < count; i++)
        if (is_for(runner, record_of(&messages[i]), page, row))
            return true;
    return false;
}

uint64_t tn_inbox_rows_with_mail(const tn_runner *runner, const tn_page *page, uint64_t rows)
{
    const tn_page_inbox *inbox = runner->inbox;
    if (!tn_inbox_has_mail(inbox))
        return 0;
    if (tn_inbox_is_exact(runner))
        return rows & inbox->rows;
    TN_EACH_BIT (rows, row) {
        const tn_row_span span = inbox->spans[row];
        if (!any_is_for(runner, inbox->by_row + span.end - span.count, span.count, page,
                        (uint32_t)row) &&
            !any_is_for(runner, inbox->fetched + inbox->count, inbox->broadcast_count, page,
                        (uint32_t)row))
            rows &= ~tn_bit((uint32_t)row);
    }
    return rows;
}

/* Appends a message if it is for the component in `row`, of a block that begins at `first_row`. */
static inline tern_message *pick(const tn_runner *runner, const tern_message *message,
                                 const tn_page *page, uint32_t row, uint32_t first_row,
                                 tern_message *next)
{
    if (!is_for(runner, record_of(message), page, row))
        return next;
    *next = *message;
    next->row = row - first_row;
    return next + 1;
}

void tn_inbox_fill(tn_runner *runner, const tn_page *page, uint32_t first_row, uint32_t count)
{
    const tn_page_inbox *inbox = runner->inbox;
    runner->step.inbox_count = 0;
    if (!tn_inbox_has_mail(inbox))
        return;
    if (count == TN_PAGE_SLOTS && tn_inbox_is_exact(runner) && !inbox->mixed) {
        runner->step.inbox = inbox->fetched;
        runner->step.inbox_count = inbox->count;
        return;
    }

    tern_message *const messages = room_by_row(runner) + inbox->count;
    tern_message *next = messages;
    if (count == 1 && !inbox->by_row)
        sort_by_row(runner);
    for (uint32_t left = count == 1 ? inbox->spans[first_row].count : 0; left > 0; left--)
        next = pick(runner, &inbox->by_row[inbox->spans[first_row].end - left], page, first_row,
                    first_row, next);
    /* One flat loop for a block, which keeps the order in which they were sent. */
    for (uint32_t i = 0; count > 1 && i < inbox->count; i++)
        if (inbox->fetched[i].row - first_row < count)
            next = pick(runner, &inbox->fetched[i], page, inbox->fetched[i].row, first_row, next);
    for (uint32_t i = 0; i < inbox->broadcast_count; i++)
        for (uint32_t row = first_row; row < first_row + count; row++)
            next = pick(runner, &inbox->fetched[inbox->count + i], page, row, first_row, next);

    runner->step.inbox = messages;
    runner->step.inbox_count = (size_t)(next - messages);
    if (runner->step.inbox_count > 1 && (inbox->mixed || inbox->broadcast_count))
        tn_sort(messages, runner->step.inbox_count, sizeof *messages, comes_before);
}

/* A component that was enabled during this batch has a cursor beyond the limit, and keeps it. */
void tn_inbox_mark_read(const tn_runner *runner, const tn_page *page, uint64_t rows)
{
    const uint32_t limit = runner->read_limit;
    uint32_t *cursors = page->cursors;
    if (runner->inbox->lost)
        return;
    /* A whole page is written apart, so that it is vectorised. */
    if (rows == UINT64_MAX)
        for (size_t row = 0; row < TN_PAGE_SLOTS; row++)
            cursors[row] = is_before(cursors[row], limit) ? limit : cursors[row];
    else
        TN_EACH_BIT (rows, row)
            cursors[row] = is_before(cursors[row], limit) ? limit : cursors[row];
}

void tn_inbox_fill_system(tn_runner *runner, tn_system *system)
{
    const tn_listens *listens = &system->listens;
    size_t most = 1;
    for (uint32_t i = 0; i < listens->count * TN_LOGS; i++)
        most += listens->channels[i / TN_LOGS]->logs[i % TN_LOGS].count;
    tern_message *messages = room_for(runner, most);
    if (!messages)
        return;
    tern_message *next = messages;
    for (uint32_t i = 0; i < listens->count * TN_LOGS; i++) {
        const tn_channel *channel = listens->channels[i / TN_LOGS];
        const tn_message_log *log = &channel->logs[i % TN_LOGS];
        for (uint32_t at = has_news(channel, log, system->cursor) ? 0 : log->count; at < log->count;
             at++) {
            const tn_record *record = tn_record_sent(channel, log, at);
            if (!is_before(record->order, system->cursor) &&
                !skips(runner, record, system->generation))
                *next++ = message_from(channel, record, 0);
        }
    }
    runner->step.inbox = messages;
    runner->step.inbox_count = (size_t)(next - messages);
    if (listens->count > 1)
        tn_sort(messages, runner->step.inbox_count, sizeof *messages, comes_before);
    system->cursor = runner->read_limit;
}

void tn_inbox_catch_up(tern_world *world)
{
    const uint32_t now = world->state.next_order;
    if (now / OLDEST_CURSOR == (now - world->state.sent) / OLDEST_CURSOR)
        return;
    for (uint32_t id = 1; id <= world->state.column_count; id++) {
        const tn_column *lane = world->state.columns[id];
        if (!lane->batch || !lane->batch->type->def->wakes_on_message)
            continue;
        lane->batch->oldest_cursor = now - OLDEST_CURSOR;
        for (uint32_t page = 0; (page = tn_column_next_page(lane, page)) < lane->page_limit;
             page++) {
            uint32_t *cursors = tn_page_of(lane, page * TN_PAGE_SLOTS)->cursors;
            for (size_t row = 0; cursors && row < TN_PAGE_SLOTS; row++)
                if (now - cursors[row] > OLDEST_CURSOR)
                    cursors[row] = now - OLDEST_CURSOR;
        }
    }
}
