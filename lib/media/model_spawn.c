/* A model as entities. */
#include "asset/asset.h"
#include "core/starve.h"
#include "media/provider.h"

#include <string.h>
#include <tern/entity.h>
#include <tern/files.h>
#include <tern/fingerprint.h>
#include <tern/render.h>
#include <tern/tree.h>

static tern_entity spawn_posed(tern_world *world, const char *name, tern_entity parent,
                               const tern_matrix *matrix)
{
    tern_entity entity = tern_spawn_with(world, &(tern_spawn_desc){.name = name, .parent = parent});
    tern_matrix *placed =
        TERN_IS_NULL(entity) ? NULL : tern_set(world, entity, &tern_matrix_def, matrix);
    /* Only the scale can be all zeros. An exact set would also keep the signs of the rotation's
     * zeros, which replays have hashed without them. */
    if (placed && matrix)
        placed->scale = matrix->scale;
    return placed ? entity : TERN_NO_ENTITY;
}

static bool give_rig(tern_world *world, tern_entity root, tern_rig *rig)
{
    return !rig || (TERN_SET(world, root, tern_skeleton, .rig = rig) &&
                    tern_set(world, root, &tern_animation_def, NULL));
}

static bool share_rig(tern_world *world, tern_entity entity, tern_entity root)
{
    return !tern_share(world, entity, tern_data_find(world, root, &tern_skeleton_def)) &&
           !tern_share(world, entity, tern_data_find(world, root, &tern_animation_def));
}

/* One that only morphs stays under its node, and the rig carries its weights. */
static bool spawn_part(tern_world *world, const tern_model_part *part, tern_entity root,
                       tern_entity node)
{
    const bool moves = part->skinned || (tern_geometry_contents(part->geometry).skin &&
                                         TERN_GET(world, root, tern_skeleton));
    tern_entity entity = spawn_posed(world, part->name, part->skinned ? root : node, NULL);
    return !TERN_IS_NULL(entity) &&
           TERN_SET(world, entity, tern_mesh, .geometry = part->geometry) &&
           tern_set_exact(world, entity, &tern_material_def, &part->material) &&
           (!part->image || TERN_SET(world, entity, tern_texture, .image = part->image)) &&
           (!moves || share_rig(world, entity, root)) &&
           !TERN_IS_NULL(
               tern_attach(world, entity, moves ? &tern_skinned_def : &tern_rigid_def, NULL));
}

static bool spawn_contents(tern_world *world, tern_entity root, const void *plan)
{
    const tern_model *model = plan;
    const tern_allocator *allocator = &tern_world_options(world)->allocator;
    tern_entity *spawned = tern_allocate(allocator, model->node_count * sizeof *spawned);
    if (!spawned)
        return !tern_world_fail(world, TERN_ERROR_MEMORY, "no memory to spawn a model");
    bool good = tern_set(world, root, &tern_matrix_def, NULL) && give_rig(world, root, model->rig);
    for (size_t i = 0; good && i < model->node_count; i++) {
        const tern_model_node *node = &model->nodes[i];
        spawned[i] = spawn_posed(world, node->name, node->parent < 0 ? root : spawned[node->parent],
                                 &node->matrix);
        good = !TERN_IS_NULL(spawned[i]);
    }
    for (size_t i = 0; good && i < model->part_count; i++) {
        const tern_model_part *part = &model->parts[i];
        good = spawn_part(world, part, root, spawned[part->node]);
    }
    tern_free(allocator, spawned, model->node_count * sizeof *spawned);
    return good;
}

tern_entity tern_model_spawn(tern_world *world, const tern_model *model, tern_entity parent)
{
    if (!world || !model) {
        tern_world_fail(world, TERN_ERROR_ARGUMENT, "the model to spawn is NULL");
        return TERN_NO_ENTITY;
    }
    const tn_origin *origin = model->part_count ? tn_origin_of(model->parts[0].geometry) : NULL;
    for (const tn_origin *file = origin; file; file = file->source)
        if (tern_world_depend_on(world, file->path))
            return TERN_NO_ENTITY;
    tern_error error;
    if (origin && world->plays_format_1 &&
        !(model = tn_assets_model(NULL, world, origin->path, &error))) {
        tern_world_fail(world, error.status, "%s", error.message);
        return TERN_NO_ENTITY;
    }
    return tern_assemble(world, &(tern_spawn_desc){.name = "model", .parent = parent},
                         spawn_contents, model);
}

static tern_entity spawn_placeholder(tern_world *world, tern_entity parent, const tern_error *cause)
{
    tn_starve_on(world, tern_world_fail(world, cause->status, "%s", cause->message));
    tern_entity box =
        tern_rigid_spawn(world, &(tern_rigid_desc){.name = "model", .parent = parent});
    if (TERN_IS_NULL(box))
        return box;
    tern_image *checks = tern_image_create_placeholder(&tern_world_options(world)->allocator, NULL);
    if (!checks || !TERN_SET(world, box, tern_texture, .image = checks))
        tn_starve_on(world, TERN_ERROR_MEMORY);
    tern_image_release(checks);
    return box;
}

