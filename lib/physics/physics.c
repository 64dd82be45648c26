/* The physics system. A tick applies impulses, runs the solver and the triggers on a copy of the
 * colliders, writes the bodies back, and sends its messages in the order of their times. */
#include "physics/solver.h"

#include <string.h>
#include <tern/query.h>
#include <tern/tree.h>

/* The way from world space into one parent's, kept for its next child. */
typedef struct parent_frame {
    tern_entity parent;
    tern_transform inverse;
} parent_frame;

static const tern_service_def tn_solver_def = {
    .name = "physics", .size = sizeof(tn_solver), .destroy = tn_solver_release};

tern_status tern_physics_set_material_hook(tern_world *world, tern_material_hook *hook)
{
    if (!world)
        return TERN_ERROR_ARGUMENT;
    tern_material_hook **kept = tern_world_service(world, &tn_material_hook_def);
    if (!kept)
        return tern_world_error(world)->status;
    *kept = hook;
    return TERN_OK;
}

static void apply_impulse(tern_world *world, tern_body *body, tern_vec3 momentum)
{
    if (!body || (body->motion != TERN_MOTION_DYNAMIC && body->motion != TERN_MOTION_CHARACTER))
        return;
    tern_vec3 velocity = tern_vec3_add_scaled(body->velocity, momentum, 1 / body->mass);
    if (!tn_in_range(velocity)) {
        tern_world_fail(world, TERN_ERROR_ARGUMENT, "an impulse would give a velocity beyond 1e9");
        return;
    }
    body->velocity = velocity;
    body->grounded = false;
}

static void apply_impulses(const tern_step *step)
{
    tern_world *world = step->world;
    TERN_EACH_MESSAGE (step, tern_impulse, impulse) {
        tern_entity receiver = TERN_ENVELOPE(impulse)->receiver;
        if (TERN_IS_NULL(receiver)) {
            TERN_EACH_BLOCK (world, block, .with = {&tern_body_def})
                for (size_t row = 0; row < block.count; row++)
                    apply_impulse(world, &TERN_COLUMN(&block, tern_body)[row], impulse->momentum);
        } else if (tern_entity_enabled(world, receiver)) {
            apply_impulse(world, TERN_EDIT(world, receiver, tern_body), impulse->momentum);
        }
    }
}

/* Moves an entity's matrix as a finished mover moved from `start`. */
static void place(const tern_space *space, parent_frame *frame, tern_entity entity,
                  const tn_mover *mover, tern_vec3 start)
{
    tern_matrix *matrix = TERN_EDIT(space->world, entity, tern_matrix);
    if (!matrix) {
        tn_report_fault(space->world, entity, "it has a body, but no matrix to move");
        return;
    }
    tern_entity parent = tern_entity_parent(space->world, entity);
    tern_vec3 spin = mover->body.spin;
    if (TERN_IS_NULL(parent)) {
        matrix->position = mover->origin;
    } else {
        if (parent.slot != frame->parent.slot)
            *frame = (parent_frame){
                parent, tern_transform_inverse(tern_entity_transform(space->world, parent))};
        tern_vec3 moved =
            tern_transform_direction(frame->inverse, tern_vec3_subtract(mover->origin, start));
        matrix->position = tern_vec3_add(matrix->position, moved);
        tern_vec3 axis = tern_vec3_normalize(tern_transform_direction(frame->inverse, spin));
        spin = tern_vec3_scale(axis, tern_vec3_length(spin));
    }
    matrix->rotation = tn_spin_rotation(matrix->rotation, spin, space->dt);
}

static void write_back(const tn_solver *solver)
{
    parent_frame frame = {0};
    for (size_t i = 0; i < solver->actives.count; i++) {
        const tn_active_body *active = &solver->actives.items[i];
        if (active->body) {
            *active->body = active->mover.body;
            place(&solver->space, &frame, active->mover.proxy->entity, &active->mover,
                  active->mover.proxy->origin);
        }
    }
}

static void move_shapeless_bodies(const tern_space *space)
{
    parent_frame frame = {0};
    TERN_EACH_BLOCK (space->world, block, .with = {&tern_body_def, &tern_matrix_def},
                     .without = {&tern_collider_def}) {
        tern_body *bodies = TERN_COLUMN(&block, tern_body);
        const tern_matrix *matrices = TERN_COLUMN(&block, tern_matrix);
        for (size_t row = 0; row < block.count; row++) {
            tern_entity entity = tern_block_entity(&block, row);
            const char *fault = tn_body_fault(&bodies[row]);
            if (fault) {
                tn_report_fault(space->world, entity, fault);
            } else if (bodies[row].motion != TERN_MOTION_STATIC) {
                /* Only how far it moves matters, so its local position serves as the start. */
                tn_mover mover;
                tn_mover_begin(&mover, space, NULL, &bodies[row], matrices[row].position);
                tn_mover_finish(&mover, space);
                bodies[row] = mover.body;
                place(space, &frame, entity, &mover, matrices[row].position);
            }
        }
    }
}

