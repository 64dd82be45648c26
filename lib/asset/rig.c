#include "asset/rig.h"

#include "base/floats.h"
#include "core/value.h"

static tern_status check_joints(const tern_rig_desc *desc, tern_error *error)
{
    if (!desc || !desc->joints || desc->joint_count == 0)
        return tern_error_set(error, TERN_ERROR_ARGUMENT, "a rig needs joints");
    if (desc->joint_count > TERN_MAX_JOINTS)
        return tern_error_set(error, TERN_ERROR_LIMIT, "a rig has %zu joints, and the limit is %d",
                              desc->joint_count, TERN_MAX_JOINTS);
    for (int i = 0; i < (int)desc->joint_count; i++) {
        const tern_joint *joint = &desc->joints[i];
        if (joint->parent < -1 || joint->parent >= i)
            return tern_error_set(error, TERN_ERROR_ARGUMENT,
                                  "joint %d's parent is %d, which is not an earlier joint or -1", i,
                                  joint->parent);
        if (!TN_FINITE(joint->rest) || !TN_FINITE(joint->inverse_bind))
            return tern_error_set(error, TERN_ERROR_ARGUMENT, "joint %d is not finite", i);
        if (desc->joint_names &&
            (!desc->joint_names[i] || strlen(desc->joint_names[i]) >= TERN_NAME_SIZE))
            return tern_error_set(error, TERN_ERROR_ARGUMENT,
                                  "joint %d needs a name of fewer than %d bytes", i,
                                  TERN_NAME_SIZE);
    }
    return TERN_OK;
}

static tern_status check_clip(const tern_clip *clip, size_t joint_count, tern_error *error)
{
    float latest[TERN_MAX_JOINTS] = {0};
    if (!clip->name || strlen(clip->name) >= TERN_CLIP_NAME_SIZE)
        return tern_error_set(error, TERN_ERROR_ARGUMENT,
                              "a clip needs a name of fewer than %d bytes", TERN_CLIP_NAME_SIZE);
    for (size_t i = 0; i < clip->key_count; i++) {
        const tern_pose_key *key = clip->keys ? &clip->keys[i] : NULL;
        const char *fault = !key                        ? "is NULL"
                            : key->joint >= joint_count ? "is for a joint that the rig lacks"
                            : !isfinite(key->time) || !TN_FINITE(key->pose) ? "is not finite"
                            : key->time < latest[key->joint]                ? "goes back in time"
                                                                            : NULL;
        if (fault)
            return tern_error_set(error, TERN_ERROR_ARGUMENT, "key %zu of clip '%s' %s", i,
                                  clip->name, fault);
        latest[key->joint] = key->time;
    }
    return TERN_OK;
}

static tern_status check_clips(const tern_rig_desc *desc, size_t *key_count, tern_error *error)
{
    if (desc->clip_count && !desc->clips)
        return tern_error_set(error, TERN_ERROR_ARGUMENT, "a rig's clips are NULL");
    if (desc->clip_count > TERN_MAX_KEYS / desc->joint_count)
        return tern_error_set(error, TERN_ERROR_LIMIT, "a rig has too many clips for its joints");
    for (size_t i = 0; i < desc->clip_count; i++) {
        if (desc->clips[i].key_count > TERN_MAX_KEYS - *key_count)
            return tern_error_set(error, TERN_ERROR_LIMIT, "a rig has at most %d keys",
                                  TERN_MAX_KEYS);
        tern_status status = check_clip(&desc->clips[i], desc->joint_count, error);
        if (status)
            return status;
        *key_count += desc->clips[i].key_count;
    }
    return TERN_OK;
}

static tern_transform below(const tern_transform *spaces, int32_t parent, tern_matrix pose)
{
    tern_transform local = tern_matrix_to_transform(pose);
    return parent < 0 ? local : tern_transform_multiply(spaces[parent], local);
}

static void copy_joints(tern_rig *rig, const tern_joint *joints)
{
    tern_transform spaces[TERN_MAX_JOINTS];
    for (uint32_t i = 0; i < rig->joint_count; i++) {
        tern_joint *joint = &rig->joints[i];
        *joint = joints[i];
        tn_value_fill_defaults(&tern_matrix_def.type, &joint->rest, TN_KEEP_SIGN);
        spaces[i] = below(spaces, joint->parent, joint->rest);
        if (TN_UNSET(joint->inverse_bind))
            joint->inverse_bind = tern_transform_inverse(spaces[i]);
        memset((char *)joint + TN_JOINT_PADDING_AT, 0, TN_JOINT_PADDING_SIZE);
    }
}

static void copy_joint_names(tern_rig *rig, const char *const *names, char *room)
{
    for (uint32_t i = 0; i < rig->joint_count; i++, room += TERN_NAME_SIZE)
        rig->joint_names[i] = memcpy(room, names[i], strlen(names[i]));
}

