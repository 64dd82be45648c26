/* The render component for a Mesh that a skeleton bends. */
#include "asset/geometry.h"
#include "render/meshes.h"

/* Keeps a copy of the entity's morph weights, if they matter, and gives its number. */
static uint32_t keep_morph(const tern_step *step, tn_render_queue *queue)
{
    const tern_morph *morph = TERN_GET(step->world, step->entity, tern_morph);
    const tern_geometry *geometry =
        morph ? tn_load_mesh(step->world, TERN_READ(step, tern_mesh)) : NULL;
    tern_morph *copy =
        geometry && geometry->details ? TN_APPEND(queue->world, queue->morphs) : NULL;
    if (!copy)
        return 0;
    *copy = *morph;
    return (uint32_t)queue->morphs.count;
}

static tern_clip_layer advance(const tern_step *step, tern_skinned *skinned)
{
    const tern_animation *animation = TERN_READ(step, tern_animation);
    tern_clip_layer layer = {skinned->playing, skinned->fading, skinned->fading_weight};
    if (tn_layer_follow(&layer, animation)) {
        const tern_rig *rig =
            tn_load_skeleton_anywhere(step->world, TERN_READ(step, tern_skeleton));
        if (rig)
            (void)tn_rig_require_clip(step->world, rig, layer.playing.clip);
    }
    tn_layer_advance(&layer, animation, step->dt);
    if (step->dt > 0)
        *skinned = (tern_skinned){layer.playing, layer.fading, layer.fading_weight};
    return layer;
}

static void draw_skinned(const tern_step *step, void *state)
{
    const tern_clip_layer own = advance(step, state);
    tn_render_queue *queue = tn_queue_of(step->world);
    if (!queue)
        return;
    tern_rig *rig = tn_load_skeleton(step->world, TERN_READ(step, tern_skeleton));
    if (!rig) {
        tn_draw_mesh_of(step, queue, NULL);
        return;
    }
    const tern_playback *animator = tn_playback_of(step->world, step->entity);
    tn_skin_pose skin = {rig, tn_pose_of(rig, animator ? animator : &(tern_playback){.base = own}),
                         keep_morph(step, queue)};
    /* A redraw shows one moment. */
    if (step->dt == 0)
        skin.pose.base.time_step = skin.pose.base.weight_step = skin.pose.upper.time_step =
            skin.pose.upper.weight_step = 0;
    tn_draw_mesh_of(step, queue, &skin);
}

const tern_component_def tern_skinned_def = {
    TERN_TYPE(tern_skinned, "skinned", TERN_STRUCT(tern_skinned, playing, &tn_playhead_type),
              TERN_STRUCT(tern_skinned, fading, &tn_playhead_type),
              TERN_FIELD(tern_skinned, fading_weight)),
    .needs = {TERN_READS(tern_matrix), TERN_READS(tern_mesh), TERN_READS(tern_material),
              TERN_READS(tern_skeleton), TERN_READS(tern_animation)},
    .render = true,
    .update = draw_skinned,
};
