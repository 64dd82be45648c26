/* Reading the items that walk.c writes, in the same order. */
#include "save/load.h"

#include <limits.h>

static void read_datum(tn_save_reader *reader, const tn_saved_type *saved)
{
    tn_reader *in = &reader->in;
    tn_value_record datum = {saved->type, .flags = (uint32_t)tn_read_number(in, TN_HOLD_ALL)};
    if (datum.flags & TN_HOLD_LINKED)
        datum.home = tn_read_u32(in);
    if (datum.flags & TN_HOLD_STORED) {
        datum.value = tn_load_value(reader, saved);
        datum.retains = tn_read_u32(in);
        datum.generation = tn_read_u32(in);
    }
    tn_restore_datum(tn_load_target(reader), &datum);
}

static void read_life(tn_reader *in, tn_value_record *running)
{
    running->flags = (uint32_t)tn_read_number(in, TN_LIFE_STARTED);
    running->cursor_age = tn_read_u32(in);
    running->generation = tn_read_u32(in);
}

/* Reads a slot's components, and says whether it has any. Unless `attach`, it passes over them. */
static bool read_components(tn_save_reader *reader, bool attach)
{
    bool any = false;
    for (const tn_saved_type *saved; (saved = tn_load_type(reader, TN_COMPONENT)); any = true) {
        char name[TERN_NAME_SIZE];
        tn_value_record component = {saved->type, .name = name};
        tn_read_name(&reader->in, name, sizeof name);
        uint64_t priority = tn_read_number(&reader->in, (uint64_t)UINT_MAX + 1);
        component.priority = priority ? (int)tn_unfold_sign(priority - 1)
                                      : ((const tern_component_def *)saved->type)->priority;
        if (attach)
            component.value = tn_load_value(reader, saved);
        else
            tn_load_skip_value(reader, saved);
        read_life(&reader->in, &component);
        if (component.value)
            tn_restore_component(tn_load_target(reader), &component);
    }
    return any;
}

static void read_slot(tn_save_reader *reader, uint32_t slot)
{
    tn_reader *in = &reader->in;
    char name[TERN_NAME_SIZE] = "";
    tn_slot_record record = {(tn_slot_status)tn_read_number(in, TN_SLOT_DATA_ONLY), .name = name};
    record.generation = tn_read_u32(in);
    bool held = record.status == TN_SLOT_ENABLED || record.status == TN_SLOT_DISABLED;
    if (held) {
        tn_read_name(in, name, sizeof name);
        record.first_child = tn_read_u32(in);
        record.next_sibling = tn_read_u32(in);
    }
    reader->restore.slot = slot;
    tn_restore_slot(tn_load_target(reader), &record);
    if (record.status == TN_SLOT_FREE)
        return;
    for (const tn_saved_type *saved; (saved = tn_load_type(reader, TN_DATA)); held = true)
        read_datum(reader, saved);
    tn_restore_require(tn_load_target(reader), held, "nothing uses the slot");
    const tn_deferred components = {slot, in->at};
    if (read_components(reader, false) &&
        tn_restore_worked(&reader->restore, TN_RESERVE(reader->restore.world, reader->deferred,
                                                       reader->deferred.count + 1)))
        reader->deferred.items[reader->deferred.count++] = components;
}

static void read_pages(tn_save_reader *reader)
{
    for (uint32_t page = 0; tn_loading(reader); page++) {
        char name[TERN_NAME_SIZE] = "";
        uint32_t code = (uint32_t)tn_read_number(&reader->in, TN_FIRST_NAMED_KIND + 1);
        if (code - 1 == TN_FIRST_NAMED_KIND)
            tn_read_name(&reader->in, name, sizeof name);
        if (page == 0)
            tn_restore_require(tn_load_target(reader), code - 1 == TN_KIND_DEFAULT,
                               "the first page is missing");
        else if (code == TN_END_OF_LIST)
            break;
        else
            tn_restore_page(tn_load_target(reader), (tn_page_record){code - 1, name});
        for (uint32_t row = page == 0; row < TN_PAGE_SLOTS && tn_loading(reader); row++)
            read_slot(reader, page * TN_PAGE_SLOTS + row);
    }
    reader->restore.slot = 0;
}

