/* The rigid body, as data. */
#include "core/failure.h"
#include "core/own_hooks.h"
#include "physics/rigid.h"

#include <tern/matrix.h>

const char *tn_rigid_body_fault(const tern_rigid_body *state)
{
    if (!tn_in_range(state->center_offset) || !tn_in_range(state->impulse) ||
        !tern_vec3_is_finite(state->impulse_moment))
        return "the centre's offset, or an impulse, is not finite or is beyond 1e9";
    return state->substeps <= TERN_MAX_SUBSTEPS ? NULL : "substeps must be from 0 to 64";
}

static const char *check_rigid_body(const void *value)
{
    return tn_rigid_body_fault(value);
}

static const tern_type kept_contact_type = TERN_LAYOUT(
    tn_kept_contact, "kept_contact", TERN_FIELD(tn_kept_contact, own),
    TERN_FIELD(tn_kept_contact, other), TERN_FIELD(tn_kept_contact, normal),
    TERN_ARRAY(tn_kept_contact, arms), TERN_ARRAY(tn_kept_contact, forces),
    TERN_FIELD(tn_kept_contact, friction_force), TERN_FIELD(tn_kept_contact, twist_torque));

const tern_data_def tern_rigid_body_def = {
    TERN_TYPE(tern_rigid_body, "rigid_body",
              TERN_FIELD(tern_rigid_body, center_offset, .unit = TERN_UNIT_METERS),
              TERN_FIELD(tern_rigid_body, no_rotation), TERN_FIELD(tern_rigid_body, never_sleeps),
              TERN_FIELD(tern_rigid_body, substeps), TERN_FIELD(tern_rigid_body, asleep),
              TERN_FIELD(tern_rigid_body, still_seconds, .unit = TERN_UNIT_SECONDS),
              TERN_FIELD(tern_rigid_body, surroundings), TERN_FIELD(tern_rigid_body, joints),
              TERN_FIELD(tern_rigid_body, impulse), TERN_FIELD(tern_rigid_body, impulse_moment),
              TERN_LIST(tern_rigid_body, contacts, &kept_contact_type)),
    .type.unlisted = TERN_UNLISTED(TERN_MEMBER(tern_rigid_body, reserved)),
    .type.hooks = &(const tern_hooks){.check = check_rigid_body,
                                      .own_ = &(const tn_own_hooks){.handles_are_notes = true}},
    .type.gives_way = true,
};

/* The moment is about the entity's origin, since only a step finds the centre of mass. */
tern_status tern_rigid_body_add_impulse(tern_world *world, tern_entity entity, tern_vec3 momentum,
                                        tern_vec3 point)
{
    const tern_status status = tn_require_entity(world, entity, "push a rigid body");
    if (status)
        return status;
    if (!TERN_GET(world, entity, tern_rigid_body))
        return tern_world_fail(world, TERN_ERROR_NOT_FOUND, "cannot push %s: it has no rigid_body",
                               tn_label_of(world, entity.slot).text);
    tern_rigid_body *state = TERN_EDIT(world, entity, tern_rigid_body);
    if (!state)
        return tern_world_error(world)->status;
    const tern_vec3 arm = tern_vec3_subtract(point, tern_entity_position(world, entity));
    if (!tn_in_range(tern_vec3_add(state->impulse, momentum)) || !tn_in_range(arm))
        return tern_world_fail(world, TERN_ERROR_ARGUMENT,
                               "an impulse's momentum or point is not finite, or is beyond 1e9");
    state->impulse = tern_vec3_add(state->impulse, momentum);
    state->impulse_moment = tern_vec3_add(state->impulse_moment, tern_vec3_cross(arm, momentum));
    return TERN_OK;
}
