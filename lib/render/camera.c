/* The render component for cameras. */
#include "base/floats.h"
#include "core/slot_access.h"
#include "render/queue.h"
#include "render/view.h"

static const char *check_camera(const void *value)
{
    const tern_camera *camera = value;
    if (camera->field_of_view <= 0 || camera->field_of_view >= TERN_PI)
        return "field_of_view must be between 0 and 180 degrees";
    if (camera->height <= 0)
        return "height must be above zero";
    if (camera->projection == TERN_PERSPECTIVE && camera->near_clip <= 0)
        return "near_clip must be above zero";
    return camera->far_clip > camera->near_clip ? NULL : "far_clip must be beyond near_clip";
}

static const char *check_grid(const void *value)
{
    return ((const tern_pixel_grid *)value)->pixels_per_meter > 0
               ? NULL
               : "pixels_per_meter must be above zero";
}

const tern_data_def tern_pixel_grid_def = {
    TERN_TYPE(tern_pixel_grid, "pixel_grid",
              TERN_FIELD(tern_pixel_grid, pixels_per_meter, .initial = {16})),
    .type.unlisted = TERN_UNLISTED(TERN_MEMBER(tern_pixel_grid, reserved)),
    .type.hooks = &(const tern_hooks){.check = check_grid},
    .type.gives_way = true,
};

static float grid_of(tern_world *world, tern_entity entity)
{
    const tern_pixel_grid *grid = TERN_GET(world, entity, tern_pixel_grid);
    return grid ? grid->pixels_per_meter : 0;
}

static tern_view view_on_grid(const tern_camera *camera, const tern_transform *pose,
                              tern_vec2 screen, float grid)
{
    tern_view view = tn_view_make(camera, pose, screen);
    (void)tn_view_fit_to_grid(&view, grid);
    return view;
}

/* It runs unseen too, since sounds and tern_camera_view() go by the last camera. */
static void draw_camera(const tern_step *step, void *state)
{
    tn_render_queue *queue = step->world->in_trial ? NULL : tn_queue_get(step->world);
    bool own =
        queue && (step->world->host || tern_entity_equal(step->entity, queue->chosen_camera));
    if (!queue || (queue->has_own_camera && !own))
        return;
    queue->has_own_camera = own;
    queue->has_camera = true;
    queue->camera = *(const tern_camera *)state;
    queue->camera_grid = grid_of(step->world, step->entity);
    queue->camera_motion = tn_motion_of(step->world, step->entity);
}

const tern_component_def tern_camera_def = {
    TERN_TYPE(
        tern_camera, "camera",
        TERN_FIELD(tern_camera, projection, .names = TERN_NAMES("perspective", "orthographic")),
        TERN_FIELD(tern_camera, field_of_view, .initial = {TERN_DEGREES(50)},
                   .unit = TERN_UNIT_RADIANS),
        TERN_FIELD(tern_camera, height, .initial = {10}, .unit = TERN_UNIT_METERS),
        TERN_FIELD(tern_camera, near_clip, .initial = {0.1}, .unit = TERN_UNIT_METERS),
        TERN_FIELD(tern_camera, far_clip, .initial = {500}, .unit = TERN_UNIT_METERS),
        TERN_FIELD(tern_camera, background, .initial = {0.11, 0.13, 0.18, 1})),
    .type.unlisted = TERN_UNLISTED(TERN_MEMBER(tern_camera, reserved)),
    .type.hooks = &(const tern_hooks){.check = check_camera},
    .needs = {TERN_READS(tern_matrix)},
    .render = true,
    .update = draw_camera,
};

tern_status tern_world_set_camera(tern_world *world, tern_entity entity)
{
    if (world && !TERN_IS_NULL(entity) && !tn_alive(world, entity))
        return tn_fail_handle(world, "camera's entity", entity.slot);
    tn_render_queue *queue = tn_queue_get(world);
    if (!queue)
        return tern_world_error(world)->status;
    queue->chosen_camera = entity;
    queue->has_own_camera = false;
    return TERN_OK;
}

tern_view tern_camera_view(tern_world *world, tern_entity entity, tern_vec2 screen)
{
    if (!(screen.x > 0 && screen.y > 0) || !TN_FINITE(screen)) {
        tern_world_fail(world, TERN_ERROR_ARGUMENT, "a screen's size must be finite and above 0");
        return tn_view_make(NULL, NULL, tern_vec2_make(1, 1));
    }
    if (TERN_IS_NULL(entity)) {
        const tn_render_queue *queue = tn_queue_get(world);
        if (!queue || TN_UNSET(queue->camera))
            return tn_view_make(NULL, NULL, screen);
        /* The zoom goes by the screen's own pixels, whatever unit the caller counts in. */
        tern_view view = view_on_grid(&queue->camera, &queue->camera_motion.now,
                                      TN_UNSET(queue->last_screen) ? screen : queue->last_screen,
                                      queue->camera_grid);
        view.screen = screen;
        return view;
    }
    const tern_camera *camera = TERN_COMPONENT(world, entity, tern_camera);
    tern_transform pose = camera ? tern_entity_transform(world, entity) : (tern_transform){0};
    return view_on_grid(camera, &pose, screen, camera ? grid_of(world, entity) : 0);
}
