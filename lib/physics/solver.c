#include "physics/solver.h"

static tn_actor *actor_of(const tn_solver *solver, size_t index)
{
    return (tn_actor *)solver->movers.items[index];
}

static size_t index_of(const tn_solver *solver, const tn_actor *actor)
{
    return (size_t)(actor->mover.proxy - solver->space.proxies.items);
}

bool tn_solver_note(tn_solver *solver, const tn_notice *notice, float time)
{
    tern_world *world = solver->space.world;
    tn_notice *added = TN_APPEND(world, solver->notices);
    if (!added)
        return false;
    *added = *notice;
    return tn_event_push(world, &solver->notice_order, time, solver->notices.count - 1);
}

static bool mark_segment(tn_solver *solver, tn_actor *actor)
{
    if (!solver->has_triggers)
        return true;
    uint32_t index = (uint32_t)solver->segments.count;
    tn_segment *segment = TN_APPEND(solver->space.world, solver->segments);
    if (!segment)
        return false;
    *segment = (tn_segment){actor->mover.origin, actor->mover.time, TN_NO_SEGMENT};
    if (actor->first_segment == TN_NO_SEGMENT)
        actor->first_segment = index;
    else
        solver->segments.items[actor->last_segment].next = index;
    actor->last_segment = index;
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

static void enlist(tn_solver *solver, size_t index)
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
    tn_actor *actor = &solver->actors.items[solver->actors.count++];
    tn_mover_begin(&actor->mover, space, proxy, body, proxy->origin);
    actor->body = proxy->carrier.slot == proxy->entity.slot ? body : NULL;
    actor->blocked = false;
    actor->first_segment = TN_NO_SEGMENT;
    solver->movers.items[index] = &actor->mover;
    space->tree.boxes.items[index] = tn_mover_bounds(&actor->mover, space);
}

static bool prepare(tern_world *world, tn_solver *solver)
{
    solver->actors.count = solver->events.count = solver->segments.count = 0;
    solver->notices.count = solver->notice_order.count = 0;
    solver->has_triggers = false;
    tern_space *space = &solver->space;
    if (!tn_space_gather(world, space))
        return false;
    size_t carried = 0;
    for (size_t i = 0; i < space->proxies.count; i++)
        carried += !TERN_IS_NULL(space->proxies.items[i].carrier);
    if (!TN_RESERVE(world, solver->actors, carried) ||
        !TN_RESERVE(world, solver->movers, space->proxies.count))
        return false;
    for (size_t i = 0; i < space->proxies.count; i++)
        enlist(solver, i);
    for (size_t i = 0; i < solver->actors.count; i++)
        if (!mark_segment(solver, &solver->actors.items[i]))
            return false;
    return tn_box_tree_build(world, &space->tree);
}

/* Puts an actor's next contact among the events. */
static bool look_ahead(tn_solver *solver, tn_actor *actor, float now)
{
    actor->blocked = tn_find_obstacle(&actor->mover, &solver->space, solver->movers.items, now,
                                      &actor->obstacle);
    if (!actor->blocked)
        return true;
    const tn_mover *other = solver->movers.items[actor->obstacle.index];
    actor->obstacle_contacts = other ? other->contacts : 0;
    return tn_event_push(solver->space.world, &solver->events, actor->obstacle.touch.time,
                         index_of(solver, actor));
}

static bool play_contact(tn_solver *solver, tn_actor *actor, tn_actor *other)
{
    tern_space *space = &solver->space;
    tn_mover *obstacle = other ? &other->mover : NULL;
    tn_actor *turned[2] = {tn_gives_way(&actor->mover, obstacle) ? actor : NULL,
                           tn_gives_way(obstacle, &actor->mover) ? other : NULL};
    float now = actor->obstacle.touch.time;
    tn_notice notice = {.def = &tern_contact_def};
    if (tn_collide(&actor->mover, obstacle, space, &actor->obstacle, notice.contacts) &&
        !tn_solver_note(solver, &notice, now))
        return false;
    for (int i = 0; i < 2; i++) {
        if (!turned[i])
            continue;
        tn_box_tree_grow(&space->tree, index_of(solver, turned[i]),
                         tn_mover_bounds(&turned[i]->mover, space));
        if (!mark_segment(solver, turned[i]))
            return false;
    }
    return look_ahead(solver, actor, now) && (!turned[1] || look_ahead(solver, other, now));
}

static bool keep_appointment(tn_solver *solver, tn_event due)
{
    tn_actor *actor = actor_of(solver, due.index);
    if (!actor->blocked || actor->obstacle.touch.time != due.time)
        return true;
    tn_actor *other = actor_of(solver, actor->obstacle.index);
    if (other && other->mover.contacts != actor->obstacle_contacts)
        return look_ahead(solver, actor, due.time);
    return play_contact(solver, actor, other);
}

/* It goes in the tree's order, so that each search finds the last one's nodes in the cache. */
static bool look_ahead_for_all(tn_solver *solver)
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
        tn_actor *actor = actor_of(solver, (uint32_t)leaves[i]);
        if (actor && tn_gives_way(&actor->mover, NULL) && !look_ahead(solver, actor, 0))
            return false;
    }
    return true;
}

bool tn_solve(tern_world *world, tn_solver *solver)
{
    if (!prepare(world, solver) || !look_ahead_for_all(solver))
        return false;
    tern_space *space = &solver->space;
    for (tn_event due; tn_event_pop(&solver->events, &due);)
        if (!keep_appointment(solver, due))
            return false;
    for (size_t i = 0; i < solver->actors.count; i++) {
        tn_actor *actor = &solver->actors.items[i];
        tn_mover_finish(&actor->mover, space);
        if (actor->mover.was_grounded) {
            tn_character_follow_ground(&actor->mover, space, solver->movers.items);
            tn_box_tree_grow(&space->tree, index_of(solver, actor),
                             tn_mover_bounds(&actor->mover, space));
        }
        if (!mark_segment(solver, actor))
            return false;
    }
    return true;
}

void tn_solver_release(tern_world *world, void *service)
{
    tn_solver *solver = service;
    tn_space_release(world, &solver->space);
    TN_RELEASE(world, solver->actors);
    TN_RELEASE(world, solver->movers);
    TN_RELEASE(world, solver->events);
    TN_RELEASE(world, solver->segments);
    TN_RELEASE(world, solver->visits);
    TN_RELEASE(world, solver->notices);
    TN_RELEASE(world, solver->notice_order);
}
