/* Building a frame's draw list from the render queue.
 *
 * Each group of items with the same batch key gets a range of one instance array. Every item is
 * interpolated between the last two ticks, culled against the camera and the shadow's frustum,
 * and written into its range. The ranges are then closed up into batches. See-through instances,
 * particles and text are set aside as layers, and come last, sorted from the back. */
#include "render/frame.h"

#include "core/world.h"
#include "render/srgb.h"
#include "transform/transform.h"

void tn_frame_free(tern_world *world, tn_frame *frame)
{
    TN_RELEASE(world, frame->ranges);
    TN_RELEASE(world, frame->instances);
    TN_RELEASE(world, frame->batches);
    TN_RELEASE(world, frame->casters);
    TN_RELEASE(world, frame->joints);
    TN_RELEASE(world, frame->posed);
    TN_RELEASE(world, frame->first_joints);
    TN_RELEASE(world, frame->layers);
    TN_RELEASE(world, frame->order);
}

static void set_view(tn_frame *frame, const tn_queued_camera *camera)
{
    tern_draw_list *list = &frame->list;
    const tern_transform pose =
        camera ? tn_frame_pose(frame, &camera->motion) : (tern_transform){0};
    list->camera = camera ? camera->entity : TERN_NO_ENTITY;
    list->view = tn_view_make(camera ? &camera->lens : NULL, &pose, frame->desc.screen);
    frame->pixel_size = tn_view_fit_to_grid(&list->view, camera ? camera->grid : 0);
    frame->mask = camera ? camera->viewport.mask : TN_FIRST_LAYER;
    list->time = ((double)frame->world->state.ticks - frame->desc.lag) * frame->world->dt;
    tn_view_matrix(&list->view, list->view_projection);
    tn_linear_rgba(list->view.camera.background, list->background);
    frame->frustum = tn_frustum_of(list->view_projection);
}

tern_transform tn_frame_facing(const tn_frame *frame, tern_transform pose)
{
    tern_vec3 scale = {tern_vec3_length(pose.x), tern_vec3_length(pose.y),
                       tern_vec3_length(pose.z)};
    tern_transform facing = tn_transform_scaled(frame->list.view.pose, scale);
    facing.position = pose.position;
    return facing;
}

static bool reserve(tn_frame *frame)
{
    const tn_render_queue *queue = frame->queue;
    size_t groups = queue->groups.count;
    size_t joints = tn_frame_count_joints(queue);
    frame->instances.count = frame->batches.count = frame->casters.count = 0;
    frame->joints.count = frame->posed.count = frame->layers.count = 0;
    return TN_RESERVE(frame->world, frame->ranges, groups) &&
           TN_RESERVE(frame->world, frame->batches, groups) &&
           TN_RESERVE(frame->world, frame->casters, groups) &&
           TN_RESERVE(frame->world, frame->joints, joints) &&
           TN_RESERVE(frame->world, frame->instances, queue->items.count);
}

static void lay_out_ranges(tn_frame *frame)
{
    const tn_render_queue *queue = frame->queue;
    uint32_t first = 0;
    for (size_t i = 0; i < queue->groups.count; i++) {
        const tn_group *group = &queue->groups.items[i];
        const tn_batch_key *key = &group->key;
        tn_range *range = &frame->ranges.items[i];
        *range = (tn_range){
            .batch = {.geometry = key->geometry,
                      .image = key->image,
                      .shader = key->shader ? &queue->shaders.items[group->shader_copy] : NULL,
                      .flags = key->flags,
                      .first = first},
            .bounds = key->geometry->bounds,
        };
        if (group->skin.rig)
            tn_frame_pose_group(frame, i);
        first += group->item_count;
    }
}

/* Out of line, so that the pose of an item that only moves can stay in registers. */
TN_OUT_OF_LINE static tern_transform turned_pose(const tn_frame *frame, const tn_draw_item *item)
{
    tern_transform pose =
        tn_frame_pose(frame, &(tn_motion){item->before, item->instance.transform});
    return item->faces_camera ? tn_frame_facing(frame, pose) : pose;
}