static void read_systems(tn_save_reader *reader)
{
    for (const tn_saved_type *saved; (saved = tn_load_type(reader, TN_SYSTEM));) {
        tn_value_record system = {saved->type, tn_load_value(reader, saved)};
        read_life(&reader->in, &system);
        if (system.value)
            tn_restore_system(tn_load_target(reader), &system);
    }
}

static tn_message_record read_routed(tn_save_reader *reader, const tn_saved_type *saved)
{
    tn_message_record message = {saved->type, tn_load_value(reader, saved)};
    message.route.sender = tn_load_handle(reader);
    message.route.receiver = tn_load_handle(reader);
    message.route.skip = tn_read_u32(&reader->in);
    return message;
}

static void read_pending(tn_save_reader *reader, const tn_saved_type *saved)
{
    uint32_t age = UINT32_MAX;
    for (uint32_t i = 0, count = tn_read_count(&reader->in); i < count && tn_loading(reader); i++) {
        tn_message_record message = read_routed(reader, saved);
        message.age = age = (uint32_t)tn_read_number(&reader->in, age - 1);
        tn_restore_pending(tn_load_target(reader), &message, i == 0);
    }
}

static void read_timers(tn_save_reader *reader, tn_counters *counters)
{
    tn_reader *in = &reader->in;
    uint32_t count = tn_read_count(in);
    tn_restore_timer_slots(tn_load_target(reader), count);
    for (uint32_t slot = 1; slot <= count && tn_loading(reader); slot++) {
        const tn_saved_type *saved = tn_load_type(reader, TN_MESSAGE);
        tn_message_record timer = saved ? read_routed(reader, saved) : (tn_message_record){0};
        if (saved) {
            timer.audience = (tern_audience)tn_read_number(in, TERN_TO_EVERYONE);
            timer.due = tn_read_number(in, UINT64_MAX);
            timer.sequence = tn_read_number(in, UINT64_MAX);
            timer.generation = tn_read_u32(in);
        } else {
            timer.next_free = (uint32_t)tn_read_number(in, count);
        }
        tn_restore_timer(tn_load_target(reader), slot, &timer);
    }
    counters->first_free_timer = (uint32_t)tn_read_number(in, count);
    counters->timers_started = tn_read_number(in, UINT64_MAX);
}

static void read_counters(tn_save_reader *reader, tn_counters *counters)
{
    tn_reader *in = &reader->in;
    uint32_t tick_rate = tn_read_u32(in),
             own = tern_world_options(reader->restore.world)->tick_rate;
    if (tick_rate != own)
        tn_restore_fail(tn_load_target(reader), TERN_ERROR_VERSION,
                        "it was made at %u ticks a second, and this world runs at %u", tick_rate,
                        own);
    counters->ticks = tn_read_number(in, UINT64_MAX);
    counters->random = tn_read_number(in, UINT64_MAX);
    counters->serial = tn_read_u32(in);
    counters->messages_ever = tn_read_u32(in);
    counters->messages_in_tick = (uint32_t)tn_read_number(in, INT32_MAX);
    tn_restore_counters(tn_load_target(reader), counters);
}

void tn_load_walk(tn_save_reader *reader)
{
    tn_counters counters = {0};
    const tn_saved_type *saved;
    read_pages(reader);
    read_systems(reader);
    while ((saved = tn_load_type(reader, TN_MESSAGE)))
        read_pending(reader, saved);
    read_timers(reader, &counters);
    while ((saved = tn_load_type(reader, TN_MESSAGE))) {
        const tn_message_record command = {saved->type, tn_load_value(reader, saved)};
        tn_restore_command(tn_load_target(reader), &command);
    }
    read_counters(reader, &counters);
    tn_restore_require(tn_load_target(reader), !tn_reader_left(&reader->in),
                       "a part has bytes left over");

    tn_restore_join(&reader->restore);
    for (size_t i = 0; i < reader->deferred.count && tn_loading(reader); i++) {
        reader->restore.slot = reader->deferred.items[i].slot;
        reader->in.at = reader->deferred.items[i].at;
        read_components(reader, true);
    }
    tn_restore_finish(tn_load_target(reader));
}
