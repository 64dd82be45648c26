/* The render component for words in the world. */
#include "scene/stage.h"

static void draw_text(const tern_step *step, void *state)
{
    tn_stage *stage = tn_stage_of(step->world);
    if (!stage)
        return;
    tn_caption *caption = TN_ARRAY_PUSH(stage->allocator, stage->captions);
    if (!caption) {
        tn_stage_fail_memory(step->world);
        return;
    }
    caption->text = *(const tern_text *)state;
    caption->text.text[TERN_TEXT_SIZE - 1] = '\0';
    caption->motion = tn_stage_motion(step->world, stage, step->entity);
}

const tern_component_def tern_text_def = {
    TERN_TYPE(tern_text, "text", TERN_FIELD(tern_text, text),
              TERN_FIELD(tern_text, size, .initial = {0.3}, .unit = TERN_UNIT_METERS),
              TERN_FIELD(tern_text, color, .initial = {1, 1, 1, 1}), TERN_FIELD(tern_text, bold),
              TERN_FIELD(tern_text, flat)),
    .needs = {TERN_READS(tern_matrix)},
    .render = true,
    .update = draw_text,
};
