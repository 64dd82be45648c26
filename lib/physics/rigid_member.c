/* Making the solver's bodies. A rigid one's mass is worked out from its parts as they lie, in each
 * tick, so nothing is kept that could go out of date. */
#include "core/tree.h"
#include "physics/rigid.h"

/* The most that spin adds to a margin. Beyond that, contacts would be guesses. */
#define MAX_SPIN_MARGIN_METERS 0.25f

uint32_t tn_next_in_body(tern_world *world, uint32_t root, uint32_t slot)
{
    if (slot == root)
        return tn_node_of(world, root)->first_child;
    const tern_body *body = TERN_GET(world, tn_entity_at(world, slot), tern_body);
    return body && body->motion != TERN_MOTION_STATIC ? tn_tree_skip(world, root, slot)
                                                      : tn_tree_next(world, root, slot);
}

uint32_t tn_part_at(const tern_space *space, uint32_t root, uint32_t slot)
{
    const uint32_t place = tn_place_of_slot(space, slot);
    const tn_carrier *carrier = place != TN_NO_PLACE ? &space->proxies.items[place].carrier : NULL;
    return carrier && carrier->rigid && carrier->entity.slot == root ? place : TN_NO_PLACE;
}

uint32_t tn_first_part(const tern_space *space, uint32_t root)
{
    uint32_t place = TN_NO_PLACE;
    for (uint32_t slot = root; slot && place == TN_NO_PLACE;
         slot = tn_next_in_body(space->world, root, slot))
        place = tn_part_at(space, root, slot);
    return place;
}

tn_slot_note *tn_note_of(tn_rigid_step *step, uint32_t slot)
{
    tn_slot_note *note = &step->notes.items[slot];
    if (!note->member && !note->first_link && !note->tried)
        step->noted.items[step->noted.count++] = slot;
    return note;
}

/* Makes room for one more, and returns it and its body, which count once they are finished. */
static tn_member *begin_member(tn_rigid_step *step, tern_entity entity, tn_role role,
                               tn_rigid **body)
{
    tern_world *world = step->space->world;
    const size_t index = step->members.count;
    if (!TN_RESERVE(world, step->members, index + 1) ||
        !TN_RESERVE(world, step->islands, index + 1) ||
        !TN_RESERVE(world, step->dynamics.bodies, index + 1))
        return NULL;
    tn_member *member = &step->members.items[index];
    memset(member, 0, offsetof(tn_member, tumble));
    member->tumble.tumbles = false;
    member->entity = entity;
    member->role = role;
    member->host = (uint32_t)index;
    member->first_part = (uint32_t)step->parts.count;
    step->islands.items[index] = (uint32_t)index;
    *body = &step->dynamics.bodies.items[index];
    **body = (tn_rigid){.turn = TERN_NO_ROTATION};
    return member;
}

static uint32_t finish_member(tn_rigid_step *step)
{
    tn_member *member = &step->members.items[step->members.count];
    member->velocity = tn_vec3_of(step->dynamics.bodies.items[step->members.count].velocity);
    step->dynamics.bodies.count = ++step->members.count;
    return (uint32_t)step->members.count - 1;
}

static bool add_part(tn_rigid_step *step, tn_member *member, uint32_t place)
{
    uint32_t *part = TN_APPEND(step->space->world, step->parts);
    if (part)
        *part = place;
    member->part_count += part != NULL;
    return part;
}

static const tn_proxy *part_of(const tn_rigid_step *step, const tn_member *member, uint32_t index)
{
    return &step->space->proxies.items[step->parts.items[member->first_part + index]];
}

/* How far a shape's corners are from a point. A ball's is its centre: turning moves no other. */
static float corner_distance(const tn_proxy *part, tern_vec3 point)
{
    const tn_shape *shape = &part->shape;
    float own = tern_vec3_length(tern_vec3_make(shape->half[0], shape->half[1], shape->half[2]));
    if (shape->kind > TN_PLANE) {
        const tn_box box = tn_shape_bounds(shape, (tern_vec3){0}, (tern_vec3){0});
        own = tern_vec3_length(tn_vec3_max(box.high, tn_vec3_negate(box.low)));
    }
    return own + tern_vec3_distance(tn_proxy_center(part), point);
}

