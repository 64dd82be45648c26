/* Giving the world what the solver has worked out. All that can fail comes first. */
#include "physics/solver.h"

#include <tern/query.h>

static tn_move move_of(const tn_mover *mover, const tern_space *space, tern_entity entity,
                       tern_vec3 start)
{
    tn_move move = {entity, start, mover->origin, mover->body.spin,
                    .independent = mover->body.motion != TERN_MOTION_KINEMATIC};
    if (!move.independent && tn_length_squared(mover->carried) > 0)
        move.end = tern_vec3_add_scaled(start, mover->body.velocity, space->dt);
    if (mover->was_grounded && tn_length_squared(mover->walker.platform.spin) > 0) {
        const tern_vec3 up = tn_space_up(space);
        move.spin =
            tern_vec3_add_scaled(move.spin, up, tern_vec3_dot(mover->walker.platform.spin, up));
    }
    return move;
}

static bool plan_swept(tn_solver *solver)
{
    const tern_space *space = &solver->space;
    for (size_t i = 0; i < solver->actives.count; i++) {
        const tn_mover *mover = &solver->actives.items[i].mover;
        if (!solver->actives.items[i].body)
            continue;
        const tn_move move = move_of(mover, space, mover->proxy->entity, mover->proxy->origin);
        if (!tn_placement_add(space->world, &solver->placement, &move) ||
            (mover->body.motion == TERN_MOTION_CHARACTER &&
             !tn_character_keep_ride(mover, tn_scene_of(solver))))
            return false;
    }
    return true;
}

static bool plan_rigid(tn_solver *solver)
{
    const tn_rigid_step *step = &solver->rigid;
    for (uint32_t i = 0; i < step->members.count; i++) {
        const tn_member *member = &step->members.items[i];
        if (!tn_is_moved_here(member))
            continue;
        const tn_move move = {member->entity, member->origin,
                              tern_vec3_add(member->origin, tn_travel_of(step, i, member->origin)),
                              .turn = step->dynamics.bodies.items[i].turn, .independent = true};
        if (!tn_placement_add(solver->space.world, &solver->placement, &move))
            return false;
    }
    return tn_reserve_contacts(&solver->rigid);
}

static bool plan_shapeless(tn_solver *solver, tern_entity entity, tern_body *body,
                           tern_vec3 position)
{
    const tern_space *space = &solver->space;
    if (body->motion == TERN_MOTION_STATIC || tn_first_part(space, entity.slot) != TN_NO_PLACE)
        return true;
    const char *fault = tn_body_fault(body);
    if (fault) {
        tn_report_fault(space->world, entity, fault);
        return true;
    }
    /* Only how far it moves matters, so its local position serves as the start. */
    tn_mover mover;
    tn_mover_begin(&mover, (tn_scene){space}, NULL, body, position);
    tn_mover_finish(&mover, space);
    const tn_move move = move_of(&mover, space, entity, position);
    tn_shapeless_body *planned = TN_APPEND(space->world, solver->shapeless);
    if (planned)
        *planned = (tn_shapeless_body){body, mover.body};
    return planned && tn_placement_add(space->world, &solver->placement, &move);
}

bool tn_plan_write_back(tn_solver *solver)
{
    solver->placement.roots.count = solver->placement.children.count = solver->shapeless.count = 0;
    if (!plan_swept(solver) || !plan_rigid(solver))
        return false;
    TERN_EACH_BLOCK (solver->space.world, block, .with = {&tern_body_def, &tern_matrix_def},
                     .without = {&tern_collider_def, &tern_mesh_collider_def})
        for (size_t row = 0; row < block.count; row++)
            if (!plan_shapeless(solver, tern_block_entity(&block, row),
                                &TERN_COLUMN(&block, tern_body)[row],
                                TERN_COLUMN(&block, tern_matrix)[row].position))
                return false;
    return true;
}

void tn_write_back(tn_solver *solver)
{
    tern_space *space = &solver->space;
    for (size_t i = 0; i < solver->actives.count; i++)
        if (solver->actives.items[i].body)
            *solver->actives.items[i].body = solver->actives.items[i].mover.body;
    for (size_t i = 0; i < solver->shapeless.count; i++)
        *solver->shapeless.items[i].body = solver->shapeless.items[i].moved;
    tn_rigid_keep(&solver->rigid);
    tn_placement_apply(space->world, &solver->placement);

    space->all_changed = false;
    space->changed_boxes.count = space->changed_sleepers.count = 0;
    tn_space_follow(space, space->moving.items, space->moving.count);
    if (solver->rigid.parts.count > solver->rigid.first_woken_part)
        tn_space_follow(space, solver->rigid.parts.items + solver->rigid.first_woken_part,
                        solver->rigid.parts.count - solver->rigid.first_woken_part);
    tn_keep_sleep(&solver->rigid);
}