/* Copies a clip's keys to `keys`, sorted by joint. */
static void copy_clip(tern_rig *rig, uint32_t index, const tern_clip *clip, tern_pose_key *keys)
{
    tn_clip_details *details = &rig->details[index];
    uint32_t *ends = &rig->ends[index * rig->joint_count];
    for (size_t i = 0; i < clip->key_count; i++)
        if (clip->keys[i].joint + 1 < rig->joint_count)
            ends[clip->keys[i].joint + 1]++;
    for (uint32_t joint = 1; joint < rig->joint_count; joint++)
        ends[joint] += ends[joint - 1];
    for (size_t i = 0; i < clip->key_count; i++) {
        tern_pose_key key = clip->keys[i];
        tn_value_fill_defaults(&tern_matrix_def.type, &key.pose, TN_KEEP_SIGN);
        keys[ends[key.joint]++] = key;
        details->duration = tern_max(details->duration, key.time);
    }
    memcpy(details->name, clip->name, strlen(clip->name) + 1);
    rig->clips[index] = (tern_clip){details->name, keys, clip->key_count, clip->once};
}

tern_rig *tern_rig_create(const tern_rig_desc *desc, const tern_allocator *allocator,
                          tern_error *error)
{
    size_t key_count = 0;
    if (check_joints(desc, error) || check_clips(desc, &key_count, error))
        return NULL;
    size_t clip_size =
        sizeof(tern_clip) + sizeof(tn_clip_details) + desc->joint_count * sizeof(uint32_t);
    size_t name_count = desc->joint_names ? desc->joint_count + 1 : 0;
    size_t size = sizeof(tern_rig) + name_count * (sizeof(char *) + TERN_NAME_SIZE) +
                  desc->clip_count * clip_size + desc->joint_count * sizeof(tern_joint) +
                  key_count * sizeof(tern_pose_key);
    tern_rig *rig = tn_asset_create(allocator, size, "a rig", error);
    if (!rig)
        return NULL;
    rig->joint_count = (uint32_t)desc->joint_count;
    rig->clip_count = (uint32_t)desc->clip_count;
    /* The arrays that need the most alignment come first. */
    rig->joints = (void *)(rig->clips + rig->clip_count);
    const char **names = (const char **)(rig->joints + rig->joint_count);
    rig->joint_names = name_count ? names : NULL;
    rig->keys = (void *)(names + name_count);
    rig->details = (void *)(rig->keys + key_count);
    rig->ends = (void *)(rig->details + rig->clip_count);

    copy_joints(rig, desc->joints);
    if (name_count)
        copy_joint_names(rig, desc->joint_names,
                         (char *)(rig->ends + (size_t)rig->clip_count * rig->joint_count));
    tern_pose_key *keys = rig->keys;
    for (uint32_t i = 0; i < rig->clip_count; keys += desc->clips[i++].key_count)
        copy_clip(rig, i, &desc->clips[i], keys);
    return rig;
}

tern_rig *tern_rig_retain(tern_rig *rig)
{
    return tn_asset_retain(rig);
}

void tern_rig_release(tern_rig *rig)
{
    tn_asset_release(rig);
}

tern_rig_desc tern_rig_contents(const tern_rig *rig)
{
    if (!rig)
        return (tern_rig_desc){0};
    return (tern_rig_desc){.joints = rig->joints,
                           .joint_count = rig->joint_count,
                           .clips = rig->clips,
                           .clip_count = rig->clip_count,
                           .joint_names = rig->joint_names};
}

const tern_clip *tn_rig_clip(const tern_rig *rig, const char *name)
{
    for (uint32_t i = 0; i < rig->clip_count; i++)
        if (!name[0] || strncmp(name, rig->clips[i].name, TERN_CLIP_NAME_SIZE) == 0)
            return &rig->clips[i];
    return NULL;
}

int32_t tn_rig_joint(const tern_rig *rig, const char *name)
{
    for (uint32_t i = 0; name[0] && rig->joint_names && i < rig->joint_count; i++)
        if (strncmp(name, rig->joint_names[i], TERN_NAME_SIZE) == 0)
            return (int32_t)i;
    return -1;
}

const tern_clip *tn_rig_require_clip(tern_world *world, const tern_rig *rig, const char *name)
{
    const tern_clip *clip = tn_rig_clip(rig, name);
    if (clip || !name[0])
        return clip;
    tn_spelling spelling = {.typed = name};
    for (uint32_t i = 0; i < rig->clip_count; i++)
        tn_spelling_offer(&spelling, rig->clips[i].name);
    tn_report_unknown(world, "clip", &spelling);
    return NULL;
}

int32_t tn_rig_require_joint(tern_world *world, const tern_rig *rig, const char *name)
{
    int32_t joint = tn_rig_joint(rig, name);
    if (joint >= 0)
        return joint;
    tn_spelling spelling = {.typed = name};
    for (uint32_t i = 0; rig->joint_names && i < rig->joint_count; i++)
        if (rig->joint_names[i][0])
            tn_spelling_offer(&spelling, rig->joint_names[i]);
    tn_report_unknown(world, "joint", &spelling);
    return -1;
}
