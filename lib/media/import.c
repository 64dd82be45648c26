/* Model reading through Assimp: the tree and the triangles. Nodes are listed parents first, and
 * each mesh of each node becomes a part. Parts that are not skinned share their mesh's geometry.
 * A skinned part gets its own, moved into the model's space at rest. */
#include "media/import.h"
#include "base/floats.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <string.h>

/* Assimp's textures begin at the bottom, and Tern's at the top. */
static const unsigned steps = aiProcess_Triangulate | aiProcess_JoinIdenticalVertices |
                              aiProcess_ValidateDataStructure | aiProcess_FlipUVs |
                              aiProcess_GenNormals | aiProcess_TransformUVCoords;

/* Points and lines survive triangulation. */
static size_t count_triangles(const struct aiMesh *mesh)
{
    size_t count = 0;
    for (unsigned i = 0; i < mesh->mNumFaces; i++)
        count += mesh->mFaces[i].mNumIndices == 3;
    return count;
}

static bool has_triangles(const struct aiMesh *mesh)
{
    return (mesh->mPrimitiveTypes & aiPrimitiveType_TRIANGLE) && count_triangles(mesh) > 0;
}

/* Lists the nodes breadth first, in an array that doubles as the queue. */
static tern_status list_nodes(tn_import *import)
{
    size_t count = 0, parts = 0;
    import->nodes[count++] = import->scene->mRootNode;
    for (size_t i = 0; i < count; i++) {
        const struct aiNode *node = import->nodes[i];
        for (unsigned m = 0; m < node->mNumMeshes; m++)
            parts += has_triangles(import->scene->mMeshes[node->mMeshes[m]]);
        if (node->mNumChildren > TERN_MAX_MODEL_NODES - count || parts > TERN_MAX_MODEL_NODES)
            return tern_error_set(import->error, TERN_ERROR_LIMIT,
                                  "it has more than %d nodes or parts", TERN_MAX_MODEL_NODES);
        for (unsigned child = 0; child < node->mNumChildren; child++)
            import->nodes[count++] = node->mChildren[child];
    }
    import->model->node_count = count;
    import->model->part_count = parts;
    if (parts == 0)
        return tern_error_set(import->error, TERN_ERROR_FORMAT,
                              "it has no triangles: it is empty, or only points and lines");
    return TERN_OK;
}

static tern_status read_nodes(tn_import *import)
{
    tern_model_node *nodes = import->model->nodes;
    nodes[0].parent = -1;
    for (size_t i = 0, next_child = 1; i < import->model->node_count; i++) {
        const struct aiNode *node = import->nodes[i];
        tern_transform t = tn_import_transform(&node->mTransformation);
        tn_copy_name(nodes[i].name, sizeof nodes[i].name, node->mName.data);
        if (!TN_FINITE(t))
            return tern_error_set(import->error, TERN_ERROR_FORMAT,
                                  "the pose of node \"%s\" is not finite", nodes[i].name);
        nodes[i].matrix = tern_transform_to_matrix(t);
        for (unsigned child = 0; child < node->mNumChildren; child++)
            nodes[next_child++].parent = (int32_t)i;
    }
    return TERN_OK;
}

static void copy_triangles(const struct aiMesh *mesh, const tn_mesh_arrays *arrays)
{
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        tern_vertex *vertex = &arrays->vertices[i];
        vertex->position = tn_import_vec3(mesh->mVertices[i]);
        /* Assimp gives NaN for the normal of a point, a line or a triangle with no area. */
        if (mesh->mNormals && tern_vec3_is_finite(tn_import_vec3(mesh->mNormals[i])))
            vertex->normal = tn_import_vec3(mesh->mNormals[i]);
        if (mesh->mTextureCoords[0])
            vertex->uv = tern_vec2_make(mesh->mTextureCoords[0][i].x, mesh->mTextureCoords[0][i].y);
    }
    uint32_t *index = arrays->indices;
    for (unsigned i = 0; i < mesh->mNumFaces; i++)
        for (unsigned k = 0; mesh->mFaces[i].mNumIndices == 3 && k < 3; k++)
            *index++ = mesh->mFaces[i].mIndices[k];
}

static tern_status read_geometry(tn_import *import, const struct aiMesh *mesh,
                                 tern_model_part *part)
{
    const tern_allocator *allocator = &import->model->allocator;
    tn_mesh_arrays arrays = {.vertex_count = mesh->mNumVertices,
                             .index_count = 3 * count_triangles(mesh)};
    tern_status status = tn_mesh_arrays_allocate(&arrays, part->skinned, allocator, import->error);
    if (status)
        return status;
    copy_triangles(mesh, &arrays);
    if (part->skinned) {
        tern_transform to_model;
        status = tn_import_skin(import, mesh, part->node, &arrays, &to_model);
        if (status) {
            tn_mesh_arrays_free(&arrays, allocator);
            return status;
        }
        tn_transform_triangles(to_model, arrays.vertices, arrays.vertex_count, arrays.indices,
                               arrays.index_count);
    }
    part->geometry = tn_mesh_arrays_finish(&arrays, allocator, import->error);
    return part->geometry ? TERN_OK : import->error->status;
}