static bool is_within(const tern_model *model, int32_t node, const char *name)
{
    while (node >= 0 && strcmp(model->nodes[node].name, name) != 0)
        node = model->nodes[node].parent;
    return node >= 0;
}

/* Returns whether the model has the name. */
static bool hide(tern_world *world, const tern_model *model, tern_entity root, const char *name)
{
    bool found = false;
    for (tern_entity at = root; !TERN_IS_NULL(at = tern_entity_next_within(world, root, at));)
        if (strcmp(tern_entity_name(world, at), name) == 0)
            found |= !tern_entity_set_enabled(world, at, false);
    /* Skinned parts are not under their nodes, but follow the first node as the root's children. */
    tern_entity child = tern_entity_first_child(world, root);
    for (size_t i = 0; found && i < model->part_count; i++) {
        if (!model->parts[i].skinned)
            continue;
        child = tern_entity_next_sibling(world, child);
        if (is_within(model, (int32_t)model->parts[i].node, name))
            (void)tern_entity_set_enabled(world, child, false);
    }
    return found;
}

static void place(tern_world *world, tern_entity root, const tern_model_setup *setup)
{
    tern_matrix *matrix = setup ? TERN_EDIT(world, root, tern_matrix) : NULL;
    if (matrix)
        *matrix = (tern_matrix){setup->position, setup->rotation, setup->scale};
}

static tern_entity spawn_file(tern_world *world, const char *file, tern_entity parent)
{
    tern_error error;
    const tern_model *model = tn_assets_model(NULL, world, file, &error);
    if (!model)
        return spawn_placeholder(world, parent, &error);
    const tern_entity root = tern_model_spawn(world, model, parent);
    const tern_model_setup *setup = TERN_GET(world, parent, tern_model_setup);
    if (!setup || TERN_IS_NULL(root))
        return root;
    place(world, root, setup);
    const tern_hidden_part *hidden = setup->hide.items;
    for (uint32_t i = 0; i < setup->hide.count; i++)
        if (!hide(world, model, root, hidden[i].name))
            tern_world_fail(world, TERN_ERROR_NOT_FOUND, "%s has no node or part \"%s\" to hide",
                            file, hidden[i].name);
    return root;
}

static void model_file_startup(const tern_step *step, void *state)
{
    tern_model_file *model = state;
    if (!tern_entity_alive(step->world, model->spawned))
        model->spawned = spawn_file(step->world, model->file, step->entity);
    if (TERN_IS_NULL(model->spawned))
        tn_starve_on(step->world, tern_world_error(step->world)->status);
}

static void model_file_update(const tern_step *step, void *state)
{
    const tern_model_file *model = state;
    if (!tern_entity_alive(step->world, model->spawned))
        return;
    place(step->world, model->spawned, TERN_GET(step->world, step->entity, tern_model_setup));
    if (model->clip[0])
        tern_animation_play(TERN_EDIT(step->world, model->spawned, tern_animation), model->clip);
}

static void model_file_shutdown(const tern_step *step, void *state)
{
    const tern_model_file *model = state;
    if (tern_entity_alive(step->world, model->spawned))
        tern_destroy(step->world, model->spawned);
}

static void model_file_edited(tern_world *world, tern_entity entity, void *state,
                              const tern_field *field)
{
    tern_model_file *model = state;
    if (field->offset != offsetof(tern_model_file, file))
        return;
    if (tern_entity_alive(world, model->spawned))
        tern_destroy(world, model->spawned);
    model->spawned = spawn_file(world, model->file, entity);
}

const tern_component_def tern_model_file_def = {
    TERN_TYPE(tern_model_file, "model", TERN_FIELD(tern_model_file, file),
              TERN_FIELD(tern_model_file, clip), TERN_FIELD(tern_model_file, spawned)),
    .type.unlisted = TERN_UNLISTED(TERN_MEMBER(tern_model_file, reserved)),
    .startup = model_file_startup,
    .update = model_file_update,
    .shutdown = model_file_shutdown,
    .edited = model_file_edited,
    .spawns = "spawned",
};

static const tern_type hidden_part_type =
    TERN_LAYOUT(tern_hidden_part, "hidden_part", TERN_FIELD(tern_hidden_part, name));

const tern_data_def tern_model_setup_def = {
    TERN_TYPE(tern_model_setup, "model_setup",
              TERN_FIELD(tern_model_setup, position, .unit = TERN_UNIT_METERS),
              TERN_FIELD(tern_model_setup, rotation, .initial = {0, 0, 0, 1}),
              TERN_FIELD(tern_model_setup, scale, .initial = {1, 1, 1}),
              TERN_LIST(tern_model_setup, hide, &hidden_part_type)),
    .type.unlisted = TERN_UNLISTED(TERN_MEMBER(tern_model_setup, reserved)),
    .type.gives_way = true,
};
