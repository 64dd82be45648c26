/* Model reading through Assimp: joints, skin weights and clips. */
#include "media/import.h"

#include <float.h>
#include <string.h>

/* What Assimp means when a clip has no rate. */
static const double default_ticks_per_second = 25;

static int32_t find_node(const tn_import *import, const struct aiString *name)
{
    for (size_t i = 0; i < import->model->node_count; i++)
        if (strcmp(import->nodes[i]->mName.data, name->data) == 0)
            return (int32_t)i;
    return -1;
}

void tn_import_mark_animated(tn_import *import)
{
    for (unsigned a = 0; a < import->scene->mNumAnimations; a++) {
        const struct aiAnimation *animation = import->scene->mAnimations[a];
        for (unsigned c = 0; c < animation->mNumChannels; c++) {
            int32_t node = find_node(import, &animation->mChannels[c]->mNodeName);
            if (node >= 0)
                import->animated[node] = true;
        }
    }
    for (size_t i = 1; i < import->model->node_count; i++)
        import->animated[i] |= import->animated[import->model->nodes[i].parent];
}

static tern_status bind_bone(tn_import *import, const struct aiBone *bone,
                             tern_transform from_model, const tn_mesh_arrays *arrays)
{
    int32_t node = find_node(import, &bone->mName);
    if (node < 0)
        return tern_error_set(import->error, TERN_ERROR_FORMAT,
                              "its bone \"%s\" is not in its scene", bone->mName.data);
    uint8_t joint = tn_joint_bind(
        &import->joints, node,
        tern_transform_multiply(tn_import_transform(&bone->mOffsetMatrix), from_model));
    for (unsigned i = 0; i < bone->mNumWeights; i++)
        if (bone->mWeights[i].mVertexId < arrays->vertex_count)
            tn_skin_add_influence(&arrays->skin[bone->mWeights[i].mVertexId], joint,
                                  bone->mWeights[i].mWeight);
    return joint ? TERN_OK : tn_fail_too_many_joints(import->error);
}

static tern_transform rest_transform(const tn_import *import, const struct aiMesh *mesh,
                                     uint32_t node)
{
    int32_t bone = mesh->mNumBones > 0 ? find_node(import, &mesh->mBones[0]->mName) : -1;
    tern_transform rest = import->transforms[node];
    if (bone >= 0)
        rest = tern_transform_multiply(import->transforms[bone],
                                       tn_import_transform(&mesh->mBones[0]->mOffsetMatrix));
    return tn_rest_space(rest);
}

tern_status tn_import_skin(tn_import *import, const struct aiMesh *mesh, uint32_t node,
                           const tn_mesh_arrays *arrays, tern_transform *to_model)
{
    *to_model = rest_transform(import, mesh, node);
    tern_transform from_model = tern_transform_inverse(*to_model);
    tern_status status = TERN_OK;
    for (unsigned i = 0; i < mesh->mNumBones && !status; i++)
        status = bind_bone(import, mesh->mBones[i], from_model, arrays);

    uint8_t own =
        mesh->mNumBones == 0 ? tn_joint_bind(&import->joints, (int32_t)node, from_model) : 0;
    for (size_t i = 0; i < arrays->vertex_count; i++)
        if (arrays->skin[i].weights[0] == 0)
            tn_skin_add_influence(&arrays->skin[i], own, 1);
    return mesh->mNumBones == 0 && !own ? tn_fail_too_many_joints(import->error) : status;
}

/* How far `time` is from one key to the next. */
static float progress(double from, double to, double time)
{
    return to > from ? tern_clamp((float)((time - from) / (to - from)), 0, 1) : 0;
}

/* These two take `next`, the first key after `time`. */
static tern_vec3 sample_vector(const struct aiVectorKey *keys, unsigned count, unsigned next,
                               double time)
{
    struct aiVectorKey a = keys[next > 0 ? next - 1 : 0], b = keys[next < count ? next : count - 1];
    return tern_vec3_lerp(tn_import_vec3(a.mValue), tn_import_vec3(b.mValue),
                          progress(a.mTime, b.mTime, time));
}

static tern_quat quat_of(struct aiQuaternion q)
{
    return tern_quat_normalize(tern_quat_make(q.x, q.y, q.z, q.w));
}

