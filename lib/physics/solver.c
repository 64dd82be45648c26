/* The solver takes every body through one tick, from contact to contact.
 *
 * Each moving body plans a straight segment to the end of the tick, and a sweep finds the first
 * thing in its way. That contact goes into a heap, ordered by time. Resolving the earliest
 * changes the course of one or two bodies, which plan and sweep again. Events are not removed
 * when a course changes: one that is out of date is recognised as it comes up, and dropped or
 * swept again. A body moves only along segments that were swept, so it cannot tunnel at any
 * speed. */
#include "physics/solver.h"

static tn_active_body *active_at(const tn_solver *solver, uint32_t place)
{
    return (tn_active_body *)solver->movers.items[place];
}

bool tn_solver_post(tn_solver *solver, const tn_posted *message, float time)
{
    tern_world *world = solver->space.world;
    tn_posted *added = TN_APPEND(world, solver->messages);
    if (!added)
        return false;
    *added = *message;
    return tn_event_push(world, &solver->message_order, time, solver->messages.count - 1);
}

static bool mark_segment(tn_solver *solver, tn_active_body *active)
{
    if (solver->space.trigger_count == 0)
        return true;
    uint32_t index = (uint32_t)solver->segments.count;
    tn_segment *segment = TN_APPEND(solver->space.world, solver->segments);
    if (!segment)
        return false;
    *segment = (tn_segment){active->mover.origin, active->mover.time, TN_NO_SEGMENT};
    if (active->first_segment == TN_NO_SEGMENT)
        active->first_segment = index;
    else
        solver->segments.items[active->last_segment].next = index;
    active->last_segment = index;
    return true;
}

/* The body that sweeps a proxy: its own, or a kinematic ancestor's. NULL if there is none. */
static tern_body *driving_body(tern_world *world, const tn_proxy *proxy)
{
    const tn_carrier *carrier = &proxy->carrier;
    if (carrier->rigid ||
        (carrier->entity.slot != proxy->entity.slot && carrier->motion != TERN_MOTION_KINEMATIC))
        return NULL;
    tern_body *body = TERN_EDIT(world, carrier->entity, tern_body);
    const char *fault = tn_body_fault(body);
    if (!fault && proxy->shape.kind == TN_PLANE && body->motion != TERN_MOTION_KINEMATIC)
        fault = "a plane can only be static or kinematic";
    if (fault)
        tn_report_fault(world, carrier->entity, fault);
    return fault ? NULL : body;
}

tn_active_body *tn_solver_activate(tn_solver *solver, uint32_t place)
{
    tn_active_body *active = &solver->actives.items[solver->actives.count++];
    active->place = place;
    active->blocked = false;
    active->first_segment = TN_NO_SEGMENT;
    solver->movers.items[place] = &active->mover;
    return active;
}

/* Returns its box. */
static tn_box add_proxy(tn_solver *solver, uint32_t place)
{
    const tern_space *space = &solver->space;
    const tn_proxy *proxy = &space->proxies.items[place];
    tern_body *body = driving_body(space->world, proxy);
    if (!body)
        return proxy->carrier.rigid ? TN_EMPTY_BOX : tn_proxy_bounds(proxy);
    tn_active_body *active = tn_solver_activate(solver, place);
    tn_mover_begin(&active->mover, (tn_scene){space}, proxy, body, proxy->origin);
    solver->has_sweepers |= body->motion != TERN_MOTION_KINEMATIC;
    solver->has_characters |= body->motion == TERN_MOTION_CHARACTER;
    active->body = proxy->carrier.entity.slot == proxy->entity.slot ? body : NULL;
    return tn_mover_bounds(&active->mover, space);
}