/* Takes gravity, drag and the spin from its tern_body. */
static void set_motion(const tn_rigid_step *step, tn_member *member, tn_rigid *rigid,
                       tern_vec3 velocity, tern_vec3 spin)
{
    const tern_body *body = member->body;
    const float dt = step->space->dt;
    rigid->inverse_mass = 1 / body->mass;
    rigid->acceleration = tn_lanes_of(tern_vec3_scale(step->space->gravity, body->gravity_scale));
    rigid->velocity = tn_lanes_of(velocity);
    if (body->drag > 0)
        rigid->velocity /= 1 + body->drag * tern_vec3_length(velocity) * dt;
    rigid->spin = tn_lanes_of(spin) / (1 + body->spin_drag * dt);
    float corners = 0;
    for (uint32_t i = 0; i < member->part_count; i++) {
        const float distance = corner_distance(part_of(step, member, i), member->center);
        corners = tern_max(corners, distance);
        member->reach = tern_max(member->reach, distance + part_of(step, member, i)->shape.radius);
    }
    member->margin = tern_min(tern_vec3_length(spin) * dt * corners, MAX_SPIN_MARGIN_METERS);
}

static tn_matrix3 ball_inertia(const tern_body *body, const tn_shape *ball)
{
    const float inertia = body->inertia * ball->radius * ball->radius;
    return (tn_matrix3){{inertia, 0, 0}, {0, inertia, 0}, {0, 0, inertia}};
}

/* Finds its centre, and the inertia of a kilogram of it. Triggers weigh nothing, unless they are
 * all that it has. */
static tn_matrix3 weigh(const tn_rigid_step *step, tn_member *member)
{
    const tn_proxy *first = part_of(step, member, 0);
    member->center = tn_proxy_center(first);
    if (member->part_count == 1 && first->shape.kind == TN_SPHERE)
        return ball_inertia(member->body, &first->shape);
    tn_mass mass = {0};
    for (int triggers = 0; triggers < 2 && mass.volume == 0; triggers++) {
        for (uint32_t i = 0; i < member->part_count; i++) {
            const tn_proxy *part = part_of(step, member, i);
            if (part->trigger == triggers)
                tn_mass_add(&mass, &part->shape,
                            tern_vec3_subtract(tn_proxy_center(part), member->center));
        }
    }
    member->center = tern_vec3_add_scaled(member->center, mass.moment, 1 / mass.volume);
    return tn_mass_inertia(&mass);
}

static const char *make_rigid(const tn_rigid_step *step, tn_member *member, tn_rigid *rigid)
{
    tern_world *world = step->space->world;
    const tern_body *body = member->body;
    const tern_rigid_body *state = member->state;
    const char *fault = tn_body_fault(body);
    if (fault || (fault = tn_rigid_body_fault(state)))
        return fault;
    const tn_proxy *first = part_of(step, member, 0);
    member->origin = first->entity.slot == member->entity.slot
                         ? first->origin
                         : tern_entity_position(world, member->entity);
    const tn_matrix3 inertia = tn_matrix3_scale(weigh(step, member), body->mass);
    if (tn_length_squared(state->center_offset) > 0)
        member->center = tern_vec3_add(
            member->center, tern_transform_direction(tern_entity_transform(world, member->entity),
                                                     state->center_offset));
    if (!tn_in_range(member->center) || !TN_FINITE(inertia))
        return "it is too small or too large to be a rigid body";

    if (!state->no_rotation)
        rigid->inverse_inertia = tn_matrix3_inverse(inertia);
    const tern_vec3 moment = tern_vec3_add(
        state->impulse_moment,
        tern_vec3_cross(tern_vec3_subtract(member->origin, member->center), state->impulse));
    const tern_vec3 spin =
        tern_vec3_add(body->spin, tn_matrix3_times(&rigid->inverse_inertia, moment));
    const tern_vec3 velocity = tern_vec3_add_scaled(body->velocity, state->impulse, 1 / body->mass);
    /* An impulse that is too much for it is dropped. */
    const bool pushed = tn_in_range(velocity) && tn_in_range(spin);
    set_motion(step, member, rigid, pushed ? velocity : body->velocity,
               state->no_rotation ? (tern_vec3){0}
               : pushed           ? spin
                                  : body->spin);
    tn_tumble_begin(&member->tumble, rigid, inertia, step->space->dt);
    rigid->substeps = state->substeps;
    member->restless = state->never_sleeps;
    return NULL;
}

