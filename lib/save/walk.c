/* The walk through a world: slots, systems, messages, timers, commands and counters. */
#include "save/walk.h"

#include <string.h>

static void put_name(tn_walk *walk, const char *aspect, const char *name)
{
    tn_put_text(walk, aspect, name, TERN_NAME_SIZE);
}

/* The counts of components and of linked entities are left out, since those imply them. */
static void put_datum(tn_walk *walk, const tn_value_record *datum)
{
    tn_put_type(walk, TN_DATA, datum->type);
    tn_put_number(walk, "way of being held", datum->flags);
    if (datum->flags & TN_HOLD_LINKED)
        tn_put_number(walk, "slot that it is shared from", datum->home);
    if (!(datum->flags & TN_HOLD_STORED))
        return;
    tn_put_value(walk, datum->type, datum->value);
    tn_put_number(walk, "retains", datum->retains);
    tn_put_number(walk, "generation", datum->generation);
}

/* What components and systems both end with. */
static void put_running(tn_walk *walk, const tn_value_record *running)
{
    tn_put_value(walk, running->type, running->value);
    tn_put_number(walk, "stage of life", running->flags);
    tn_put_number(walk, "messages sent since it last read", running->cursor_age);
    tn_put_number(walk, "generation", running->generation);
}

static void put_component(tn_walk *walk, const tn_value_record *component)
{
    bool usual = component->priority == ((const tern_component_def *)component->type)->priority;
    tn_put_type(walk, TN_COMPONENT, component->type);
    put_name(walk, "name", component->name);
    walk->place.name = *component->name ? component->name : NULL;
    tn_put_number(walk, "priority (coded)",
                  usual ? 0 : tn_fold_sign((uint64_t)component->priority) + 1);
    put_running(walk, component);
}

static void put_slot(tn_walk *walk, uint32_t slot)
{
    const tn_slot_record record = tn_slot_record_of(walk->world, slot);
    walk->place.slot = slot;
    tn_put_number(walk, "use (0 free, 1 enabled, 2 disabled, 3 data only, 4 dying)", record.status);
    tn_put_number(walk, "generation", record.generation);
    if (record.status == TN_SLOT_FREE)
        return;
    if (record.status != TN_SLOT_DATA_ONLY) {
        put_name(walk, "name", record.name);
        tn_put_number(walk, "first child", record.first_child);
        tn_put_number(walk, "next sibling", record.next_sibling);
    }
    for (tn_value_record datum = {0}; tn_next_datum(walk->world, slot, &datum);)
        put_datum(walk, &datum);
    tn_put_end(walk, TN_DATA);
    for (tn_value_record component = {0}; tn_next_component(walk->world, slot, &component);)
        put_component(walk, &component);
    tn_put_end(walk, TN_COMPONENT);
}

static void put_pages(tn_walk *walk, uint32_t count)
{
    const char *aspect = "kind of its page (0 none, 1 default, 2 loose data, 3 named)";
    for (uint32_t page = 0; page < count && !walk->status; page++) {
        const tn_page_record record = tn_page_record_of(walk->world, page);
        uint32_t first = page ? page * TN_PAGE_SLOTS : 1;
        walk->place.slot = first;
        tn_put_number(walk, aspect, 1 + record.kind);
        if (record.kind == TN_FIRST_NAMED_KIND)
            put_name(walk, "kind", record.name);
        for (uint32_t slot = first; slot < (page + 1) * TN_PAGE_SLOTS; slot++)
            put_slot(walk, slot);
    }
    walk->place.slot = count * TN_PAGE_SLOTS;
    tn_put_number(walk, aspect, TN_END_OF_LIST);
    walk->place.slot = 0;
}

static void put_systems(tn_walk *walk)
{
    for (tn_value_record system = {0}; tn_next_system(walk->world, &system);) {
        tn_put_type(walk, TN_SYSTEM, system.type);
        put_running(walk, &system);
    }
    tn_put_end(walk, TN_SYSTEM);
}

static void put_routed(tn_walk *walk, const tn_message_record *message)
{
    tn_put_value(walk, message->type, message->payload);
    tn_put_handle(walk, "sender", TERN_FIELD_ENTITY, message->route.sender);
    tn_put_handle(walk, "receiver", TERN_FIELD_ENTITY, message->route.receiver);
    tn_put_number(walk, "generation of the one to skip", message->route.skip);
}

