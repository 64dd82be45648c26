#include "core/component.h"
#include "core/datum.h"

static bool owns(const tn_component_type *type, const tn_column *column)
{
    for (uint32_t i = 0; i < type->need_count; i++)
        if (type->needs[i] == column)
            return type->def->needs[i].access == TERN_ACCESS_OWN;
    return false;
}

const tn_column *tn_owner_on(const tern_world *world, const tn_column *column, uint32_t slot)
{
    const tn_column *lane = tn_first_component(world, slot);
    while (lane && !(tn_component_live(lane, slot) && owns(lane->batch->type, column)))
        lane = tn_next_column(world, lane, slot);
    return lane;
}

tern_status tn_require_unowned(tern_world *world, const tn_column *column, uint32_t home,
                               uint32_t slot, const char *name)
{
    const uint32_t holders[] = {
        home, tn_page_of(column, home)->shares ? tn_share_of(column, home)->claimer : 0};
    for (size_t i = 0; i < TERN_COUNT(holders); i++) {
        uint32_t holder = holders[i];
        if (!tn_slot_alive(world, holder) || tn_datum_home(column, holder) != home)
            continue;
        const tn_column *owner = tn_owner_on(world, column, holder);
        if (owner)
            return tern_world_fail(
                world, TERN_ERROR_DUPLICATE,
                "component \"%s\" on %s cannot own \"%s\": component \"%s\" on %s owns it", name,
                tn_label_of(world, slot).text, column->layout.type->name,
                tn_component_name(world, owner, holder), tn_label_of(world, holder).text);
    }
    return TERN_OK;
}

void tn_owner_claim(const tn_column *column, uint32_t slot)
{
    uint32_t home = tn_datum_home(column, slot);
    if (home != slot)
        tn_share_of(column, home)->claimer = slot;
}
