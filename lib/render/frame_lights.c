/* A frame's lights, and the aim of its shadow map. */
#include "render/frame.h"

#include "base/floats.h"
#include "render/srgb.h"
#include "transform/transform.h"

#define DEFAULT_AMBIENT tern_vec3_make(0.27F, 0.29F, 0.34F)
#define DEFAULT_SUN_DIRECTION tern_vec3_make(-0.45F, -0.8F, -0.4F)
#define DEFAULT_SUN_COLOR tern_vec3_make(0.85F, 0.82F, 0.76F)
#define DEFAULT_SUN_RANGE 30 /* Metres. */

#define SPOT_NEAR_CLIP 0.01F /* Of its range. */
#define SUN_DEPTH 10         /* How far off a caster may be, in ranges. */

/* A shadow map's width changes in steps of this ratio, so that shadows do not shimmer. */
#define WIDTH_STEP 0.8F
#define MOST_WIDTH_STEPS 24
#define EDGE_TEXELS 4 /* Left empty around the casters, for snapping and filtering. */

/* Lower is more important: directional lights, and then the nearest. */
static float rank_of(const tn_frame *frame, const tern_placed_light *light)
{
    if (light->kind == TERN_LIGHT_DIRECTIONAL)
        return -1;
    return tern_vec3_distance(light->position, frame->list.view.pose.position);
}

static void insert_light(tn_frame *frame, tern_placed_light light, bool casts)
{
    tern_draw_list *list = &frame->list;
    size_t at = list->light_count;
    size_t first_movable = frame->shadowed ? 1 : 0;
    float rank = rank_of(frame, &light);
    for (; at > first_movable && (casts || rank < rank_of(frame, &list->lights[at - 1])); at--)
        if (at < TERN_MAX_LIGHTS)
            list->lights[at] = list->lights[at - 1];
    if (at < TERN_MAX_LIGHTS)
        list->lights[at] = light;
    list->light_count += list->light_count < TERN_MAX_LIGHTS;
    frame->shadowed |= casts;
}

static void add_light(tn_frame *frame, const tn_queued_light *queued, tern_vec3 color)
{
    const tern_light *light = &queued->light;
    tern_transform pose = tn_frame_pose(frame, &queued->motion);
    tern_vec3 direction = tern_vec3_normalize(tern_vec3_scale(pose.z, -1));
    tn_bounds reach = {pose.position, {light->range, light->range, light->range}};
    if (!TN_FINITE(pose) || !TN_FINITE(color) || !(light->intensity > 0) ||
        (light->kind != TERN_LIGHT_DIRECTIONAL && !tn_frustum_admits(&frame->frustum, &reach)))
        return;
    bool casts = light->shadows && light->kind != TERN_LIGHT_POINT && light->range > 0 &&
                 frame->desc.shadow_size && !frame->shadowed;
    insert_light(frame,
                 (tern_placed_light){light->kind, pose.position, direction, color, light->range,
                                     light->angle},
                 casts);
}

/* The view from a directional light of all that is within its range of the camera. */
static tern_view view_from_sun(const tern_view *eye, const tern_placed_light *sun)
{
    float half_height = tn_view_half_height(eye, sun->range);
    float half_width = half_height * eye->screen.x / eye->screen.y;
    float radius = tern_vec3_length(tern_vec3_make(half_width, half_height, sun->range / 2));
    tern_vec3 center = tern_vec3_add_scaled(eye->pose.position, eye->pose.z, -sun->range / 2);
    return (tern_view){.camera = {.projection = TERN_ORTHOGRAPHIC,
                                  .height = 2 * radius,
                                  .near_clip = -SUN_DEPTH * sun->range,
                                  .far_clip = radius},
                       .pose = tn_transform_facing(center, sun->direction),
                       .screen = {1, 1}};
}

static tern_view view_from_spot(const tern_placed_light *spot)
{
    return (tern_view){.camera = {.field_of_view = spot->angle,
                                  .near_clip = SPOT_NEAR_CLIP * spot->range,
                                  .far_clip = spot->range},
                       .pose = tn_transform_facing(spot->position, spot->direction),
                       .screen = {1, 1}};
}