static bool add_blended(tn_frame *frame, const tern_instance *instance, const tern_batch *kind,
                        const tn_sprite_key *sprite, tern_vec3 pivot)
{
    if (!tn_frame_add_layer(frame, instance, kind, sprite->layer))
        return false;
    if (sprite->y_sort) {
        tn_layer *added = &frame->layers.items[frame->layers.count - 1];
        added->y_sort = true;
        added->height = tern_vec3_dot(pivot, frame->list.view.pose.y);
    }
    return true;
}

/* Puts a sprite's pivot where its centre was, and then its corner on a pixel. */
TN_OUT_OF_LINE static tern_vec3 sprite_center(const tn_frame *frame, const tn_group *group,
                                              tern_transform pose)
{
    const tern_vec2 pivot = group->key.sprite.pivot;
    const bool lies_flat = group->key.geometry->bounds.half_size.y == 0;
    const tern_vec3 up = lies_flat ? tern_vec3_scale(pose.z, -1) : pose.y;
    const tern_vec3 center =
        tern_vec3_add_scaled(tern_vec3_add_scaled(pose.position, pose.x, -pivot.x), up, -pivot.y);
    const tern_vec3 half = tern_vec3_scale(tern_vec3_add(pose.x, up), 0.5F);
    return frame->pixel_size > 0 ? tern_vec3_add(tn_view_snap(&frame->list.view, frame->pixel_size,
                                                              tern_vec3_subtract(center, half)),
                                                 half)
                                 : center;
}

static TN_ALWAYS_INLINE bool place_item(tn_frame *frame, const tn_draw_item *item)
{
    const tn_group *group = &frame->queue->groups.items[item->group];
    tn_range *range = &frame->ranges.items[item->group];
    if (!(group->key.layers & frame->mask))
        return true;
    tn_prefetch(item, TN_ITEMS_AHEAD * sizeof *item);
    tn_prefetch(&item->before, TN_ITEMS_AHEAD * sizeof *item);
    tern_transform pose = item->instance.transform;
    if (memcmp(&item->instance.transform, &item->before, offsetof(tern_transform, position)) != 0 ||
        item->faces_camera)
        pose = turned_pose(frame, item);
    else if (frame->desc.lag != 0)
        pose.position = tern_vec3_lerp(pose.position, item->before.position, frame->desc.lag);
    const tern_vec3 pivot = pose.position;
    if (group->key.sprite.is_sprite)
        pose.position = sprite_center(frame, group, pose);

    tn_bounds box = tn_bounds_transformed(&range->bounds, &pose);
    bool seen = tn_frustum_admits(&frame->frustum, &box);
    bool casts =
        frame->shadowed && group->key.casts && tn_frustum_admits(&frame->shadow.reach, &box);
    frame->list.culled += !seen;
    if (casts)
        tn_frame_cast(frame, &box);

    if (!seen && !casts)
        return true;
    const bool blended = seen && (range->batch.flags & TERN_BATCH_BLENDED);
    tern_instance layer, *slots = &frame->instances.items[range->batch.first];
    tern_instance *placed = blended ? &layer
                            : seen  ? &slots[range->batch.count++]
                                    : &slots[group->item_count - ++range->unseen];
    tn_prefetch(placed, TN_ITEMS_AHEAD * sizeof *placed);
    *placed = item->instance;
    placed->transform = pose;
    return !blended || add_blended(frame, placed, &range->batch, &group->key.sprite, pivot);
}

/* Places items for as long as they are of one solid group that casts no shadow, have not turned,
 * and have their centres in view. That is most of a crowd. Returns the first that it left. */
