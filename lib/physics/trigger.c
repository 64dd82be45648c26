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

static bool note_crossing(tn_solver *solver, const tern_message_def *def, tn_visit visit,
                          float time)
{
    tn_notice notice = {.def = def, .crossing = {visit.trigger, visit.visitor, time}};
    return tn_solver_note(solver, &notice, time);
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
        if (!note_crossing(solver, &tern_trigger_exit_def, old->items[old->at], 0))
            return false;
    return true;
}

/* Where a visitor's centre is, from the trigger's, at the start of one of its legs. */
static tern_vec3 offset_at(const tn_solver *solver, size_t trigger, const tn_item *visitor,
                           const tn_leg *leg)
{
    const tn_item *item = &solver->space.items.items[trigger];
    const tn_mover *mover = solver->movers.items[trigger];
    tern_vec3 center = tn_item_center(item);
    if (mover)
        center = tern_vec3_add_scaled(center, mover->chord, leg->time);
    return tern_vec3_subtract(tern_vec3_add(leg->origin, visitor->offset), center);
}

static bool is_out(const tn_pass *pass, tern_vec3 offset)
{
    return tn_gap_between(pass->a, pass->b, offset).distance > LEAVING_METERS;
}

/* Follows one leg, which is a pass of duration 1 from `start` to `end` seconds. */
static bool cross_leg(tn_solver *solver, tn_visit visit, tn_pass pass, float start, float end,
                      bool *inside)
{
    tn_touch touch = {0};
    if (!*inside) {
        if (!tn_first_touch(&pass, &touch))
            return true;
        *inside = true;
        if (!note_crossing(solver, &tern_trigger_enter_def, visit,
                           tern_lerp(start, end, touch.time)))
            return false;
    }
    float share = touch.time;
    pass.offset = tern_vec3_add(pass.offset, pass.velocity);
    if (!is_out(&pass, pass.offset))
        return true;
    *inside = false;
    pass.velocity = tern_vec3_scale(pass.velocity, -1);
    if (tn_first_touch(&pass, &touch))
        share = tern_max(share, 1 - touch.time);
    return note_crossing(solver, &tern_trigger_exit_def, visit,
                         tern_min(tern_lerp(start, end, share), end));
}

static bool follow_visitor(tn_solver *solver, old_visits *old, size_t trigger, size_t index)
{
    const tn_item *items = solver->space.items.items;
    const tn_item *visitor = &items[index];
    tn_visit visit = {items[trigger].entity, visitor->entity};
    if (!end_visits_before(solver, old, visit))
        return false;
    bool inside = is_next(old, visit);
    old->at += inside;

    const tn_actor *actor = (const tn_actor *)solver->movers.items[index];
    const tn_leg standing[2] = {{visitor->origin, 0, 1},
                                {visitor->origin, solver->space.dt, TN_NO_LEG}};
    const tn_leg *legs = actor ? solver->legs.items : standing;
    const tn_leg *leg = &legs[actor ? actor->first_leg : 0];
    tn_pass pass = {.a = &visitor->shape,
                    .b = &items[trigger].shape,
                    .offset = offset_at(solver, trigger, visitor, leg),
                    .duration = 1};
    if (inside && is_out(&pass, pass.offset)) {
        inside = false;
        if (!note_crossing(solver, &tern_trigger_exit_def, visit, 0))
            return false;
    }
    for (; leg->next != TN_NO_LEG; leg = &legs[leg->next]) {
        tern_vec3 end = offset_at(solver, trigger, visitor, &legs[leg->next]);
        pass.velocity = tern_vec3_subtract(end, pass.offset);
        if (!cross_leg(solver, visit, pass, leg->time, legs[leg->next].time, &inside))
            return false;
        pass.offset = end;
    }
    if (!inside)
        return true;
    tn_visit *kept = TN_APPEND(solver->space.world, solver->visits);
    if (kept)
        *kept = visit;
    return kept != NULL;
}

static bool watch_trigger(tn_solver *solver, old_visits *old, size_t trigger)
{
    const tern_space *space = &solver->space;
    tn_box_walk walk;
    tn_box_tree_search(&walk, &space->tree, space->tree.boxes.items[trigger]);
    /* The agenda is empty by now, and puts the candidates in slot order. */
    for (uint32_t index; tn_box_tree_next(&walk, &index);) {
        const tn_item *item = &space->items.items[index];
        if (!item->trigger && tn_items_meet(&space->items.items[trigger], item) &&
            !tn_agenda_add(space->world, &solver->agenda, 0, index))
            return false;
    }
    for (tn_appointment next; tn_agenda_take(&solver->agenda, &next);)
        if (!follow_visitor(solver, old, trigger, next.index))
            return false;
    return true;
}

bool tn_cross_triggers(tn_solver *solver, const tern_list *before)
{
    static const tn_visit last = {{UINT32_MAX, 0}, {UINT32_MAX, 0}};
    old_visits old = {before->items, 0, before->count};
    solver->visits.count = 0;
    for (size_t i = 0; solver->has_triggers && i < solver->space.items.count; i++)
        if (solver->space.items.items[i].trigger && !watch_trigger(solver, &old, i))
            return false;
    return end_visits_before(solver, &old, last);
}
