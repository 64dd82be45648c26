#include "core/records.h"

#include "core/component.h"
#include "core/datum.h"

tn_counters tn_counters_of(const tern_world *world)
{
    const tn_world_state *state = &world->state;
    return (tn_counters){state->ticks,
                         state->random.state,
                         state->timers.sequence,
                         state->slots.page_count,
                         state->timers.last,
                         tn_timers_first_free(&state->timers),
                         state->serial - world->salt,
                         state->next_order,
                         state->sent};
}

tn_page_record tn_page_record_of(const tern_world *world, uint32_t page)
{
    uint32_t kind = world->state.slots.pages[page].kind;
    return (tn_page_record){kind < TN_FIRST_NAMED_KIND ? kind : TN_FIRST_NAMED_KIND,
                            tn_name_text(world, world->state.slots.kinds[kind].name)};
}

static tn_slot_status status_of(const tern_world *world, uint32_t slot)
{
    const tn_slot_page *page = tn_slot_page_of(world, slot);
    if (tn_has_bit(page->alive, slot))
        return tn_has_bit(page->disabled, slot) ? TN_SLOT_DISABLED : TN_SLOT_ENABLED;
    if (tn_has_bit(page->dying, slot))
        return TN_SLOT_DYING;
    if (tn_has_bit(page->retired, slot) && !tn_first_data(world, slot))
        return TN_SLOT_FREE;
    return tn_has_bit(page->used, slot) ? TN_SLOT_DATA_ONLY : TN_SLOT_FREE;
}

tn_slot_record tn_slot_record_of(const tern_world *world, uint32_t slot)
{
    const tn_node *node = tn_node_of(world, slot);
    return (tn_slot_record){status_of(world, slot),
                            world->state.slots.generations[slot] - world->salt,
                            tn_name_text(world, tn_name_of(world, slot)), node->first_child,
                            node->parent ? node->next : 0};
}

const uint8_t *tn_scene_notes_of(const tern_world *world, size_t *size)
{
    *size = world->state.scenes.size;
    return world->state.scenes.bytes;
}

tern_entity tn_entity_in(const tern_world *world, uint32_t slot)
{
    return tn_slot_alive(world, slot) ? tn_entity_at(world, slot) : TERN_NO_ENTITY;
}

bool tn_next_datum(const tern_world *world, uint32_t slot, tn_value_record *record)
{
    const tn_column *column =
        record->place ? tn_next_column(world, record->place, slot) : tn_first_data(world, slot);
    if (!(record->place = column))
        return false;
    const tn_page *page = tn_page_of(column, slot);
    const tn_cell *cell = tn_cell_of(column, slot);
    record->type = column->layout.type;
    record->value = tn_is_stored(column, slot) ? tn_value_of(column, slot) : NULL;
    record->generation = cell->generation - world->salt;
    record->flags = (tn_is_stored(column, slot) ? TN_HOLD_STORED : 0) |
                    (cell->added ? TN_HOLD_ADDED : 0) |
                    (tn_is_linked(column, slot) ? TN_HOLD_LINKED : 0) |
                    (tn_has_bit(page->parked, slot) ? TN_HOLD_PARKED : 0);
    record->home = page->shares ? tn_share_of(column, slot)->home : 0;
    record->retains = page->shares ? tn_share_of(column, slot)->retains : 0;
    return true;
}

bool tn_next_component(const tern_world *world, uint32_t slot, tn_value_record *record)
{
    const tn_column *lane = record->place ? tn_next_column(world, record->place, slot)
                                          : tn_first_component(world, slot);
    if (!(record->place = lane))
        return false;
    const tn_page *page = tn_page_of(lane, slot);
    const tn_cell *cell = tn_cell_of(lane, slot);
    record->type = lane->layout.type;
    record->value = tn_value_of(lane, slot);
    record->generation = cell->generation - world->salt;
    record->flags = (tn_has_bit(page->started, slot) ? TN_LIFE_STARTED : 0) |
                    (tn_has_bit(page->parked, slot) ? TN_LIFE_DETACHED : 0);
    record->name = tn_name_text(world, page->names ? page->names[slot % TN_PAGE_SLOTS] : 0);
    record->priority = lane->batch->priority;
    record->cursor_age =
        page->cursors ? world->state.next_order - page->cursors[slot % TN_PAGE_SLOTS] : 0;
    return true;
}

