/* What the model files share. */
#ifndef TN_MEDIA_MODEL_H
#define TN_MEDIA_MODEL_H

#include <tern/model.h>

/* Whether a name, which may be NULL, ends in .gltf, .glb or .obj. */
bool tn_is_model_file(const char *name);

/* Fills a model that is zero but for its allocator. On failure it is still fit to be destroyed.
 * The build chooses between Assimp's and one that always fails. */
tern_status tn_model_import(tern_model *model, const char *path, tern_error *error);

/* Each node's transform in the model's space, for the caller to free. NULL without memory. */
tern_transform *tn_model_transforms(const tern_model *model);

/* Moves vertices, and turns their triangles over if that mirrors them. */
void tn_transform_triangles(tern_transform transform, tern_vertex *vertices, size_t vertex_count,
                            uint32_t *indices, size_t index_count);

/* All parts at rest as one geometry, for the caller to release. NULL on failure. */
tern_geometry *tn_model_merge(const tern_model *model, tern_error *error);

/* Arrays that a geometry is put together in. */
typedef struct {
    tern_vertex *vertices;
    tern_skin_weights *skin; /* NULL unless it is skinned. */
    uint32_t *indices;
    size_t vertex_count, index_count;
} tn_mesh_arrays;

/* Allocates the arrays for the counts that `arrays` holds, or fails owning nothing. */
tern_status tn_mesh_arrays_allocate(tn_mesh_arrays *arrays, bool skinned,
                                    const tern_allocator *allocator, tern_error *error);

void tn_mesh_arrays_free(tn_mesh_arrays *arrays, const tern_allocator *allocator);

/* Makes the geometry, or NULL on failure, and frees the arrays. */
tern_geometry *tn_mesh_arrays_finish(tn_mesh_arrays *arrays, const tern_allocator *allocator,
                                     tern_error *error);

#endif