static bool prepare(tern_world *world, tn_solver *solver)
{
    /* Where most places have a mover, it is quicker to clear them all. */
    if (solver->actives.count > solver->movers.count / 8)
        memset(solver->movers.items, 0, solver->movers.count * sizeof(tn_mover *));
    else
        for (size_t i = 0; i < solver->actives.count; i++)
            solver->movers.items[solver->actives.items[i].place] = NULL;
    solver->has_sweepers = solver->has_characters = false;
    solver->actives.count = solver->events.count = solver->segments.count = 0;
    solver->messages.count = solver->message_order.count = 0;
    tern_space *space = &solver->space;
    if (!tn_space_refresh(world, space) ||
        !TN_RESERVE(world, solver->actives, space->moving.count + space->sleeper_count) ||
        !TN_RESERVE(world, solver->movers, space->proxies.count))
        return false;
    solver->movers.count = space->proxies.count;
    for (size_t i = 0; i < space->moving.count; i++)
        space->loose.tree.boxes.items[i] = add_proxy(solver, space->moving.items[i]);
    return tn_rigid_begin(&solver->rigid, space, tn_scene_of(solver)) && tn_space_index(space);
}

/* Characters meet what turns where it gets to, and so must find it in the tree. */
static void grow_turning_boxes(tn_solver *solver)
{
    for (size_t i = 0; i < solver->actives.count && solver->has_characters; i++) {
        const tn_active_body *active = &solver->actives.items[i];
        if (!tn_mover_turns(&active->mover))
            continue;
        tn_shape shape;
        const tern_vec3 center = tn_final_pose(tn_scene_of(solver), active->place, &shape);
        tn_space_grow_box(&solver->space, active->place, tn_shape_bounds(&shape, center, center));
    }
}

/* A character on a rigid body learns only now where that is going. */
static bool start_sweep(tn_solver *solver)
{
    tern_space *space = &solver->space;
    if (!solver->has_characters && space->trigger_count == 0)
        return true;
    grow_turning_boxes(solver);
    for (size_t i = 0; i < solver->actives.count; i++) {
        tn_active_body *active = &solver->actives.items[i];
        tn_mover *mover = &active->mover;
        const uint32_t ground = mover->body.motion == TERN_MOTION_CHARACTER
                                    ? tn_space_find(space, active->body->ground)
                                    : TN_NO_PLACE;
        if (ground != TN_NO_PLACE && solver->movers.items[ground] &&
            solver->movers.items[ground]->driven) {
            tn_mover_begin(mover, tn_scene_of(solver), mover->proxy, active->body, mover->origin);
            tn_space_grow_box(space, active->place, tn_mover_bounds(mover, space));
        }
        if (!mark_segment(solver, active))
            return false;
    }
    return true;
}

/* Puts a body's next contact among the events. */
static bool schedule_contact(tn_solver *solver, tn_active_body *active, float now, bool *crowded)
{
    active->blocked =
        tn_find_obstacle(&active->mover, tn_scene_of(solver), now, &active->obstacle, crowded);
    if (!active->blocked)
        return true;
    const tn_mover *other = solver->movers.items[active->obstacle.place];
    active->obstacle_contacts = other ? other->contacts : 0;
    return tn_event_push(solver->space.world, &solver->events, active->obstacle.touch.time,
                         active->mover.proxy->entity.slot);
}

static bool resolve_contact(tn_solver *solver, tn_active_body *active, tn_active_body *other)
{
    tern_space *space = &solver->space;
    tn_mover *obstacle = other ? &other->mover : NULL;
    tn_active_body *turned[2] = {tn_gives_way(&active->mover, obstacle) ? active : NULL,
                                 tn_gives_way(obstacle, &active->mover) ? other : NULL};
    float now = active->obstacle.touch.time;
    /* The rigid step has told of the hits on what it drives. */
    tn_posted message = {.def = &tern_contact_def};
    if (tn_collide(&active->mover, obstacle, tn_scene_of(solver), &active->obstacle,
                   message.contacts) &&
        !(obstacle && obstacle->driven) && !tn_solver_post(solver, &message, now))
        return false;
    for (int i = 0; i < 2; i++) {
        if (!turned[i])
            continue;
        if (!turned[i]->mover.crowded)
            tn_space_grow_box(space, turned[i]->place, tn_mover_bounds(&turned[i]->mover, space));
        if (!mark_segment(solver, turned[i]))
            return false;
    }
    return schedule_contact(solver, active, now, NULL) &&
           (!turned[1] || schedule_contact(solver, other, now, NULL));
}

