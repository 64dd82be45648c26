/* Reading and marking one slot of a world, and following its lists of cells. */
#ifndef TN_CORE_SLOT_ACCESS_H
#define TN_CORE_SLOT_ACCESS_H

#include "core/world.h"

static inline tn_slot_page *tn_slot_page_of(const tern_world *world, uint32_t slot)
{
    return &world->state.slots.pages[slot / TN_PAGE_SLOTS];
}

static inline bool tn_alive(const tern_world *world, tern_entity entity)
{
    const tn_slots *slots = &world->state.slots;
    return TN_LIKELY(entity.slot < slots->count) &&
           TN_LIKELY(slots->generations[entity.slot] == entity.generation) &&
           TN_LIKELY(entity.generation & 1);
}

static inline bool tn_slot_alive(const tern_world *world, uint32_t slot)
{
    return slot < world->state.slots.count && (world->state.slots.generations[slot] & 1);
}

static inline bool tn_slot_active(const tern_world *world, uint32_t slot)
{
    return tn_has_bit(world->state.slots.active[slot / TN_PAGE_SLOTS], slot);
}

/* The handle of the living or dying entity in a slot. Null for slot 0. */
static inline tern_entity tn_entity_at(const tern_world *world, uint32_t slot)
{
    return slot ? (tern_entity){slot, (world->state.slots.generations[slot] - 1) | 1}
                : TERN_NO_ENTITY;
}

/* A slot's place in the tree, to read. */
static inline const tn_node *tn_node_of(const tern_world *world, uint32_t slot)
{
    static const tn_node alone;
    const tn_node *nodes = tn_slot_page_of(world, slot)->nodes;
    return nodes ? &nodes[slot % TN_PAGE_SLOTS] : &alone;
}

static inline uint32_t tn_name_of(const tern_world *world, uint32_t slot)
{
    const uint32_t *names = tn_slot_page_of(world, slot)->names;
    return names ? names[slot % TN_PAGE_SLOTS] : 0;
}

/* What tn_slot_find_free would give, if that needs no search; or 0. */
static inline uint32_t tn_slot_at_hand(const tern_world *world, uint32_t kind)
{
    const tn_slots *slots = &world->state.slots;
    const tn_kind *owner = &slots->kinds[kind];
    if (owner->first_open == owner->page_count || slots->used_count >= world->options.max_entities)
        return 0;
    uint32_t page = owner->pages[owner->first_open];
    uint64_t open = ~slots->pages[page].used;
    return open ? page * TN_PAGE_SLOTS + tn_lowest_bit(open) : 0;
}

static inline void tn_slot_use(tern_world *world, uint32_t slot)
{
    tn_slot_page_of(world, slot)->used |= tn_bit(slot);
    world->state.slots.used_count++;
}

static inline void tn_slots_free(tern_world *world, tn_slot_page *page, uint64_t rows)
{
    tn_kind *kind = &world->state.slots.kinds[page->kind];
    page->used &= ~rows | page->retired;
    world->state.slots.used_count -= tn_count_bits(rows);
    if (page->rank < kind->first_open)
        kind->first_open = page->rank;
}

static inline void tn_mark_unswept(tern_world *world, uint32_t slot)
{
    uint32_t page = slot / TN_PAGE_SLOTS;
    world->state.slots.unswept[page / 64] |= tn_bit(page);
    world->state.unswept = true;
    tn_note_change(world);
}

/* The column for a type of data, or NULL if it was never used. */
static inline tn_column *tn_column_for(const tern_world *world, const tern_data_def *def)
{
    return tn_registry_find(&world->state.registry, def)->known.data;
}

/* New entities fill scattered holes, where each write would wait for memory. So as one is given a
 * value, this asks for the memory that the next will need if it is alike. */
static TN_ALWAYS_INLINE void tn_prefetch_next_spawn(const tern_world *world,
                                                    const tn_column *column, uint32_t slot)
{
    const size_t gap = world->next_spawn;
    if (TN_LIKELY(gap == 1))
        return;
    tn_prefetch(tn_cell_of(column, slot), gap * sizeof(tn_cell));
    tn_prefetch(tn_value_of(column, slot), gap * column->layout.size);
    tn_prefetch(tn_value_of(column, slot), (gap + 1) * column->layout.size - 1);
    tn_prefetch_pages_after(column, slot);
}

static inline tn_column *tn_first_data(const tern_world *world, uint32_t slot)
{
    return world->state.columns[world->state.slots.heads[slot].data];
}

static inline tn_column *tn_first_component(const tern_world *world, uint32_t slot)
{
    return world->state.columns[world->state.slots.heads[slot].components];
}

/* The column after this one in a slot's list, or NULL. */
static inline tn_column *tn_next_column(const tern_world *world, const tn_column *column,
                                        uint32_t slot)
{
    return world->state.columns[tn_cell_of(column, slot)->next];
}

/* The column in the list from `column` on whose stored value has a generation, or NULL. */
static inline tn_column *tn_find_generation(const tern_world *world, tn_column *column,
                                            uint32_t slot, uint32_t generation)
{
    while (column &&
           !(tn_cell_of(column, slot)->generation == generation && tn_is_stored(column, slot)))
        column = tn_next_column(world, column, slot);
    return column;
}

#endif