bool tn_next_system(const tern_world *world, tn_value_record *record)
{
    const tn_system *last = record->place, *system = last ? last->next : world->state.systems;
    if (system)
        *record = (tn_value_record){
            &system->def->type,
            system->state,
            system->generation - world->salt,
            system->started ? TN_LIFE_STARTED : 0,
            .cursor_age = system->listens.count ? world->state.next_order - system->cursor : 0,
            .place = system};
    return system;
}

/* The wheel is left out, since `due` and `sequence` order every pair. */
tn_message_record tn_timer_record_of(const tern_world *world, uint32_t timer)
{
    tn_timer *slot = tn_timer_in(&world->state.timers, timer);
    if (!slot)
        return (tn_message_record){.next_free = *tn_timer_next_free(&world->state.timers, timer)};
    return (tn_message_record){&slot->channel->def->type,
                               tn_timer_payload(&world->state.timers, slot),
                               slot->route,
                               0,
                               slot->audience,
                               slot->due,
                               slot->sequence,
                               slot->generation - world->salt};
}

/* Between ticks, everyone has had their turn at the last tick's log. */
uint32_t tn_pending_count(const tern_world *world, const tern_type *type)
{
    const tn_channel *channel = tn_registry_find(&world->state.registry, type)->known.message;
    return channel ? channel->logs[TN_THIS_TICK].count : 0;
}

void tn_visit_pending(const tern_world *world, const tern_type *type, tn_message_visitor *visit,
                      void *user)
{
    const tn_channel *channel = tn_registry_find(&world->state.registry, type)->known.message;
    for (uint32_t i = 0, count = tn_pending_count(world, type); i < count; i++) {
        const tn_record *record = tn_record_sent(channel, &channel->logs[TN_THIS_TICK], i);
        visit(user, &(tn_message_record){type, record + 1, record->route,
                                         world->state.next_order - record->order});
    }
}

void tn_visit_commands(const tern_world *world, tn_message_visitor *visit, void *user)
{
    const tn_commands *commands = &world->state.commands;
    for (size_t at = 0; at < commands->size;) {
        const tn_command *command = (const void *)(commands->queued + at);
        visit(user, &(tn_message_record){&command->channel->def->type, command + 1});
        at += command->size;
    }
}

static bool names_something(const tern_world *world, tern_field_kind kind, tern_entity handle)
{
    if (kind == TERN_FIELD_COMPONENT)
        return tern_component_alive(world, (tern_component){handle.slot, handle.generation});
    if (kind == TERN_FIELD_DATA)
        return tern_data_alive(world, (tern_data){handle.slot, handle.generation});
    return tern_timer_alive(world, (tern_timer){handle.slot, handle.generation});
}

uint32_t tn_generation_unsalted(const tern_world *world, tern_field_kind kind, tern_entity handle)
{
    const tn_slots *slots = &world->state.slots;
    uint32_t generation = handle.generation - world->salt;
    /* A living thing may be from before the serial wrapped. */
    bool ours = kind == TERN_FIELD_ENTITY
                    ? handle.slot < slots->count &&
                          generation <= slots->generations[handle.slot] - world->salt
                    : generation <= world->state.serial - world->salt ||
                          names_something(world, kind, handle);
    return ours ? generation : 0;
}

uint32_t tn_generation_salted(const tern_world *world, uint32_t generation)
{
    return generation + world->salt;
}

const tern_field *tn_spawned_field(const tn_value_record *component, tern_entity *child)
{
    const tern_field *field =
        tern_type_field(component->type, ((const tern_component_def *)component->type)->spawns);
    if (field)
        memcpy(child, (const char *)component->value + field->offset, sizeof *child);
    return field;
}