static void set_out_shadow(tn_frame *frame)
{
    const tern_placed_light *light = &frame->list.lights[0];
    tn_shadow_fit *fit = &frame->shadow;
    fit->view = light->kind == TERN_LIGHT_SPOT ? view_from_spot(light)
                                               : view_from_sun(&frame->list.view, light);
    tern_transform turn = fit->view.pose;
    turn.position = tern_vec3_make(0, 0, 0);
    fit->to_light = tern_transform_inverse(turn);
    fit->low = tern_vec3_make(INFINITY, INFINITY, INFINITY);
    fit->high = tern_vec3_scale(fit->low, -1);
    tn_view_matrix(&fit->view, frame->list.shadow_projection);
    fit->reach = tn_frustum_of(frame->list.shadow_projection);
}

void tn_frame_light(tn_frame *frame)
{
    const tn_render_queue *queue = frame->queue;
    tern_draw_list *list = &frame->list;
    bool has_ambient = frame->has_sky;
    frame->shadowed = false;
    for (size_t i = 0; i < queue->lights.count; i++) {
        const tn_queued_light *queued = &queue->lights.items[i];
        tern_vec3 color =
            tern_vec3_scale(tn_linear_rgb(queued->light.color), queued->light.intensity);
        if (queued->light.kind == TERN_LIGHT_AMBIENT) {
            list->ambient = tern_vec3_add(list->ambient, color);
            has_ambient = true;
        } else {
            add_light(frame, queued, color);
        }
    }
    if (!has_ambient)
        list->ambient = DEFAULT_AMBIENT;
    if (queue->lights.count == 0)
        insert_light(frame,
                     (tern_placed_light){.direction = tern_vec3_normalize(DEFAULT_SUN_DIRECTION),
                                         .color = DEFAULT_SUN_COLOR,
                                         .range = DEFAULT_SUN_RANGE},
                     frame->desc.shadow_size > 0);
    if (frame->shadowed)
        set_out_shadow(frame);
}

void tn_frame_cast(tn_frame *frame, const tn_bounds *box)
{
    tn_shadow_fit *fit = &frame->shadow;
    tn_bounds lit = tn_bounds_transformed(box, &fit->to_light);
    fit->low = tn_vec3_min(fit->low, tern_vec3_subtract(lit.center, lit.half_size));
    fit->high = tn_vec3_max(fit->high, tern_vec3_add(lit.center, lit.half_size));
}

/* Narrows a sun's view to its casters, and moves it only by whole texels. */
static void narrow_to_casters(tn_shadow_fit *fit, float texels)
{
    tern_camera *camera = &fit->view.camera;
    tern_vec3 center = tern_transform_point(fit->to_light, fit->view.pose.position);
    float radius = camera->height / 2;
    tern_vec3 low = tn_vec3_max(
        fit->low, tern_vec3_subtract(center, tern_vec3_make(radius, radius, camera->far_clip)));
    tern_vec3 high = tn_vec3_min(
        fit->high, tern_vec3_add(center, tern_vec3_make(radius, radius, -camera->near_clip)));
    float needed = tern_max(high.x - low.x, high.y - low.y) * (1 + 2 * EDGE_TEXELS / texels);
    for (int i = 0; i < MOST_WIDTH_STEPS && camera->height * WIDTH_STEP >= needed; i++)
        camera->height *= WIDTH_STEP;

    float texel = camera->height / texels;
    center = tern_vec3_make(texel * floorf((low.x + high.x) / (2 * texel)),
                            texel * floorf((low.y + high.y) / (2 * texel)), high.z);
    fit->view.pose.position = tern_transform_direction(fit->view.pose, center);
    camera->near_clip = -EDGE_TEXELS * texel;
    camera->far_clip = high.z - low.z + camera->height;
}

void tn_frame_fit_shadow(tn_frame *frame)
{
    tn_shadow_fit *fit = &frame->shadow;
    float texels = (float)frame->desc.shadow_size;
    if (!frame->shadowed || !(fit->low.x <= fit->high.x)) {
        frame->casters.count = 0;
        return;
    }
    if (fit->view.camera.projection == TERN_ORTHOGRAPHIC)
        narrow_to_casters(fit, texels);
    tn_view_matrix(&fit->view, frame->list.shadow_projection);
    frame->list.shadow_texel = 2 * tn_view_half_height(&fit->view, 1) / texels;
}
