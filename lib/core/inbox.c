#include "core/inbox.h"
#include "base/sort.h"

/* The inbox that is being filled, and which messages belong in it. */
typedef struct gathering {
    tn_runner *runner;
    tn_scratch *memory;
    size_t first;
    size_t count;
    uint32_t cursor;
    uint32_t generation;
    uint32_t row;
    bool failed;
} gathering;

static inline gathering begin(tn_runner *runner, uint32_t cursor, uint32_t generation, uint32_t row)
{
    tern_world *world = runner->step.world;
    size_t count = runner->step.inbox_count;
    return (gathering){
        runner, &world->inboxes[world->depth - 1], count, count, cursor, generation, row, false};
}

static inline void offer(gathering *inbox, const tn_channel *channel, tn_record *record)
{
    /* Orders wrap, so they are compared as distances from the cursor. */
    bool unread = record->order - inbox->cursor < inbox->runner->read_limit - inbox->cursor;
    if (!unread || record->route.skip == inbox->generation || inbox->failed)
        return;
    size_t size = (inbox->count + 1) * sizeof(tern_message);
    if (TN_UNLIKELY(size > inbox->memory->size) &&
        tn_scratch_reserve(inbox->runner->step.world, inbox->memory, size)) {
        inbox->failed = true;
        return;
    }
    tern_message *messages = inbox->memory->bytes;
    messages[inbox->count++] = (tern_message){channel->def,         tn_payload_of(channel, record),
                                              record->route.sender, record->route.receiver,
                                              inbox->row,           record->order};
}

static inline void follow_chain(gathering *inbox, const tn_channel *channel, uint32_t position,
                                uint32_t slot)
{
    size_t start = inbox->count;
    for (uint32_t limit = channel->end; position - channel->first < limit - channel->first;) {
        tn_record *record = tn_record_at(channel, position);
        if ((int32_t)(record->order - inbox->cursor) < 0)
            break;
        if (record->route.receiver.slot == slot)
            offer(inbox, channel, record);
        limit = position;
        position = record->previous;
    }
    /* A chain is newest first. */
    tern_message *messages = inbox->memory->bytes;
    for (size_t end = inbox->count; start + 1 < end; start++, end--) {
        tern_message kept = messages[start];
        messages[start] = messages[end - 1];
        messages[end - 1] = kept;
    }
}

static bool comes_before(const void *a, const void *b)
{
    const tern_message *one = a;
    const tern_message *other = b;
    if (one->def->priority != other->def->priority)
        return one->def->priority < other->def->priority;
    return (int32_t)(one->order - other->order) < 0;
}

static inline void finish(const gathering *inbox, uint32_t *cursor, bool sorted)
{
    tern_step *step = &inbox->runner->step;
    tern_message *messages = inbox->memory->bytes;
    if (messages)
        step->inbox = messages;
    if (inbox->failed) {
        step->world->starved = true;
        return;
    }
    if (!sorted && inbox->count > inbox->first + 1)
        tn_sort(messages + inbox->first, inbox->count - inbox->first, sizeof *messages,
                comes_before);
    step->inbox_count = inbox->count;
    *cursor = inbox->runner->read_limit;
}

void tn_inbox_gather(tn_runner *runner, const tn_column *lane, uint32_t slot, uint32_t row)
{
    uint32_t *cursor = &tn_page_of(lane, slot)->cursors[slot % TN_PAGE_SLOTS];
    /* An entity that was enabled during this batch has a cursor beyond the batch's limit. */
    if ((int32_t)(runner->read_limit - *cursor) <= 0)
        return;
    if (!runner->has_mail) {
        *cursor = runner->read_limit;
        return;
    }
    gathering inbox = begin(runner, *cursor, tn_cell_of(lane, slot)->generation, row);
    const tn_listens *listens = &runner->type->listens;
    bool sorted = listens->count == 1;
    for (uint32_t i = 0; i < listens->count; i++) {
        tn_channel *channel = listens->channels[i];
        if (channel->first == channel->end)
            continue;
        follow_chain(&inbox, channel, *tn_chain_for(channel, slot), slot);
        if (TN_UNLIKELY(channel->broadcasts - channel->first < channel->end - channel->first)) {
            follow_chain(&inbox, channel, channel->broadcasts, 0);
            sorted = false;
        }
    }
    finish(&inbox, cursor, sorted);
}

void tn_inbox_gather_all(tn_runner *runner, tn_system *system)
{
    gathering inbox = begin(runner, system->cursor, system->generation, 0);
    for (uint32_t i = 0; i < system->listens.count; i++) {
        const tn_channel *channel = system->listens.channels[i];
        for (uint32_t position = channel->first; position != channel->end; position++)
            offer(&inbox, channel, tn_record_at(channel, position));
    }
    finish(&inbox, &system->cursor, system->listens.count == 1);
}
