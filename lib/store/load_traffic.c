/* Reading systems, pending messages, timers and commands. */
#include "core/system.h"
#include "store/load.h"

static void read_system(tn_loader *loader, const tn_saved_type *saved)
{
    tern_world *world = loader->world;
    tn_system *system = tn_register_system(world, (const tern_system_def *)saved->type);
    void *state = tn_load_worked(loader, system) ? tn_load_loose_value(loader, saved) : NULL;
    if (!state)
        return;
    if (tn_system_add(world, system, state, TN_VALUE_MOVE)) {
        tn_load_worked(loader, false);
        tn_value_drop(world, &system->layout, state);
        return;
    }
    system->started = tn_read_number(&loader->in, TN_LIFE_STARTED);
    system->cursor = 0 - tn_read_u32(&loader->in);
    system->generation = tn_load_generation(loader);
}

static tn_channel *channel_for(tn_loader *loader, const tn_saved_type *saved)
{
    tn_channel *channel = tn_register_message(loader->world, (const tern_message_def *)saved->type);
    return tn_load_worked(loader, channel) ? channel : NULL;
}

static tn_route read_route(tn_loader *loader)
{
    tn_route route;
    route.sender = tn_load_handle(loader);
    route.receiver = tn_load_handle(loader);
    route.skip = tn_load_generation(loader);
    if (route.skip == loader->world->salt)
        route.skip = 0;
    return route;
}

static void read_channel(tn_loader *loader, const tn_saved_type *saved)
{
    tn_channel *channel = channel_for(loader, saved);
    if (!channel || !tn_load_require(loader, !channel->end, "a message type is there twice"))
        return;
    uint32_t age = UINT32_MAX;
    for (uint32_t left = tn_read_count(&loader->in); left > 0; left--) {
        if (!tn_load_worked(loader, !tn_channel_reserve(loader->world, channel, 1)) ||
            !tn_load_value(loader, saved,
                           tn_payload_of(channel, tn_record_at(channel, channel->end))))
            return;
        tn_route route = read_route(loader);
        age = (uint32_t)tn_read_number(&loader->in, age - 1);
        tn_load_require(loader, age > 0, "a message is from the future");
        tn_channel_append(channel, route, 0 - age);
    }
}

/* Starts the timer as if its slot were the only free one. */
static void read_timer(tn_loader *loader, const tn_saved_type *saved, uint32_t slot)
{
    tn_timers *timers = &loader->world->state.timers;
    tn_channel *channel = channel_for(loader, saved);
    const void *payload = channel ? tn_load_loose_value(loader, saved) : NULL;
    tn_route route = read_route(loader);
    tern_audience audience = (tern_audience)tn_read_number(&loader->in, TERN_TO_EVERYONE);
    uint64_t due = tn_read_number(&loader->in, UINT64_MAX);
    timers->sequence = tn_read_number(&loader->in, UINT64_MAX);
    timers->first_free = slot;
    if (tn_loading(loader) &&
        tn_load_worked(loader,
                       tn_timer_start(loader->world, channel, payload, route, audience, due).slot))
        timers->slots[slot].generation = tn_load_generation(loader);
}

/* The free list must take in every free slot once, and then end. */
static void check_free_timers(tn_loader *loader)
{
    const tn_timers *timers = &loader->world->state.timers;
    uint32_t slot = timers->first_free;
    uint32_t left = timers->last - timers->count;
    for (; left > 0 && slot && !timers->slots[slot].channel; left--)
        slot = timers->slots[slot].place;
    tn_load_require(loader, left == 0 && !slot, "the list of free timers is broken");
}

static void read_timers(tn_loader *loader)
{
    tn_timers *timers = &loader->world->state.timers;
    timers->last = tn_read_count(&loader->in);
    if (timers->last) {
        timers->slots =
            tn_heap_reserve(loader->world, NULL, (size_t)timers->last + 1, sizeof *timers->slots);
        tn_load_worked(loader, timers->slots);
    }
    for (uint32_t slot = 1; slot <= timers->last && tn_loading(loader); slot++) {
        const tn_saved_type *saved = tn_load_type(loader, TN_MESSAGE);
        if (saved)
            read_timer(loader, saved, slot);
        else
            timers->slots[slot].place = (uint32_t)tn_read_number(&loader->in, timers->last);
    }
    timers->first_free = (uint32_t)tn_read_number(&loader->in, timers->last);
    timers->sequence = tn_read_number(&loader->in, UINT64_MAX);
    if (tn_loading(loader))
        check_free_timers(loader);
}

static void read_command(tn_loader *loader, const tn_saved_type *saved)
{
    const tn_channel *channel = channel_for(loader, saved);
    const void *payload = channel ? tn_load_loose_value(loader, saved) : NULL;
    if (payload && tn_load_require(loader, channel->def->apply, "a command's type has no `apply`"))
        tn_load_worked(loader, !tn_command_push(loader->world, channel, payload));
}

static void read_list(tn_loader *loader, tn_sort_of_type sort,
                      void (*read)(tn_loader *loader, const tn_saved_type *saved))
{
    for (const tn_saved_type *saved; (saved = tn_load_type(loader, sort));)
        read(loader, saved);
}

void tn_load_traffic(tn_loader *loader)
{
    read_list(loader, TN_SYSTEM, read_system);
    read_list(loader, TN_MESSAGE, read_channel);
    read_timers(loader);
    read_list(loader, TN_MESSAGE, read_command);
}

void tn_load_set_next_order(tn_loader *loader, uint32_t next_order)
{
    tn_state *state = &loader->world->state;
    state->next_order = next_order;
    for (tn_system *system = state->systems; system; system = system->next)
        system->cursor += next_order;
    for (const tn_channel *channel = state->channels; channel; channel = channel->next)
        for (uint32_t position = 0; position < channel->end; position++)
            tn_record_at(channel, position)->order += next_order;
}
