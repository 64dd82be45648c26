/* WebGL 2, through Emscripten.
 *
 * WebGL always blends an sRGB target in linear light, and decodes it when it is copied. The canvas
 * and the window need its bytes as they are, so the picture has a second target, which holds the
 * same bytes in a format that is not sRGB. A shader moves the picture between the two: in most
 * frames once, after the last scene. The second target is never multisampled: the canvas' edges
 * are on whole pixels, or smoothed by its shader. */
#include "gl/driver.h"
#include "gl/renderer.h"

#include <emscripten/html5_webgl.h>

#define UNMASKED_RENDERER_WEBGL 0x9246

const char tn_driver_glsl[] = "#version 300 es\n"
                              "precision highp float;\n"
                              "precision highp int;\n"
                              "precision highp sampler2D;\n"
                              "precision highp sampler2DShadow;\n";

const bool tn_driver_is_remote = true;

tern_status tn_driver_check(tern_error *error)
{
    EmscriptenWebGLContextAttributes attributes;
    if (tn_driver_is_lost() ||
        emscripten_webgl_get_context_attributes(emscripten_webgl_get_current_context(),
                                                &attributes) != EMSCRIPTEN_RESULT_SUCCESS)
        return tern_error_set(error, TERN_ERROR_UNAVAILABLE,
                              "a renderer needs a current WebGL context that is not lost");
    if (attributes.majorVersion < 2)
        return tern_error_set(error, TERN_ERROR_UNAVAILABLE,
                              "Tern needs WebGL 2, and this is WebGL 1: update the browser");
    if (attributes.antialias)
        return tern_error_set(error, TERN_ERROR_UNAVAILABLE,
                              "a renderer needs a WebGL context that was made without antialias");
    return TERN_OK;
}

/* An extension must be asked for again after the context was lost. */
static bool enable_extension(const char *name)
{
    return emscripten_webgl_enable_extension(emscripten_webgl_get_current_context(), name);
}

/* Some browsers give their own name in place of the driver's, and tell that by an extension. */
const char *tn_driver_name(void)
{
    const char *name = (const char *)glGetString(GL_RENDERER);
    if (name && strstr(name, "WebKit") && enable_extension("WEBGL_debug_renderer_info"))
        return (const char *)glGetString(UNMASKED_RENDERER_WEBGL);
    return name;
}

bool tn_driver_has_anisotropy(void)
{
    return enable_extension("EXT_texture_filter_anisotropic");
}

bool tn_driver_has_window(void)
{
    return true;
}

bool tn_driver_is_lost(void)
{
    return emscripten_is_webgl_context_lost(emscripten_webgl_get_current_context());
}

/* The target's format decides. */
void tn_driver_set_space(tn_color_space space)
{
    (void)space;
}

static bool convert(tern_renderer *renderer, const tn_render_target *from,
                    const tn_render_target *to)
{
    if (!tn_program_use(renderer, to->encoded ? TN_FOR_ENCODING : TN_FOR_DECODING, NULL))
        return false;
    tn_target_resolve(from, from->width, from->height);
    tn_target_bind(to);
    glDisable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    glDisable(GL_DEPTH_TEST);
    glActiveTexture(GL_TEXTURE0 + TN_IMAGE_UNIT);
    glBindSampler(TN_IMAGE_UNIT, 0);
    glBindTexture(GL_TEXTURE_2D, from->texture);
    glBindVertexArray(renderer->empty_layout);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glBindTexture(GL_TEXTURE_2D, 0); /* WebGL refuses to draw in a texture that might be read. */
    return true;
}

bool tn_driver_move_picture(tern_renderer *renderer, tn_color_space space)
{
    const tn_render_target *from = renderer->picture;
    tn_render_target *to = space == TN_ENCODED ? &renderer->encoded : &renderer->target;
    if (to == from)
        return true;
    if (to->encoded && tn_target_fit(renderer, to, from->width, from->height, 1))
        return false;
    if (!renderer->blank && !convert(renderer, from, to))
        return false;
    renderer->picture = to;
    return true;
}
