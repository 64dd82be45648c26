/* The walk through a world: slots, systems, messages, timers, commands and counters. */
#include "store/walk.h"

#include "core/component.h"
#include "core/datum.h"
#include <string.h>

/* Messages and cursors are placed by how long ago they were, which the diff can compare. */
static uint32_t age_of(const tn_walk *walk, uint32_t order)
{
    return walk->world->state.next_order - order;
}

static void put_name(tn_walk *walk, const char *aspect, uint32_t id)
{
    tn_put_text(walk, aspect, tn_name_text(walk->world, id), TERN_NAME_SIZE);
}

static void put_generation(tn_walk *walk, uint32_t generation)
{
    tn_put_number(walk, "generation", tn_unsalted(walk->world, generation));
}

static uint32_t hold_of(const tn_column *column, uint32_t slot)
{
    uint8_t flags = tn_cell_of(column, slot)->flags;
    return (flags & TN_STORED ? TN_HOLD_STORED : 0) | (flags & TN_ADDED ? TN_HOLD_ADDED : 0) |
           (flags & TN_LINKED ? TN_HOLD_LINKED : 0) |
           (tn_has_bit(tn_page_of(column, slot)->parked, slot) ? TN_HOLD_PARKED : 0);
}

/* The counts of components and of linked entities are left out, since those imply them. */
static void put_datum(tn_walk *walk, const tn_column *column, uint32_t slot)
{
    uint32_t hold = hold_of(column, slot);
    tn_put_type(walk, TN_DATA, column->layout.type);
    tn_put_number(walk, "way of being held", hold);
    if (hold & TN_HOLD_LINKED)
        tn_put_number(walk, "slot that it is shared from", tn_share_of(column, slot)->home);
    if (!(hold & TN_HOLD_STORED))
        return;
    tn_put_value(walk, column->layout.type, tn_value_of(column, slot));
    tn_put_number(walk, "retains",
                  tn_page_of(column, slot)->shares ? tn_share_of(column, slot)->retains : 0);
    put_generation(walk, tn_cell_of(column, slot)->generation);
}

static void put_component(tn_walk *walk, const tn_column *lane, uint32_t slot)
{
    const tn_page *page = tn_page_of(lane, slot);
    const tn_cell *cell = tn_cell_of(lane, slot);
    const tn_batch *batch = lane->batch;
    const tern_type *type = &batch->type->def->type;
    uint32_t name = page->names ? page->names[slot % TN_PAGE_SLOTS] : 0;
    bool usual_priority = batch->priority == batch->type->def->priority;

    tn_put_type(walk, TN_COMPONENT, type);
    put_name(walk, "name", name);
    walk->place.name = name ? tn_name_text(walk->world, name) : NULL;
    tn_put_number(walk, "priority (coded)",
                  usual_priority ? 0 : tn_fold_sign((uint64_t)batch->priority) + 1);
    tn_put_value(walk, type, tn_value_of(lane, slot));
    tn_put_number(walk, "stage of life",
                  (cell->flags & TN_STARTED ? TN_LIFE_STARTED : 0) |
                      (cell->flags & TN_LIVE ? 0 : TN_LIFE_DETACHED));
    tn_put_number(walk, "messages sent since it last read",
                  batch->type->listens.count ? age_of(walk, page->cursors[slot % TN_PAGE_SLOTS])
                                             : 0);
    put_generation(walk, cell->generation);
}

static tn_slot_use_code use_of(const tn_slot_page *page, uint32_t slot)
{
    if (tn_has_bit(page->alive, slot))
        return tn_has_bit(page->disabled, slot) ? TN_SLOT_DISABLED : TN_SLOT_ENABLED;
    if (tn_has_bit(page->dying, slot))
        return TN_SLOT_DYING;
    return tn_has_bit(page->used, slot) ? TN_SLOT_DATA_ONLY : TN_SLOT_FREE;
}

