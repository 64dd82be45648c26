/* What the sweep is told of the rigid step: each part that it moved is a kinematic mover. */
#include "physics/solver.h"

/* A new contact is a hit if it closes faster than this, in metres a second. An old one is only if
 * it would bounce, as when a tilted box slams flat. */
#define LEAST_HIT_SPEED 0.2f

static void drive_part(tn_solver *solver, uint32_t member, uint32_t place)
{
    const tn_rigid_step *step = &solver->rigid;
    const tn_proxy *part = &solver->space.proxies.items[place];
    const float rate = 1 / solver->space.dt;
    tn_active_body *active = solver->movers.items[place]
                                 ? (tn_active_body *)solver->movers.items[place]
                                 : tn_solver_activate(solver, place);
    const tern_vec3 chord =
        tern_vec3_scale(tn_travel_of(step, member, tn_proxy_center(part)), rate);
    tn_mover *mover = &active->mover;
    memset(mover, 0, offsetof(tn_mover, supports));
    mover->proxy = part;
    mover->origin = part->origin;
    mover->driven = true;
    mover->body.motion = TERN_MOTION_KINEMATIC;
    mover->chord = mover->end_velocity = mover->body.velocity = chord;
    mover->turning = tn_vec3_of(step->dynamics.bodies.items[member].turned * rate);
    active->body = NULL;
    tn_space_grow_box(&solver->space, place, tn_mover_bounds(mover, &solver->space));
}

static bool post_hits(tn_solver *solver)
{
    const tn_rigid_step *step = &solver->rigid;
    const tn_pair *last = NULL;
    for (size_t i = 0; i < step->pairs.count; i++) {
        const tn_rigid_contact *contact = &step->dynamics.contacts.items[i];
        const tn_pair *pair = &step->pairs.items[i];
        if (!tn_is_between(contact->hit_speed,
                           pair->known ? TN_LEAST_BOUNCE_SPEED : LEAST_HIT_SPEED,
                           TN_MAX_MAGNITUDE) ||
            (last && memcmp(last->places, pair->places, sizeof pair->places) == 0) ||
            (!tn_is_moved_here(&step->members.items[contact->a]) &&
             !tn_is_moved_here(&step->members.items[contact->b])))
            continue;
        tn_posted message = {.def = &tern_contact_def};
        tn_describe_pair(step, i, contact->hit_speed, message.contacts);
        if (!tn_solver_post(solver, &message, message.contacts[0].time))
            return false;
        last = pair;
    }
    return true;
}

bool tn_drive_movers(tn_solver *solver)
{
    const tn_rigid_step *step = &solver->rigid;
    for (uint32_t i = 0; i < step->members.count; i++) {
        const tn_member *member = &step->members.items[i];
        for (uint32_t j = 0; j < member->part_count && tn_is_moved_here(member); j++)
            drive_part(solver, i, step->parts.items[member->first_part + j]);
    }
    return post_hits(solver);
}
