/* A model in memory: measuring, merging and freeing. */
#include "media/model.h"
#include "asset/geometry.h"

#include <float.h>
#include <string.h>
#include <tern/texture.h>

tern_transform *tn_model_transforms(const tern_model *model)
{
    tern_transform *all = tern_allocate(&model->allocator, model->node_count * sizeof *all);
    for (size_t i = 0; all && i < model->node_count; i++) {
        const tern_model_node *node = &model->nodes[i];
        all[i] = tern_matrix_to_transform(node->matrix);
        if (node->parent >= 0)
            all[i] = tern_transform_multiply(all[node->parent], all[i]);
    }
    return all;
}

static tern_transform space_of(const tern_model_part *part, const tern_transform *transforms)
{
    return part->skinned ? tern_transform_identity() : transforms[part->node];
}

tern_status tn_model_measure(tern_model *model, tern_error *error)
{
    tern_transform *transforms = tn_model_transforms(model);
    if (!transforms)
        return tern_error_set(error, TERN_ERROR_MEMORY, "no memory to measure it");
    model->low = tern_vec3_make(FLT_MAX, FLT_MAX, FLT_MAX);
    model->high = tern_vec3_scale(model->low, -1);
    for (size_t i = 0; i < model->part_count; i++) {
        tern_geometry_desc contents = tern_geometry_contents(model->parts[i].geometry);
        tern_transform space = space_of(&model->parts[i], transforms);
        for (size_t v = 0; v < contents.vertex_count; v++) {
            tern_vec3 point = tern_transform_point(space, contents.vertices[v].position);
            model->low = tn_vec3_min(model->low, point);
            model->high = tn_vec3_max(model->high, point);
        }
        model->vertex_count += contents.vertex_count;
        model->triangle_count += contents.index_count / 3;
    }
    tern_free(&model->allocator, transforms, model->node_count * sizeof *transforms);
    return TERN_OK;
}

void tern_model_destroy(tern_model *model)
{
    if (!model)
        return;
    for (size_t i = 0; model->parts && i < model->part_count; i++) {
        tern_geometry_release(model->parts[i].geometry);
        tern_image_release(model->parts[i].image);
    }
    tern_rig_release(model->rig);
    tern_allocator allocator = model->allocator;
    tern_free(&allocator, model->parts, model->part_count * sizeof *model->parts);
    tern_free(&allocator, model->nodes, model->node_count * sizeof *model->nodes);
    tern_free(&allocator, model, sizeof *model);
}

void tn_transform_triangles(tern_transform transform, tern_vertex *vertices, size_t vertex_count,
                            uint32_t *indices, size_t index_count)
{
    /* The cofactors keep a normal square to its surface under any scale. */
    tern_transform normals = {.x = tern_vec3_cross(transform.y, transform.z),
                              .y = tern_vec3_cross(transform.z, transform.x),
                              .z = tern_vec3_cross(transform.x, transform.y)};
    bool mirrors = tern_vec3_dot(transform.x, normals.x) < 0;
    for (size_t i = 0; i < vertex_count; i++) {
        tern_vec3 normal = tern_transform_direction(normals, vertices[i].normal);
        vertices[i].normal = tern_vec3_scale(tern_vec3_normalize(normal), mirrors ? -1 : 1);
        vertices[i].position = tern_transform_point(transform, vertices[i].position);
    }
    for (size_t i = 0; mirrors && i + 2 < index_count; i += 3) {
        uint32_t first = indices[i];
        indices[i] = indices[i + 1];
        indices[i + 1] = first;
    }
}

void tn_mesh_arrays_free(tn_mesh_arrays *arrays, const tern_allocator *allocator)
{
    tern_free(allocator, arrays->vertices, arrays->vertex_count * sizeof *arrays->vertices);
    tern_free(allocator, arrays->skin, arrays->vertex_count * sizeof *arrays->skin);
    tern_free(allocator, arrays->indices, arrays->index_count * sizeof *arrays->indices);
}

