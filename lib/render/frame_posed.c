/* The skinned part of a frame.
 *
 * Each skinned item has a group of its own in the queue. The parts of one model come one after
 * another with equal poses, and share one set of joints. Items that look alike are then sorted
 * together, so that a renderer which takes a pose for each instance can draw them in one call. */
#include "render/frame.h"

#include "base/floats.h"
#include "base/sort.h"

static void add_morph(const tern_morph *morph, const tn_details *details, tern_transform *joints,
                      uint32_t joint_count)
{
    for (uint32_t i = 0; i < details->morph_count; i++) {
        const uint32_t joint = details->first_weight_joint + i / TN_WEIGHTS_PER_JOINT;
        if (joint >= joint_count)
            return;
        tern_vec3 *weights = &joints[joint].position;
        float *const each[TN_WEIGHTS_PER_JOINT] = {&weights->x, &weights->y, &weights->z};
        *each[i % TN_WEIGHTS_PER_JOINT] += morph->weights[i];
    }
}

static bool share_joints(const tn_skin_pose *a, const tn_skin_pose *b)
{
    return a->rig == b->rig && !a->morph && !b->morph && tn_poses_equal(&a->pose, &b->pose);
}

size_t tn_frame_count_joints(const tn_render_queue *queue)
{
    const tn_group *groups = queue->groups.items;
    size_t count = 0;
    for (size_t i = 0; i < queue->groups.count; i++)
        if (groups[i].skin.rig && !(i > 0 && share_joints(&groups[i - 1].skin, &groups[i].skin)))
            count += groups[i].skin.rig->joint_count;
    return count;
}

/* Wherever any of the joints could take it. */
static tn_bounds widened(tn_bounds bounds, const tern_transform *joints, uint32_t count)
{
    tern_vec3 low = tern_vec3_subtract(bounds.center, bounds.half_size);
    tern_vec3 high = tern_vec3_add(bounds.center, bounds.half_size);
    for (uint32_t i = 0; i < count; i++) {
        tn_bounds moved = tn_bounds_transformed(&bounds, &joints[i]);
        low = tn_vec3_min(low, tern_vec3_subtract(moved.center, moved.half_size));
        high = tn_vec3_max(high, tern_vec3_add(moved.center, moved.half_size));
    }
    return tn_bounds_between(low, high);
}

void tn_frame_pose_group(tn_frame *frame, size_t index)
{
    const tn_group *group = &frame->queue->groups.items[index];
    const tn_skin_pose *skin = &group->skin;
    tn_range *range = &frame->ranges.items[index];
    const uint32_t count = range->batch.joint_count = skin->rig->joint_count;
    if (index > 0 && share_joints(&group[-1].skin, skin)) {
        range->batch.joints = range[-1].batch.joints;
    } else {
        tern_transform *joints = &frame->joints.items[frame->joints.count];
        const tn_pose pose = tn_pose_rewound(skin->pose, frame->desc.lag);
        tn_pose_joints(skin->rig, &pose, joints);
        if (skin->morph)
            add_morph(&frame->queue->morphs.items[skin->morph - 1], group->key.geometry->details,
                      joints, count);
        frame->joints.count += count;
        range->batch.joints = joints;
    }
    range->bounds = widened(range->bounds, range->batch.joints, count);
}

static int compare_looks(const tn_posed *a, const tn_posed *b)
{
    const tn_batch_key *x = a->key, *y = b->key;
    const uintptr_t pairs[][2] = {
        {(uintptr_t)x->geometry, (uintptr_t)y->geometry},
        {(uintptr_t)x->image, (uintptr_t)y->image},
        {(uintptr_t)x->shader, (uintptr_t)y->shader},
        {x->flags, y->flags},
        {x->casts, y->casts},
        {a->range->batch.joint_count, b->range->batch.joint_count},
    };
    for (size_t i = 0; i < TERN_COUNT(pairs); i++)
        if (pairs[i][0] != pairs[i][1])
            return pairs[i][0] < pairs[i][1] ? -1 : 1;
    return 0;
}

/* Of those that look alike, the ones that are seen come first. */
static bool is_before(const void *first, const void *second)
{
    const tn_posed *a = first, *b = second;
    const int order = compare_looks(a, b);
    if (order)
        return order < 0;
    return a->range->unseen != b->range->unseen ? b->range->unseen : a->range < b->range;
}

bool tn_frame_set_posed_aside(tn_frame *frame, size_t index)
{
    const tn_range *range = &frame->ranges.items[index];
    tn_posed *posed = TN_APPEND(frame->world, frame->posed);
    if (posed)
        *posed = (tn_posed){&frame->queue->groups.items[index].key, range,
                            frame->instances.items[range->batch.first]};
    return posed;
}

bool tn_frame_merge_posed(tn_frame *frame)
{
    const tn_posed *posed = frame->posed.items;
    const size_t count = frame->posed.count;
    if (count && !TN_RESERVE(frame->world, frame->first_joints, frame->instances.count + count))
        return false;
    tn_sort(frame->posed.items, count, sizeof *posed, is_before);
    for (size_t first = 0, end = 0; first < count; first = end) {
        tern_batch batch = posed[first].range->batch;
        batch.joints = frame->joints.items;
        batch.flags |= TERN_BATCH_POSED_EACH;
        batch.first = (uint32_t)frame->instances.count;
        batch.count = 0;
        for (; end < count && compare_looks(&posed[first], &posed[end]) == 0; end++) {
            frame->first_joints.items[frame->instances.count] =
                (uint32_t)(posed[end].range->batch.joints - frame->joints.items);
            frame->instances.items[frame->instances.count++] = posed[end].instance;
            batch.count += !posed[end].range->unseen;
        }
        tn_frame_list_batch(frame, batch, (uint32_t)(end - first), posed[first].key->casts);
    }
    frame->list.first_joints = count ? frame->first_joints.items : NULL;
    frame->list.first_joint_count = count ? frame->instances.count : 0;
    return true;
}
