/* The render component for lights. */
#include "render/queue.h"

static const char *check_light(const void *value)
{
    const tern_light *light = value;
    if (light->intensity < 0 || light->range < 0)
        return "intensity and range cannot be negative";
    if (light->angle < 0 || light->angle >= TERN_PI)
        return "angle must be from 0 to below 180 degrees";
    return NULL;
}

static void draw_light(const tern_step *step, void *state)
{
    tn_render_queue *queue = tn_queue_of(step->world);
    if (!queue)
        return;
    tn_queued_light *queued = TN_APPEND(queue->world, queue->lights);
    if (queued)
        *queued = (tn_queued_light){*(tern_light *)state, tn_motion_of(step->world, step->entity)};
}

const tern_component_def tern_light_def = {
    TERN_TYPE(
        tern_light, "light",
        TERN_FIELD(tern_light, kind,
                   .names = TERN_NAMES("directional", "point", "spot", "ambient")),
        TERN_FIELD(tern_light, color, .initial = {1, 1, 1, 1}),
        TERN_FIELD(tern_light, intensity, .initial = {1}),
        TERN_FIELD(tern_light, range, .initial = {30}, .unit = TERN_UNIT_METERS),
        TERN_FIELD(tern_light, angle, .initial = {TERN_DEGREES(60)}, .unit = TERN_UNIT_RADIANS),
        TERN_FIELD(tern_light, shadows)),
    .type.unlisted = TERN_UNLISTED(TERN_MEMBER(tern_light, reserved)),
    .type.hooks = &(const tern_hooks){.check = check_light},
    .needs = {TERN_READS(tern_matrix)},
    .render = true,
    .update = draw_light,
};
