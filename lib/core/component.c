/* Attaching, finding and detaching components. */
#include "core/component.h"
#include "core/datum.h"
#include "core/entity.h"

static uint32_t own_name(const tn_column *lane, uint32_t slot)
{
    const uint32_t *names = tn_page_of(lane, slot)->names;
    return names ? names[slot % TN_PAGE_SLOTS] : 0;
}

const char *tn_component_name(const tern_world *world, const tn_column *lane, uint32_t slot)
{
    uint32_t name = own_name(lane, slot);
    return name ? tn_name_text(world, name) : lane->layout.type->name;
}

tn_column *tn_component_lane(const tern_world *world, tern_component component)
{
    if (!world || !tn_slot_alive(world, component.slot))
        return NULL;
    tn_column *lane = tn_find_generation(world, tn_first_component(world, component.slot),
                                         component.slot, component.generation);
    return lane && tn_component_live(lane, component.slot) ? lane : NULL;
}

static const tn_column *find_named(const tern_world *world, uint32_t slot, const char *name)
{
    const tn_column *lane = tn_first_component(world, slot);
    while (lane && !(tn_component_live(lane, slot) &&
                     strcmp(tn_component_name(world, lane, slot), name) == 0))
        lane = tn_next_column(world, lane, slot);
    return lane;
}

static int count_components(const tern_world *world, uint32_t slot)
{
    int count = 0;
    for (const tn_column *lane = tn_first_component(world, slot); lane;
         lane = tn_next_column(world, lane, slot))
        count++;
    return count;
}

static tern_status check_attach(tern_world *world, uint32_t slot, const tn_component_type *type,
                                const char *name)
{
    if (find_named(world, slot, name))
        return tern_world_fail(world, TERN_ERROR_DUPLICATE,
                               "%s already has a component named \"%s\"",
                               tn_label_of(world, slot).text, name);
    if (count_components(world, slot) == TERN_MAX_COMPONENTS)
        return tern_world_fail(world, TERN_ERROR_LIMIT, "%s has reached the limit of %d components",
                               tn_label_of(world, slot).text, TERN_MAX_COMPONENTS);
    for (uint32_t i = 0; type->owns && i < type->need_count; i++) {
        uint32_t home =
            type->def->needs[i].access == TERN_ACCESS_OWN ? tn_datum_home(type->needs[i], slot) : 0;
        if (home && tn_require_unowned(world, type->needs[i], home, slot, name))
            return TERN_ERROR_DUPLICATE;
    }
    return TERN_OK;
}

static void drop_needs(tern_world *world, const tn_component_type *type, uint32_t slot,
                       uint32_t count)
{
    while (count-- > 0)
        tn_datum_unuse(world, type->needs[count], slot);
}

/* Takes the references and stores the state, or undoes all of that. */
static inline tern_status fill(tern_world *world, tn_column *lane, uint32_t slot, const void *state,
                               tn_value_mode mode)
{
    const tn_component_type *type = lane->batch->type;
    uint32_t serial = world->state.serial;
    uint32_t taken = 0;
    while (taken < type->need_count && !tn_datum_use(world, type->needs[taken], slot))
        taken++;
    if (taken < type->need_count ||
        (state && !(state = tn_value_prepare(world, &type->layout, state, mode)))) {
        drop_needs(world, type, slot, taken);
        world->state.serial = serial;
        return world->error.status;
    }
    if (state)
        tn_copy_bytes(tn_value_of(lane, slot), state, lane->layout.size);
    else
        tn_value_defaults(&lane->layout, tn_value_of(lane, slot));
    for (uint32_t i = 0; type->owns && i < type->need_count; i++)
        if (type->def->needs[i].access == TERN_ACCESS_OWN)
            tn_owner_claim(type->needs[i], slot);
    return TERN_OK;
}