static void put_pending(void *walk, const tn_message_record *message)
{
    put_routed(walk, message);
    tn_put_number(walk, "messages sent since", message->age);
}

/* The type with pending messages whose name is next after `last`, or NULL. */
static const tern_type *next_pending(const tern_world *world, const char *last)
{
    const tern_type *best = NULL;
    for (const tern_type *const *type = tn_catalog_of(world, TN_MESSAGE); *type; type++)
        if (tn_pending_count(world, *type) && strcmp((*type)->name, last) > 0 &&
            (!best || strcmp((*type)->name, best->name) < 0))
            best = *type;
    return best;
}

static void put_messages(tn_walk *walk)
{
    for (const tern_type *type = NULL;
         (type = next_pending(walk->world, type ? type->name : ""));) {
        tn_put_type(walk, TN_MESSAGE, type);
        tn_put_number(walk, "number pending", tn_pending_count(walk->world, type));
        tn_visit_pending(walk->world, type, put_pending, walk);
    }
    tn_put_end(walk, TN_MESSAGE);
}

static void put_timers(tn_walk *walk, const tn_counters *counters)
{
    tn_put_number(walk, "number of timer slots", counters->timer_slots);
    for (uint32_t slot = 1; slot <= counters->timer_slots; slot++) {
        const tn_message_record timer = tn_timer_record_of(walk->world, slot);
        if (!timer.type) {
            tn_put_end(walk, TN_MESSAGE);
            tn_put_number(walk, "next free timer", timer.next_free);
            continue;
        }
        tn_put_type(walk, TN_MESSAGE, timer.type);
        walk->place.noun = "delayed message";
        put_routed(walk, &timer);
        tn_put_number(walk, "audience", timer.audience);
        tn_put_number(walk, "tick that it is due", timer.due);
        tn_put_number(walk, "place among timers", timer.sequence);
        tn_put_number(walk, "generation", timer.generation);
    }
    walk->place.type = NULL;
    tn_put_number(walk, "first free timer", counters->first_free_timer);
    tn_put_number(walk, "number of timers started", counters->timers_started);
}

static void put_command(void *user, const tn_message_record *command)
{
    tn_walk *walk = user;
    tn_put_type(walk, TN_MESSAGE, command->type);
    walk->place.noun = "command";
    tn_put_value(walk, command->type, command->payload);
}

static void put_counters(tn_walk *walk, const tn_counters *counters)
{
    tn_put_number(walk, "tick rate", tern_world_options(walk->world)->tick_rate);
    tn_put_number(walk, "ticks", counters->ticks);
    tn_put_number(walk, "generator", counters->random);
    tn_put_number(walk, "number of things ever made", counters->serial);
    tn_put_number(walk, "number of messages ever sent", counters->messages_ever);
    tn_put_number(walk, "number of messages sent in this tick", counters->messages_in_tick);
}

static void free_memory(tern_world *world, void *service)
{
    tn_walk_memory *memory = service;
    TN_RELEASE(world, memory->tags);
    TN_RELEASE(world, memory->used);
    TN_RELEASE(world, memory->encoded);
}

static const tern_service_def tn_walk_memory_def = {"the state walk's memory",
                                                    sizeof(tn_walk_memory), free_memory};

tern_status tn_walk_world(tn_walk *walk)
{
    tern_world *world = walk->world;
    const tn_counters counters = tn_counters_of(world);
    size_t types = tn_type_index_limit(world);
    tn_walk_memory *memory = walk->memory = TERN_SERVICE(world, tn_walk_memory);
    if (!memory || !TN_RESERVE(world, memory->tags, types) ||
        !TN_RESERVE(world, memory->used, types))
        return TERN_ERROR_MEMORY;
    memset(memory->tags.items, 0, types * sizeof *memory->tags.items);
    memory->used.count = 0;

    put_pages(walk, counters.pages);
    put_systems(walk);
    put_messages(walk);
    put_timers(walk, &counters);
    tn_visit_commands(world, put_command, walk);
    tn_put_end(walk, TN_MESSAGE);
    put_counters(walk, &counters);
    if (walk->out.failed && !walk->status)
        return tern_world_fail(walk->world, TERN_ERROR_MEMORY, "out of memory writing out a world");
    return walk->status;
}

const tn_used_type *tn_types_walked(tern_world *world, size_t *count)
{
    const tn_walk_memory *memory = TERN_SERVICE(world, tn_walk_memory);
    *count = memory ? memory->used.count : 0;
    return memory ? memory->used.items : NULL;
}
