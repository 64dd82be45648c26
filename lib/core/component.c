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

/* `name` is NULL for the type's. Sets `*link` to where the component goes in its entity's list:
 * after all that run no later. */
static inline tern_status check_attach(tern_world *world, uint32_t slot, const tn_batch *batch,
                                       const char *name, uint16_t **link)
{
    const tn_component_type *type = batch->type;
    bool taken = false, any_named = name;
    int count = 0;
    *link = &world->state.slots.heads[slot].components;
    for (const tn_column *lane = tn_first_component(world, slot); lane; count++) {
        tn_page *page = tn_page_of(lane, slot);
        tn_cell *cell = &page->cells[slot % TN_PAGE_SLOTS];
        any_named |= page->names != NULL;
        taken |= lane->layout.type == type->layout.type && (cell->flags & TN_LIVE);
        if (lane->order <= batch->order)
            *link = &cell->next;
        lane = world->state.columns[cell->next];
    }
    name = name ? name : type->layout.type->name;
    if (any_named ? find_named(world, slot, name) != NULL : taken)
        return tern_world_fail(world, TERN_ERROR_DUPLICATE,
                               "%s already has a component named \"%s\"",
                               tn_label_of(world, slot).text, name);
    if (count == TERN_MAX_COMPONENTS)
        return tern_world_fail(world, TERN_ERROR_LIMIT, "%s has reached the limit of %d components",
                               tn_label_of(world, slot).text, count);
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

static inline tern_status take_need(tern_world *world, tn_column *column, uint32_t slot)
{
    if (!tn_column_covers(column, slot) || !tn_has_bit(tn_index_of(column, slot)->ready, slot))
        return tn_datum_use(world, column, slot);
    tn_cell_of(column, slot)->users++;
    return TERN_OK;
}

/* Takes the references and stores the state, or undoes all of that. */
static inline tern_status fill(tern_world *world, tn_column *lane, uint32_t slot, const void *state,
                               tn_value_mode mode)
{
    const tn_component_type *type = lane->batch->type;
    uint32_t serial = world->state.serial;
    uint32_t taken = 0;
    while (taken < type->need_count && !take_need(world, type->needs[taken], slot))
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

/* Puts a filled cell in its entity's list. */
static inline void enlist(tern_world *world, tn_column *lane, uint32_t slot, uint16_t *link)
{
    tn_page *page = tn_page_of(lane, slot);
    page->cells[slot % TN_PAGE_SLOTS] =
        (tn_cell){tn_next_serial(world), *link, 0, TN_STORED | TN_LIVE};
    *link = lane->id;
    page->fresh |= tn_bit(slot);
    page->idle = false;
    world->state.shutdown_count += tn_def_of(lane)->shutdown != NULL;
    wake(world, lane, slot);
}

tern_status tn_lane_reserve_name(tern_world *world, tn_column *lane, uint32_t slot)
{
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
    uint16_t *after;
    if (!batch || check_attach(world, slot, batch, named ? desc->name : NULL, &after) ||
        (def->shutdown && tn_sweep_reserve(world, 1)))
        return NULL;

    /* Making its data may add a page of slots, which moves the heads. */
    const bool goes_first = after == &world->state.slots.heads[slot].components;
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
    enlist(world, lane, slot, goes_first ? &world->state.slots.heads[slot].components : after);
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

tern_component tern_attach(tern_world *world, tern_entity entity, const tern_component_def *def,
                           const void *state)
{
    return tern_attach_with(world, entity, def, state, NULL);
}

void tn_components_mark_started(tn_column *lane, uint32_t page, uint64_t rows)
{
    tn_page *cells = tn_page_of(lane, page * TN_PAGE_SLOTS);
    uint32_t *oldest = &lane->batch->oldest_cursor;
    TN_EACH_BIT (rows, row) {
        cells->cells[row].flags = TN_STORED | TN_LIVE | TN_STARTED;
        if (cells->cursors && (int32_t)(cells->cursors[row] - *oldest) < 0)
            *oldest = cells->cursors[row];
    }
    cells->fresh &= ~rows;
    tn_index_of(lane, page * TN_PAGE_SLOTS)->ready |= rows;
}

static void stop_running(const tn_column *lane, uint32_t slot)
{
    tn_cell_of(lane, slot)->flags &= (uint8_t)~TN_LIVE;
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
    tn_slot_page_of(world, component.slot)->shedding |= tn_bit(component.slot);
    tn_mark_unswept(world, component.slot);
    return TERN_OK;
}

static void reclaim(tern_world *world, const tn_column *lane, uint32_t slot)
{
    const tn_component_type *type = lane->batch->type;
    stop_running(lane, slot);
    tn_cell_of(lane, slot)->flags = 0;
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