static inline void wake(tern_world *world, const tn_column *lane, uint32_t slot)
{
    tn_page *page = tn_page_of(lane, slot);
    if (page->cursors)
        page->cursors[slot % TN_PAGE_SLOTS] = world->state.next_order;
    if (tn_has_bit(page->fresh, slot))
        tn_batch_note_fresh(lane->batch, slot / TN_PAGE_SLOTS);
}

/* Where a component goes in its entity's list: after all that run no later. Entities tend to be
 * alike, so the search begins where the batch's last one ended, if it can. */
static inline uint16_t *place_in_list(tern_world *world, tn_batch *batch, uint32_t slot)
{
    const tn_column *before = batch->follows;
    uint16_t *link = before && tn_column_covers(before, slot) && tn_component_live(before, slot)
                         ? &tn_cell_of(before, slot)->next
                         : &world->state.slots.heads[slot].components;
    while (*link && (before = world->state.columns[*link])->order <= batch->order) {
        batch->follows = before;
        link = &tn_cell_of(before, slot)->next;
    }
    return link;
}

/* Puts a filled cell in its entity's list, and returns its generation. */
static TN_ALWAYS_INLINE uint32_t enlist(tern_world *world, tn_column *lane, tn_page *page,
                                        uint32_t slot)
{
    tn_batch *batch = lane->batch;
    uint16_t *link = place_in_list(world, batch, slot);
    const uint32_t generation = tn_next_serial(world);
    tn_cell_write(&page->cells[slot % TN_PAGE_SLOTS], generation, *link, TN_NOT_ADDED);
    *link = lane->id;
    page->fresh |= tn_bit(slot);
    tn_page_touch(page);
    if (page->cursors)
        page->cursors[slot % TN_PAGE_SLOTS] = world->state.next_order;
    tn_batch_note_fresh(batch, slot / TN_PAGE_SLOTS);
    return generation;
}

tern_status tn_lane_reserve_name(tern_world *world, tn_column *lane, uint32_t slot)
{
    tn_slot_page_of(world, slot)->names_components = true;
    return TN_HEAP_RESERVE_PAGE(world, tn_page_of(lane, slot)->names);
}

tn_column *tn_attach(tern_world *world, uint32_t slot, tn_component_type *type, const void *state,
                     const tern_attach_desc *desc, tn_value_mode mode)
{
    const tern_component_def *def = type->def;
    bool named = desc && desc->name && desc->name[0] && strcmp(desc->name, def->type.name) != 0;
    int priority = desc && (desc->priority || desc->has_priority) ? desc->priority : def->priority;
    tn_batch *batch = priority == def->priority && type->usual_batch
                          ? type->usual_batch
                          : tn_batch_for(world, type, priority);
    if (!batch || check_attach(world, slot, type, named ? desc->name : def->type.name) ||
        (def->shutdown && tn_sweep_reserve(world, 1)))
        return NULL;

    tn_column *lane = tn_batch_free_lane(world, batch, slot);
    uint32_t name = 0;
    if (!lane || (named && (tn_lane_reserve_name(world, lane, slot) ||
                            tn_name_intern(world, desc->name, &name))))
        return NULL;
    if (fill(world, lane, slot, state, mode)) {
        tn_name_release(world, name);
        return NULL;
    }
    if (named)
        tn_page_of(lane, slot)->names[slot % TN_PAGE_SLOTS] = name;
    enlist(world, lane, tn_page_of(lane, slot), slot);
    world->state.shutdown_count += def->shutdown != NULL;
    return lane;
}

tern_component tern_attach_with(tern_world *world, tern_entity entity,
                                const tern_component_def *def, const void *state,
                                const tern_attach_desc *desc)
{
    tn_component_type *type =
        tn_require_entity(world, entity, "attach") ? NULL : tn_register_component(world, def);
    const tn_column *lane = type ? tn_attach(world, entity.slot, type, state, desc,
                                             tn_argument_mode(desc && desc->exact))
                                 : NULL;
    return lane ? tn_component_handle(lane, entity.slot) : (tern_component){0};
}

