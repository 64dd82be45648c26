#include "base/sort.h"
#include "collision/gap.h"
#include "physics/capture.h"

static const tern_service_def tern_space_def = {
    .name = "space", .size = sizeof(tern_space), .destroy = tn_space_release};

static bool index_proxies(tern_space *space)
{
    for (size_t i = 0; i < space->proxies.count; i++) {
        const tn_proxy *proxy = &space->proxies.items[i];
        tern_vec3 center = tn_proxy_center(proxy);
        space->tree.boxes.items[i] = tn_shape_bounds(&proxy->shape, center, center);
    }
    return tn_box_tree_build(space->world, &space->tree);
}

const tern_space *tern_space_capture(tern_world *world)
{
    tern_space *space = TERN_SERVICE(world, tern_space);
    if (!space)
        return NULL;
    if (tn_space_gather(world, space) && index_proxies(space))
        return space;
    space->proxies.count = 0;
    return NULL;
}

static bool passes(const tern_filter *filter, const tn_proxy *proxy)
{
    if (!filter)
        return !proxy->trigger;
    return (filter->mask == 0 || (filter->mask & proxy->layers)) &&
           (filter->triggers || !proxy->trigger) &&
           !tern_entity_equal(filter->ignore, proxy->entity);
}

static bool has_lower_slot(const void *a, const void *b)
{
    return ((const tern_entity *)a)->slot < ((const tern_entity *)b)->slot;
}

/* Once it is full, the caller's array is a heap, so that it keeps the lowest slots of any number.
 */
static void keep_lowest(tern_entity *found, size_t capacity, size_t seen, tern_entity entity)
{
    for (size_t at = capacity / 2; seen == capacity && at-- > 0;)
        tn_sift_down(found, capacity, sizeof *found, at, has_lower_slot);
    if (seen < capacity) {
        found[seen] = entity;
    } else if (capacity > 0 && entity.slot < found[0].slot) {
        found[0] = entity;
        tn_sift_down(found, capacity, sizeof *found, 0, has_lower_slot);
    }
}

size_t tern_space_within(const tern_space *space, tern_vec3 center, float radius,
                         const tern_filter *filter, tern_entity *found, size_t capacity)
{
    if (!space || space->proxies.count == 0)
        return 0;
    if (!tn_in_range(center) || !tn_is_between(radius, 0, TN_MAX_MAGNITUDE) ||
        (capacity && !found)) {
        tern_world_fail(space->world, TERN_ERROR_ARGUMENT,
                        "a radius query needs a finite centre, a radius from 0 to 1e9, and an "
                        "array if its capacity is above zero");
        return 0;
    }
    tn_shape sphere = {.kind = TERN_SHAPE_SPHERE, .radius = radius};
    size_t count = 0;
    tn_box_query query;
    tn_box_tree_search(&query, &space->tree, tn_shape_bounds(&sphere, center, center));
    for (uint32_t index; tn_box_tree_next(&query, &index);) {
        const tn_proxy *proxy = &space->proxies.items[index];
        tern_vec3 offset = tern_vec3_subtract(center, tn_proxy_center(proxy));
        if (passes(filter, proxy) && tn_gap_between(&sphere, &proxy->shape, offset).distance <= 0)
            keep_lowest(found, capacity, count++, proxy->entity);
    }
    tn_sort(found, count < capacity ? count : capacity, sizeof *found, has_lower_slot);
    return count;
}

static tern_hit cast(const tern_space *space, const tn_shape *shape, tern_vec3 from, tern_vec3 to,
                     const tern_filter *filter)
{
    tern_hit hit = {0};
    if (!tn_in_range(from) || !tn_in_range(to)) {
        tern_world_fail(space->world, TERN_ERROR_ARGUMENT,
                        "an end of a ray or a sweep is not finite, or is beyond 1e9");
        return hit;
    }
    if (space->proxies.count == 0)
        return hit;
    tern_vec3 travel = tern_vec3_subtract(to, from);
    tn_sweep sweep = {
        .a = shape, .velocity = tern_vec3_normalize(travel), .duration = tern_vec3_length(travel)};
    tn_box start = tn_shape_bounds(shape, from, from);
    tn_box_query query;
    tn_box_tree_search_along(&query, &space->tree, &start, travel);
    for (uint32_t index; tn_box_tree_next(&query, &index);) {
        const tn_proxy *proxy = &space->proxies.items[index];
        sweep.b = &proxy->shape;
        sweep.offset = tern_vec3_subtract(from, tn_proxy_center(proxy));
        tn_touch touch;
        if (!passes(filter, proxy) || !tn_first_touch(&sweep, &touch))
            continue;
        if (TERN_IS_NULL(hit.entity) || touch.time < hit.distance ||
            (touch.time == hit.distance && proxy->entity.slot < hit.entity.slot)) {
            tern_vec3 center = tern_vec3_add_scaled(from, sweep.velocity, touch.time);
            hit = (tern_hit){proxy->entity, proxy->surface, tern_vec3_add(center, touch.gap.point),
                             touch.gap.normal, touch.time};
        }
    }
    return hit;
}

tern_hit tern_space_ray(const tern_space *space, tern_vec3 from, tern_vec3 to,
                        const tern_filter *filter)
{
    static const tn_shape point = {.kind = TERN_SHAPE_SPHERE};
    return space ? cast(space, &point, from, to, filter) : (tern_hit){0};
}

tern_hit tern_space_sweep(const tern_space *space, const tern_collider *shape, tern_quat rotation,
                          tern_vec3 from, tern_vec3 to, const tern_filter *filter)
{
    if (!space)
        return (tern_hit){0};
    tern_matrix pose = {.rotation = tern_quat_normalize(rotation), .scale = {1, 1, 1}};
    tern_transform transform = tern_matrix_to_transform(pose);
    tn_shape swept;
    const char *fault;
    if (!shape || shape->shape == TERN_SHAPE_PLANE)
        fault = "it must be a sphere, a capsule or a box";
    else if (!isfinite(rotation.x + rotation.y + rotation.z + rotation.w))
        fault = "its rotation is not finite";
    else
        fault = tn_shape_make(&swept, shape, &transform);
    if (fault) {
        tern_world_fail(space->world, TERN_ERROR_ARGUMENT, "cannot sweep the shape: %s", fault);
        return (tern_hit){0};
    }
    tern_vec3 offset = tern_transform_direction(transform, shape->offset);
    return cast(space, &swept, tern_vec3_add(from, offset), tern_vec3_add(to, offset), filter);
}
