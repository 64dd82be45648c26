/* On the referee: copies what happens into the journal, for those outside the world. */
#include "sim/parts.h"

static Event event_of(const tern_message *message)
{
    if (message->def == &Shot_def) {
        const Shot *shot = message->payload;
        return (Event){.kind = EVENT_SHOT, .side = shot->side, .shot = *shot};
    }
    if (message->def == &Bounce_def)
        return (Event){.kind = EVENT_BOUNCE, .bounce = *(const Bounce *)message->payload};
    if (message->def == &Ruling_def)
        return (Event){.kind = EVENT_RULING, .ruling = *(const Ruling *)message->payload};
    if (message->def == &Miss_def)
        return (Event){.kind = EVENT_MISS, .side = ((const Miss *)message->payload)->side};
    if (message->def == &Touch_def)
        return (Event){.kind = EVENT_TOUCH, .side = ((const Touch *)message->payload)->side};
    return (Event){.kind = EVENT_TARGET};
}

static void chronicler_update(const tern_step *step, void *state)
{
    (void)state;
    Journal *journal = TERN_WRITE(step, Journal);
    for (size_t i = 0; i < step->inbox_count; i++)
        journal->events[journal->count++ % JOURNAL_SIZE] = event_of(&step->inbox[i]);
}

const tern_component_def Chronicler_def = {
    TERN_TAG("chronicler"),
    .priority = PRIORITY_RECORDS,
    .needs = {TERN_OWNS(Journal)},
    .listens = {&Shot_def, &Bounce_def, &Ruling_def, &Miss_def, &Touch_def, &Success_def},
    .update = chronicler_update,
};
