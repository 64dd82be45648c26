/* A world's joints: how they take hold, which bodies they join, and when they break. */
#include "base/hash.h"
#include "base/sets.h"
#include "core/failure.h"
#include "core/starve.h"
#include "physics/rigid.h"

#include <tern/entity.h>
#include <tern/query.h>
#include <tern/tree.h>

_Static_assert(sizeof((tern_body_joint){0}.hold.forces) == TN_JOINT_FORCES * sizeof(float),
               "one each");

#define HASH(hash, floats) tn_hash_floats(hash, &(floats), sizeof(floats))

/* Loops over the joints of the body in a slot, and the side of each that it is. */
#define TN_EACH_JOINT(step, slot, active, side)                                    \
    for (uint32_t link_ = (step)->notes.items[slot].first_link, side; link_;       \
         link_ = (step)->joints.items[(link_ - 1) / 2].next[(link_ - 1) % 2])      \
        for (tn_active_joint *active =                                             \
                 (side = (link_ - 1) % 2, &(step)->joints.items[(link_ - 1) / 2]); \
             active; active = NULL)

static tern_matrix pose_of(tern_world *world, tern_entity entity)
{
    return TERN_IS_NULL(entity) ? (tern_matrix){.rotation = TERN_NO_ROTATION}
                                : tern_transform_to_matrix(tern_entity_transform(world, entity));
}

/* The one whose limits count. A wheel has its `turn` as well. */
static tern_body_joint_freedom *freedom_of(tern_body_joint *joint)
{
    return joint->kind == TERN_JOINT_SLIDER || joint->kind == TERN_JOINT_DISTANCE ||
                   joint->kind == TERN_JOINT_WHEEL
               ? &joint->slide
               : &joint->turn;
}

/* Of what decides where it takes hold. */
static uint64_t placing_digest(const tern_body_joint *joint)
{
    return HASH(HASH(HASH(joint->kind, joint->anchor), joint->axis), joint->other_anchor) | 1;
}

static void take_hold(tern_world *world, tern_entity entity, tern_body_joint *joint,
                      const tern_entity sides[2])
{
    const tern_transform own = tern_entity_transform(world, entity);
    const tern_vec3 axis =
        tern_transform_direction(own, tn_length_squared(joint->axis) > 0 ? joint->axis : TERN_UP);
    const tern_quat frame = tern_quat_between(TERN_RIGHT, axis);
    tern_vec3 anchors[2];
    anchors[0] = anchors[1] = tern_transform_point(own, joint->anchor);
    if (joint->kind == TERN_JOINT_DISTANCE)
        anchors[1] = TERN_IS_NULL(joint->other)
                         ? joint->other_anchor
                         : tern_transform_point(tern_entity_transform(world, joint->other),
                                                joint->other_anchor);
    if (!tn_in_range(anchors[0]) || !tn_in_range(anchors[1]))
        return;
    joint->hold =
        (struct tern_body_joint_hold_){placing_digest(joint),
                                       {sides[0], sides[1]},
                                       .length = tern_vec3_distance(anchors[0], anchors[1])};
    freedom_of(joint)->position = joint->hold.length;
    for (int i = 0; i < 2; i++) {
        const tern_matrix pose = pose_of(world, sides[i]);
        const tern_quat undo = tern_quat_inverse(pose.rotation);
        joint->hold.anchors[i] =
            tern_quat_rotate(undo, tern_vec3_subtract(anchors[i], pose.position));
        joint->hold.frames[i] = tern_quat_multiply(undo, frame);
    }
}

static bool holds(const tern_body_joint *joint, const tern_entity sides[2])
{
    return joint->hold.settings == placing_digest(joint) &&
           tern_entity_equal(joint->hold.bodies[0], sides[0]) &&
           tern_entity_equal(joint->hold.bodies[1], sides[1]);
}

static void break_joint(tern_world *world, tern_entity entity, tern_body_joint *joint)
{
    tn_starve_on(world, TERN_SEND(world, entity, tern_body_joint_broken, entity, joint->force,
                                  joint->torque));
    joint->broken = true;
    joint->force = joint->torque = tern_vec3_make(0, 0, 0);
    joint->hold.settings = 0;
}

static tern_entity side_at(tern_world *world, tern_entity entity)
{
    const tern_entity carrier = tn_carrier_at(world, entity);
    return TERN_IS_NULL(carrier) ? entity : carrier;
}

/* With no other side, a body hangs from whatever static entity it is a child of. So moving a
 * doorway moves its door's hinge. */
static tern_entity far_side_of(tern_world *world, const tern_body_joint *joint, tern_entity own)
{
    if (!TERN_IS_NULL(joint->other))
        return side_at(world, joint->other);
    const tern_entity parent = tern_entity_parent(world, own);
    return TERN_IS_NULL(tn_carrier_at(world, parent)) ? parent : TERN_NO_ENTITY;
}

