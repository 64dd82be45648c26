/* The render component for words in the world. */
#include "render/queue.h"

static void draw_text(const tern_step *step, void *state)
{
    tn_render_queue *queue = tn_queue_of(step->world);
    if (!queue)
        return;
    tn_queued_text *queued = TN_APPEND(queue->world, queue->texts);
    if (!queued)
        return;
    queued->text = *(const tern_text *)state;
    queued->text.text[TERN_TEXT_SIZE - 1] = '\0';
    queued->layers = tn_layers_of(step->world, step->entity);
    queued->motion = tn_motion_of(step->world, step->entity);
}

const tern_component_def tern_text_def = {
    TERN_TYPE(tern_text, "text", TERN_FIELD(tern_text, text),
              TERN_FIELD(tern_text, size, .initial = {0.3}, .unit = TERN_UNIT_METERS),
              TERN_FIELD(tern_text, color, .initial = {1, 1, 1, 1}), TERN_FIELD(tern_text, bold),
              TERN_FIELD(tern_text, flat)),
    .type.unlisted = TERN_UNLISTED(TERN_MEMBER(tern_text, reserved)),
    .needs = {TERN_READS(tern_matrix)},
    .render = true,
    .update = draw_text,
    .draws_only = true,
};
