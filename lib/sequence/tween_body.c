/* Tweens that move a kinematic body.
 *
 * Physics takes a written Matrix as a teleport, which carries nothing. So a tween sets the velocity
 * that will take the body to its next value, physics moves it there, and the tween then writes that
 * value, which only undoes the rounding. With no physics system, the write alone moves it. */
#include "sequence/tween.h"
#include "transform/transform.h"

#include <tern/body.h>
#include <tern/collider.h>
#include <tern/matrix.h>
#include <tern/mesh_collider.h>
#include <tern/tree.h>

bool tn_is_pose(const tn_field_path *path)
{
    return path->type == &tern_matrix_def.type && path->offset != offsetof(tern_matrix, scale);
}

/* Whether it has a solid collider that a kinematic ancestor would take along. */
static bool is_solid(tern_world *world, tern_entity entity)
{
    const tern_collider *collider = TERN_GET(world, entity, tern_collider);
    const tern_mesh_collider *mesh = TERN_GET(world, entity, tern_mesh_collider);
    const tern_body *body = TERN_GET(world, entity, tern_body);
    return (!body || body->motion == TERN_MOTION_KINEMATIC) &&
           (mesh ? !mesh->trigger : collider && !collider->trigger);
}

/* Such a collider is part of that body, as a sword is, and a body of its own would push that. */
static bool is_under_free_body(tern_world *world, tern_entity entity)
{
    for (; !TERN_IS_NULL(entity); entity = tern_entity_parent(world, entity)) {
        const tern_body *body = TERN_GET(world, entity, tern_body);
        if (body && (body->motion == TERN_MOTION_DYNAMIC || body->motion == TERN_MOTION_CHARACTER))
            return true;
    }
    return false;
}

tern_status tn_tween_give_body(tern_world *world, tern_entity entity)
{
    if (TERN_GET(world, entity, tern_body) || is_under_free_body(world, entity))
        return TERN_OK;
    tern_entity part = entity;
    while (!TERN_IS_NULL(part) && !is_solid(world, part))
        part = tern_entity_next_within(world, entity, part);
    return TERN_IS_NULL(part) || TERN_SET(world, entity, tern_body, .motion = TERN_MOTION_KINEMATIC)
               ? TERN_OK
               : tern_world_error(world)->status;
}

/* The axis of the short turn from one rotation to another, as long as its angle. */
static tern_vec3 turn_between(tern_quat from, tern_quat to)
{
    if (from.x == to.x && from.y == to.y && from.z == to.z && from.w == to.w)
        return (tern_vec3){0};
    const tern_quat turn = tern_quat_multiply(to, tern_quat_inverse(from));
    const tern_vec3 axis = {turn.x, turn.y, turn.z};
    const float angle = 2 * tern_atan2(tern_vec3_length(axis), fabsf(turn.w));
    return tern_vec3_scale(tern_vec3_normalize(axis), turn.w < 0 ? -angle : angle);
}

/* How far a tween moves or turns its entity in the next tick, in the parent's space. */
static tern_vec3 next_change(const tern_world *world, const tern_tween *tween,
                             const tn_field_path *path)
{
    const uint32_t next = tn_tween_next_ticks(world, tween);
    const tern_tween_value from = tn_tween_value_at(world, tween, path, next - 1);
    const tern_tween_value to = tn_tween_value_at(world, tween, path, next);
    if (path->field->kind == TERN_FIELD_QUAT)
        return turn_between(from.rotation, to.rotation);
    tern_tween_value change = {0};
    for (size_t i = 0; i < path->part_count; i++)
        change.parts[path->parts[i]] = to.parts[i] - from.parts[i];
    return change.vec3;
}

static tern_vec3 in_world(tern_world *world, tern_entity entity, tern_vec3 change, bool rotation)
{
    const tern_entity parent = tern_entity_parent(world, entity);
    if (TERN_IS_NULL(parent))
        return change;
    const tern_transform above = tern_entity_transform(world, parent);
    return rotation ? tn_transform_turn(&above, change) : tern_transform_direction(above, change);
}

void tn_tween_steer(tern_world *world, tern_entity entity, bool rotation)
{
    tern_body *body = TERN_EDIT(world, entity, tern_body);
    if (!body || body->motion != TERN_MOTION_KINEMATIC)
        return;
    tern_vec3 change = {0};
    tn_value_record record = {0};
    for (const tern_tween *tween; (tween = tn_tween_next_on(world, entity, &record));) {
        tn_field_path path;
        if (tween->begun && tn_field_path_find(world, entity, tween->field, &path, NULL) &&
            tn_is_pose(&path) && (path.field->kind == TERN_FIELD_QUAT) == rotation)
            change = tern_vec3_add(change, next_change(world, tween, &path));
    }
    const tern_vec3 rate =
        tern_vec3_scale(in_world(world, entity, change, rotation), 1 / tern_world_dt(world));
    *(rotation ? &body->spin : &body->velocity) = tern_vec3_is_finite(rate) ? rate : (tern_vec3){0};
}