/* Of all that would move its bodies if it changed, a side that is not rigid included. */
static uint64_t joint_digest(tern_world *world, const tn_active_joint *active)
{
    tern_body_joint *joint = active->joint;
    const float limits[] = {joint->swing, joint->break_force, joint->break_torque, joint->collide};
    uint64_t digest = tn_hash_floats(HASH(joint->hold.settings, limits), freedom_of(joint),
                                     offsetof(tern_body_joint_freedom, position));
    if (joint->kind == TERN_JOINT_WHEEL)
        digest = tn_hash_floats(HASH(digest, joint->steer), &joint->turn,
                                offsetof(tern_body_joint_freedom, position));
    for (int i = 0; i < 2; i++) {
        const tern_entity side = joint->hold.bodies[i];
        digest = HASH(digest, joint->hold.anchors[i]);
        if (active->rigid[i] || TERN_IS_NULL(side))
            continue;
        const tern_transform transform = tern_entity_transform(world, side);
        const tern_body *body = TERN_GET(world, side, tern_body);
        digest = HASH(digest, transform);
        digest = body ? HASH(HASH(digest, body->velocity), body->spin) : digest;
    }
    return digest;
}

static void report(tern_world *world, tern_entity entity, const char *fault)
{
    tern_world_fail(world, TERN_ERROR_ARGUMENT, "physics leaves out the joint of %s: %s",
                    tn_label_of(world, entity.slot).text, fault);
}

/* Whether a joint has anything to do in this tick. It has not while both sides are merely switched
 * to another motion, as a ragdoll's are until it falls. */
static bool prepare_joint(const tn_rigid_step *step, tn_active_joint *active)
{
    tern_world *world = step->space->world;
    tern_body_joint *joint = active->joint;
    const tern_entity own = side_at(world, active->entity);
    const tern_entity sides[2] = {own, far_side_of(world, joint, own)};
    bool could_be_rigid = false, shapeless = false;
    for (int i = 0; i < 2; i++) {
        active->rigid[i] =
            !TERN_IS_NULL(sides[i]) && tn_first_part(step->space, sides[i].slot) != TN_NO_PLACE;
        const bool meant = !TERN_IS_NULL(sides[i]) && TERN_GET(world, sides[i], tern_rigid_body);
        const bool dynamic =
            meant && TERN_GET(world, sides[i], tern_body)->motion == TERN_MOTION_DYNAMIC;
        could_be_rigid |= active->rigid[i] || (meant && !dynamic);
        shapeless |= dynamic && !active->rigid[i];
    }
    const char *fault = sides[0].slot == sides[1].slot ? "both of its sides are one body"
                        : shapeless ? "one of its sides has a rigid_body but no collider: give "
                                      "that one, with a mask of 0 if it should hit nothing"
                        : !could_be_rigid ? "one of its sides must be a rigid body with a collider"
                                          : NULL;
    if (!fault && !holds(joint, sides))
        take_hold(world, active->entity, joint, sides);
    if (!fault && !holds(joint, sides))
        fault = "its place is not finite, or is beyond 1e9";
    if (fault)
        report(world, active->entity, fault);
    return !fault && (active->rigid[0] || active->rigid[1]);
}

static bool gather_joint(tn_rigid_step *step, tern_entity entity, tern_body_joint *joint)
{
    tern_world *world = step->space->world;
    const char *fault = tern_data_find(world, entity, &tern_body_joint_def).slot != entity.slot
                            ? "it is shared, but each entity needs its own: use a prefab"
                            : tn_joint_fault(joint);
    tn_active_joint active = {entity, joint};
    if (fault) {
        report(world, entity, fault);
    } else if (joint->broken) {
        joint->hold.settings = 0;
    } else if (!TERN_IS_NULL(joint->other) && !tern_entity_alive(world, joint->other)) {
        tern_world_fail(world, TERN_ERROR_HANDLE,
                        "the joint of %s breaks: its other side was destroyed",
                        tn_label_of(world, entity.slot).text);
        break_joint(world, entity, joint);
    } else if ((TERN_IS_NULL(joint->other) || tern_entity_enabled(world, joint->other)) &&
               prepare_joint(step, &active)) {
        if (!TN_RESERVE(world, step->joints, step->joints.count + 1))
            return false;
        active.digest = joint_digest(world, &active);
        for (uint32_t i = 0; i < 2; i++) {
            if (!active.rigid[i])
                continue;
            tn_slot_note *note = tn_note_of(step, joint->hold.bodies[i].slot);
            active.next[i] = note->first_link;
            note->first_link = 2 * (uint32_t)step->joints.count + i + 1;
            step->joints_digest += tn_hash_number(active.digest, joint->hold.bodies[i].slot);
        }
        step->joints.items[step->joints.count++] = active;
    }
    return true;
}

bool tn_gather_joints(tn_rigid_step *step)
{
    step->joints_digest = 0;
    TERN_EACH_BLOCK (step->space->world, block, .with = {&tern_body_joint_def})
        for (size_t row = 0; row < block.count; row++)
            if (!gather_joint(step, tern_block_entity(&block, row),
                              &TERN_COLUMN(&block, tern_body_joint)[row]))
                return false;
    return true;
}

