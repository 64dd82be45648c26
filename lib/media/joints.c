#include "media/joints.h"

#include "media/model.h"

#include <stdio.h>
#include <string.h>

/* Two meshes bound to one bone in the same pose differ by no more than this. */
static const float same_bind_tolerance = 1e-4f;

tern_matrix tn_keeping_zero_scale(tern_matrix pose)
{
    if (pose.scale.x == 0)
        pose.scale.x = TERN_ZERO;
    return pose;
}

uint8_t tn_joint_add(tn_joint_table *table, uint8_t parent, tern_matrix rest)
{
    if (table->count == 0)
        table->joints[table->count++] = (tern_joint){.parent = -1};
    if (table->count == TERN_MAX_JOINTS)
        return 0;
    table->joints[table->count] =
        (tern_joint){.parent = parent, .rest = rest, .inverse_bind = tern_transform_identity()};
    return (uint8_t)table->count++;
}

uint8_t tn_joint_of_node(tn_joint_table *table, int32_t node)
{
    const tern_model_node *nodes = table->nodes;
    while (!table->of_node[node]) {
        int32_t topmost = node;
        while (nodes[topmost].parent >= 0 && !table->of_node[nodes[topmost].parent])
            topmost = nodes[topmost].parent;
        uint8_t parent = nodes[topmost].parent >= 0 ? table->of_node[nodes[topmost].parent] : 0;
        table->of_node[topmost] =
            tn_joint_add(table, parent, tn_keeping_zero_scale(nodes[topmost].matrix));
        if (!table->of_node[topmost])
            return 0;
    }
    return table->of_node[node];
}

static bool is_near(tern_vec3 a, tern_vec3 b)
{
    return tern_vec3_distance(a, b) <= same_bind_tolerance * (1 + tern_vec3_length(a));
}

uint8_t tn_joint_bind(tn_joint_table *table, int32_t node, tern_transform inverse_bind)
{
    uint8_t joint = tn_joint_of_node(table, node);
    tern_transform known = table->joints[joint].inverse_bind;
    bool same = is_near(known.x, inverse_bind.x) && is_near(known.y, inverse_bind.y) &&
                is_near(known.z, inverse_bind.z) && is_near(known.position, inverse_bind.position);
    if (joint && table->bound[joint] && !same)
        joint = tn_joint_add(table, joint, (tern_matrix){0});
    if (joint) {
        table->joints[joint].inverse_bind = inverse_bind;
        table->bound[joint] = true;
    }
    return joint;
}

tern_status tn_fail_too_many_joints(tern_error *error)
{
    return tern_error_set(error, TERN_ERROR_LIMIT, "it has more than %d bones and animated nodes",
                          TERN_MAX_JOINTS - 1);
}

void tn_skin_add_influence(tern_skin_weights *skin, uint8_t joint, float weight)
{
    size_t weakest = 0;
    for (size_t i = 1; i < TERN_COUNT(skin->weights); i++)
        if (skin->weights[i] < skin->weights[weakest])
            weakest = i;
    if (weight > skin->weights[weakest]) {
        skin->joints[weakest] = joint;
        skin->weights[weakest] = weight;
    }
}

tern_transform tn_rest_space(tern_transform rest)
{
    bool flat = tern_vec3_length(tern_transform_inverse(rest).x) == 0;
    return flat ? tern_transform_identity() : rest;
}

void tn_name_clip(tn_clip_name *names, size_t index, const char *name)
{
    tn_copy_name(names[index], sizeof names[index], name);
    bool usable = names[index][0] != '\0';
    for (size_t i = 0; i < index; i++)
        usable &= strcmp(names[i], names[index]) != 0;
    if (!usable)
        snprintf(names[index], sizeof names[index], "clip %zu", index + 1);
}
