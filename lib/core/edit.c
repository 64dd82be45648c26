#include "core/edit.h"

#include "core/world.h"

bool tn_component_edited(tern_world *world, tern_component component, size_t offset)
{
    tn_value_record record = {0};
    bool found = false;
    while (!found && tn_next_component(world, component.slot, &record))
        found = tn_generation_salted(world, record.generation) == component.generation;
    if (!found || !(record.flags & TN_LIFE_STARTED))
        return true;
    const tern_component_def *def = (const tern_component_def *)record.type;
    if (!def->edited)
        return !def->startup || def->update || def->update_block || def->shutdown;

    const bool busy = world->busy;
    world->busy = true;
    TERN_EACH_FIELD (record.type, field)
        if (offset >= field->offset && offset - field->offset < field->size * field->count)
            def->edited(world, tn_entity_in(world, component.slot), record.value, field);
    world->busy = busy;
    return true;
}

void tn_world_edited(tern_world *world)
{
    world->outside_changes++;
}

void tn_world_set_online(tern_world *world, bool online)
{
    world->online = online;
}
