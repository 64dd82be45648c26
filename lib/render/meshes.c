/* Drawing an entity's Mesh, and the render component for one that nothing bends. */
#include "render/meshes.h"

#include "asset/geometry.h"
#include "core/datum.h"
#include "core/records.h"
#include "core/runner.h"

#include <tern/tree.h>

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
        .flags = tn_sampling_flags(TERN_GET(world, entity, tern_sampling)),
    };
    if (mesh->file[0] && !drawable.geometry)
        drawable.image = tn_load_placeholder(world);
    if (drawable.shader && !drawable.shader->source[0])
        drawable.shader = NULL;
    if (drawable.geometry && drawable.geometry->skin)
        drawable.skin = skin;
    return drawable;
}

/* The entity whose `model`, or whatever else spawns, made the tree that this one is in; or null.
 * Only one with a material or a sampling is looked for. */
static tern_entity find_dresser(tern_world *world, tern_entity entity)
{
    for (tern_entity above; !TERN_IS_NULL(above = tern_entity_parent(world, entity));
         entity = above) {
        if (!TERN_GET(world, above, tern_material) && !TERN_GET(world, above, tern_sampling))
            continue;
        tern_entity child;
        for (tn_value_record held = {0}; tn_next_component(world, above.slot, &held);)
            if (tn_spawned_field(&held, &child) && tern_entity_equal(child, entity))
                return above;
    }
    return TERN_NO_ENTITY;
}

static tern_material tinted(tern_material own, const tern_material *tint)
{
    own.color = (tern_color){own.color.r * tint->color.r, own.color.g * tint->color.g,
                             own.color.b * tint->color.b, own.color.a * tint->color.a};
    own.emission =
        (tern_color){own.emission.r + tint->emission.r, own.emission.g + tint->emission.g,
                     own.emission.b + tint->emission.b, 1};
    own.gloss = tern_max(own.gloss, tint->gloss);
    own.unlit |= tint->unlit;
    own.transparent |= tint->transparent;
    own.two_sided |= tint->two_sided;
    own.no_shadow |= tint->no_shadow;
    own.hidden |= tint->hidden;
    return own;
}

/* A part of a model takes on what is beside that model. */
TN_OUT_OF_LINE static void add_model_part(tern_world *world, tn_render_queue *queue,
                                          tern_entity entity, tn_drawable drawable,
                                          const tn_motion *motion)
{
    const tern_entity dresser = find_dresser(world, entity);
    tern_material material = *drawable.material;
    if (!TERN_IS_NULL(dresser)) {
        const tern_material *tint = TERN_GET(world, dresser, tern_material);
        material = tint ? tinted(material, tint) : material;
        drawable.flags = drawable.flags
                             ? drawable.flags
                             : tn_sampling_flags(TERN_GET(world, dresser, tern_sampling));
    }
    drawable.material = &material;
    tn_queue_add(queue, &drawable, motion);
}

static bool is_from_a_file(const tn_drawable *drawable)
{
    return tn_origin_of(drawable->geometry);
}

void tn_draw_mesh_of(const tern_step *step, tn_render_queue *queue, const tn_skin_pose *skin)
{
    tn_drawable drawable = describe(step->world, step->entity, TERN_READ(step, tern_mesh), skin);
    drawable.material = TERN_READ(step, tern_material);
    tn_motion motion = tn_motion_of(step->world, step->entity);
    if (is_from_a_file(&drawable))
        add_model_part(step->world, queue, step->entity, drawable, &motion);
    else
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

/* Neighbours that share their mesh, texture, shader and sampling are described once. `tracks` is
 * the page's.
 */
static void draw_run(tn_runner *runner, tn_render_queue *queue, tn_track *tracks, uint32_t base)
{
    tern_world *world = runner->step.world;
    const tn_column *textures = tn_column_for(world, &tern_texture_def);
    const tn_column *shaders = tn_column_for(world, &tern_shader_def);
    const tn_column *samplings = tn_column_for(world, &tern_sampling_def);
    const uint64_t dressed = tn_rows_holding(textures, base) | tn_rows_holding(shaders, base) |
                             tn_rows_holding(samplings, base);
    const uint64_t rows = tn_runner_take_run(runner);
    struct {
        const tern_mesh *mesh;
        uint32_t texture, shader, sampling;
        bool from_a_file;
    } described = {0};
    tn_drawable drawable = {0};
    follow_run(runner, tracks, base, rows);
    TN_EACH_BIT (rows, row) {
        const uint32_t slot = base + (uint32_t)row;
        const tern_mesh *mesh = tn_runner_datum(runner, MESH, row);
        const uint32_t texture = tn_has_bit(dressed, slot) ? tn_datum_home(textures, slot) : 0;
        const uint32_t shader = tn_has_bit(dressed, slot) ? tn_datum_home(shaders, slot) : 0;
        const uint32_t sampling = tn_has_bit(dressed, slot) ? tn_datum_home(samplings, slot) : 0;
        if (mesh != described.mesh || texture != described.texture || shader != described.shader ||
            sampling != described.sampling) {
            drawable = describe(world, tn_entity_at(world, slot), mesh, NULL);
            described.mesh = mesh;
            described.texture = texture;
            described.shader = shader;
            described.sampling = sampling;
            described.from_a_file = is_from_a_file(&drawable);
        }
        drawable.material = tn_runner_datum(runner, MATERIAL, row);
        if (described.from_a_file)
            add_model_part(world, queue, tn_entity_at(world, slot), drawable, &tracks[row].motion);
        else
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
        tn_draw_mesh_of(step, queue, NULL);
}

const tern_component_def tern_rigid_def = {
    TERN_TAG("rigid"),
    .needs = {TERN_READS(tern_matrix), TERN_READS(tern_mesh), TERN_READS(tern_material)},
    .render = true,
    .update = draw_rigid,
    .draws_only = true,
};
