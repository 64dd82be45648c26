#include "physics/reader.h"

#include <tern/entity.h>

void tn_report_fault(tern_world *world, tern_entity entity, const char *fault)
{
    tern_world_fail(world, TERN_ERROR_ARGUMENT, "physics leaves out entity %u \"%s\": %s",
                    (unsigned)entity.slot, tern_entity_name(world, entity), fault);
}

static uint32_t carrier_slot(const tern_world *world, const tn_column *bodies, uint32_t slot)
{
    for (const tern_body *body; slot; slot = tn_node_of(world, slot)->parent)
        if ((body = tn_datum_at(bodies, slot)) && body->motion != TERN_MOTION_STATIC)
            break;
    return slot;
}

tern_entity tn_carrier_at(tern_world *world, tern_entity entity)
{
    return tn_entity_at(world,
                        carrier_slot(world, tn_column_for(world, &tern_body_def), entity.slot));
}

tn_collider_reader tn_collider_reader_of(tern_world *world)
{
    return (tn_collider_reader){world,
                                tn_column_for(world, &tern_collider_def),
                                tn_column_for(world, &tern_mesh_collider_def),
                                tn_column_for(world, &tern_matrix_def),
                                tn_column_for(world, &tern_body_def),
                                tn_column_for(world, &tern_rigid_body_def),
                                tn_column_for(world, &tern_fixed_def),
                                .parent_transform = tern_transform_identity(),
                                .parent_carrier.motion = TERN_MOTION_STATIC};
}

/* A rigid body under any other kind would be carried off in its sleep, so it has none. */
static tn_carrier describe(const tn_collider_reader *reader, uint32_t slot, const tern_body *body,
                           uint64_t *sleep)
{
    const tern_rigid_body *state =
        body->motion == TERN_MOTION_DYNAMIC ? tn_datum_at(reader->rigid_bodies, slot) : NULL;
    *sleep = state ? tn_sleep_stamp(body, state) : 0;
    for (uint32_t above = slot; *sleep && (above = tn_node_of(reader->world, above)->parent);) {
        const tern_body *other = tn_datum_at(reader->bodies, above);
        if (other && other->motion != TERN_MOTION_STATIC &&
            (other->motion != TERN_MOTION_DYNAMIC || !tn_datum_at(reader->rigid_bodies, above)))
            *sleep = 0;
    }
    return (tn_carrier){tn_entity_at(reader->world, slot), body->motion, state != NULL,
                        *sleep != 0};
}

static void read_parent(tn_collider_reader *reader, uint32_t parent)
{
    tern_world *world = reader->world;
    const uint32_t carrier = carrier_slot(world, reader->bodies, parent);
    reader->parent = parent;
    reader->parent_transform = parent ? tern_entity_transform(world, tn_entity_at(world, parent))
                                      : tern_transform_identity();
    reader->parent_sleep = 0;
    reader->parent_carrier =
        carrier
            ? describe(reader, carrier, tn_datum_at(reader->bodies, carrier), &reader->parent_sleep)
            : (tn_carrier){.motion = TERN_MOTION_STATIC};
    if (reader->parent_sleep)
        reader->parent_sleep = tn_hash_number(reader->parent_sleep, carrier) | 1;
}

tn_carrier tn_read_carrier(tn_collider_reader *reader, uint32_t slot, uint64_t *sleep)
{
    const uint32_t parent = tn_node_of(reader->world, slot)->parent;
    if (parent != reader->parent)
        read_parent(reader, parent);
    const tern_body *body = tn_datum_at(reader->bodies, slot);
    if (body && body->motion != TERN_MOTION_STATIC)
        return describe(reader, slot, body, sleep);
    *sleep = reader->parent_sleep;
    return reader->parent_carrier;
}

/* Turning a ball changes nothing but the rounding of its radius, which look-ahead cannot know. */
static tern_transform transform_of(const tn_collider_reader *reader, uint32_t slot, bool is_ball)
{
    const tern_matrix *matrix = tn_datum_at(reader->matrices, slot);
    if (!matrix)
        return reader->parent_transform;
    tern_matrix pose = *matrix;
    if (is_ball)
        pose.rotation = TERN_NO_ROTATION;
    tern_transform local = tern_matrix_to_transform(pose);
    return reader->parent ? tern_transform_multiply(reader->parent_transform, local) : local;
}

