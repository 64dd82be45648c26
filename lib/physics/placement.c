#include "physics/placement.h"

#include "base/sort.h"
#include "core/slot_access.h"
#include "physics/mover.h"
#include "transform/transform.h"

#include <tern/tree.h>

static uint64_t depth_of(const tern_world *world, uint32_t slot)
{
    uint64_t depth = 0;
    while ((slot = tn_node_of(world, slot)->parent))
        depth++;
    return depth;
}

bool tn_placement_add(tern_world *world, tn_placement *placement, const tn_move *move)
{
    const uint32_t parent = tn_node_of(world, move->entity.slot)->parent;
    if (!parent) {
        tn_move *root = TN_APPEND(world, placement->roots);
        if (root)
            *root = *move;
        return root;
    }
    const size_t index = placement->children.count;
    tn_child_move *child = TN_APPEND(world, placement->children);
    if (!child)
        return false;
    const bool is_sibling =
        index > 0 && tn_node_of(world, child[-1].move.entity.slot)->parent == parent;
    *child = (tn_child_move){
        *move, (is_sibling ? child[-1].order >> 32 : depth_of(world, parent)) << 32 | index,
        is_sibling ? child[-1].parent_before
                   : tern_entity_transform(world, tn_entity_at(world, parent))};
    return true;
}

static tern_matrix *matrix_to_move(tern_world *world, tern_entity entity)
{
    tern_matrix *matrix = TERN_EDIT(world, entity, tern_matrix);
    if (!matrix)
        tn_report_fault(world, entity, "it has a body, but no matrix to move");
    return matrix;
}

static void turn(tern_matrix *matrix, const tn_move *move, float dt)
{
    if (TN_UNSET(move->turn))
        matrix->rotation = tn_spin_rotation(matrix->rotation, move->spin, dt);
    else if (move->turn.x != 0 || move->turn.y != 0 || move->turn.z != 0)
        matrix->rotation = tern_quat_normalize(tern_quat_multiply(move->turn, matrix->rotation));
}

static void move_child(tern_world *world, const tn_child_move *child, tern_matrix *matrix)
{
    const tern_transform *before = &child->parent_before;
    const tern_transform inverse = tern_transform_inverse(*before);
    tn_move move = child->move;
    const tern_vec3 axis =
        tn_transform_turn(&inverse, (tern_vec3){move.turn.x, move.turn.y, move.turn.z});
    if (!TN_UNSET(move.turn))
        move.turn = tern_quat_make(axis.x, axis.y, axis.z, move.turn.w);
    move.spin = tn_transform_turn(&inverse, move.spin);
    turn(matrix, &move, tern_world_dt(world));

    const tern_vec3 travel = tern_vec3_subtract(move.end, move.start);
    const tern_transform after =
        move.independent ? tern_entity_transform(world, tern_entity_parent(world, move.entity))
                         : *before;
    if (memcmp(&after, before, sizeof after) == 0 || tn_transform_volume(&after) == 0) {
        matrix->position =
            tern_vec3_add(matrix->position, tern_transform_direction(inverse, travel));
        return;
    }
    const tern_vec3 from_parent =
        tern_vec3_add(tern_transform_direction(*before, matrix->position),
                      tern_vec3_add(travel, tern_vec3_subtract(before->position, after.position)));
    matrix->position = tern_transform_direction(tern_transform_inverse(after), from_parent);
    if (memcmp(&after, before, offsetof(tern_transform, position)) != 0)
        matrix->rotation = tern_quat_normalize(tern_quat_multiply(
            tern_quat_multiply(tern_quat_inverse(tern_transform_to_matrix(after).rotation),
                               tern_transform_to_matrix(*before).rotation),
            matrix->rotation));
}

static bool is_nearer_root(const void *a, const void *b)
{
    return ((const tn_child_move *)a)->order < ((const tn_child_move *)b)->order;
}

void tn_placement_apply(tern_world *world, tn_placement *placement)
{
    const float dt = tern_world_dt(world);
    tern_matrix *matrix;
    for (size_t i = 0; i < placement->roots.count; i++) {
        const tn_move *move = &placement->roots.items[i];
        if ((matrix = matrix_to_move(world, move->entity))) {
            matrix->position = move->end;
            turn(matrix, move, dt);
        }
    }
    tn_sort(placement->children.items, placement->children.count, sizeof(tn_child_move),
            is_nearer_root);
    for (size_t i = 0; i < placement->children.count; i++)
        if ((matrix = matrix_to_move(world, placement->children.items[i].move.entity)))
            move_child(world, &placement->children.items[i], matrix);
}
