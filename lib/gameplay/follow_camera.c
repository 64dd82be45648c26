#include <tern/matrix.h>
#include <tern/stock.h>
#include <tern/tree.h>

/* Goes `share` of the way to its place. */
static void follow(const tern_step *step, const tern_follow_camera *camera, float share)
{
    if (!tern_entity_enabled(step->world, camera->target))
        return;
    tern_matrix target =
        tern_transform_to_matrix(tern_entity_transform(step->world, camera->target));
    tern_vec3 offset =
        camera->turns ? tern_quat_rotate(target.rotation, camera->offset) : camera->offset;
    tern_matrix *matrix = TERN_WRITE(step, tern_matrix);
    matrix->position =
        tern_vec3_lerp(matrix->position, tern_vec3_add(target.position, offset), share);
    /* A camera with a fixed offset keeps its heading too, so that lag does not sway the view. */
    tern_matrix_look_at(matrix, camera->turns ? target.position
                                              : tern_vec3_subtract(matrix->position, offset));
}

static void startup(const tern_step *step, void *state)
{
    follow(step, state, 1);
}

static void update(const tern_step *step, void *state)
{
    const tern_follow_camera *camera = state;
    follow(step, camera, camera->lag > 0 ? 1 - tern_exp(-step->dt / camera->lag) : 1);
}

const tern_component_def tern_follow_camera_def = {
    TERN_TYPE(
        tern_follow_camera, "follow_camera", TERN_FIELD(tern_follow_camera, target),
        TERN_FIELD(tern_follow_camera, offset, .initial = {0, 6, 10}, .unit = TERN_UNIT_METERS),
        TERN_FIELD(tern_follow_camera, lag, .unit = TERN_UNIT_SECONDS),
        TERN_FIELD(tern_follow_camera, turns)),
    .priority = 1000,
    .needs = {TERN_WRITES(tern_matrix)},
    .startup = startup,
    .update = update,
};
