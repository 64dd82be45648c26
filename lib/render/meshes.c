/* The render components for a Mesh: rigid, and skinned for one that a skeleton bends. */
#include "core/datum.h"
#include "core/runner.h"
#include "render/queue.h"

/* The places of these among rigid's needs. */
enum {
    MATRIX,
    MESH,
    MATERIAL
};

/* All but the material. `skin` may be NULL. */
static tn_drawable describe(tern_world *world, tern_entity entity, const tern_mesh *mesh,
                            const tn_skin_pose *skin)
{
    const tern_texture *texture = TERN_GET(world, entity, tern_texture);
    tn_drawable drawable = {
        .shape = mesh->shape,
        .size = mesh->size,
        .geometry = tn_load_mesh(world, mesh),
        .image = texture ? tn_load_texture(world, texture) : NULL,
        .shader = TERN_GET(world, entity, tern_shader),
    };
    if (mesh->file[0] && !drawable.geometry)
        drawable.image = tn_load_placeholder(world);
    if (drawable.shader && !drawable.shader->source[0])
        drawable.shader = NULL;
    if (drawable.geometry && drawable.geometry->skin)
        drawable.skin = skin;
    return drawable;
}

static void draw_mesh(const tern_step *step, tn_render_queue *queue, const tn_skin_pose *skin)
{
    tn_drawable drawable = describe(step->world, step->entity, TERN_READ(step, tern_mesh), skin);
    drawable.material = TERN_READ(step, tern_material);
    tn_motion motion = tn_motion_of(step->world, step->entity);
    tn_queue_add(queue, &drawable, &motion);
}

static void follow_run(const tn_runner *runner, tn_track *tracks, uint32_t base, uint64_t rows)
{
    tern_world *world = runner->step.world;
    const tn_node *nodes = tn_slot_page_of(world, base)->nodes;
    const uint32_t *generations = world->state.slots.generations + base;
    TN_EACH_BIT (rows, row) {
        const tern_matrix *matrix = tn_runner_datum(runner, MATRIX, row);
        tn_prefetch(matrix, TN_ITEMS_AHEAD * sizeof *matrix);
        tn_prefetch(tn_runner_datum(runner, MATERIAL, row), 0);
        tn_prefetch(&tracks[row], TN_ITEMS_AHEAD * sizeof *tracks);
        tn_prefetch(&tracks[row].motion.now, TN_ITEMS_AHEAD * sizeof *tracks);
        if (nodes && nodes[row].parent) {
            tn_motion_of(world, (tern_entity){base + (uint32_t)row, generations[row]});
            continue;
        }
        const tern_transform now = tern_matrix_to_transform(*matrix);
        tn_track_follow(world, &tracks[row], generations[row], &now);
    }
}

/* Neighbours that share their mesh, texture and shader are described once. `tracks` is the page's.
 */
static void draw_run(tn_runner *runner, tn_render_queue *queue, tn_track *tracks, uint32_t base)
{
    tern_world *world = runner->step.world;
    const tn_column *textures = tn_column_for(world, &tern_texture_def);
    const tn_column *shaders = tn_column_for(world, &tern_shader_def);
    const uint64_t dressed = tn_rows_holding(textures, base) | tn_rows_holding(shaders, base);
    const uint64_t rows = tn_runner_take_run(runner);
    struct {
        const tern_mesh *mesh;
        uint32_t texture, shader;
    } described = {0};
    tn_drawable drawable = {0};
    follow_run(runner, tracks, base, rows);
    TN_EACH_BIT (rows, row) {
        const uint32_t slot = base + (uint32_t)row;
        const tern_mesh *mesh = tn_runner_datum(runner, MESH, row);
        const uint32_t texture = tn_has_bit(dressed, slot) ? tn_datum_home(textures, slot) : 0;
        const uint32_t shader = tn_has_bit(dressed, slot) ? tn_datum_home(shaders, slot) : 0;
        if (mesh != described.mesh || texture != described.texture || shader != described.shader) {
            drawable = describe(world, tn_entity_at(world, slot), mesh, NULL);
            described.mesh = mesh;
            described.texture = texture;
            described.shader = shader;
        }
        drawable.material = tn_runner_datum(runner, MATERIAL, row);
        tn_queue_add(queue, &drawable, &tracks[row].motion);
    }
}

static void draw_rigid(const tern_step *step, void *state)
{
    (void)state;
    tern_world *world = step->world;
    tn_render_queue *queue = tn_queue_of(world);
    if (!queue)
        return;
    /* A game's own component may call this too. */
    tn_track *tracks = world->runner->type->def == &tern_rigid_def ? tn_tracks_of(world) : NULL;
    const uint32_t base = step->entity.slot - step->entity.slot % TN_PAGE_SLOTS;
    if (tracks)
        draw_run(world->runner, queue, tracks + base, base);
    else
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
