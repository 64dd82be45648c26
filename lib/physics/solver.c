/* The solver takes every body through one tick, from contact to contact.
 *
 * Each moving body plans a straight segment to the end of the tick, and a sweep finds the first
 * thing in its way. That contact goes into a heap, ordered by time. Resolving the earliest
 * changes the course of one or two bodies, which plan and sweep again. Events are not removed
 * when a course changes: one that is out of date is recognised as it comes up, and dropped or
 * swept again. A body moves only along segments that were swept, so it cannot tunnel at any
 * speed. */
#include "physics/solver.h"

static tn_active_body *active_at(const tn_solver *solver, size_t index)
{
    return (tn_active_body *)solver->movers.items[index];
}

static size_t index_of(const tn_solver *solver, const tn_active_body *active)
{
    return (size_t)(active->mover.proxy - solver->space.proxies.items);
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
    if (!solver->has_triggers)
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

/* The body that moves a proxy: its own, or a kinematic ancestor's. NULL if it stands still. */
static tern_body *driving_body(tern_world *world, const tn_proxy *proxy)
{
    if (TERN_IS_NULL(proxy->carrier))
        return NULL;
    tern_body *body = TERN_EDIT(world, proxy->carrier, tern_body);
    if (proxy->carrier.slot != proxy->entity.slot && body->motion != TERN_MOTION_KINEMATIC)
        return NULL;
    const char *fault = tn_body_fault(body);
    if (!fault && proxy->shape.kind == TERN_SHAPE_PLANE && body->motion != TERN_MOTION_KINEMATIC)
        fault = "a plane can only be static or kinematic";
    if (fault)
        tn_report_fault(world, proxy->carrier, fault);
    return fault ? NULL : body;
}

static void add_proxy(tn_solver *solver, size_t index)
{
    tern_space *space = &solver->space;
    const tn_proxy *proxy = &space->proxies.items[index];
    tern_body *body = driving_body(space->world, proxy);
    solver->has_triggers |= proxy->trigger;
    if (!body) {
        solver->movers.items[index] = NULL;
        space->tree.boxes.items[index] =
            tn_shape_bounds(&proxy->shape, tn_proxy_center(proxy), tn_proxy_center(proxy));
        return;
    }
    tn_active_body *active = &solver->actives.items[solver->actives.count++];
    tn_mover_begin(&active->mover, space, proxy, body, proxy->origin);
    active->body = proxy->carrier.slot == proxy->entity.slot ? body : NULL;
    active->blocked = false;
    active->first_segment = TN_NO_SEGMENT;
    solver->movers.items[index] = &active->mover;
    space->tree.boxes.items[index] = tn_mover_bounds(&active->mover, space);
}

static bool prepare(tern_world *world, tn_solver *solver)
{
    solver->actives.count = solver->events.count = solver->segments.count = 0;
    solver->messages.count = solver->message_order.count = 0;
    solver->has_triggers = false;
    tern_space *space = &solver->space;
    if (!tn_space_gather(world, space))
        return false;
    size_t carried = 0;
    for (size_t i = 0; i < space->proxies.count; i++)
        carried += !TERN_IS_NULL(space->proxies.items[i].carrier);
    if (!TN_RESERVE(world, solver->actives, carried) ||
        !TN_RESERVE(world, solver->movers, space->proxies.count))
        return false;
    for (size_t i = 0; i < space->proxies.count; i++)
        add_proxy(solver, i);
    for (size_t i = 0; i < solver->actives.count; i++)
        if (!mark_segment(solver, &solver->actives.items[i]))
            return false;
    return tn_box_tree_build(world, &space->tree);
}

/* Puts a body's next contact among the events. */
static bool schedule_contact(tn_solver *solver, tn_active_body *active, float now)
{
    active->blocked = tn_find_obstacle(&active->mover, &solver->space, solver->movers.items, now,
                                       &active->obstacle);
    if (!active->blocked)
        return true;
    const tn_mover *other = solver->movers.items[active->obstacle.index];
    active->obstacle_contacts = other ? other->contacts : 0;
    return tn_event_push(solver->space.world, &solver->events, active->obstacle.touch.time,
                         index_of(solver, active));
}

static bool resolve_contact(tn_solver *solver, tn_active_body *active, tn_active_body *other)
{
    tern_space *space = &solver->space;
    tn_mover *obstacle = other ? &other->mover : NULL;
    tn_active_body *turned[2] = {tn_gives_way(&active->mover, obstacle) ? active : NULL,
                                 tn_gives_way(obstacle, &active->mover) ? other : NULL};
    float now = active->obstacle.touch.time;
    tn_posted message = {.def = &tern_contact_def};
    if (tn_collide(&active->mover, obstacle, space, &active->obstacle, message.contacts) &&
        !tn_solver_post(solver, &message, now))
        return false;
    for (int i = 0; i < 2; i++) {
        if (!turned[i])
            continue;
        tn_box_tree_grow(&space->tree, index_of(solver, turned[i]),
                         tn_mover_bounds(&turned[i]->mover, space));
        if (!mark_segment(solver, turned[i]))
            return false;
    }
    return schedule_contact(solver, active, now) &&
           (!turned[1] || schedule_contact(solver, other, now));
}

static bool process_event(tn_solver *solver, tn_event due)
{
    tn_active_body *active = active_at(solver, due.index);
    if (!active->blocked || active->obstacle.touch.time != due.time)
        return true;
    tn_active_body *other = active_at(solver, active->obstacle.index);
    if (other && other->mover.contacts != active->obstacle_contacts)
        return schedule_contact(solver, active, due.time);
    return resolve_contact(solver, active, other);
}

/* It goes in the tree's order, so that each search finds the last one's nodes in the cache. */
static bool schedule_all(tn_solver *solver)
{
    enum {
        PREFETCH_DISTANCE = 4
    };
    const tern_space *space = &solver->space;
    const uint64_t *leaves = space->tree.leaves.items;
    for (size_t i = 0; i < space->proxies.count; i++) {
        if (i + PREFETCH_DISTANCE < space->proxies.count) {
            uint32_t soon = (uint32_t)leaves[i + PREFETCH_DISTANCE];
            __builtin_prefetch(solver->movers.items[soon]);
            __builtin_prefetch(&space->proxies.items[soon].shape);
            __builtin_prefetch(&space->proxies.items[soon].trigger);
        }
        tn_active_body *active = active_at(solver, (uint32_t)leaves[i]);
        if (active && tn_gives_way(&active->mover, NULL) && !schedule_contact(solver, active, 0))
            return false;
    }
    return true;
}

bool tn_solve(tern_world *world, tn_solver *solver)
{
    if (!prepare(world, solver) || !schedule_all(solver))
        return false;
    tern_space *space = &solver->space;
    for (tn_event due; tn_event_pop(&solver->events, &due);)
        if (!process_event(solver, due))
            return false;
    for (size_t i = 0; i < solver->actives.count; i++) {
        tn_active_body *active = &solver->actives.items[i];
        tn_mover_finish(&active->mover, space);
        if (active->mover.was_grounded) {
            tn_character_follow_ground(&active->mover, space, solver->movers.items);
            tn_box_tree_grow(&space->tree, index_of(solver, active),
                             tn_mover_bounds(&active->mover, space));
        }
        if (!mark_segment(solver, active))
            return false;
    }
    return true;
}

void tn_solver_release(tern_world *world, void *service)
{
    tn_solver *solver = service;
    tn_space_release(world, &solver->space);
    TN_RELEASE(world, solver->actives);
    TN_RELEASE(world, solver->movers);
    TN_RELEASE(world, solver->events);
    TN_RELEASE(world, solver->segments);
    TN_RELEASE(world, solver->visits);
    TN_RELEASE(world, solver->messages);
    TN_RELEASE(world, solver->message_order);
}
