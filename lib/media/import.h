/* One Assimp scene on its way to being a model. */
#ifndef TN_MEDIA_IMPORT_H
#define TN_MEDIA_IMPORT_H

#include "media/joints.h"
#include "media/model.h"

#include <assimp/scene.h>

typedef struct {
    tern_model *model;
    const char *path;
    tern_error *error;
    bool as_1_0;
    const struct aiScene *scene;
    tern_image **images;              /* Each material's, once a part holds it. */
    tern_geometry **still_geometries; /* Each mesh's, once a part that is not skinned holds it. */
    tern_transform *transforms;       /* Each node's, at rest. */
    const struct aiNode *nodes[TERN_MAX_MODEL_NODES]; /* Beside the model's. */
    bool animated[TERN_MAX_MODEL_NODES];              /* A clip moves it or an ancestor. */
    tn_joint_table joints;
} tn_import;

static inline tern_transform tn_import_transform(const struct aiMatrix4x4 *m)
{
    return (tern_transform){
        {m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}, {m->a4, m->b4, m->c4}};
}

static inline tern_vec3 tn_import_vec3(struct aiVector3D v)
{
    return tern_vec3_make(v.x, v.y, v.z);
}

tern_status tn_import_no_memory(tn_import *import);

/* Sets a part's material and image. A texture that cannot be read becomes the placeholder. */
tern_status tn_import_material(tn_import *import, unsigned material, tern_model_part *part);

/* Finds the nodes that clips move. */
void tn_import_mark_animated(tn_import *import);

/* Binds a mesh to its bones, or else to its node, and gives the transform that takes its vertices
 * to the model's space at rest. */
tern_status tn_import_skin(tn_import *import, const struct aiMesh *mesh, uint32_t node,
                           const tn_mesh_arrays *arrays, tern_transform *to_model);

/* Makes the model's rig, if any part was bound to joints. */
tern_status tn_import_rig(tn_import *import);

#endif