/* The lane for a component, if masks alone show that it can be attached: its name is free, its
 * memory is there, and the entity has data of its own for each need. Otherwise NULL. */
static inline tn_column *lane_at_hand(const tern_world *world, const tn_component_type *type,
                                      uint32_t slot)
{
    const tn_slot_page *slots = tn_slot_page_of(world, slot);
    if (TN_UNLIKELY(!type || !type->usual_batch || type->lane_count != 1 ||
                    slots->names_components || slots->column_count > TERN_MAX_COMPONENTS))
        return NULL;
    tn_column *lane = type->usual_batch->lanes[0];
    if (TN_UNLIKELY(!tn_column_covers(lane, slot) || tn_is_stored(lane, slot) ||
                    (type->listens.count && !tn_page_of(lane, slot)->cursors)))
        return NULL;
    const size_t page = slot / TN_PAGE_SLOTS;
    for (uint32_t i = 0; i < type->need_count; i++)
        if (TN_UNLIKELY(page >= type->needs[i]->page_limit ||
                        !tn_has_bit(type->needs[i]->index[page].ready, slot)))
            return NULL;
    return lane;
}

/* Whether nothing can stop the attach now that the state is in its place. */
static inline bool store_state(const tern_world *world, const tn_column *lane, uint32_t slot,
                               const void *state)
{
    const tn_component_type *type = lane->batch->type;
    if (type->def->shutdown && world->state.shutdown_count >= world->shutdowns.capacity)
        return false;
    for (uint32_t i = 0; type->owns && i < type->need_count; i++)
        if (type->def->needs[i].access == TERN_ACCESS_OWN &&
            (tn_page_of(type->needs[i], slot)->shares || tn_cell_of(type->needs[i], slot)->users))
            return false;
    if (state)
        return tn_value_copy_plain(&lane->layout, tn_value_of(lane, slot), state) ||
               tn_value_copy_planned(&lane->layout, tn_value_of(lane, slot), state,
                                     TN_VALUE_ARGUMENT);
    tn_value_defaults(&lane->layout, tn_value_of(lane, slot));
    return true;
}

tern_component tern_attach(tern_world *world, tern_entity entity, const tern_component_def *def,
                           const void *state)
{
    if (TN_UNLIKELY(!world || world->lock >= TN_IN_HOOK || !tn_alive(world, entity)))
        return tern_attach_with(world, entity, def, state, NULL);
    const uint32_t slot = entity.slot;
    const tn_component_type *type = tn_registry_find(&world->state.registry, def)->known.component;
    tn_column *lane = lane_at_hand(world, type, slot);
    if (TN_UNLIKELY(!lane || !store_state(world, lane, slot, state)))
        return tern_attach_with(world, entity, def, state, NULL);
    tn_prefetch_next_spawn(world, lane, slot);
    for (uint32_t i = 0, count = type->need_count; i < count; i++)
        type->needs[i]->pages[slot / TN_PAGE_SLOTS]->cells[slot % TN_PAGE_SLOTS].users++;
    world->state.shutdown_count += def->shutdown != NULL;
    return (tern_component){slot, enlist(world, lane, tn_page_of(lane, slot), slot)};
}

void tn_components_mark_started(tn_column *lane, uint32_t page, uint64_t rows)
{
    tn_page *cells = tn_page_of(lane, page * TN_PAGE_SLOTS);
    uint32_t *oldest = &lane->batch->oldest_cursor;
    TN_EACH_BIT (cells->cursors ? rows : 0, row)
        if ((int32_t)(cells->cursors[row] - *oldest) < 0)
            *oldest = cells->cursors[row];
    cells->started |= rows;
    cells->fresh &= ~rows;
    tn_index_of(lane, page * TN_PAGE_SLOTS)->ready |= rows;
}

static void stop_running(const tn_column *lane, uint32_t slot)
{
    tn_page_of(lane, slot)->fresh &= ~tn_bit(slot);
    tn_index_of(lane, slot)->ready &= ~tn_bit(slot);
}

