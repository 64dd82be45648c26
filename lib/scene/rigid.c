/* The render component for a Mesh that does not bend. */
#include "scene/rigid.h"
#include "core/entity.h"

#include <tern/entity.h>

void tn_draw_entity_mesh(const tern_step *step, tn_stage *stage, const tn_stance *stance)
{
    tern_world *world = step->world;
    const tern_mesh *mesh = TERN_READ(step, tern_mesh);
    const tern_texture *texture = TERN_GET(world, step->entity, tern_texture);
    tn_figure figure = {
        .shape = mesh->shape,
        .size = mesh->size,
        .geometry = tn_load_mesh(world, &stage->loader, mesh),
        .image = texture ? tn_load_texture(world, &stage->loader, texture) : NULL,
        .material = TERN_READ(step, tern_material),
        .shader = TERN_GET(world, step->entity, tern_shader),
    };
    if (mesh->file[0] && !figure.geometry)
        figure.image = tn_load_placeholder(world, &stage->loader);
    if (figure.shader && !figure.shader->source[0])
        figure.shader = NULL;
    if (figure.geometry && figure.geometry->skin)
        figure.stance = stance;
    tn_motion motion = tn_stage_motion(world, stage, step->entity);
    tn_stage_add(world, stage, &figure, &motion);
}

static void draw_rigid(const tern_step *step, void *state)
{
    (void)state;
    tn_stage *stage = tn_stage_of(step->world);
    if (stage)
        tn_draw_entity_mesh(step, stage, NULL);
}

const tern_component_def tern_rigid_def = {
    TERN_TAG("rigid"),
    .needs = {TERN_READS(tern_matrix), TERN_READS(tern_mesh), TERN_READS(tern_material)},
    .render = true,
    .update = draw_rigid,
};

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
