#include "physics/capture.h"

#include <tern/entity.h>
#include <tern/query.h>
#include <tern/tree.h>

const tern_service_def tn_material_hook_def = {.name = "material hook",
                                               .size = sizeof(tern_material_hook *)};

/* What the children of one parent have in common. Neighbours in slot order mostly share one. */
typedef struct parent_info {
    tern_entity parent;
    tern_entity carrier;
    tern_transform transform;
} parent_info;

void tn_report_fault(tern_world *world, tern_entity entity, const char *fault)
{
    tern_world_fail(world, TERN_ERROR_ARGUMENT, "physics leaves out entity %u \"%s\": %s",
                    (unsigned)entity.slot, tern_entity_name(world, entity), fault);
}

static bool moves(tern_world *world, tern_entity entity)
{
    const tern_body *body = TERN_GET(world, entity, tern_body);
    return body && body->motion != TERN_MOTION_STATIC;
}

static parent_info parent_info_of(tern_world *world, tern_entity parent)
{
    if (TERN_IS_NULL(parent))
        return (parent_info){.transform = tern_transform_identity()};
    tern_entity carrier = parent;
    while (!TERN_IS_NULL(carrier) && !moves(world, carrier))
        carrier = tern_entity_parent(world, carrier);
    return (parent_info){parent, carrier, tern_entity_transform(world, parent)};
}

static tern_transform transform_in(tern_world *world, tern_entity entity,
                                   const tern_collider *collider, const parent_info *above)
{
    const tern_matrix *matrix = TERN_GET(world, entity, tern_matrix);
    if (!matrix)
        return above->transform;
    tern_matrix pose = *matrix;
    /* Turning a ball changes nothing but the rounding of its radius, which look-ahead cannot know.
     */
    if (collider->shape == TERN_SHAPE_SPHERE &&
        tern_vec3_dot(collider->offset, collider->offset) == 0)
        pose.rotation = TERN_NO_ROTATION;
    tern_transform local = tern_matrix_to_transform(pose);
    return TERN_IS_NULL(above->parent) ? local : tern_transform_multiply(above->transform, local);
}

static void gather_one(tern_space *space, tern_entity entity, const tern_collider *collider,
                       const parent_info *above)
{
    tn_proxy *proxy = &space->proxies.items[space->proxies.count];
    tern_transform transform = transform_in(space->world, entity, collider, above);
    const char *fault = tn_shape_make(&proxy->shape, collider, &transform);
    if (fault) {
        tn_report_fault(space->world, entity, fault);
        return;
    }
    proxy->origin = transform.position;
    proxy->offset = tern_transform_direction(transform, collider->offset);
    proxy->entity = entity;
    proxy->carrier = moves(space->world, entity) ? entity : above->carrier;
    proxy->layers = collider->layers;
    proxy->mask = collider->mask;
    proxy->surface = collider->surface;
    proxy->bounce = (tern_bounce){collider->restitution, collider->friction};
    proxy->trigger = collider->trigger;
    space->proxies.count++;
}

static bool read_settings(tern_world *world, tern_space *space)
{
    tern_material_hook *const *hook = tern_world_service(world, &tn_material_hook_def);
    const tern_physics *physics = TERN_SYSTEM(world, tern_physics);
    tern_physics defaults;
    if (!physics) {
        tern_type_defaults(&tern_physics_def.type, &defaults);
        physics = &defaults;
    }
    space->world = world;
    space->gravity = physics->gravity;
    space->dt = tern_world_dt(world);
    space->hook = hook ? *hook : NULL;
    return hook != NULL;
}

bool tn_space_gather(tern_world *world, tern_space *space)
{
    space->proxies.count = 0;
    if (!read_settings(world, space))
        return false;
    parent_info above = parent_info_of(world, TERN_NO_ENTITY);
    TERN_EACH_BLOCK (world, block, .with = {&tern_collider_def}) {
        if (!TN_RESERVE(world, space->proxies, space->proxies.count + block.count))
            return false;
        const tern_collider *colliders = TERN_COLUMN(&block, tern_collider);
        for (size_t row = 0; row < block.count; row++) {
            tern_entity entity = tern_block_entity(&block, row);
            tern_entity parent = tern_entity_parent(world, entity);
            if (parent.slot != above.parent.slot)
                above = parent_info_of(world, parent);
            gather_one(space, entity, &colliders[row], &above);
        }
    }
    if (!TN_RESERVE(world, space->tree.boxes, space->proxies.count))
        return false;
    space->tree.boxes.count = space->proxies.count;
    return true;
}

void tn_space_release(tern_world *world, void *service)
{
    tern_space *space = service;
    TN_RELEASE(world, space->proxies);
    tn_box_tree_release(world, &space->tree);
}

size_t tn_space_find(const tern_space *space, tern_entity entity)
{
    size_t low = 0, high = space->proxies.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        tern_entity there = space->proxies.items[middle].entity;
        if (tern_entity_equal(there, entity))
            return middle;
        if (there.slot < entity.slot)
            low = middle + 1;
        else
            high = middle;
    }
    return space->proxies.count;
}
