/* Trigger enter and exit messages. After the solver has run, each collider's path is swept,
 * segment by segment, against the triggers near it, so that a fast one is not missed. The pairs
 * that end the tick overlapping are kept as state, and the next tick starts from them. */
#include "physics/solver.h"

/* A visitor must get this far out to have left, so that one resting on the edge does not flicker.
 */
#define LEAVING_METERS 0.001f

/* The visits of the tick before that have yet to be looked at. They are in the order in which this
 * tick finds its own, so one pass matches them up. */
typedef struct old_visits {
    const tn_visit *items;
    size_t at;
    size_t count;
} old_visits;

static bool post_crossing(tn_solver *solver, const tern_message_def *def, tn_visit visit,
                          float time)
{
    tn_posted message = {.def = def, .crossing = {visit.trigger, visit.visitor, time}};
    return tn_solver_post(solver, &message, time);
}

static uint64_t rank_of(tn_visit visit)
{
    return (uint64_t)visit.trigger.slot << 32 | visit.visitor.slot;
}

static bool is_next(const old_visits *old, tn_visit visit)
{
    return old->at < old->count && tern_entity_equal(old->items[old->at].trigger, visit.trigger) &&
           tern_entity_equal(old->items[old->at].visitor, visit.visitor);
}

/* Ends the old visits up to this one, which were passed over: one of the two has gone or is far
 * off. */
static bool end_visits_before(tn_solver *solver, old_visits *old, tn_visit visit)
{
    for (; old->at < old->count && rank_of(old->items[old->at]) <= rank_of(visit) &&
           !is_next(old, visit);
         old->at++)
        if (!post_crossing(solver, &tern_trigger_exit_def, old->items[old->at], 0))
            return false;
    return true;
}

/* Where a visitor's centre is, from the trigger's, at the start of one of its segments. */
static tern_vec3 offset_at(const tn_solver *solver, size_t trigger, const tn_proxy *visitor,
                           const tn_segment *segment)
{
    const tn_proxy *proxy = &solver->space.proxies.items[trigger];
    const tn_mover *mover = solver->movers.items[trigger];
    tern_vec3 center = tn_proxy_center(proxy);
    if (mover)
        center = tern_vec3_add_scaled(center, mover->chord, segment->time);
    return tern_vec3_subtract(tern_vec3_add(segment->origin, visitor->offset), center);
}

static bool is_out(const tn_sweep *sweep, tern_vec3 offset)
{
    return !tn_is_within(sweep->a, sweep->b, offset, LEAVING_METERS);
}

/* Follows one segment, which is a sweep of duration 1 from `start` to `end` seconds. */
static bool cross_segment(tn_solver *solver, tn_visit visit, tn_sweep sweep, float start, float end,
                          bool *inside)
{
    tn_touch touch = {0};
    if (!*inside) {
        if (!tn_first_touch(&sweep, &touch))
            return true;
        *inside = true;
        if (!post_crossing(solver, &tern_trigger_enter_def, visit,
                           tern_lerp(start, end, touch.time)))
            return false;
    }
    float share = touch.time;
    sweep.offset = tern_vec3_add(sweep.offset, sweep.velocity);
    if (!is_out(&sweep, sweep.offset))
        return true;
    *inside = false;
    sweep.velocity = tern_vec3_scale(sweep.velocity, -1);
    if (tn_first_touch(&sweep, &touch))
        share = tern_max(share, 1 - touch.time);
    return post_crossing(solver, &tern_trigger_exit_def, visit,
                         tern_min(tern_lerp(start, end, share), end));
}

static bool follow_visitor(tn_solver *solver, old_visits *old, size_t trigger, size_t place)
{
    const tn_proxy *proxies = solver->space.proxies.items;
    const tn_proxy *visitor = &proxies[place];
    tn_visit visit = {proxies[trigger].entity, visitor->entity};
    if (!end_visits_before(solver, old, visit))
        return false;
    bool inside = is_next(old, visit);
    old->at += inside;

    const tn_active_body *active = (const tn_active_body *)solver->movers.items[place];
    const tn_segment standing[2] = {{visitor->origin, 0, 1},
                                    {visitor->origin, solver->space.dt, TN_NO_SEGMENT}};
    const tn_segment *segments = active ? solver->segments.items : standing;
    const tn_segment *segment = &segments[active ? active->first_segment : 0];
    tn_sweep sweep = {.a = &visitor->shape,
                      .b = &proxies[trigger].shape,
                      .offset = offset_at(solver, trigger, visitor, segment),
                      .duration = 1};
    if (inside && is_out(&sweep, sweep.offset)) {
        inside = false;
        if (!post_crossing(solver, &tern_trigger_exit_def, visit, 0))
            return false;
    }
    for (; segment->next != TN_NO_SEGMENT; segment = &segments[segment->next]) {
        tern_vec3 end = offset_at(solver, trigger, visitor, &segments[segment->next]);
        sweep.velocity = tern_vec3_subtract(end, sweep.offset);
        if (!cross_segment(solver, visit, sweep, segment->time, segments[segment->next].time,
                           &inside))
            return false;
        sweep.offset = end;
    }
    if (!inside)
        return true;
    tn_visit *kept = TN_APPEND(solver->space.world, solver->visits);
    if (kept)
        *kept = visit;
    return kept != NULL;
}

static bool watch_trigger(tn_solver *solver, old_visits *old, uint32_t trigger)
{
    const tern_space *space = &solver->space;
    /* The event queue is empty by now, and puts the candidates in slot order. */
    TN_EACH_NEAR (space, tn_space_box(space, trigger), place) {
        const tn_proxy *proxy = &space->proxies.items[place];
        if (!proxy->trigger && tn_proxies_meet(&space->proxies.items[trigger], proxy) &&
            !tn_event_push(space->world, &solver->events, 0, proxy->entity.slot))
            return false;
    }
    for (tn_event next; tn_event_pop(&solver->events, &next);)
        if (!follow_visitor(solver, old, trigger, space->places.items[next.index]))
            return false;
    return true;
}

bool tn_cross_triggers(tn_solver *solver, const tern_list *before)
{
    static const tn_visit last = {{UINT32_MAX, 0}, {UINT32_MAX, 0}};
    old_visits old = {before->items, 0, before->count};
    solver->visits.count = 0;
    const tern_space *space = &solver->space;
    for (size_t page = 0; space->trigger_count > 0 && page < space->pages.count; page++)
        TN_EACH_BIT (space->pages.items[page].triggers, row)
            if (!watch_trigger(solver, &old, space->places.items[page * 64 + row]))
                return false;
    return end_visits_before(solver, &old, last);
}