tern_status tn_mesh_arrays_check(size_t vertex_count, size_t index_count, tern_error *error)
{
    if (vertex_count > TERN_MAX_VERTICES || index_count > TERN_MAX_VERTICES)
        return tern_error_set(error, TERN_ERROR_LIMIT,
                              "a mesh has more than %d vertices or indices", TERN_MAX_VERTICES);
    return TERN_OK;
}

tern_status tn_mesh_arrays_allocate(tn_mesh_arrays *arrays, bool skinned,
                                    const tern_allocator *allocator, tern_error *error)
{
    if (tn_mesh_arrays_check(arrays->vertex_count, arrays->index_count, error))
        return TERN_ERROR_LIMIT;
    arrays->vertices = tern_allocate(allocator, arrays->vertex_count * sizeof *arrays->vertices);
    arrays->indices = tern_allocate(allocator, arrays->index_count * sizeof *arrays->indices);
    if (skinned)
        arrays->skin = tern_allocate(allocator, arrays->vertex_count * sizeof *arrays->skin);
    if (arrays->vertices && arrays->indices && (arrays->skin || !skinned))
        return TERN_OK;
    tn_mesh_arrays_free(arrays, allocator);
    return tern_error_set(error, TERN_ERROR_MEMORY, "no memory for a mesh");
}

tern_geometry *tn_mesh_arrays_finish(tn_mesh_arrays *arrays, const tern_allocator *allocator,
                                     tern_error *error)
{
    tern_geometry_desc desc = {.vertices = arrays->vertices,
                               .vertex_count = arrays->vertex_count,
                               .indices = arrays->indices,
                               .index_count = arrays->index_count,
                               .skin = arrays->skin};
    tern_geometry *geometry = tern_geometry_create(&desc, allocator, error);
    tn_mesh_arrays_free(arrays, allocator);
    return geometry;
}

static void merge_parts(const tern_model *model, const tern_transform *transforms,
                        const tn_mesh_arrays *merged)
{
    size_t vertex = 0, index = 0;
    for (size_t i = 0; i < model->part_count; i++) {
        tern_geometry_desc part = tern_geometry_contents(model->parts[i].geometry);
        memcpy(merged->vertices + vertex, part.vertices, part.vertex_count * sizeof *part.vertices);
        /* A part that the rig does not move follows joint 0, which is the model itself. */
        for (size_t v = 0; merged->skin && v < part.vertex_count; v++)
            merged->skin[vertex + v] =
                part.skin ? part.skin[v] : (tern_skin_weights){.weights = {1}};
        for (size_t k = 0; k < part.index_count; k++)
            merged->indices[index + k] = part.indices[k] + (uint32_t)vertex;
        tn_transform_triangles(space_of(&model->parts[i], transforms), merged->vertices + vertex,
                               part.vertex_count, merged->indices + index, part.index_count);
        vertex += part.vertex_count;
        index += part.index_count;
    }
}

tern_geometry *tn_model_merge(const tern_model *model, tern_error *error)
{
    const tern_allocator *allocator = &model->allocator;
    tern_transform *transforms = tn_model_transforms(model);
    tn_mesh_arrays arrays = {.vertex_count = model->vertex_count,
                             .index_count = 3 * model->triangle_count};
    tern_geometry *merged = NULL;
    if (!transforms) {
        tern_error_set(error, TERN_ERROR_MEMORY, "no memory to merge a model's parts");
    } else if (tn_mesh_arrays_allocate(&arrays, model->rig != NULL, allocator, error) == TERN_OK) {
        merge_parts(model, transforms, &arrays);
        merged = tn_mesh_arrays_finish(&arrays, allocator, error);
    }
    tern_free(allocator, transforms, model->node_count * sizeof *transforms);
    const tn_origin *origin = tn_origin_of(model->parts[0].geometry);
    if (tn_asset_name_sources(merged, origin->source) &&
        tn_asset_name(merged, origin->path, 0, origin->digest, origin->version))
        return merged;
    tern_error_set(error, TERN_ERROR_MEMORY, "no memory to merge a model's parts");
    tern_geometry_release(merged);
    return NULL;
}
