#include "render/view.h"

#include "base/floats.h"

#define DEFAULT_EYE tern_vec3_make(0, 4, 10)

bool tn_require_screen(tern_world *world, tern_vec2 screen)
{
    if (screen.x > 0 && screen.y > 0 && TN_FINITE(screen))
        return true;
    tern_world_fail(world, TERN_ERROR_ARGUMENT, "a screen's size must be finite and above 0");
    return false;
}

tern_view tn_view_make(const tern_camera *camera, const tern_transform *pose, tern_vec2 screen)
{
    tern_view view = {.screen = screen};
    if (camera) {
        tern_matrix unscaled = tern_transform_to_matrix(*pose);
        unscaled.scale = tern_vec3_make(1, 1, 1);
        view.camera = *camera;
        view.pose = tern_matrix_to_transform(unscaled);
    } else {
        tern_type_defaults(&tern_camera_def.type, &view.camera);
        view.pose = tn_transform_facing(DEFAULT_EYE, tern_vec3_scale(DEFAULT_EYE, -1));
    }
    return view;
}

/* Moves a point along an axis, to where `origin` plus whole steps lie. */
static tern_vec3 snapped_along(tern_vec3 point, tern_vec3 axis, float origin, float step)
{
    /* Past a half, so that what sits between two pixels does not flicker from one to the other. */
    const float rounding = 0.51F;
    const float at = tern_vec3_dot(point, axis) - origin;
    return tern_vec3_add_scaled(point, axis, step * floorf(at / step + rounding) - at);
}

float tn_view_fit_to_grid(tern_view *view, float pixels_per_meter)
{
    const float slack = 1e-4F;
    if (view->camera.projection != TERN_ORTHOGRAPHIC || !(pixels_per_meter > 0))
        return 0;
    const float zoom =
        tern_max(floorf(view->screen.y / (view->camera.height * pixels_per_meter) + slack), 1);
    const float pixel = 1 / (zoom * pixels_per_meter);
    tern_transform *pose = &view->pose;
    view->camera.height = view->screen.y * pixel;
    pose->position = snapped_along(pose->position, pose->x, view->screen.x / 2 * pixel, pixel);
    pose->position = snapped_along(pose->position, pose->y, view->screen.y / 2 * pixel, pixel);
    return pixel;
}

tern_vec3 tn_view_snap(const tern_view *view, float pixel_size, tern_vec3 point)
{
    return snapped_along(snapped_along(point, view->pose.x, 0, pixel_size), view->pose.y, 0,
                         pixel_size);
}

float tn_view_half_height(const tern_view *view, float depth)
{
    return view->camera.projection == TERN_ORTHOGRAPHIC
               ? view->camera.height / 2
               : depth * tern_tan(view->camera.field_of_view / 2);
}

void tn_view_matrix(const tern_view *view, float matrix[16])
{
    float near = view->camera.near_clip, far = view->camera.far_clip;
    bool flat = view->camera.projection == TERN_ORTHOGRAPHIC;
    float y_scale = 1 / tn_view_half_height(view, 1);
    float x_scale = y_scale * view->screen.y / view->screen.x;
    float z_scale = (flat ? 2 : far + near) / (near - far);
    float z_offset = (flat ? far + near : 2 * far * near) / (near - far);
    tern_transform inverse = tern_transform_inverse(view->pose);
    const tern_vec3 columns[] = {inverse.x, inverse.y, inverse.z, inverse.position};
    for (size_t i = 0; i < TERN_COUNT(columns); i++, matrix += 4) {
        float w = i == 3;
        matrix[0] = x_scale * columns[i].x;
        matrix[1] = y_scale * columns[i].y;
        matrix[2] = z_scale * columns[i].z + z_offset * w;
        matrix[3] = flat ? w : -columns[i].z;
    }
}

/* The planes where clip space's w equals plus and minus each of two of its axes. */
static tn_planes planes_of(const float matrix[16], int first, int second)
{
    tn_float4 parts[4];
    tn_float4 sizes[3];
    for (int part = 0; part < 4; part++) {
        const float *column = &matrix[4 * part];
        parts[part] =
            column[3] + (tn_float4){column[first], -column[first], column[second], -column[second]};
        for (int i = 0; part < 3 && i < 4; i++)
            sizes[part][i] = fabsf(parts[part][i]);
    }
    return (tn_planes){parts[0], parts[1], parts[2], parts[3], sizes[0], sizes[1], sizes[2]};
}

tn_frustum tn_frustum_of(const float matrix[16])
{
    return (tn_frustum){planes_of(matrix, 0, 1), planes_of(matrix, 2, 2)};
}

tern_ray tern_view_ray(tern_view view, tern_vec2 point)
{
    float unit = 2 * tn_view_half_height(&view, 1) / view.screen.y;
    tern_vec3 across = {(point.x - view.screen.x / 2) * unit, (view.screen.y / 2 - point.y) * unit};
    tern_vec3 forward = tern_vec3_scale(view.pose.z, -1);
    across = tern_transform_direction(view.pose, across);
    if (!tern_vec3_is_finite(across))
        return (tern_ray){view.pose.position, forward};
    if (view.camera.projection == TERN_ORTHOGRAPHIC)
        return (tern_ray){tern_vec3_add(view.pose.position, across), forward};
    return (tern_ray){view.pose.position, tern_vec3_normalize(tern_vec3_add(forward, across))};
}

bool tern_view_project(tern_view view, tern_vec3 position, tern_vec2 *point)
{
    tern_vec3 offset = tern_vec3_subtract(position, view.pose.position);
    float depth = tn_view_depth(&view, position);
    float scale = view.screen.y / (2 * tn_view_half_height(&view, depth));
    tern_vec2 seen = {view.screen.x / 2 + tern_vec3_dot(offset, view.pose.x) * scale,
                      view.screen.y / 2 - tern_vec3_dot(offset, view.pose.y) * scale};
    if (!(depth > 0) || !TN_FINITE(seen))
        return false;
    if (point)
        *point = seen;
    return true;
}
