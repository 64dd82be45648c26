#include "base/sets.h"
#include "core/slot_access.h"
#include "physics/rigid.h"

enum {
    SUBSTEPS = 4,
    LOADED_SUBSTEPS = 8 /* Joints and characters put heavy loads on light bodies. */
};

static void forget_last_tick(tn_rigid_step *step)
{
    for (size_t i = 0; i < step->noted.count; i++)
        step->notes.items[step->noted.items[i]] = (tn_slot_note){0};
    step->noted.count = step->members.count = step->parts.count = step->pairs.count =
        step->joints.count = 0;
    step->dynamics.bodies.count = step->dynamics.contacts.count = step->dynamics.joints.count = 0;
}

bool tn_rigid_begin(tn_rigid_step *step, tern_space *space, tn_scene scene)
{
    tern_world *world = space->world;
    const size_t slots = world->state.slots.count;
    uint32_t member;
    forget_last_tick(step);
    step->space = space;
    step->scene = scene;
    if (!tn_column_for(world, &tern_rigid_body_def) && !tn_column_for(world, &tern_body_joint_def))
        return true;
    if (!TN_RESERVE(world, step->notes, slots) || !TN_RESERVE(world, step->noted, slots) ||
        !tn_enlist_prescribed(step, TERN_NO_ENTITY, &member))
        return false;
    for (size_t i = 0; i < space->moving.count; i++) {
        const tn_proxy *proxy = &space->proxies.items[space->moving.items[i]];
        if (!proxy->carrier.rigid)
            continue;
        if (!tn_enlist_rigid(step, proxy->carrier.entity, &member))
            return false;
        space->loose.tree.boxes.items[i] =
            tn_part_bounds(step, &step->members.items[member], proxy);
    }
    step->first_woken_part = step->parts.count;
    return true;
}

/* A rigid child wakes and sleeps with its parent, which would otherwise carry it off. */
static bool wake_children(tn_rigid_step *step, uint32_t index)
{
    tern_world *world = step->space->world;
    const uint32_t root = step->members.items[index].entity.slot;
    for (uint32_t slot = root, child; (slot = tn_next_in_body(world, root, slot));) {
        if (!TERN_GET(world, tn_entity_at(world, slot), tern_rigid_body) ||
            tn_first_part(step->space, slot) == TN_NO_PLACE)
            continue;
        if (!tn_enlist_rigid(step, tn_entity_at(world, slot), &child))
            return false;
        if (child != TN_GROUND_BODY)
            tn_sets_join(step->islands.items, index, child);
    }
    return true;
}

static void choose_substeps(tn_rigid_step *step)
{
    tn_rigid *bodies = step->dynamics.bodies.items;
    for (uint32_t i = 0; i < step->members.count; i++) {
        tn_member *member = &step->members.items[i];
        const bool jointed = step->notes.items[member->entity.slot].first_link;
        if (member->role != TN_RIGID && member->role != TN_WALKER)
            continue;
        const bool loaded = jointed || member->role == TN_WALKER;
        const uint32_t own = bodies[i].substeps ? bodies[i].substeps
                             : loaded           ? LOADED_SUBSTEPS
                                                : SUBSTEPS;
        uint32_t *most = &bodies[tn_set_of(step->islands.items, i)].substeps;
        *most = own > *most ? own : *most;
        member->held |= jointed;
    }
    for (uint32_t i = 0; i < step->members.count; i++)
        bodies[i].substeps = bodies[tn_set_of(step->islands.items, i)].substeps;
}

/* Values that are each in range can still multiply to one that is not. */
static void stop_if_wild(tn_rigid_step *step, uint32_t index)
{
    tn_rigid *body = &step->dynamics.bodies.items[index];
    const tn_member *member = &step->members.items[index];
    if (tn_in_range(tn_vec3_of(body->velocity)) && tn_in_range(tn_vec3_of(body->spin)) &&
        tn_in_range(tern_vec3_add(member->center, tn_vec3_of(body->moved))) &&
        tn_in_range(tn_vec3_of(body->moved / step->space->dt)) && TN_FINITE(body->turn))
        return;
    tn_report_fault(step->space->world, member->entity,
                    "it would move or spin beyond 1e9, so it is stopped");
    body->velocity = body->spin = body->moved = body->turned = tn_splat(0);
    body->turn = TERN_NO_ROTATION;
}