#define COPY_SURFACE(proxy, collider)                                                \
    ((proxy)->layers = (collider)->layers, (proxy)->mask = (collider)->mask,         \
     (proxy)->surface = (collider)->surface, (proxy)->trigger = (collider)->trigger, \
     (proxy)->bounce = (tern_bounce){(collider)->restitution, (collider)->friction})

static const char *read_collider(const tn_collider_reader *reader, const tern_collider *collider,
                                 tn_proxy *proxy)
{
    const tern_transform transform = transform_of(reader, proxy->entity.slot,
                                                  collider->shape == TERN_SHAPE_SPHERE &&
                                                      tn_length_squared(collider->offset) == 0);
    proxy->origin = transform.position;
    proxy->offset = tern_transform_direction(transform, collider->offset);
    COPY_SURFACE(proxy, collider);
    if (proxy->carrier.rigid && collider->shape == TERN_SHAPE_PLANE)
        return "a plane can only be static or kinematic";
    return tn_shape_make(&proxy->shape, collider, &transform);
}

/* Leaves `shape` NULL only without memory, or with a fault. */
static const char *read_mesh_collider(const tn_collider_reader *reader,
                                      const tern_mesh_collider *collider, tn_proxy *proxy,
                                      tn_cached_shape **shape)
{
    const uint32_t slot = proxy->entity.slot;
    const tern_mesh *mesh = tn_datum_at(tn_column_for(reader->world, &tern_mesh_def), slot);
    const char *fault = tn_mesh_collider_fault(collider);
    const bool is_driven = proxy->carrier.rigid || (proxy->carrier.entity.slot == slot &&
                                                    proxy->carrier.motion != TERN_MOTION_KINEMATIC);
    if (fault)
        return fault;
    if (!collider->file[0] && !mesh)
        return "a mesh_collider needs a file, or a mesh on its entity";
    if (is_driven && !tn_fit_is_solid(collider->fit))
        return "triangles can only be static or kinematic: give its mesh_collider the fit hull";
    tern_vec3 scale;
    if (!(*shape = tn_cached_shape_for(reader->world, collider, mesh, *shape, &scale)))
        return NULL;
    if ((*shape)->error.status)
        return (*shape)->error.message;
    tern_transform transform = transform_of(reader, slot, false);
    transform.x = tern_vec3_scale(transform.x, scale.x);
    transform.y = tern_vec3_scale(transform.y, scale.y);
    transform.z = tern_vec3_scale(transform.z, scale.z);
    proxy->origin = transform.position;
    COPY_SURFACE(proxy, collider);
    return tn_shape_of_mesh(&proxy->shape, &proxy->offset, &(*shape)->mesh, &transform);
}

tern_status tn_read_proxy(tn_collider_reader *reader, uint32_t slot, tn_carrier carrier,
                          tn_proxy *proxy, tn_cached_shape **shape)
{
    const tern_collider *collider = tn_datum_at(reader->colliders, slot);
    const tern_mesh_collider *mesh_collider = tn_datum_at(reader->mesh_colliders, slot);
    proxy->entity = tn_entity_at(reader->world, slot);
    proxy->carrier = carrier;
    const char *fault = "it has both a collider and a mesh_collider: give one to a child";
    if (carrier.rigid &&
        tn_datum_home(reader->rigid_bodies, carrier.entity.slot) != carrier.entity.slot) {
        fault = "its rigid_body is shared, but each body needs its own: use a prefab";
    } else if (!mesh_collider) {
        *shape = NULL;
        fault = read_collider(reader, collider, proxy);
    } else if (!collider && !(fault = read_mesh_collider(reader, mesh_collider, proxy, shape)) &&
               !*shape) {
        return TERN_ERROR_MEMORY;
    }
    if (fault)
        tn_report_fault(reader->world, proxy->entity, fault);
    return fault ? TERN_ERROR_ARGUMENT : TERN_OK;
}
