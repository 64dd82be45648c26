#include "base/sort.h"
#include "collision/parts.h"
#include "physics/index.h"

static const tern_service_def tern_space_def = {
    .name = "space", .size = sizeof(tern_space), .destroy = tn_space_release};

const tern_space *tern_space_capture(tern_world *world)
{
    tern_space *space = TERN_SERVICE(world, tern_space);
    return space && tn_space_update(world, space) ? space : NULL;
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
    if (!space || !space->indexed)
        return 0;
    if (!tn_in_range(center) || !tn_is_between(radius, 0, TN_MAX_MAGNITUDE) ||
        (capacity && !found)) {
        tern_world_fail(space->world, TERN_ERROR_ARGUMENT,
                        "a radius query needs a finite centre, a radius from 0 to 1e9, and an "
                        "array if its capacity is above zero");
        return 0;
    }
    tn_shape sphere = {.kind = TN_SPHERE, .radius = radius};
    size_t count = 0;
    TN_EACH_NEAR (space, tn_shape_bounds(&sphere, center, center), place) {
        const tn_proxy *proxy = &space->proxies.items[place];
        tern_vec3 offset = tern_vec3_subtract(center, tn_proxy_center(proxy));
        if (passes(filter, proxy) && tn_is_within(&sphere, &proxy->shape, offset, 0))
            keep_lowest(found, capacity, count++, proxy->entity);
    }
    tn_sort(found, count < capacity ? count : capacity, sizeof *found, has_lower_slot);
    return count;
}

/* Improves on `hit` with the proxies of one tree. It looks no further than the best so far. */
static void cast_in(const tern_space *space, const tn_proxy_tree *tree, tn_sweep sweep,
                    const tern_filter *filter, tern_hit *hit)
{
    const tern_vec3 from = sweep.offset;
    float share = hit->distance < sweep.duration && !TERN_IS_NULL(hit->entity)
                      ? hit->distance / sweep.duration
                      : 1;
    tn_box_cast search;
    tn_box_cast_begin(&search, &tree->tree, tn_shape_bounds(sweep.a, from, from),
                      tern_vec3_scale(sweep.velocity, sweep.duration));
    for (uint32_t leaf; tn_box_cast_next(&search, share, &leaf);) {
        const tn_proxy *proxy = &space->proxies.items[tree->places.items[leaf]];
        sweep.b = &proxy->shape;
        sweep.offset = tern_vec3_subtract(from, tn_proxy_center(proxy));
        tn_touch touch;
        if (!passes(filter, proxy) || !tn_first_touch(&sweep, &touch))
            continue;
        if (TERN_IS_NULL(hit->entity) || touch.time < hit->distance ||
            (touch.time == hit->distance && proxy->entity.slot < hit->entity.slot)) {
            tern_vec3 center = tern_vec3_add_scaled(from, sweep.velocity, touch.time);
            *hit = (tern_hit){proxy->entity, proxy->surface, tern_vec3_add(center, touch.gap.point),
                              touch.gap.normal, touch.time};
            share = touch.time < sweep.duration ? touch.time / sweep.duration : 1;
        }
    }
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
    if (!space->indexed)
        return hit;
    const tern_vec3 travel = tern_vec3_subtract(to, from);
    const tn_sweep sweep = {shape, NULL, from, tern_vec3_normalize(travel),
                            tern_vec3_length(travel)};
    cast_in(space, &space->settled, sweep, filter, &hit);
    if (space->loose.places.count > 0)
        cast_in(space, &space->loose, sweep, filter, &hit);
    return hit;
}

tern_hit tern_space_ray(const tern_space *space, tern_vec3 from, tern_vec3 to,
                        const tern_filter *filter)
{
    static const tn_shape point = {.kind = TN_SPHERE};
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