static bool keep_visits(tern_world *world, const tn_solver *solver, tern_list *inside)
{
    /* The first visit makes room for a few dozen, so that a later crowd allocates nothing. */
    const uint32_t least_room = 32;
    uint32_t before = inside->count;
    while (inside->count < solver->visits.count ||
           (solver->visits.count > 0 && inside->capacity < least_room)) {
        if (!tern_list_push(world, inside, sizeof(tn_visit))) {
            inside->count = before;
            return false;
        }
    }
    inside->count = (uint32_t)solver->visits.count;
    if (inside->count > 0)
        memcpy(inside->items, solver->visits.items, inside->count * sizeof(tn_visit));
    return true;
}

static void send_messages(tern_world *world, tn_solver *solver)
{
    for (tn_event next; tn_event_pop(&solver->message_order, &next);) {
        const tn_posted *message = &solver->messages.items[next.index];
        if (message->def == &tern_contact_def) {
            for (int i = 0; i < 2; i++)
                tern_send(world, message->contacts[i].entity, message->def, &message->contacts[i]);
            continue;
        }
        const tern_entity receivers[2] = {message->crossing.trigger, message->crossing.visitor};
        for (int i = 0; i < 2; i++)
            if (tern_entity_enabled(world, receivers[i]))
                tern_send(world, receivers[i], message->def, &message->crossing);
    }
}

static const char *check_physics(const void *value)
{
    const tern_physics *physics = value;
    return tn_in_range(physics->gravity) ? NULL : "gravity is not finite, or is beyond 1e9";
}

static void update_physics(const tern_step *step, void *state)
{
    tern_physics *physics = state;
    tern_world *world = step->world;
    const char *fault = check_physics(physics);
    if (fault) {
        tern_world_fail(world, TERN_ERROR_ARGUMENT, "physics cannot run: %s", fault);
        return;
    }
    apply_impulses(step);
    tn_solver *solver = TERN_SERVICE(world, tn_solver);
    if (!solver || !tn_solve(world, solver) || !tn_cross_triggers(solver, &physics->inside) ||
        !keep_visits(world, solver, &physics->inside))
        return;
    write_back(solver);
    move_shapeless_bodies(&solver->space);
    send_messages(world, solver);
}

static const tern_type visit_type =
    TERN_LAYOUT(tn_visit, "visit", TERN_FIELD(tn_visit, trigger), TERN_FIELD(tn_visit, visitor));

const tern_system_def tern_physics_def = {
    TERN_TYPE(tern_physics, "physics", TERN_FIELD(tern_physics, gravity, .initial = {0, -9.81, 0}),
              TERN_LIST(tern_physics, inside, &visit_type)),
    .type.hooks = &(const tern_hooks){.check = check_physics},
    .phase = TERN_PHASE_PHYSICS,
    .listens = {&tern_impulse_def},
    .update = update_physics,
};

const tern_message_def tern_contact_def = {
    TERN_TYPE(tern_contact, "contact", TERN_FIELD(tern_contact, entity),
              TERN_FIELD(tern_contact, other), TERN_FIELD(tern_contact, surface),
              TERN_FIELD(tern_contact, point), TERN_FIELD(tern_contact, normal),
              TERN_FIELD(tern_contact, position), TERN_FIELD(tern_contact, velocity),
              TERN_FIELD(tern_contact, speed),
              TERN_FIELD(tern_contact, time, .unit = TERN_UNIT_SECONDS)),
};

#define CROSSING_FIELDS                                                               \
    TERN_FIELD(tern_trigger_enter, trigger), TERN_FIELD(tern_trigger_enter, visitor), \
        TERN_FIELD(tern_trigger_enter, time, .unit = TERN_UNIT_SECONDS)

const tern_message_def tern_trigger_enter_def = {
    TERN_TYPE(tern_trigger_enter, "trigger_enter", CROSSING_FIELDS)};

const tern_message_def tern_trigger_exit_def = {
    TERN_TYPE(tern_trigger_exit, "trigger_exit", CROSSING_FIELDS)};
