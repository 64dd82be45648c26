#include "asset/pose.h"

#include "asset/rig.h"

static tn_pose_layer find_clips(const tern_rig *rig, const tern_clip_layer *layer, bool is_upper)
{
    const char *playing = layer->playing.clip, *fading = layer->fading.clip;
    bool fades = layer->fading_weight + layer->weight_step > 0;
    return (tn_pose_layer){
        {playing[0] || !is_upper ? tn_rig_clip(rig, playing) : NULL, layer->playing.time,
         layer->once},
        {fades && (fading[0] || !is_upper) ? tn_rig_clip(rig, fading) : NULL, layer->fading.time,
         layer->fading_once},
        layer->fading_weight,
        layer->time_step,
        layer->weight_step,
    };
}

tn_pose tn_pose_of(const tern_rig *rig, const tern_playback *playback)
{
    return (tn_pose){find_clips(rig, &playback->base, false),
                     find_clips(rig, &playback->upper, true),
                     tn_rig_joint(rig, playback->upper_joint)};
}

static bool times_equal(tn_clip_time a, tn_clip_time b)
{
    return a.clip == b.clip && a.time == b.time && a.once == b.once;
}

static bool layers_equal(const tn_pose_layer *a, const tn_pose_layer *b)
{
    return times_equal(a->playing, b->playing) && times_equal(a->fading, b->fading) &&
           a->fading_weight == b->fading_weight && a->time_step == b->time_step &&
           a->weight_step == b->weight_step;
}

bool tn_poses_equal(const tn_pose *a, const tn_pose *b)
{
    return layers_equal(&a->base, &b->base) && layers_equal(&a->upper, &b->upper) &&
           a->upper_joint == b->upper_joint;
}

static void rewind_layer(tn_pose_layer *layer, float lag)
{
    layer->playing.time -= layer->time_step * lag;
    layer->fading.time -= layer->time_step * lag;
    layer->fading_weight += layer->weight_step * lag;
}

tn_pose tn_pose_rewound(tn_pose pose, float lag)
{
    rewind_layer(&pose.base, lag);
    rewind_layer(&pose.upper, lag);
    return pose;
}

static tern_matrix mix_poses(tern_matrix from, tern_matrix to, float t)
{
    return (tern_matrix){tern_vec3_lerp(from.position, to.position, t),
                         tern_quat_slerp(from.rotation, to.rotation, t),
                         tern_vec3_lerp(from.scale, to.scale, t)};
}

/* Brings a time within its clip, by looping if the clip does. */
static void wrap_time(const tern_rig *rig, tn_clip_time *at)
{
    double duration = at->clip ? tn_rig_duration(rig, at->clip) : 0;
    if (duration > 0 && !at->clip->once && !at->once)
        at->time -= duration * floor(at->time / duration);
}

static tn_pose within_clips(const tern_rig *rig, tn_pose pose)
{
    wrap_time(rig, &pose.base.playing);
    wrap_time(rig, &pose.base.fading);
    wrap_time(rig, &pose.upper.playing);
    wrap_time(rig, &pose.upper.fading);
    return pose;
}

static tern_matrix sample(const tern_rig *rig, tn_clip_time at, int32_t joint, tern_matrix beneath)
{
    if (!at.clip)
        return beneath;
    const uint32_t *ends = &rig->ends[(at.clip - rig->clips) * rig->joint_count];
    const tern_pose_key *keys = at.clip->keys;
    uint32_t early = joint ? ends[joint - 1] : 0;
    if (early == ends[joint])
        return beneath;
    uint32_t late = ends[joint] - 1;
    if (!(at.time > (double)keys[early].time))
        return keys[early].pose;
    if (at.time >= (double)keys[late].time)
        return keys[late].pose;
    while (late - early > 1) {
        uint32_t middle = (early + late) / 2;
        *((double)keys[middle].time <= at.time ? &early : &late) = middle;
    }
    float t = ((float)at.time - keys[early].time) / (keys[late].time - keys[early].time);
    return mix_poses(keys[early].pose, keys[late].pose, t);
}

static tern_matrix sample_layer(const tern_rig *rig, const tn_pose_layer *layer, int32_t joint,
                                tern_matrix beneath)
{
    tern_matrix pose = sample(rig, layer->playing, joint, beneath);
    return layer->fading_weight > 0
               ? mix_poses(pose, sample(rig, layer->fading, joint, beneath), layer->fading_weight)
               : pose;
}

static bool is_upper(const tern_rig *rig, const tn_pose *pose, int32_t joint)
{
    if (!pose->upper.playing.clip && !pose->upper.fading.clip)
        return false;
    while (joint > pose->upper_joint)
        joint = rig->joints[joint].parent;
    return joint == pose->upper_joint;
}

static tern_transform local_space(const tern_rig *rig, const tn_pose *pose, int32_t joint)
{
    tern_matrix local = sample_layer(rig, &pose->base, joint, rig->joints[joint].rest);
    return tern_matrix_to_transform(
        is_upper(rig, pose, joint) ? sample_layer(rig, &pose->upper, joint, local) : local);
}

void tn_pose_joints(const tern_rig *rig, const tn_pose *pose, tern_transform *joints)
{
    const tn_pose now = within_clips(rig, *pose);
    for (int32_t i = 0; i < (int32_t)rig->joint_count; i++) {
        int32_t parent = rig->joints[i].parent;
        joints[i] = local_space(rig, &now, i);
        if (parent >= 0)
            joints[i] = tern_transform_multiply(joints[parent], joints[i]);
    }
    for (uint32_t i = 0; i < rig->joint_count; i++)
        joints[i] = tern_transform_multiply(joints[i], rig->joints[i].inverse_bind);
}

tern_transform tn_pose_joint(const tern_rig *rig, const tn_pose *pose, int32_t joint)
{
    const tn_pose now = within_clips(rig, *pose);
    tern_transform space = local_space(rig, &now, joint);
    while ((joint = rig->joints[joint].parent) >= 0)
        space = tern_transform_multiply(local_space(rig, &now, joint), space);
    return space;
}