uint64_t tn_joints_digest(const tn_rigid_step *step, uint32_t slot)
{
    uint64_t sum = 0;
    TN_EACH_JOINT (step, slot, active, side)
        sum += tn_hash_number(active->digest, side);
    return sum;
}

bool tn_are_joined(const tn_rigid_step *step, uint32_t slot, const tn_proxy *proxy)
{
    const uint32_t other =
        TERN_IS_NULL(proxy->carrier.entity) ? proxy->entity.slot : proxy->carrier.entity.slot;
    TN_EACH_JOINT (step, slot, active, side)
        if (!active->joint->collide && !TERN_IS_NULL(active->joint->other) &&
            active->joint->hold.bodies[!side].slot == other)
            return true;
    return false;
}

static void describe(const tn_rigid_step *step, tern_body_joint *joint, tn_rigid_joint *solved)
{
    solved->kind = joint->kind;
    solved->freedom = *freedom_of(joint);
    if (joint->kind == TERN_JOINT_DISTANCE && solved->freedom.rest == 0)
        solved->freedom.rest = joint->hold.length;
    solved->spin = joint->kind == TERN_JOINT_WHEEL ? joint->turn : (tern_body_joint_freedom){0};
    solved->swing = joint->swing;
    solved->force = solved->torque = tern_vec3_make(0, 0, 0);
    memcpy(solved->forces, joint->hold.forces, sizeof solved->forces);
    tern_vec3 centers[2];
    for (int i = 0; i < 2; i++) {
        const tn_member *member = &step->members.items[solved->bodies[i]];
        const tern_matrix pose = pose_of(step->space->world, joint->hold.bodies[i]);
        centers[i] = member->role == TN_RIGID || member->restless ? member->center : pose.position;
        solved->arms[i] = tern_vec3_add(tern_vec3_subtract(pose.position, centers[i]),
                                        tern_quat_rotate(pose.rotation, joint->hold.anchors[i]));
        tern_quat frame = joint->hold.frames[i];
        if (i == 1 && joint->kind == TERN_JOINT_WHEEL) {
            solved->car = pose.rotation;
            frame = tern_quat_multiply(tern_quat_axis_angle(TERN_UP, joint->steer), frame);
        }
        solved->frames[i] = tern_quat_normalize(tern_quat_multiply(pose.rotation, frame));
    }
    solved->between = tern_vec3_subtract(centers[0], centers[1]);
}

static bool is_driven(const tern_body_joint_freedom *freedom)
{
    return freedom->speed != 0 && freedom->strength > 0;
}

static bool add_to_solver(tn_rigid_step *step, tn_active_joint *active, uint32_t member,
                          uint32_t side)
{
    const tern_entity far_side = active->joint->hold.bodies[!side];
    uint32_t other;
    tn_rigid_joint *solved = NULL;
    if (!(active->rigid[!side] ? tn_enlist_rigid(step, far_side, &other)
                               : tn_enlist_prescribed(step, far_side, &other)) ||
        !(solved = TN_APPEND(step->space->world, step->dynamics.joints)))
        return false;
    active->solved = (uint32_t)step->dynamics.joints.count;
    solved->bodies[side] = member;
    solved->bodies[!side] = other;
    describe(step, active->joint, solved);
    step->members.items[member].sprung |= solved->freedom.stiffness > 0;
    if (step->members.items[other].role == TN_RIGID)
        tn_sets_join(step->islands.items, member, other);
    step->members.items[member].restless |= step->members.items[other].restless ||
                                            is_driven(&solved->freedom) || is_driven(&solved->spin);
    return true;
}

bool tn_follow_joints(tn_rigid_step *step, uint32_t member)
{
    TN_EACH_JOINT (step, step->members.items[member].entity.slot, active, side)
        if (!active->solved && !add_to_solver(step, active, member, side))
            return false;
    return true;
}

static bool exceeds(tern_vec3 load, float most)
{
    return most > 0 && tern_vec3_length(load) > most;
}

void tn_keep_joints(tn_rigid_step *step)
{
    for (size_t i = 0; i < step->joints.count; i++) {
        const tn_active_joint *active = &step->joints.items[i];
        tern_body_joint *joint = active->joint;
        const tn_rigid_joint *solved =
            active->solved ? &step->dynamics.joints.items[active->solved - 1] : NULL;
        if (!solved)
            continue;
        if (!TN_FINITE(solved->forces) || !TN_FINITE(solved->force) || !TN_FINITE(solved->torque) ||
            !TN_FINITE(solved->spin.position) ||
            !(fabsf(solved->freedom.position) < TN_MAX_MAGNITUDE / 2)) {
            memset(joint->hold.forces, 0, sizeof joint->hold.forces);
            continue;
        }
        memcpy(joint->hold.forces, solved->forces, sizeof solved->forces);
        freedom_of(joint)->position = solved->freedom.position;
        if (joint->kind == TERN_JOINT_WHEEL)
            joint->turn.position = solved->spin.position;
        joint->force = solved->force;
        joint->torque = solved->torque;
        if (exceeds(joint->force, joint->break_force) ||
            exceeds(joint->torque, joint->break_torque))
            break_joint(step->space->world, active->entity, joint);
    }
}