bool tn_enlist_rigid(tn_rigid_step *step, tern_entity entity, uint32_t *index)
{
    tern_world *world = step->space->world;
    tn_slot_note *note = tn_note_of(step, entity.slot);
    *index = note->member;
    if (note->tried)
        return true;
    note->tried = true;
    tn_rigid *rigid;
    tn_member *member = begin_member(step, entity, TN_RIGID, &rigid);
    for (uint32_t slot = entity.slot; member && slot;
         slot = tn_next_in_body(world, entity.slot, slot)) {
        const uint32_t place = tn_part_at(step->space, entity.slot, slot);
        if (place != TN_NO_PLACE && !add_part(step, member, place))
            return false;
    }
    if (!member || member->part_count == 0)
        return member;
    member->body = TERN_EDIT(world, entity, tern_body);
    member->state = TERN_EDIT(world, entity, tern_rigid_body);
    const char *fault = make_rigid(step, member, rigid);
    if (fault)
        tn_report_fault(world, entity, fault);
    else
        *index = note->member = finish_member(step);
    return true;
}

bool tn_enlist_prescribed(tn_rigid_step *step, tern_entity entity, uint32_t *index)
{
    tern_world *world = step->space->world;
    tn_rigid *rigid;
    tn_member *member = begin_member(step, entity, TN_PRESCRIBED, &rigid);
    if (!member)
        return false;
    const tern_body *body = TERN_IS_NULL(entity) ? NULL : TERN_GET(world, entity, tern_body);
    if (body && body->motion != TERN_MOTION_STATIC && !tn_body_fault(body)) {
        member->center = member->origin = tern_entity_position(world, entity);
        const tn_carriage carriage = body->motion == TERN_MOTION_KINEMATIC
                                         ? tn_carriage_of(step->space, entity, member->origin)
                                         : (tn_carriage){body->velocity, body->spin};
        rigid->velocity = tn_lanes_of(carriage.velocity);
        rigid->spin = tn_lanes_of(carriage.spin);
        member->restless =
            tn_length_squared(carriage.velocity) + tn_length_squared(carriage.spin) > 0;
    }
    *index = finish_member(step);
    return true;
}

static bool enlist_guest(tn_rigid_step *step, const tn_mover *mover, uint32_t host, uint32_t *index)
{
    const tn_proxy *proxy = mover->proxy;
    const bool walks = mover->body.motion == TERN_MOTION_CHARACTER;
    tn_rigid *rigid;
    tn_member *member = begin_member(step, proxy->entity, walks ? TN_WALKER : TN_SWEPT, &rigid);
    if (!member || !add_part(step, member, (uint32_t)(proxy - step->space->proxies.items)))
        return false;
    member->host = step->members.items[host].host;
    member->body = TERN_EDIT(step->space->world, proxy->entity, tern_body);
    member->center = member->origin = proxy->origin;
    if (walks) {
        set_motion(step, member, rigid, member->body->velocity, (tern_vec3){0});
        /* As a steady force, since a blow in each tick would hammer a load along against friction.
         */
        rigid->acceleration +=
            (tn_lanes_of(mover->walker.effort) - rigid->velocity) / step->space->dt;
        member->restless = tn_length_squared(member->body->walk) > 0;
    } else {
        set_motion(step, member, rigid, mover->body.velocity, mover->body.spin);
    }
    if (!walks && proxy->shape.kind == TN_SPHERE && tn_length_squared(proxy->offset) == 0)
        rigid->inverse_inertia = tn_matrix3_inverse(
            tn_matrix3_scale(ball_inertia(member->body, &proxy->shape), member->body->mass));
    *index = finish_member(step);
    return true;
}

bool tn_enlist_mover(tn_rigid_step *step, const tn_mover *mover, uint32_t host, uint32_t *index)
{
    const tern_entity carrier = mover->proxy->carrier.entity;
    tn_slot_note *note = tn_note_of(step, carrier.slot);
    const bool made = note->tried || (mover->body.motion == TERN_MOTION_KINEMATIC
                                          ? tn_enlist_prescribed(step, carrier, &note->member)
                                          : enlist_guest(step, mover, host, &note->member));
    note->tried = true;
    *index = note->member;
    return made;
}