static tern_status read_part(tn_import *import, uint32_t node, unsigned mesh_index,
                             tern_model_part *part)
{
    const struct aiMesh *mesh = import->scene->mMeshes[mesh_index];
    tn_copy_name(part->name, sizeof part->name, mesh->mName.data);
    part->node = node;
    part->skinned = mesh->mNumBones > 0 || import->animated[node];
    tern_status status = tn_import_material(import, mesh->mMaterialIndex, part);
    if (status)
        return status;
    if (part->skinned)
        return read_geometry(import, mesh, part);

    tern_geometry **shared = &import->still_geometries[mesh_index];
    part->geometry = tern_geometry_retain(*shared);
    status = *shared ? TERN_OK : read_geometry(import, mesh, part);
    *shared = part->geometry;
    return status;
}

static tern_status read_parts(tn_import *import)
{
    tern_model_part *part = import->model->parts;
    tern_status status = TERN_OK;
    for (uint32_t i = 0; i < import->model->node_count; i++) {
        const struct aiNode *node = import->nodes[i];
        for (unsigned m = 0; m < node->mNumMeshes && !status; m++)
            if (has_triangles(import->scene->mMeshes[node->mMeshes[m]]))
                status = read_part(import, i, node->mMeshes[m], part++);
    }
    return status;
}

tern_status tn_import_no_memory(tn_import *import)
{
    return tern_error_set(import->error, TERN_ERROR_MEMORY, "there is no memory for it");
}

static tern_status read_scene(tn_import *import)
{
    tern_model *model = import->model;
    const tern_allocator *allocator = &model->allocator;
    tern_status status = list_nodes(import);
    if (status)
        return status;
    model->nodes = tern_allocate(allocator, model->node_count * sizeof *model->nodes);
    model->parts = tern_allocate(allocator, model->part_count * sizeof *model->parts);
    import->images = tern_allocate(allocator, import->scene->mNumMaterials * sizeof(tern_image *));
    import->still_geometries =
        tern_allocate(allocator, import->scene->mNumMeshes * sizeof(tern_geometry *));
    if (!model->nodes || !model->parts || !import->images || !import->still_geometries)
        return tn_import_no_memory(import);
    status = read_nodes(import);
    if (status)
        return status;
    import->transforms = tn_model_transforms(model);
    if (!import->transforms)
        return tn_import_no_memory(import);
    import->joints.nodes = model->nodes;
    tn_import_mark_animated(import);
    status = read_parts(import);
    return status ? status : tn_import_rig(import);
}

static void free_import(tn_import *import)
{
    const tern_allocator *allocator = &import->model->allocator;
    const struct aiScene *scene = import->scene;
    tern_free(allocator, import->transforms, import->model->node_count * sizeof(tern_transform));
    tern_free(allocator, import->images, scene->mNumMaterials * sizeof(tern_image *));
    tern_free(allocator, import->still_geometries, scene->mNumMeshes * sizeof(tern_geometry *));
    tern_free(allocator, import, sizeof *import);
}

static tern_status explain_refusal(tern_error *error)
{
    /* A glTF file that is cut short is not recognised as one at all. */
    const char *cause = aiGetErrorString();
    if (!cause || strstr(cause, "No suitable reader"))
        cause = "it is damaged or cut short, or is not glTF 2.0";
    return tern_error_set(error, TERN_ERROR_FORMAT, "%s", cause);
}

tern_status tn_assimp_import(tern_model *model, const char *path, bool as_1_0, tern_error *error)
{
    const struct aiScene *scene = aiImportFile(path, steps);
    if (!scene)
        return explain_refusal(error);
    tern_status status;
    tn_import *import = scene->mRootNode ? tern_allocate(&model->allocator, sizeof *import) : NULL;
    if (import) {
        import->model = model;
        import->path = path;
        import->error = error;
        import->as_1_0 = as_1_0;
        import->scene = scene;
        status = read_scene(import);
        free_import(import);
    } else if (scene->mRootNode) {
        status = tern_error_set(error, TERN_ERROR_MEMORY, "there is no memory for it");
    } else {
        status = tern_error_set(error, TERN_ERROR_FORMAT, "it holds no scene");
    }
    aiReleaseImport(scene);
    return status;
}
