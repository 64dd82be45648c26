/* Drawing a canvas: one call for each run of quads with the same image, clip and shader. */
#include "gl/renderer.h"

#define QUAD_VECTORS 5 /* The shader reads a tern_quad's first members as this many vec4. */

_Static_assert(offsetof(tern_quad, clip) == QUAD_VECTORS * 4 * sizeof(float),
               "the quad shader's attributes follow tern_quad");

/* Letters need no frame, since their atlas has room between them. */
static bool is_framed(const tern_quad *quad)
{
    return (fabsf(quad->uv.width) < 1 || fabsf(quad->uv.height) < 1) && quad->image &&
           tern_image_contents(quad->image).format == TERN_PIXELS_RGBA;
}

static bool is_rounded(const tern_quad *quad)
{
    return quad->radius > 0 || quad->border > 0;
}

static uint32_t features_of(const tern_quad *quad)
{
    return TN_FOR_QUADS | tn_image_features(quad->image) | (is_framed(quad) ? TN_FRAMED : 0) |
           (is_rounded(quad) ? TN_ROUNDED : 0);
}

static bool same_run(const tern_quad *a, const tern_quad *b)
{
    return a->image == b->image && is_framed(a) == is_framed(b) && is_rounded(a) == is_rounded(b) &&
           memcmp(&a->clip, &b->clip, sizeof a->clip) == 0;
}

/* Draws `count` quads like `quad`, which is at `index` in the buffer. */
static bool draw_run(tern_renderer *renderer, const tern_quad *quad, size_t index, size_t count)
{
    const tn_render_target *target = renderer->picture;
    const tn_program *program = tn_program_use(renderer, features_of(quad), NULL);
    if (!program ||
        (quad->image &&
         !tn_bind_image(renderer, TN_IMAGE_UNIT, quad->image, TN_AS_SEE_THROUGH, (tn_sampler){0},
                        TERN_BATCH_CLAMPED | (is_framed(quad) ? TERN_BATCH_FRAMED : 0))))
        return false;
    glUniform2f(program->uniforms[TN_SCREEN], (float)target->width, (float)target->height);
    glScissor((GLint)quad->clip.x, target->height - (GLint)(quad->clip.y + quad->clip.height),
              (GLsizei)quad->clip.width, (GLsizei)quad->clip.height);
    for (GLuint i = 0; i < QUAD_VECTORS; i++)
        tn_attribute(i, 4, sizeof *quad, index * sizeof *quad + i * 4 * sizeof(float), 1);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)count);
    renderer->stats.canvas_calls++;
    return true;
}

static bool draw_quads(tern_renderer *renderer, const tern_quad *quads, size_t count)
{
    glBindVertexArray(renderer->quad_layout);
    tn_stream_fill(renderer, TN_STREAM_QUADS, GL_ARRAY_BUFFER, quads, count * sizeof *quads);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && same_run(&quads[first], &quads[end]))
            end++;
        if (!draw_run(renderer, &quads[first], first, end - first))
            return false;
    }
    return true;
}

tern_status tn_draw_canvas(tern_renderer *renderer)
{
    size_t count = 0;
    size_t first = renderer->quads_drawn;
    const tern_quad *quads = tern_canvas_quads(renderer->canvas, &count);
    if (count <= first)
        return TERN_OK;
    renderer->quads_drawn = count;
    if (!tn_driver_move_picture(renderer, TN_ENCODED))
        return renderer->error.status;
    tn_target_bind(renderer->picture);
    tn_clear_if_blank(renderer);
    tn_driver_set_space(TN_ENCODED);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glEnable(GL_SCISSOR_TEST);
    bool drawn = draw_quads(renderer, quads + first, count - first);
    glDisable(GL_SCISSOR_TEST);
    tn_samplers_unbind();
    return drawn ? TERN_OK : renderer->error.status;
}