static const tn_draw_item *place_crowd(tn_frame *frame, const tn_draw_item *item,
                                       const tn_draw_item *end)
{
    const uint32_t group = item->group;
    tn_range *range = &frame->ranges.items[group];
    const tn_batch_key *key = &frame->queue->groups.items[group].key;
    if ((key->flags & TERN_BATCH_BLENDED) || key->sprite.is_sprite ||
        !(key->layers & frame->mask) || (frame->shadowed && key->casts))
        return item;
    const tn_frustum frustum = frame->frustum;
    const tern_vec3 center = range->bounds.center;
    const float lag = frame->desc.lag;
    const tn_draw_item *const first = item;
    tern_instance *placed = &frame->instances.items[range->batch.first + range->batch.count];
    for (; item < end && item->group == group && !item->faces_camera; item++, placed++) {
        const tern_transform *pose = &item->instance.transform;
        const tn_packed now = tn_pack(pose), before = tn_pack(&item->before);
        if (!tn_all_lanes((now.first == before.first) & (now.second == before.second) &
                          ((now.third == before.third) | (tn_mask4){0, -1, -1, -1})))
            break;
        const tn_float4 third = lag != 0 ? now.third + (before.third - now.third) * lag : now.third;
        if (!tn_frustum_holds(&frustum, now.first * center.x + tn_axis_lanes(pose, 1) * center.y +
                                            tn_axis_lanes(pose, 2) * center.z +
                                            tn_lanes(third, 1, 2, 3, 0)))
            break;
        tn_prefetch(item, TN_ITEMS_AHEAD * sizeof *item);
        tn_prefetch(&item->before, TN_ITEMS_AHEAD * sizeof *item);
        tn_prefetch(placed, TN_ITEMS_AHEAD * sizeof *placed);
        tn_prefetch(placed->color, TN_ITEMS_AHEAD * sizeof *placed);
        *placed = item->instance;
        memcpy((char *)&placed->transform + 2 * sizeof third, &third, sizeof third);
    }
    range->batch.count += (uint32_t)(item - first);
    return item;
}

static void move_instances(tn_frame *frame, size_t from, size_t count)
{
    tern_instance *instances = frame->instances.items;
    if (count && from != frame->instances.count)
        memmove(&instances[frame->instances.count], &instances[from], count * sizeof *instances);
    frame->instances.count += count;
}

void tn_frame_list_batch(tn_frame *frame, tern_batch batch, uint32_t total, bool casts)
{
    if (batch.count)
        frame->batches.items[frame->batches.count++] = batch;
    batch.count = total;
    if (batch.count && frame->shadowed && casts)
        frame->casters.items[frame->casters.count++] = batch;
}

/* Closes the gaps that culling left, and lists the solid batches and the casters. */
static bool close_ranges(tn_frame *frame)
{
    for (size_t i = 0; i < frame->queue->groups.count; i++) {
        const tn_group *group = &frame->queue->groups.items[i];
        const tn_range *range = &frame->ranges.items[i];
        tern_batch batch = range->batch;
        if (group->skin.rig && frame->desc.posed_each && batch.count + range->unseen > 0) {
            if (!tn_frame_set_posed_aside(frame, i))
                return false;
            continue;
        }
        batch.first = (uint32_t)frame->instances.count;
        move_instances(frame, range->batch.first, batch.count);
        move_instances(frame, range->batch.first + group->item_count - range->unseen,
                       range->unseen);
        tn_frame_list_batch(frame, batch, batch.count + range->unseen, group->key.casts);
    }
    return tn_frame_merge_posed(frame);
}

static bool place_items(tn_frame *frame)
{
    const tn_render_queue *queue = frame->queue;
    if (queue->items.count == 0)
        return true;
    for (const tn_draw_item *item = queue->items.items, *end = item + queue->items.count;
         item < end; item++) {
        if ((item = place_crowd(frame, item, end)) == end)
            break;
        if (!place_item(frame, item))
            return false;
    }
    return true;
}

static void publish(tn_frame *frame)
{
    tern_draw_list *list = &frame->list;
    list->instances = frame->instances.items;
    list->instance_count = frame->instances.count;
    list->batches = frame->batches.items;
    list->batch_count = frame->batches.count;
    list->casters = frame->casters.items;
    list->caster_count = frame->casters.count;
    list->joints = frame->joints.items;
    list->joint_count = frame->joints.count;
    list->lines = frame->queue->line_ends.items;
    list->line_count = frame->mask & TN_FIRST_LAYER ? frame->queue->line_ends.count / 2 : 0;
}

bool tn_frame_build(tn_frame *frame, const tn_queued_camera *camera)
{
    if (!reserve(frame))
        return false;
    set_view(frame, camera);
    tn_frame_set_sky(frame);
    tn_frame_light(frame);
    lay_out_ranges(frame);
    if (!place_items(frame) || !close_ranges(frame))
        return false;
    tn_frame_fit_shadow(frame);
    if (!tn_frame_add_tiles(frame) || !tn_frame_add_particles(frame) ||
        !tn_frame_add_texts(frame) || !tn_frame_sort_layers(frame))
        return false;
    publish(frame);
    return true;
}