static tn_column *require_component(tern_world *world, tern_component component)
{
    tn_column *lane = tn_component_lane(world, component);
    if (!lane)
        tn_fail_handle(world, "component", component.slot);
    return lane;
}

tern_status tern_detach(tern_world *world, tern_component component)
{
    const tn_column *lane =
        tn_require_changeable(world, "detach") ? NULL : require_component(world, component);
    if (!lane)
        return tern_world_error(world)->status;
    stop_running(lane, component.slot);
    tn_page_of(lane, component.slot)->parked |= tn_bit(component.slot);
    tn_slot_page_of(world, component.slot)->shedding |= tn_bit(component.slot);
    tn_mark_unswept(world, component.slot);
    return TERN_OK;
}

static void reclaim(tern_world *world, const tn_column *lane, uint32_t slot)
{
    const tn_component_type *type = lane->batch->type;
    stop_running(lane, slot);
    tn_page_of(lane, slot)->parked &= ~tn_bit(slot);
    tn_page_of(lane, slot)->started &= ~tn_bit(slot);
    if (own_name(lane, slot)) {
        tn_name_release(world, own_name(lane, slot));
        tn_page_of(lane, slot)->names[slot % TN_PAGE_SLOTS] = 0;
    }
    if (type->layout.needs_drop)
        tn_value_drop(world, &type->layout, tn_value_of(lane, slot));
    drop_needs(world, type, slot, type->need_count);
    world->state.shutdown_count -= type->def->shutdown != NULL;
}

void tn_components_reclaim(tern_world *world, uint32_t slot, bool all)
{
    for (uint16_t *link = &world->state.slots.heads[slot].components; *link;) {
        const tn_column *lane = world->state.columns[*link];
        if (all || !tn_component_live(lane, slot)) {
            *link = tn_cell_of(lane, slot)->next;
            reclaim(world, lane, slot);
        } else {
            link = &tn_cell_of(lane, slot)->next;
        }
    }
}

void tn_components_wake(tern_world *world, uint32_t slot)
{
    world->wakings++;
    for (const tn_column *lane = tn_first_component(world, slot); lane;
         lane = tn_next_column(world, lane, slot))
        wake(world, lane, slot);
}

/* An entity that is being swept has no living components. `key` is a def or a name. */
static bool can_search(tern_world *world, tern_entity entity, const void *key)
{
    if (!key)
        tern_world_fail(world, TERN_ERROR_ARGUMENT,
                        "the def or name of the component to find is NULL");
    return key && tn_require_readable(world, entity) && tn_alive(world, entity);
}

tern_component tern_component_find(tern_world *world, tern_entity entity,
                                   const tern_component_def *def)
{
    if (can_search(world, entity, def))
        for (const tn_column *lane = tn_first_component(world, entity.slot); lane;
             lane = tn_next_column(world, lane, entity.slot))
            if (tn_def_of(lane) == def && tn_component_live(lane, entity.slot))
                return tn_component_handle(lane, entity.slot);
    return (tern_component){0};
}

tern_component tern_component_named(tern_world *world, tern_entity entity, const char *name)
{
    const tn_column *lane =
        can_search(world, entity, name) ? find_named(world, entity.slot, name) : NULL;
    return lane ? tn_component_handle(lane, entity.slot) : (tern_component){0};
}

bool tern_component_alive(const tern_world *world, tern_component component)
{
    return tn_component_lane(world, component);
}

void *tern_component_state(tern_world *world, tern_component component,
                           const tern_component_def *def)
{
    const tn_column *lane = require_component(world, component);
    if (lane && tn_def_of(lane) != def) {
        tern_world_fail(world, TERN_ERROR_ARGUMENT, "the component is a \"%s\", not a \"%s\"",
                        lane->layout.type->name, def ? def->type.name : "");
        return NULL;
    }
    return lane ? tn_value_of(lane, component.slot) : NULL;
}
