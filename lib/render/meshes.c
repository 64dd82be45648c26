/* The render components for a Mesh: rigid, and skinned for one that a skeleton bends. */
#include "render/queue.h"

/* `skin` may be NULL. */
static void draw_mesh(const tern_step *step, tn_render_queue *queue, const tn_skin_pose *skin)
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
    tn_queue_add(queue, &drawable, &motion);
}

static void draw_rigid(const tern_step *step, void *state)
{
    (void)state;
    tn_render_queue *queue = tn_queue_of(step->world);
    if (queue)
        draw_mesh(step, queue, NULL);
}

const tern_component_def tern_rigid_def = {
    TERN_TAG("rigid"),
    .needs = {TERN_READS(tern_matrix), TERN_READS(tern_mesh), TERN_READS(tern_material)},
    .render = true,
    .update = draw_rigid,
    .draws_only = true,
};

/* Starts a fade if the clip has changed. Of two clips that show, the stronger one fades out. */
static void follow(tern_skinned *skinned, const tern_animation *animation)
{
    if (tn_playhead_follows(&skinned->playing, animation))
        return;
    tern_playhead left = skinned->playing;
    if (skinned->fading_weight > 0 && tn_playhead_follows(&skinned->fading, animation)) {
        *skinned = (tern_skinned){skinned->fading, left, 1 - skinned->fading_weight};
        return;
    }
    bool has_played = left.time != 0 || skinned->fading_weight > 0;
    if (skinned->fading_weight <= 0.5F)
        skinned->fading = left;
    skinned->playing = tn_playhead_start(animation);
    skinned->fading_weight = has_played && animation->fade > 0 ? 1 : 0;
}

static void draw_skinned(const tern_step *step, void *state)
{
    const tern_animation *animation = TERN_READ(step, tern_animation);
    tern_skinned next = *(tern_skinned *)state;
    follow(&next, animation);
    float time_step = animation->speed * step->dt;
    float weight_step = animation->fade > 0 ? step->dt / animation->fade : 1;
    weight_step = tern_min(weight_step, next.fading_weight);
    next.playing.time += time_step;
    next.fading.time += time_step;
    next.fading_weight -= weight_step;
    if (step->dt > 0)
        *(tern_skinned *)state = next;

    tn_render_queue *queue = tn_queue_of(step->world);
    if (!queue)
        return;
    tern_rig *rig = tn_load_skeleton(step->world, TERN_READ(step, tern_skeleton));
    if (!rig) {
        draw_mesh(step, queue, NULL);
        return;
    }
    tn_skin_pose skin = {
        .rig = rig,
        .playing = {tn_rig_clip(rig, next.playing.clip), next.playing.time},
        .fading = {tn_rig_clip(rig, next.fading.clip), next.fading.time},
        .fading_weight = next.fading_weight,
        .time_step = time_step,
        .weight_step = weight_step,
    };
    draw_mesh(step, queue, &skin);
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