static void put_slot(tn_walk *walk, uint32_t slot)
{
    const tern_world *world = walk->world;
    tn_slot_use_code use = use_of(tn_slot_page_of(world, slot), slot);
    walk->place.slot = slot;
    tn_put_number(walk, "use (0 free, 1 enabled, 2 disabled, 3 data only, 4 dying)", use);
    put_generation(walk, world->state.slots.generations[slot]);
    if (use == TN_SLOT_FREE)
        return;

    if (use != TN_SLOT_DATA_ONLY) {
        const tn_node *node = tn_node_of(world, slot);
        put_name(walk, "name", tn_name_of(world, slot));
        tn_put_number(walk, "first child", node->first_child);
        tn_put_number(walk, "next sibling", node->parent ? node->next : 0);
    }
    for (const tn_column *column = tn_first_data(world, slot); column;
         column = tn_next_column(world, column, slot))
        put_datum(walk, column, slot);
    tn_put_end(walk, TN_DATA);
    for (const tn_column *lane = tn_first_component(world, slot); lane;
         lane = tn_next_column(world, lane, slot))
        put_component(walk, lane, slot);
    tn_put_end(walk, TN_COMPONENT);
}

static void put_pages(tn_walk *walk)
{
    const char *aspect = "kind of its page (0 none, 1 default, 2 loose data, 3 named)";
    const tn_slots *slots = &walk->world->state.slots;
    for (uint32_t page = 0; page < slots->page_count && !walk->status; page++) {
        uint32_t kind = slots->pages[page].kind;
        uint32_t first = page ? page * TN_PAGE_SLOTS : 1;
        walk->place.slot = first;
        tn_put_number(walk, aspect, 1 + (kind < TN_FIRST_NAMED_KIND ? kind : TN_FIRST_NAMED_KIND));
        if (kind >= TN_FIRST_NAMED_KIND)
            put_name(walk, "kind", slots->kinds[kind].name);
        for (uint32_t slot = first; slot < (page + 1) * TN_PAGE_SLOTS; slot++)
            put_slot(walk, slot);
    }
    walk->place.slot = slots->count;
    tn_put_number(walk, aspect, TN_END_OF_LIST);
    walk->place.slot = 0;
}

static void put_systems(tn_walk *walk)
{
    for (const tn_system *system = walk->world->state.systems; system; system = system->next) {
        tn_put_type(walk, TN_SYSTEM, &system->def->type);
        tn_put_value(walk, &system->def->type, system->state);
        tn_put_number(walk, "stage of life", system->started ? TN_LIFE_STARTED : 0);
        tn_put_number(walk, "messages sent since it last read",
                      system->listens.count ? age_of(walk, system->cursor) : 0);
        put_generation(walk, system->generation);
    }
    tn_put_end(walk, TN_SYSTEM);
}

static void put_route(tn_walk *walk, tn_route route)
{
    tn_put_entity(walk, "sender", route.sender);
    tn_put_entity(walk, "receiver", route.receiver);
    tn_put_number(walk, "generation of the one to skip",
                  route.skip ? tn_unsalted(walk->world, route.skip) : 0);
}

/* The channel with pending messages whose name is next after that of `last`, or NULL. */
static const tn_channel *next_channel(const tern_world *world, const tn_channel *last)
{
    const tn_channel *best = NULL;
    for (const tn_channel *channel = world->state.channels; channel; channel = channel->next) {
        const char *name = channel->def->type.name;
        if (channel->recent != channel->end && (!last || strcmp(name, last->def->type.name) > 0) &&
            (!best || strcmp(name, best->def->type.name) < 0))
            best = channel;
    }
    return best;
}

/* Between ticks, everyone has had their turn at the messages before `recent`. */
static void put_messages(tn_walk *walk)
{
    for (const tn_channel *channel = next_channel(walk->world, NULL); channel;
         channel = next_channel(walk->world, channel)) {
        tn_put_type(walk, TN_MESSAGE, &channel->def->type);
        tn_put_number(walk, "number pending", channel->end - channel->recent);
        for (uint32_t position = channel->recent; position != channel->end; position++) {
            tn_record *record = tn_record_at(channel, position);
            tn_put_value(walk, &channel->def->type, tn_payload_of(channel, record));
            put_route(walk, record->route);
            tn_put_number(walk, "messages sent since", age_of(walk, record->order));
        }
    }
    tn_put_end(walk, TN_MESSAGE);
}

