#include <tern/intent.h>
#include <tern/matrix.h>

static bool has_heading(tern_vec3 direction)
{
    return direction.x != 0 || direction.z != 0;
}

static void update(const tern_step *step, void *state)
{
    const tern_aim_2d *aim = state;
    const tern_intent *intent = TERN_READ(step, tern_intent);
    tern_vec3 wanted = has_heading(intent->aim) ? intent->aim : intent->move;
    if (!has_heading(wanted))
        return;
    /* The intent is in world space, so a turret aims true whichever way its tank faces. */
    tern_vec3 forward =
        tern_transform_direction(tern_entity_transform(step->world, step->entity), TERN_FORWARD);
    float angle = tern_atan2(forward.z * wanted.x - forward.x * wanted.z,
                             forward.x * wanted.x + forward.z * wanted.z);
    float most = aim->turn_rate > 0 ? aim->turn_rate * step->dt : TERN_PI;
    tern_matrix *matrix = TERN_WRITE(step, tern_matrix);
    tern_quat turn = tern_quat_axis_angle(TERN_UP, tern_clamp(angle, -most, most));
    matrix->rotation = tern_quat_normalize(tern_quat_multiply(turn, matrix->rotation));
}

const tern_component_def tern_aim_2d_def = {
    TERN_TYPE(tern_aim_2d, "aim_2d", TERN_FIELD(tern_aim_2d, turn_rate, .unit = TERN_UNIT_RADIANS)),
    .priority = 200,
    .needs = {TERN_READS(tern_intent), TERN_WRITES(tern_matrix)},
    .update = update,
};
