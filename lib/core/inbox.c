/* Messages are fetched a page of entities at a time, as letters, and then dealt to components. */
#include "core/inbox.h"
#include "base/sort.h"
#include <string.h>

enum {
    EVERYONE = TN_PAGE_SLOTS
};

/* Letters are newest first within each channel, and numbered from 1. */
typedef struct letter {
    tn_record *record;
    const tn_channel *channel;
    uint32_t row;
    uint32_t next; /* The next for the same row, or 0. */
} letter;

static tn_desk *desk_of(const tn_runner *runner)
{
    return &runner->step.world->desks[runner->step.world->depth - 1];
}

void tn_desk_free(tern_world *world, tn_desk *desk)
{
    tn_scratch_free(world, &desk->letters);
    tn_scratch_free(world, &desk->messages);
}

static inline void *room_in(const tn_runner *runner, tn_scratch *scratch, size_t size)
{
    if (TN_UNLIKELY(size > scratch->size) &&
        tn_scratch_reserve(runner->step.world, scratch, size)) {
        runner->step.world->starved = true;
        return NULL;
    }
    return scratch->bytes;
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

/* Adds the letters of one chain, back to an age, that are for the page or for everyone. */
static void fetch(tn_runner *runner, const tn_channel *channel, uint32_t position, uint32_t page,
                  int32_t oldest)
{
    tn_mail *mail = runner->mail;
    const tn_channel source = *channel;
    for (uint32_t limit = source.end_bundle;
         position - source.first_bundle < limit - source.first_bundle;) {
        const tn_bundle *bundle = tn_bundle_at(&source, position);
        uint32_t count = mail->count;
        letter *letters = room_in(runner, &desk_of(runner)->letters,
                                  ((size_t)count + TN_BUNDLE_SIZE + 1) * sizeof(letter));
        mail->lost |= !letters;
        int32_t age = 0;
        __builtin_prefetch(tn_bundle_at(&source, bundle->previous));
        for (uint32_t i = bundle->count; letters && i-- > 0;) {
            tn_record *record = tn_record_at(&source, bundle->positions[i]);
            uint32_t slot = record->route.receiver.slot;
            if ((age = age_of(runner, record->order)) > oldest)
                break;
            if (age <= 0 || (slot && slot / TN_PAGE_SLOTS != page))
                continue;
            uint32_t row = slot ? slot % TN_PAGE_SLOTS : EVERYONE;
            letters[++count] = (letter){record, channel, row, mail->oldest[row]};
            mail->oldest[row] = count;
        }
        mail->count = count;
        if (!letters || age > oldest)
            return;
        limit = position;
        position = bundle->previous;
    }
}

void tn_inbox_open_page(tn_runner *runner, tn_mail *mail, const tn_batch *batch, uint32_t page)
{
    runner->mail = mail;
    mail->count = mail->broadcast_count = 0;
    mail->lost = false;
    int32_t oldest = runner->reads_mail && runner->has_mail ? greatest_age(runner, batch, page) : 0;
    if (oldest == 0)
        return;
    memset(mail->oldest, 0, sizeof mail->oldest);
    const tn_listens *listens = &runner->type->listens;
    for (uint32_t i = 0; i < listens->count; i++) {
        const tn_channel *channel = listens->channels[i];
        if (channel->first == channel->end)
            continue;
        fetch(runner, channel, channel->chains[page & channel->chain_mask], page, oldest);
        uint32_t addressed = mail->count;
        fetch(runner, channel, channel->broadcasts, page, oldest);
        mail->broadcast_count += mail->count - addressed;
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

/* Appends a letter for the component in a row of the page, unless it has read it or sent it. */
static inline tern_message *deal(const tn_runner *runner, tern_message *next, const letter *dealt,
                                 const tn_page *page, uint32_t row, uint32_t first_row)
{
    tn_record *record = dealt->record;
    if (age_of(runner, record->order) > age_of(runner, page->cursors[row]) ||
        record->route.skip == page->cells[row].generation)
        return next;
    *next = message_from(dealt->channel, record, row - first_row);
    return next + 1;
}

static inline tern_message *deal_list(const tn_runner *runner, tern_message *next, uint32_t list,
                                      const tn_page *page, uint32_t row, uint32_t first_row)
{
    const letter *letters = desk_of(runner)->letters.bytes;
    for (uint32_t at = runner->mail->oldest[list]; at; at = letters[at].next)
        next = deal(runner, next, &letters[at], page, row, first_row);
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
    const tn_mail *mail = runner->mail;
    const tn_page *page = tn_page_of(lane, first_slot);
    const uint32_t first = first_slot % TN_PAGE_SLOTS;
    runner->step.inbox_count = 0;
    if (mail->lost)
        return;
    if (mail->count) {
        tn_desk *desk = desk_of(runner);
        size_t most = mail->count + (size_t)mail->broadcast_count * count;
        tern_message *messages = room_in(runner, &desk->messages, most * sizeof *messages);
        if (!messages)
            return;
        tern_message *next = messages;
        if (count == 1)
            next = deal_list(runner, next, first, page, first, first);
        /* One flat loop for a block: a loop for each row would end on a mispredicted branch. */
        for (const letter *at = (letter *)desk->letters.bytes + mail->count;
             count > 1 && at != desk->letters.bytes; at--)
            if (at->row - first < count)
                next = deal(runner, next, at, page, at->row, first);
        for (uint32_t row = first; mail->broadcast_count && row < first + count; row++)
            next = deal_list(runner, next, EVERYONE, page, row, first);
        hand_over(runner, messages, next,
                  !mail->broadcast_count && runner->type->listens.count == 1);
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
    tern_message *messages = room_in(runner, &desk_of(runner)->messages, most * sizeof *messages);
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
