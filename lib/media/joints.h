/* The joints of a model that is being read, whatever reads it.
 *
 * Bones and animated nodes are treated alike: both become joints, and a mesh on an animated node is
 * skinned wholly to that node's joint. A format-1 replay has hashed these numbers. */
#ifndef TN_MEDIA_JOINTS_H
#define TN_MEDIA_JOINTS_H

#include <tern/model.h>

typedef struct tn_joint_table {
    const tern_model_node *nodes;
    uint8_t of_node[TERN_MAX_MODEL_NODES]; /* 0 if it has no joint. */
    tern_joint joints[TERN_MAX_JOINTS];    /* The first is the model itself. */
    bool bound[TERN_MAX_JOINTS];           /* Vertices depend on its inverse_bind. */
    size_t count;
} tn_joint_table;

/* These three return 0, the model's own joint, if there is no room for another. */
uint8_t tn_joint_add(tn_joint_table *table, uint8_t parent, tern_matrix rest);
uint8_t tn_joint_of_node(tn_joint_table *table, int32_t node);
/* A joint has one bind pose, so a mesh that was bound in another gets a child joint for it. */
uint8_t tn_joint_bind(tn_joint_table *table, int32_t node, tern_transform inverse_bind);

tern_status tn_fail_too_many_joints(tern_error *error);

/* Keeps a vertex's strongest influences. */
void tn_skin_add_influence(tern_skin_weights *skin, uint8_t joint, float weight);

/* Where a skinned mesh's vertices are moved to at rest: `rest`, unless that would flatten them. */
tern_transform tn_rest_space(tern_transform rest);

/* To a rig, a scale of plain zeros asks for the default. */
tern_matrix tn_keeping_zero_scale(tern_matrix pose);

typedef char tn_clip_name[TERN_CLIP_NAME_SIZE];

/* Gives a clip `name`, or a numbered one if that is empty or an earlier clip's. */
void tn_name_clip(tn_clip_name *names, size_t index, const char *name);

#endif
