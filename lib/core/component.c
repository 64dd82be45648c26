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

static tern_status check_attach(tern_world *world, uint32_t slot, const tn_component_type *type,
                                const char *name)
{
    if (find_named(world, slot, name))
        return tern_world_fail(world, TERN_ERROR_DUPLICATE,
                               "%s already has a component named \"%s\"",
                               tn_label_of(world, slot).text, name);
    int count = 0;
    for (const tn_column *lane = tn_first_component(world, slot); lane;
         lane = tn_next_column(world, lane, slot))
        count++;
    if (count == TERN_MAX_COMPONENTS)
        return tern_world_fail(world, TERN_ERROR_LIMIT, "%s has reached the limit of %d components",
                               tn_label_of(world, slot).text, count);
    for (uint32_t i = 0; i < type->need_count; i++) {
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
static tern_status fill(tern_world *world, tn_column *lane, uint32_t slot, const void *state,
                        tn_value_mode mode)
{
    const tn_component_type *type = lane->batch->type;
    uint32_t serial = world->state.serial;
    uint32_t taken = 0;
    while (taken < type->need_count && !tn_datum_use(world, type->needs[taken], slot))
        taken++;
    const void *value =
        taken == type->need_count ? tn_value_prepare(world, &type->layout, state, mode) : NULL;
    if (!value) {
        drop_needs(world, type, slot, taken);
        world->state.serial = serial;
        return world->error.status;
    }
    memcpy(tn_value_of(lane, slot), value, type->layout.size);
    for (uint32_t i = 0; i < type->need_count; i++)
        if (type->def->needs[i].access == TERN_ACCESS_OWN)
            tn_owner_claim(type->needs[i], slot);
    return TERN_OK;
}

static void wake(tern_world *world, const tn_column *lane, uint32_t slot)
{
    tn_page *page = tn_page_of(lane, slot);
    if (page->cursors)
        page->cursors[slot % TN_PAGE_SLOTS] = world->state.next_order;
    lane->batch->has_fresh |= tn_has_bit(page->fresh, slot);
}

/* Puts a filled cell in its entity's list, after all that run no later. */
static void enlist(tern_world *world, tn_column *lane, uint32_t slot)
{
    uint16_t *link = &world->state.slots.heads[slot].components;
    while (*link && !tn_batch_runs_before(lane->batch, world->state.columns[*link]->batch))
        link = &tn_cell_of(world->state.columns[*link], slot)->next;
    *tn_cell_of(lane, slot) = (tn_cell){tn_next_serial(world), *link, 0, TN_STORED | TN_LIVE};
    *link = lane->id;
    tn_page_of(lane, slot)->fresh |= tn_bit(slot);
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
    if (check_attach(world, slot, type, named ? desc->name : def->type.name) ||
        (def->shutdown && tn_sweep_reserve(world, 1)))
        return NULL;

    tn_batch *batch = tn_batch_for(world, type, priority);
    tn_column *lane = batch ? tn_batch_free_lane(world, batch, slot) : NULL;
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
    enlist(world, lane, slot);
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

void tn_component_mark_started(tn_column *lane, uint32_t slot)
{
    tn_cell_of(lane, slot)->flags |= TN_STARTED;
    tn_page_of(lane, slot)->fresh &= ~tn_bit(slot);
    tn_index_of(lane, slot)->ready |= tn_bit(slot);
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
