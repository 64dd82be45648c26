/* Reading glTF: the tree of nodes, and a part for each primitive on each of them.
 *
 * The order and the names are those that Assimp gives, since programs find entities by them: nodes
 * go breadth first, under one named ROOT if a scene has several, and what has no name is named for
 * its index. */
#include "asset/geometry.h"
#include "media/gltf.h"

#include <stdio.h>

tern_transform tn_gltf_transform(const float m[16])
{
    return (tern_transform){
        {m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

int32_t tn_gltf_node_at(tn_gltf *gltf, const json_t *value)
{
    size_t index = tn_gltf_index(gltf, value, "nodes");
    return index == TN_GLTF_NONE ? -1 : gltf->model_nodes[index] - 1;
}

static bool fail_too_many(tn_gltf *gltf)
{
    tern_error error;
    tern_error_set(&error, TERN_ERROR_LIMIT, "it has more than %d nodes or parts",
                   TERN_MAX_MODEL_NODES);
    return tn_gltf_fail_with(gltf, &error);
}

/* The name of the item that has been entered. */
static const char *name_of(tn_gltf *gltf, const json_t *item)
{
    const char *name = tn_gltf_text(gltf, item, "name", "");
    return name[0] ? name : gltf->place;
}

static tern_matrix read_pose(tn_gltf *gltf, const json_t *node)
{
    float matrix[16], position[3] = {0, 0, 0}, turn[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1};
    tn_gltf_numbers(gltf, node, "translation", position, TERN_COUNT(position));
    tn_gltf_numbers(gltf, node, "rotation", turn, TERN_COUNT(turn));
    tn_gltf_numbers(gltf, node, "scale", scale, TERN_COUNT(scale));
    tern_matrix pose = {{position[0], position[1], position[2]},
                        tern_quat_normalize(tern_quat_make(turn[0], turn[1], turn[2], turn[3])),
                        {scale[0], scale[1], scale[2]}};
    if (tn_gltf_numbers(gltf, node, "matrix", matrix, TERN_COUNT(matrix)))
        pose = tern_transform_to_matrix(tn_gltf_transform(matrix));
    if (!TN_FINITE(pose))
        tn_gltf_fail(gltf, "its pose is not finite");
    return pose;
}

/* The nodes, in arrays with room for all of the file's and a root. */
typedef struct node_list {
    tern_model_node *nodes;
    size_t count;
} node_list;

static void add_nodes(tn_gltf *gltf, node_list *list, const json_t *indices, int32_t parent)
{
    for (size_t i = 0; i < json_array_size(indices) && tn_gltf_good(gltf); i++) {
        const size_t index = tn_gltf_index(gltf, json_array_get(indices, i), "nodes");
        if (index == TN_GLTF_NONE)
            return;
        tn_gltf_enter(gltf, "nodes", index);
        if (gltf->model_nodes[index]) {
            tn_gltf_fail(gltf, "it has two parents, or is its own ancestor");
            return;
        }
        tern_model_node *node = &list->nodes[list->count];
        tn_gltf_node *known = &gltf->nodes[list->count++];
        gltf->model_nodes[index] = (int32_t)list->count;
        known->source = json_array_get(tn_gltf_list(gltf, "nodes"), index);
        tn_copy_name(node->name, sizeof node->name, name_of(gltf, known->source));
        node->parent = parent;
        node->matrix = read_pose(gltf, known->source);
        known->rest = tern_matrix_to_transform(node->matrix);
        if (parent >= 0)
            known->rest = tern_transform_multiply(gltf->nodes[parent].rest, known->rest);
    }
}

static void read_nodes(tn_gltf *gltf)
{
    tern_model *model = gltf->model;
    const json_t *chosen = json_object_get(gltf->root, "scene");
    const json_t *scene = chosen ? tn_gltf_item(gltf, chosen, "scenes")
                                 : json_array_get(tn_gltf_list(gltf, "scenes"), 0);
    const json_t *roots = tn_gltf_array(gltf, scene, "nodes");
    const size_t room = json_array_size(tn_gltf_list(gltf, "nodes")) + 1;
    if (!scene)
        tn_gltf_fail(gltf, "it holds no scene");
    if (room > TERN_MAX_MODEL_NODES)
        fail_too_many(gltf);
    node_list list = {tn_gltf_scratch(gltf, room, sizeof *list.nodes)};
    gltf->model_nodes = tn_gltf_scratch(gltf, room, sizeof *gltf->model_nodes);
    gltf->nodes = tn_gltf_scratch(gltf, room, sizeof *gltf->nodes);
    if (!gltf->nodes)
        return;
    if (json_array_size(roots) != 1) {
        list.nodes[0] = (tern_model_node){"ROOT", -1, read_pose(gltf, NULL)};
        gltf->nodes[list.count++].rest = tern_transform_identity();
    }
    add_nodes(gltf, &list, roots, (int32_t)list.count - 1);
    for (size_t i = 0; i < list.count; i++)
        add_nodes(gltf, &list, tn_gltf_array(gltf, gltf->nodes[i].source, "children"), (int32_t)i);
    if (!tn_gltf_good(gltf))
        return;
    model->nodes = tern_allocate(&model->allocator, list.count * sizeof *model->nodes);
    if (!model->nodes) {
        tn_gltf_no_memory(gltf);
        return;
    }
    model->node_count = list.count;
    gltf->joints.nodes = memcpy(model->nodes, list.nodes, list.count * sizeof *model->nodes);
}

/* Enters a node's mesh, and gives its index. */
static size_t enter_mesh(tn_gltf *gltf, size_t node)
{
    size_t index = tn_gltf_index(gltf, json_object_get(gltf->nodes[node].source, "mesh"), "meshes");
    if (index != TN_GLTF_NONE)
        tn_gltf_enter(gltf, "meshes", index);
    return index;
}

static const json_t *mesh_at(tn_gltf *gltf, size_t index)
{
    return json_array_get(tn_gltf_list(gltf, "meshes"), index);
}

static size_t count_parts(tn_gltf *gltf)
{
    size_t count = 0;
    for (size_t node = 0; node < gltf->model->node_count; node++) {
        const json_t *primitives =
            tn_gltf_array(gltf, mesh_at(gltf, enter_mesh(gltf, node)), "primitives");
        if (!tn_gltf_spend(gltf, json_array_size(primitives)))
            return 0;
        for (size_t i = 0; i < json_array_size(primitives); i++)
            count += tn_gltf_has_triangles(gltf, json_array_get(primitives, i));
        if (count > TERN_MAX_MODEL_NODES)
            return fail_too_many(gltf);
    }
    gltf->place[0] = '\0';
    if (count == 0)
        tn_gltf_fail(gltf, "it has no triangles: it is empty, or only points and lines");
    return count;
}

/* Gives a node whose mesh has morph targets the joints that carry their weights. */
static void add_weight_joints(tn_gltf *gltf, tn_gltf_node *node, const json_t *mesh)
{
    const json_t *first = json_array_get(tn_gltf_array(gltf, mesh, "primitives"), 0);
    const json_t *own = tn_gltf_array(gltf, node->source, "weights");
    const json_t *weights = own ? own : tn_gltf_array(gltf, mesh, "weights");
    tern_error error;
    node->morph_count = (uint32_t)json_array_size(tn_gltf_array(gltf, first, "targets"));
    if (node->morph_count > TERN_MAX_MORPHS) {
        tern_error_set(&error, TERN_ERROR_LIMIT,
                       "%s has more than %d morph targets, and the rest are left out", gltf->place,
                       TERN_MAX_MORPHS);
        tn_model_warn(gltf->model, gltf->path, &error);
    }
    for (size_t i = 0; i < node->morph_count && i < TERN_MAX_MORPHS; i += TN_WEIGHTS_PER_JOINT) {
        float rest[TN_WEIGHTS_PER_JOINT];
        for (size_t k = 0; k < TN_WEIGHTS_PER_JOINT; k++)
            rest[k] = tn_gltf_float(gltf, json_array_get(weights, i + k), "weights");
        uint8_t joint = tn_joint_add(&gltf->joints, 0, (tern_matrix){{rest[0], rest[1], rest[2]}});
        if (!joint && tn_fail_too_many_joints(&error))
            tn_gltf_fail_with(gltf, &error);
        if (i == 0)
            node->first_weight_joint = joint;
    }
}

static void name_part(tn_gltf *gltf, const json_t *mesh, size_t primitive, tern_model_part *part)
{
    char name[2 * TERN_NAME_SIZE];
    if (json_array_size(tn_gltf_array(gltf, mesh, "primitives")) > 1)
        (void)snprintf(name, sizeof name, "%s-%zu", name_of(gltf, mesh), primitive);
    else
        (void)snprintf(name, sizeof name, "%s", name_of(gltf, mesh));
    tn_copy_name(part->name, sizeof part->name, name);
}

static void copy_part(tn_gltf *gltf, const tern_model_part *original, tern_model_part *part)
{
    part->geometry = tern_geometry_retain(original->geometry);
    part->image = tern_image_retain(original->image);
    part->material = original->material;
    /* Measuring the model visits each copy's vertices, though quickly. */
    (void)tn_gltf_spend(gltf, original->geometry->vertex_count / 4);
}

/* Nodes that nothing moves share the geometry of a mesh: `firsts` has each mesh's first such part.
 */
static tern_model_part *read_node_parts(tn_gltf *gltf, uint32_t index, tern_model_part *part,
                                        const tern_model_part **firsts)
{
    tn_gltf_node *node = &gltf->nodes[index];
    const size_t mesh_index = enter_mesh(gltf, index);
    if (mesh_index == TN_GLTF_NONE)
        return part;
    const json_t *mesh = mesh_at(gltf, mesh_index),
                 *primitives = tn_gltf_array(gltf, mesh, "primitives");
    add_weight_joints(gltf, node, mesh);
    const bool still =
        !node->animated && !node->morph_count && !json_object_get(node->source, "skin");
    const tern_model_part *original = still ? firsts[mesh_index] : NULL;
    if (still && !original)
        firsts[mesh_index] = part;
    for (size_t i = 0; i < json_array_size(primitives) && tn_gltf_good(gltf); i++) {
        if (!tn_gltf_has_triangles(gltf, json_array_get(primitives, i)))
            continue;
        part->node = index;
        name_part(gltf, mesh, i, part);
        if (original)
            copy_part(gltf, original++, part++);
        else
            tn_gltf_read_primitive(gltf, json_array_get(primitives, i), part++);
    }
    return part;
}

static void read_parts(tn_gltf *gltf)
{
    tern_model *model = gltf->model;
    const size_t count = count_parts(gltf);
    const tern_model_part **firsts = (const tern_model_part **)tn_gltf_scratch(
        gltf, json_array_size(tn_gltf_list(gltf, "meshes")), sizeof(tern_model_part *));
    if (!firsts)
        return;
    tern_model_part *part = model->parts = tern_allocate(&model->allocator, count * sizeof *part);
    model->part_count = part || tn_gltf_no_memory(gltf) ? count : 0;
    for (uint32_t node = 0; node < model->node_count && tn_gltf_good(gltf); node++)
        part = read_node_parts(gltf, node, part, firsts);
}

void tn_gltf_read_scene(tn_gltf *gltf)
{
    read_nodes(gltf);
    if (tn_gltf_good(gltf))
        tn_gltf_mark_animated(gltf);
    if (tn_gltf_good(gltf))
        read_parts(gltf);
    if (tn_gltf_good(gltf))
        tn_gltf_read_rig(gltf);
}
