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

/* Whether two materials differ at most in the red, green and blue of their colours. */
static inline bool differ_only_in_hue(const tern_material *a, const tern_material *b)
{
    const size_t from = offsetof(tern_material, color.a),
                 end = offsetof(tern_material, hidden) + sizeof a->hidden;
    return memcmp((const char *)a + from, (const char *)b + from, end - from) == 0;
}

/* A rotation keeps volumes positive, so only the scale can mirror. */
static inline bool mirrors(const tern_matrix *matrix)
{
    return !(matrix->scale.x * matrix->scale.y * matrix->scale.z > 0);
}

/* A run of rigid components in one page. */
typedef struct run {
    const tn_runner *runner;
    tn_render_queue *queue;
    tn_track *tracks; /* This and the next are the page's. */
    const tn_node *nodes;
    const tn_column *textures, *shaders;
    uint64_t dressed; /* The rows that have either. */
    uint32_t base;
} run;

/* What a row is drawn with, but for its material. */
typedef struct outfit {
    const tern_mesh *mesh;
    uint32_t texture, shader; /* Their homes. */
} outfit;

static inline outfit outfit_of(const run *page, uint32_t row)
{
    const bool dressed = tn_has_bit(page->dressed, row);
    return (outfit){tn_runner_datum(page->runner, MESH, row),
                    dressed ? tn_datum_home(page->textures, page->base + row) : 0,
                    dressed ? tn_datum_home(page->shaders, page->base + row) : 0};
}

static inline bool same_outfit(outfit a, outfit b)
{
    return a.mesh == b.mesh && a.texture == b.texture && a.shader == b.shader;
}

static inline bool is_root(const run *page, uint32_t row)
{
    return !page->nodes || !page->nodes[row].parent;
}

/* Draws `rows` for as long as they are like the last that was queued, and returns the rest. */
static uint64_t repeat(const run *page, const tn_drawable *last, outfit worn, uint64_t rows)
{
    const tern_world *world = page->runner->step.world;
    const uint32_t *generations = world->state.slots.generations + page->base;
    const bool all_alike = !page->nodes && !page->dressed && !page->runner->bindings[MESH].stride;
    const tn_packed size = tn_packed_scale(last->size);
    const tn_moment moment = tn_moment_of(world);
    const tn_binding matrices = page->runner->bindings[MATRIX],
                     materials = page->runner->bindings[MATERIAL];
    const tern_material like = *last->material;
    tn_track *const tracks = page->tracks;
    tn_draw_item *const first = page->queue->items.items + page->queue->items.count, *item = first;
    for (; rows; rows &= rows - 1, item++) {
        const uint32_t row = tn_lowest_bit(rows);
        const tern_matrix *matrix = tn_bound_datum(matrices, row);
        const tern_material *material = tn_bound_datum(materials, row);
        tn_track *track = &tracks[row];
        if (!differ_only_in_hue(material, &like) || mirrors(matrix) ||
            !(all_alike || (is_root(page, row) && same_outfit(outfit_of(page, row), worn))))
            break;
        tn_prefetch(matrix, TN_ITEMS_AHEAD * sizeof *matrix);
        tn_prefetch(material, TN_ITEMS_AHEAD * sizeof *material);
        tn_prefetch(track, TN_ITEMS_AHEAD * sizeof *track);
        tn_prefetch(&track->motion.now, TN_ITEMS_AHEAD * sizeof *track);
        const tn_packed now = tn_packed_matrix(matrix);
        tn_item_place(item, tn_track_follow(moment, track, generations[row], now), now, size,
                      material->color);
        tn_item_imitate(item, first - 1);
    }
    tn_queue_extend(page->queue, (size_t)(item - first));
    return rows;
}

/* Neighbours that share their mesh, texture and shader are described once, and those that also have
 * much the same material are queued in one loop. */
static void draw_run(tn_runner *runner, tn_render_queue *queue, tn_track *tracks, uint32_t base)
{
    tern_world *world = runner->step.world;
    run page = {runner,
                queue,
                tracks + base,
                tn_slot_page_of(world, base)->nodes,
                tn_column_for(world, &tern_texture_def),
                tn_column_for(world, &tern_shader_def),
                .base = base};
    page.dressed = tn_rows_holding(page.textures, base) | tn_rows_holding(page.shaders, base);
    outfit worn = {0};
    tn_drawable drawable = {0};
    for (uint64_t rows = tn_runner_take_run(runner); rows;) {
        const uint32_t row = tn_lowest_bit(rows);
        const tern_entity entity = tn_entity_at(world, base + row);
        const tern_matrix *matrix = tn_runner_datum(runner, MATRIX, row);
        const outfit own = outfit_of(&page, row);
        if (!same_outfit(own, worn))
            drawable = describe(world, entity, own.mesh, NULL);
        worn = own;
        drawable.material = tn_runner_datum(runner, MATERIAL, row);
        if (is_root(&page, row))
            tn_track_follow(tn_moment_of(world), &page.tracks[row], entity.generation,
                            tn_packed_matrix(matrix));
        else
            tn_motion_of(world, entity);
        const size_t count = queue->items.count;
        tn_queue_add(queue, &drawable, &page.tracks[row].motion);
        rows &= rows - 1;
        if (queue->items.count > count && is_root(&page, row) && !mirrors(matrix) &&
            tn_queue_has_room(queue, TN_PAGE_SLOTS))
            rows = repeat(&page, &drawable, worn, rows);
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
        draw_run(world->runner, queue, tracks, base);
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