static tern_quat sample_rotation(const struct aiQuatKey *keys, unsigned count, unsigned next,
                                 double time)
{
    struct aiQuatKey a = keys[next > 0 ? next - 1 : 0], b = keys[next < count ? next : count - 1];
    return tern_quat_slerp(quat_of(a.mValue), quat_of(b.mValue), progress(a.mTime, b.mTime, time));
}

/* The next key on each of a channel's three tracks. */
typedef struct {
    unsigned position, rotation, scale;
} key_cursor;

/* Moves past the earliest keys that are left, and gives their time. False at the end. */
static bool advance(const struct aiNodeAnim *channel, key_cursor *at, double *time)
{
    double position = at->position < channel->mNumPositionKeys
                          ? channel->mPositionKeys[at->position].mTime
                          : DBL_MAX;
    double rotation = at->rotation < channel->mNumRotationKeys
                          ? channel->mRotationKeys[at->rotation].mTime
                          : DBL_MAX;
    double scale =
        at->scale < channel->mNumScalingKeys ? channel->mScalingKeys[at->scale].mTime : DBL_MAX;
    *time = fmin(position, fmin(rotation, scale));
    at->position += position == *time;
    at->rotation += rotation == *time;
    at->scale += scale == *time;
    return *time < DBL_MAX;
}

static tern_matrix sample_pose(const struct aiNodeAnim *channel, key_cursor at, double time,
                               tern_matrix pose)
{
    if (channel->mNumPositionKeys > 0)
        pose.position =
            sample_vector(channel->mPositionKeys, channel->mNumPositionKeys, at.position, time);
    if (channel->mNumRotationKeys > 0)
        pose.rotation =
            sample_rotation(channel->mRotationKeys, channel->mNumRotationKeys, at.rotation, time);
    if (channel->mNumScalingKeys > 0)
        pose.scale = sample_vector(channel->mScalingKeys, channel->mNumScalingKeys, at.scale, time);
    return tn_keeping_zero_scale(pose);
}

/* Writes a whole pose wherever any track has a key, unless `keys` is NULL, and returns how many. */
static size_t convert_clip(const tn_import *import, const struct aiAnimation *animation,
                           tern_pose_key *keys)
{
    double rate =
        animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : default_ticks_per_second;
    size_t count = 0;
    for (unsigned c = 0; c < animation->mNumChannels; c++) {
        const struct aiNodeAnim *channel = animation->mChannels[c];
        int32_t node = find_node(import, &channel->mNodeName);
        uint8_t joint = node >= 0 ? import->joints.of_node[node] : 0;
        key_cursor at = {0};
        for (double time; joint && advance(channel, &at, &time); count++)
            if (keys)
                keys[count] = (tern_pose_key){
                    .joint = joint,
                    .time = (float)fmax(time / rate, 0),
                    .pose = sample_pose(channel, at, time, import->joints.joints[joint].rest)};
    }
    return count;
}

tern_status tn_import_rig(tn_import *import)
{
    if (import->joints.count == 0)
        return TERN_OK;
    struct aiAnimation *const *animations = import->scene->mAnimations;
    size_t clip_count = import->scene->mNumAnimations, key_count = 0;
    for (unsigned i = 0; i < clip_count; i++)
        key_count += convert_clip(import, animations[i], NULL);

    /* One block, never empty, holds the clips, then their keys, then their names. */
    size_t size = 1 + clip_count * (sizeof(tern_clip) + sizeof(tn_clip_name)) +
                  key_count * sizeof(tern_pose_key);
    tern_clip *clips = tern_allocate(&import->model->allocator, size);
    if (!clips)
        return tn_import_no_memory(import);
    tern_pose_key *keys = (tern_pose_key *)(clips + clip_count);
    tn_clip_name *names = (tn_clip_name *)(keys + key_count);
    for (unsigned i = 0; i < clip_count; i++) {
        tn_name_clip(names, i, animations[i]->mName.data);
        clips[i] = (tern_clip){names[i], keys, convert_clip(import, animations[i], keys)};
        keys += clips[i].key_count;
    }
    tern_rig_desc desc = {import->joints.joints, import->joints.count, clips, clip_count};
    import->model->rig = tern_rig_create(&desc, &import->model->allocator, import->error);
    tern_free(&import->model->allocator, clips, size);
    return import->model->rig ? TERN_OK : import->error->status;
}
