/* The render component for a Mesh that does not bend. */
#include "render/rigid.h"

void tn_draw_entity_mesh(const tern_step *step, tn_render_queue *queue, const tn_skin_pose *skin)
{
    tern_world *world = step->world;
    const tern_mesh *mesh = TERN_READ(step, tern_mesh);
    const tern_texture *texture = TERN_GET(world, step->entity, tern_texture);
    tn_drawable drawable = {
        .shape = mesh->shape,
        .size = mesh->size,
        .geometry = tn_load_mesh(world, mesh),
        .image = texture ? tn_load_texture(world, texture) : NULL,
        .material = TERN_READ(step, tern_material),
        .shader = TERN_GET(world, step->entity, tern_shader),
    };
    if (mesh->file[0] && !drawable.geometry)
        drawable.image = tn_load_placeholder(world);
    if (drawable.shader && !drawable.shader->source[0])
        drawable.shader = NULL;
    if (drawable.geometry && drawable.geometry->skin)
        drawable.skin = skin;
    tn_motion motion = tn_motion_of(world, step->entity);
    tn_queue_add(world, queue, &drawable, &motion);
}

static void draw_rigid(const tern_step *step, void *state)
{
    (void)state;
    tn_render_queue *queue = tn_queue_of(step->world);
    if (queue)
        tn_draw_entity_mesh(step, queue, NULL);
}

const tern_component_def tern_rigid_def = {
    TERN_TAG("rigid"),
    .needs = {TERN_READS(tern_matrix), TERN_READS(tern_mesh), TERN_READS(tern_material)},
    .render = true,
    .update = draw_rigid,
};