/* The shape of the heap is left out, since `due` and `sequence` order every pair. */
static void put_timers(tn_walk *walk)
{
    const tn_timers *timers = &walk->world->state.timers;
    tn_put_number(walk, "number of timer slots", timers->last);
    for (uint32_t slot = 1; slot <= timers->last; slot++) {
        const tn_timer *timer = &timers->slots[slot];
        if (!timer->channel) {
            tn_put_end(walk, TN_MESSAGE);
            tn_put_number(walk, "next free timer", timer->place);
            continue;
        }
        tn_put_type(walk, TN_MESSAGE, &timer->channel->def->type);
        walk->place.noun = "delayed message";
        tn_put_value(walk, &timer->channel->def->type, timer->payload);
        put_route(walk, timer->route);
        tn_put_number(walk, "audience", timer->audience);
        tn_put_number(walk, "tick that it is due", timer->due);
        tn_put_number(walk, "place among timers", timer->sequence);
        put_generation(walk, timer->generation);
    }
    walk->place.type = NULL;
    tn_put_number(walk, "first free timer", timers->first_free);
    tn_put_number(walk, "number of timers started", timers->sequence);
}

static void put_commands(tn_walk *walk)
{
    const tn_commands *commands = &walk->world->state.commands;
    for (size_t at = 0; at < commands->size;) {
        const tn_command *command = (const tn_command *)(const void *)(commands->queued + at);
        tn_put_type(walk, TN_MESSAGE, &command->channel->def->type);
        walk->place.noun = "command";
        tn_put_value(walk, &command->channel->def->type, command + 1);
        at += command->size;
    }
    tn_put_end(walk, TN_MESSAGE);
}

static void put_counters(tn_walk *walk)
{
    const tern_world *world = walk->world;
    tn_put_number(walk, "tick rate", world->options.tick_rate);
    tn_put_number(walk, "ticks", world->state.ticks);
    tn_put_number(walk, "generator", world->state.random.state);
    tn_put_number(walk, "number of things ever made", tn_unsalted(world, world->state.serial));
    tn_put_number(walk, "number of messages ever sent", world->state.next_order);
    tn_put_number(walk, "number of messages sent in this tick", world->state.sent);
}

/* Kept beside the world, so that hashing every tick allocates nothing. */
typedef struct walk_memory {
    tn_scratch tags;
    tn_scratch used;
    tn_scratch encoded;
} walk_memory;

static void free_walk_memory(tern_world *world, void *service)
{
    walk_memory *memory = service;
    tn_scratch_free(world, &memory->tags);
    tn_scratch_free(world, &memory->used);
    tn_scratch_free(world, &memory->encoded);
}

static const tern_service_def walk_memory_def = {
    .name = "the state walk's memory",
    .size = sizeof(walk_memory),
    .destroy = free_walk_memory,
};

static tern_status prepare(tn_walk *walk)
{
    tern_world *world = walk->world;
    size_t entries = (size_t)world->state.registry.mask + 1;
    walk_memory *memory = TERN_SERVICE(world, walk_memory);
    if (!memory || tn_scratch_reserve(world, &memory->tags, entries * sizeof *walk->tags) ||
        tn_scratch_reserve(world, &memory->used, entries * sizeof *walk->used))
        return TERN_ERROR_MEMORY;
    walk->tags = memset(memory->tags.bytes, 0, entries * sizeof *walk->tags);
    walk->used = memory->used.bytes;
    walk->encoded = &memory->encoded;
    return TERN_OK;
}

tern_status tn_walk_world(tn_walk *walk)
{
    if (prepare(walk))
        return TERN_ERROR_MEMORY;
    put_pages(walk);
    put_systems(walk);
    put_messages(walk);
    put_timers(walk);
    put_commands(walk);
    put_counters(walk);
    if (walk->out.failed && !walk->status)
        return tern_world_fail(walk->world, TERN_ERROR_MEMORY, "out of memory writing out a world");
    return walk->status;
}
