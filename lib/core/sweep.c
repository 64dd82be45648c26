/* The sweep: shutting down what is dead, and then reclaiming it.
 *
 * Shutdowns go in waves, so that children come before parents: first the entities with no dying
 * children, then their parents, and so on. Each wave is in the reverse of run order. Nothing is
 * reclaimed until all have run, so they can read each other's data. */
#include "base/sort.h"
#include "core/component.h"
#include "core/entity.h"
#include "core/runner.h"
#include "core/tree.h"

tern_status tn_sweep_reserve(tern_world *world, size_t count)
{
    return TN_RESERVE(world, world->shutdowns, world->state.shutdown_count + count)
               ? TERN_OK
               : TERN_ERROR_MEMORY;
}

static uint32_t next_unswept_page(const tern_world *world, uint32_t page)
{
    return tn_next_bit(world->state.slots.unswept, world->state.slots.page_count, page);
}

static bool is_dying(const tern_world *world, uint32_t slot)
{
    return tn_has_bit(tn_slot_page_of(world, slot)->dying, slot);
}

static void number_waves(tern_world *world)
{
    for (uint32_t slot = world->state.first_dying; slot; slot = tn_node_of(world, slot)->next) {
        const tn_node *node = tn_node_of(world, slot);
        if (is_dying(world, node->parent) && tn_node_of(world, node->parent)->wave <= node->wave)
            tn_node_edit(world, node->parent)->wave = node->wave + 1;
    }
}

static size_t list_shutdowns(tern_world *world, uint32_t slot, size_t count)
{
    bool dying = is_dying(world, slot);
    uint32_t place = 0;
    for (const tn_column *lane = tn_first_component(world, slot); lane;
         lane = tn_next_column(world, lane, slot), place++) {
        tn_page *page = tn_page_of(lane, slot);
        if (!tn_def_of(lane)->shutdown || !tn_has_bit(page->started, slot) ||
            (!dying && tn_component_live(lane, slot)))
            continue;
        page->started &= ~tn_bit(slot);
        world->shutdowns.items[count++] =
            (tn_shutdown){lane, slot, dying ? tn_node_of(world, slot)->wave : 0, place};
    }
    return count;
}

/* Sorts into the reverse of the order of shutdown, which is how they tend to be listed. */
static bool shuts_down_later(const void *a, const void *b)
{
    const tn_shutdown *one = a;
    const tn_shutdown *other = b;
    if (one->wave != other->wave)
        return one->wave > other->wave;
    if (one->lane->order != other->lane->order)
        return one->lane->order < other->lane->order;
    return one->slot != other->slot ? one->slot < other->slot : one->place < other->place;
}

static void run_shutdowns(tern_world *world)
{
    size_t count = 0;
    number_waves(world);
    for (uint32_t page = 0; (page = next_unswept_page(world, page)) < world->state.slots.page_count;
         page++) {
        const tn_slot_page *slots = &world->state.slots.pages[page];
        TN_EACH_BIT (slots->dying | slots->shedding, row)
            count = list_shutdowns(world, page * TN_PAGE_SLOTS + (uint32_t)row, count);
    }
    tn_sort(world->shutdowns.items, count, sizeof(tn_shutdown), shuts_down_later);
    while (count-- > 0) {
        const tn_shutdown next = world->shutdowns.items[count];
        tn_runner_call(world, next.lane, next.slot, tn_def_of(next.lane)->shutdown);
    }
}

static void reclaim_page(tern_world *world, uint32_t page)
{
    tn_slot_page *slots = &world->state.slots.pages[page];
    TN_EACH_BIT (slots->shedding & ~slots->dying, row)
        tn_components_reclaim(world, page * TN_PAGE_SLOTS + (uint32_t)row, false);
    tn_entities_reclaim(world, page, slots->dying);
    slots->shedding = 0;
    world->state.slots.unswept[page / 64] &= ~tn_bit(page);
}

void tn_sweep(tern_world *world)
{
    tn_world_state *state = &world->state;
    if (!state->unswept)
        return;
    world->sweeping = true;
    while (state->unswept) {
        state->unswept = false;
        if (state->shutdown_count)
            run_shutdowns(world);
    }
    for (uint32_t page = 0; (page = next_unswept_page(world, page)) < state->slots.page_count;
         page++)
        reclaim_page(world, page);
    state->first_dying = state->last_dying = 0;
    world->sweeping = false;
}
