/* Spawning things to see, and to see them with, whole or not at all. */
#include "core/entity.h"

#include <tern/entity.h>
#include <tern/render.h>

/* The entity is named after the component, and faces `target`. */
static tern_entity spawn_aimed(tern_world *world, tern_vec3 position, tern_vec3 target,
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

tern_entity tern_camera_spawn(tern_world *world, tern_vec3 position, tern_vec3 target,
                              const tern_camera *camera)
{
    return spawn_aimed(world, position, target, &tern_camera_def, camera);
}

tern_entity tern_light_spawn(tern_world *world, tern_vec3 position, tern_vec3 target,
                             const tern_light *light)
{
    return spawn_aimed(world, position, target, &tern_light_def, light);
}

tern_entity tern_rigid_spawn(tern_world *world, const tern_rigid_desc *desc)
{
    static const tern_rigid_desc defaults;
    desc = desc ? desc : &defaults;
    tern_entity entity =
        tern_spawn_with(world, &(tern_spawn_desc){.name = desc->name, .parent = desc->parent});
    if (TERN_IS_NULL(entity))
        return entity;
    uint32_t serial = world->state.serial;
    bool textured = desc->texture.image || desc->texture.file[0];
    if (tern_set(world, entity, &tern_matrix_def, &desc->matrix) &&
        tern_set(world, entity, &tern_mesh_def, &desc->mesh) &&
        tern_set(world, entity, &tern_material_def, &desc->material) &&
        (!textured || tern_set(world, entity, &tern_texture_def, &desc->texture)) &&
        !TERN_IS_NULL(tern_attach(world, entity, &tern_rigid_def, NULL)))
        return entity;
    tn_unspawn(world, entity.slot, serial);
    return TERN_NO_ENTITY;
}
