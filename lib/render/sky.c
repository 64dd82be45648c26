/* The render components for a sky and for fog, and what a frame makes of them. */
#include "base/floats.h"
#include "render/frame.h"
#include "render/srgb.h"

static const char *check_sky(const void *value)
{
    return ((const tern_sky *)value)->intensity < 0 ? "intensity cannot be negative" : NULL;
}

static void draw_sky(const tern_step *step, void *state)
{
    tn_render_queue *queue = tn_queue_of(step->world);
    tn_queued_sky *queued = queue ? TN_APPEND(queue->world, queue->skies) : NULL;
    if (queued)
        *queued =
            (tn_queued_sky){*(const tern_sky *)state, tn_layers_of(step->world, step->entity)};
}

const tern_component_def tern_sky_def = {
    TERN_TYPE(tern_sky, "sky", TERN_FIELD(tern_sky, zenith, .initial = {0.36, 0.56, 0.86, 1}),
              TERN_FIELD(tern_sky, horizon, .initial = {0.8, 0.86, 0.92, 1}),
              TERN_FIELD(tern_sky, ground, .initial = {0.42, 0.4, 0.37, 1}),
              TERN_FIELD(tern_sky, intensity, .initial = {0.7}), TERN_FIELD(tern_sky, hidden)),
    .type.unlisted = TERN_UNLISTED(TERN_MEMBER(tern_sky, reserved)),
    .type.hooks = &(const tern_hooks){.check = check_sky},
    .type.gives_way = true,
    .render = true,
    .update = draw_sky,
    .draws_only = true,
};

static const char *check_fog(const void *value)
{
    const tern_fog *fog = value;
    return fog->start >= 0 && fog->end > fog->start
               ? NULL
               : "end must be beyond start, and start at least 0";
}

static void draw_fog(const tern_step *step, void *state)
{
    tn_render_queue *queue = tn_queue_of(step->world);
    tn_queued_fog *queued = queue ? TN_APPEND(queue->world, queue->fogs) : NULL;
    if (queued)
        *queued =
            (tn_queued_fog){*(const tern_fog *)state, tn_layers_of(step->world, step->entity)};
}

const tern_component_def tern_fog_def = {
    TERN_TYPE(tern_fog, "fog", TERN_FIELD(tern_fog, color),
              TERN_FIELD(tern_fog, start, .unit = TERN_UNIT_METERS),
              TERN_FIELD(tern_fog, end, .initial = {100}, .unit = TERN_UNIT_METERS)),
    .type.unlisted = TERN_UNLISTED(TERN_MEMBER(tern_fog, reserved)),
    .type.hooks = &(const tern_hooks){.check = check_fog},
    .type.gives_way = true,
    .render = true,
    .update = draw_fog,
    .draws_only = true,
};

void tn_frame_set_sky(tn_frame *frame)
{
    const tn_render_queue *queue = frame->queue;
    const tern_sky *sky = NULL;
    const tern_fog *fog = NULL;
    for (size_t i = 0; i < queue->skies.count; i++)
        if (queue->skies.items[i].layers & frame->mask)
            sky = &queue->skies.items[i].sky;
    for (size_t i = 0; i < queue->fogs.count; i++)
        if (queue->fogs.items[i].layers & frame->mask)
            fog = &queue->fogs.items[i].fog;
    tern_draw_list *list = &frame->list;
    frame->has_sky = sky;
    if (sky)
        list->sky = (tern_placed_sky){tn_linear_rgb(sky->zenith), tn_linear_rgb(sky->horizon),
                                      tn_linear_rgb(sky->ground), tern_max(sky->intensity, 0),
                                      !sky->hidden};
    if (!fog || !(fog->end > fog->start))
        return;
    const tern_color behind = sky && !sky->hidden ? sky->horizon : list->view.camera.background;
    list->fog = (tern_placed_fog){tn_linear_rgb(TN_UNSET(fog->color) ? behind : fog->color),
                                  fog->start, fog->end};
}