static bool process_event(tn_solver *solver, tn_event due)
{
    tn_active_body *active = active_at(solver, solver->space.places.items[due.index]);
    if (!active->blocked || active->obstacle.touch.time != due.time)
        return true;
    tn_active_body *other = active_at(solver, active->obstacle.place);
    if (other && other->mover.contacts != active->obstacle_contacts)
        return schedule_contact(solver, active, due.time, NULL);
    return resolve_contact(solver, active, other);
}

/* The trees alone can tell this, and it saves fetching the mover. */
static bool is_alone(const tern_space *space, uint32_t own, tn_box box)
{
    TN_EACH_NEAR (space, box, place)
        if (place != own)
            return false;
    return true;
}

/* It goes in the tree's order, so that each search finds the last one's nodes in the cache. If
 * `crowds` is not NULL, it marks the bodies that are in one, and says whether there are any. */
static bool schedule_all(tn_solver *solver, bool *crowds)
{
    const tn_proxy_tree *loose = &solver->space.loose;
    for (size_t i = 0; i < loose->places.count; i++) {
        const uint32_t leaf = (uint32_t)loose->tree.leaves.items[i],
                       place = loose->places.items[leaf];
        if (crowds && is_alone(&solver->space, place, loose->tree.boxes.items[leaf]))
            continue;
        tn_active_body *active = active_at(solver, place);
        if (!active || !tn_gives_way(&active->mover, NULL))
            continue;
        if (!schedule_contact(solver, active, 0, crowds ? &active->mover.crowded : NULL))
            return false;
        if (crowds)
            *crowds |= active->mover.crowded;
    }
    return true;
}

/* Takes those in a crowd out of the tree, so that nothing meets them, and begins again. */
static bool disperse_crowds(tn_solver *solver)
{
    for (size_t i = 0; i < solver->actives.count; i++) {
        tn_active_body *active = &solver->actives.items[i];
        if (active->mover.crowded) {
            tn_mover_plan(&active->mover, &solver->space);
            tn_space_set_box(&solver->space, active->place, TN_EMPTY_BOX);
        }
    }
    solver->events.count = 0;
    return schedule_all(solver, NULL);
}

static bool finish_all(tn_solver *solver)
{
    tern_space *space = &solver->space;
    for (size_t i = 0; i < solver->actives.count; i++) {
        tn_active_body *active = &solver->actives.items[i];
        tn_mover *mover = &active->mover;
        tn_mover_finish(mover, space);
        if (mover->was_grounded || mover->crowded) {
            tn_character_settle(mover, tn_scene_of(solver));
            tn_space_grow_box(
                space, active->place,
                tn_box_join(tn_proxy_bounds(mover->proxy), tn_mover_bounds(mover, space)));
        }
        if (!mark_segment(solver, active))
            return false;
    }
    return true;
}

bool tn_solve(tern_world *world, tn_solver *solver)
{
    bool crowds = false;
    if (!prepare(world, solver) || !tn_rigid_solve(&solver->rigid) || !tn_drive_movers(solver) ||
        !start_sweep(solver) || (solver->has_sweepers && !schedule_all(solver, &crowds)) ||
        (crowds && !disperse_crowds(solver)))
        return false;
    for (tn_event due; tn_event_pop(&solver->events, &due);)
        if (!process_event(solver, due))
            return false;
    return finish_all(solver);
}

void tn_solver_release(tern_world *world, void *service)
{
    tn_solver *solver = service;
    tn_space_release(world, &solver->space);
    tn_rigid_release(world, &solver->rigid);
    TN_RELEASE(world, solver->actives);
    TN_RELEASE(world, solver->movers);
    TN_RELEASE(world, solver->events);
    TN_RELEASE(world, solver->segments);
    TN_RELEASE(world, solver->visits);
    TN_RELEASE(world, solver->messages);
    TN_RELEASE(world, solver->message_order);
    TN_RELEASE(world, solver->shapeless);
    TN_RELEASE(world, solver->placement.roots);
    TN_RELEASE(world, solver->placement.children);
}
