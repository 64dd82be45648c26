#include "view/props.h"

static tern_entity join_stage(const Stage *stage, tern_entity prop)
{
    tern_share(stage->world, prop, tern_data_find(stage->world, stage->root, &Frame_def));
    tern_share(stage->world, prop, tern_data_find(stage->world, stage->root, &Direction_def));
    return prop;
}

tern_entity prop_spawn(const Stage *stage, const char *name)
{
    tern_spawn_desc desc = {.name = name, .parent = stage->root};
    return join_stage(stage, tern_spawn_with(stage->world, &desc));
}

tern_entity prop_spawn_rigid(const Stage *stage, tern_rigid_desc desc)
{
    desc.parent = stage->root;
    return join_stage(stage, tern_rigid_spawn(stage->world, &desc));
}

tern_entity prop_spawn_decal(const Stage *stage, const char *name, Finish finish)
{
    return prop_spawn_rigid(stage, (tern_rigid_desc){
                                       .name = name,
                                       .mesh.shape = TERN_MESH_PLANE,
                                       .material = {.unlit = true, .transparent = true},
                                       .texture.image = stage->finishes->images[finish],
                                   });
}

void decal_place(const tern_step *step, tern_vec3 centre, float radius, tern_color color)
{
    tern_matrix *matrix = TERN_WRITE(step, tern_matrix);
    tern_material *material = TERN_WRITE(step, tern_material);
    matrix->position = tern_vec3_make(centre.x, DECAL_LIFT, centre.z);
    matrix->scale = tern_vec3_make(2 * radius, 1, 2 * radius);
    if (material->hidden) /* It appears in place, and does not slide from where it last was. */
        tern_teleport(step->world, step->entity, matrix->position);
    material->color = color;
    material->hidden = color.a < 0.01f;
}