static void finish_move(tn_rigid_step *step, uint32_t index)
{
    tn_rigid *body = &step->dynamics.bodies.items[index];
    const tn_member *member = &step->members.items[index];
    if (member->crowded)
        body->moved += tn_lanes_of(tn_crowd_drift(member->entity)) * step->space->dt;
    tn_tumble_end(&member->tumble, body);
    stop_if_wild(step, index);
    tn_sweep_member(step, index);
}

bool tn_rigid_solve(tn_rigid_step *step)
{
    if (step->members.count == 0)
        return true;
    if (!tn_gather_joints(step) || !tn_wake_disturbed(step))
        return false;
    for (uint32_t i = 0; i < step->members.count; i++) {
        const tn_role role = step->members.items[i].role;
        if (role == TN_RIGID && (!tn_follow_joints(step, i) || !wake_children(step, i)))
            return false;
        if (role != TN_PRESCRIBED && !tn_find_pairs(step, i))
            return false;
    }
    choose_substeps(step);
    if (!tn_dynamics_step(step->space->world, &step->dynamics, step->space->dt))
        return false;
    for (uint32_t i = 0; i < step->members.count; i++)
        if (tn_is_moved_here(&step->members.items[i]))
            finish_move(step, i);
    tn_choose_sleepers(step);
    return true;
}

static void note_ground(const tn_rigid_step *step, uint32_t member, tern_vec3 up, tern_vec3 normal,
                        uint32_t place)
{
    tern_body *body = step->members.items[member].body;
    const float rise = tern_vec3_dot(normal, up);
    if (!tn_is_moved_here(&step->members.items[member]) ||
        rise <= tern_vec3_dot(body->ground_normal, up) || !tn_is_ground(body, up, normal))
        return;
    body->grounded = true;
    body->ground = step->space->proxies.items[place].entity;
    body->ground_normal = normal;
}

void tn_rigid_keep(tn_rigid_step *step)
{
    for (uint32_t i = 0; i < step->members.count; i++) {
        const tn_member *member = &step->members.items[i];
        const tn_rigid *solved = &step->dynamics.bodies.items[i];
        if (!tn_is_moved_here(member))
            continue;
        const bool stops = member->sleeps && member->state;
        member->body->velocity = stops ? (tern_vec3){0} : tn_vec3_of(solved->velocity);
        member->body->spin = stops ? (tern_vec3){0} : tn_vec3_of(solved->spin);
        member->body->grounded = false;
        member->body->ground = TERN_NO_ENTITY;
        member->body->ground_normal = (tern_vec3){0};
        if (member->state)
            member->state->impulse = member->state->impulse_moment = (tern_vec3){0};
    }
    const tern_vec3 up = tn_space_up(step->space);
    for (size_t i = 0; i < step->pairs.count; i++) {
        const tn_rigid_contact *contact = &step->dynamics.contacts.items[i];
        const uint32_t *places = step->pairs.items[i].places;
        if (contact->hit_speed < 0 ||
            (contact->restitution > 0 && contact->hit_speed > TN_LEAST_BOUNCE_SPEED))
            continue;
        note_ground(step, contact->a, up, contact->manifold.normal, places[1]);
        note_ground(step, contact->b, up, tn_vec3_negate(contact->manifold.normal), places[0]);
    }
    tn_keep_contacts(step);
    tn_keep_joints(step);
    step->checked_joints = step->joints_digest;
}

void tn_rigid_release(tern_world *world, tn_rigid_step *step)
{
    tn_dynamics_release(world, &step->dynamics);
    TN_RELEASE(world, step->members);
    TN_RELEASE(world, step->islands);
    TN_RELEASE(world, step->parts);
    TN_RELEASE(world, step->pairs);
    TN_RELEASE(world, step->joints);
    TN_RELEASE(world, step->notes);
    TN_RELEASE(world, step->noted);
    TN_RELEASE(world, step->sorted);
}
