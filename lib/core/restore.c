/* Swapping states, and restoring systems, messages, timers and counters. */
#include "core/restore.h"

#include "base/text.h"
#include "core/timeline.h"
#include "core/update.h"

/* A state that is not the world's just now. */
typedef struct aside {
    tn_world_state state;
    tn_block *blocks;
} aside;

static void exchange(tern_world *world, aside *other)
{
    const aside current = {world->state, world->blocks};
    world->state = other->state;
    world->blocks = other->blocks;
    *other = current;
    tn_note_change(world);
}

static void drop_cells(tern_world *world, const tn_column *column, uint32_t slot)
{
    for (; column; column = tn_next_column(world, column, slot))
        if (column->layout.needs_drop && tn_is_stored(column, slot))
            tn_value_drop(world, &column->layout, tn_value_of(column, slot));
}

/* Runs the destructors of the world's state, and frees it. */
static void discard_state(tern_world *world)
{
    for (uint32_t slot = 1; world->state.columns && slot < world->state.slots.count; slot++) {
        drop_cells(world, tn_first_component(world, slot), slot);
        drop_cells(world, tn_first_data(world, slot), slot);
    }
    for (tn_system *system = world->state.systems; system; system = system->next)
        tn_value_drop(world, &system->layout, system->state);
    while (world->blocks)
        tn_block_unlink(world, world->blocks);
}

void tn_restore_run(tn_restore *restore, void (*build)(tn_restore *restore))
{
    tern_world *world = restore->world;
    aside other = {0};

    world->busy = true;
    exchange(world, &other);
    if (tn_restore_worked(restore, !tn_world_state_init(world)))
        build(restore);
    world->state.scenes.unknown = !world->state.scenes.size;
    if (!restore->error.status)
        exchange(world, &other);
    discard_state(world);
    exchange(world, &other);
    world->busy = false;
    if (restore->error.status || world->in_trial)
        return;
    world->ranked_ahead.count = 0;
    tn_snapshots_abandon(world, NULL);
    tn_timeline_jumped(world, false);
}

void tn_restore_fail(tn_restore *restore, tern_status status, const char *format, ...)
{
    tern_error *error = &restore->error;
    if (error->status)
        return;
    TN_REPORT(error, NULL, status, format);
    if (restore->slot && status != TERN_ERROR_MEMORY)
        tern_error_set(error, status, "in slot %u, %s", (unsigned)restore->slot, error->message);
}

bool tn_restore_require(tn_restore *restore, bool holds, const char *otherwise)
{
    if (!holds)
        tn_restore_fail(restore, TERN_ERROR_FORMAT, "%s", otherwise);
    return holds && !restore->error.status;
}

bool tn_restore_worked(tn_restore *restore, bool holds)
{
    const tern_error *cause = &restore->world->error;
    bool our_fault = cause->status == TERN_ERROR_MEMORY || cause->status == TERN_ERROR_LIMIT;
    if (!holds)
        tn_restore_fail(restore, our_fault ? cause->status : TERN_ERROR_FORMAT, "%s",
                        cause->message);
    return holds && !restore->error.status;
}

void tn_restore_scene_notes(tn_restore *restore, const uint8_t *bytes, size_t size)
{
    if (!size || restore->error.status)
        return;
    uint8_t *copy = tn_heap_allocate(restore->world, size);
    if (tn_restore_worked(restore, copy))
        restore->world->state.scenes = (tn_loaded_scenes){memcpy(copy, bytes, size), size};
}

void tn_restore_system(tn_restore *restore, const tn_value_record *record)
{
    tern_world *world = restore->world;
    tn_system *system = tn_register_system(world, (const tern_system_def *)record->type);
    if (restore->error.status ||
        !tn_restore_worked(restore, !tn_system_add(world, system, record->value, TN_VALUE_MOVE))) {
        tn_value_drop(world, &system->layout, record->value);
        return;
    }
    system->started = record->flags & TN_LIFE_STARTED;
    system->cursor = 0 - record->cursor_age;
    system->generation = record->generation + world->salt;
}

static tn_channel *channel_for(const tn_restore *restore, const tn_message_record *record)
{
    return tn_register_message(restore->world, (const tern_message_def *)record->type);
}

/* Until the counters come, orders are as if the next were 0. */
void tn_restore_pending(tn_restore *restore, const tn_message_record *record, bool first)
{
    tn_channel *channel = channel_for(restore, record);
    if (!tn_restore_require(restore, !first || !channel->logs[TN_THIS_TICK].count,
                            "a message type is there twice") ||
        !tn_restore_require(restore, record->age > 0, "a message is from the future") ||
        !tn_restore_worked(restore, !tn_channel_reserve(restore->world, channel, 1)))
        return;
    memcpy(tn_channel_append(channel, record->route, 0 - record->age), record->payload,
           channel->layout.size);
}

void tn_restore_timer_slots(tn_restore *restore, uint32_t count)
{
    if (count && !restore->error.status &&
        tn_restore_worked(restore, !tn_timers_reserve(restore->world, count)))
        restore->world->state.timers.last = count;
}

void tn_restore_timer(tn_restore *restore, uint32_t timer, const tn_message_record *record)
{
    tern_world *world = restore->world;
    if (restore->error.status)
        return;
    *tn_timer_next_free(&world->state.timers, timer) = record->next_free;
    if (!record->type)
        return;
    const tn_timer saved = {channel_for(restore, record),
                            record->due,
                            record->sequence,
                            record->route,
                            record->audience,
                            timer,
                            record->generation + world->salt};
    tn_restore_worked(restore, !tn_timer_put_back(world, &saved, record->payload));
}

void tn_restore_command(tn_restore *restore, const tn_message_record *record)
{
    const tn_channel *channel = channel_for(restore, record);
    if (tn_restore_require(restore, channel->def->apply, "a command's type has no `apply`"))
        tn_restore_worked(restore, !tn_command_push(restore->world, channel, record->payload));
}

/* The free list must take in every free slot once, and then end. */
static void stack_free_timers(tn_restore *restore, uint32_t slot)
{
    const tn_timers *timers = &restore->world->state.timers;
    uint32_t left = timers->last - timers->count;
    for (; left > 0 && slot && !tn_timer_in(timers, slot); slot = *tn_timer_next_free(timers, slot))
        timers->free[--left] = slot;
    tn_restore_require(restore, left == 0 && !slot, "the list of free timers is broken");
}

void tn_restore_counters(tn_restore *restore, const tn_counters *counters)
{
    tn_world_state *state = &restore->world->state;
    if (restore->error.status)
        return;
    state->ticks = counters->ticks;
    state->random.state = counters->random;
    state->serial = counters->serial + restore->world->salt;
    state->sent = counters->messages_in_tick;
    state->next_order = counters->messages_ever;
    for (tn_system *system = state->systems; system; system = system->next)
        system->cursor += state->next_order;
    for (const tn_channel *channel = state->channels; channel; channel = channel->next)
        for (uint32_t i = 0; i < channel->logs[TN_THIS_TICK].count; i++)
            tn_record_sent(channel, &channel->logs[TN_THIS_TICK], i)->order += state->next_order;
    state->timers.sequence = counters->timers_started;
    stack_free_timers(restore, counters->first_free_timer);
    if (!restore->error.status)
        tn_restore_worked(
            restore, !tn_wheel_sort(restore->world, &state->timers.wheel, state->timers.count));
}
