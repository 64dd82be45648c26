#include "scene/aim.h"
#include "core/entity.h"

#include <tern/entity.h>
#include <tern/matrix.h>
#include <tern/world.h>

tern_entity tn_spawn_aimed(tern_world *world, tern_vec3 position, tern_vec3 target,
                           const tern_component_def *def, const void *state)
{
    if (!tern_vec3_is_finite(position) || !tern_vec3_is_finite(target)) {
        tern_world_fail(world, TERN_ERROR_ARGUMENT, "a %s's position or target is not finite",
                        def->type.name);
        return TERN_NO_ENTITY;
    }
    tern_entity entity = tern_spawn(world, def->type.name);
    if (TERN_IS_NULL(entity))
        return entity;
    uint32_t serial = world->state.serial;
    tern_matrix *matrix = TERN_SET(world, entity, tern_matrix, .position = position);
    tern_matrix_look_at(matrix, target);
    if (matrix && !TERN_IS_NULL(tern_attach(world, entity, def, state)))
        return entity;
    tn_unspawn(world, entity.slot, serial);
    return TERN_NO_ENTITY;
}
