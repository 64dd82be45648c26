/* What is drawn into: the picture, its multisampled copy, and the shadow map. */
#include "gl/renderer.h"

#define PIXEL_BYTES 4

enum {
    DEPTH,
    SAMPLED_COLOR
};

static void free_picture(tn_render_target *target)
{
    glDeleteFramebuffers(1, &target->drawn);
    glDeleteFramebuffers(1, &target->resolved);
    glDeleteFramebuffers(1, &target->copier);
    glDeleteTextures(1, &target->texture);
    glDeleteRenderbuffers(TERN_COUNT(target->layers), target->layers);
    memset(target->layers, 0, sizeof target->layers);
    target->drawn = target->resolved = target->copier = target->texture = 0;
    target->width = target->height = 0;
}

static void free_shadow(tn_render_target *target)
{
    glDeleteFramebuffers(1, &target->shadow_framebuffer);
    glDeleteTextures(1, &target->shadow_map);
    target->shadow_framebuffer = target->shadow_map = 0;
    target->shadow_size = 0;
}

void tn_target_free(tn_render_target *target)
{
    free_picture(target);
    free_shadow(target);
}

static bool complete(void)
{
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

static GLenum color_format(const tn_render_target *target)
{
    return target->encoded ? GL_RGBA8 : GL_SRGB8_ALPHA8;
}

static void attach_layer(const tn_render_target *target, int layer)
{
    const bool depth = layer == DEPTH;
    glBindRenderbuffer(GL_RENDERBUFFER, target->layers[layer]);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, target->samples > 1 ? target->samples : 0,
                                     depth ? GL_DEPTH_COMPONENT24 : color_format(target),
                                     target->width, target->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                              GL_RENDERBUFFER, target->layers[layer]);
}

static void attach_texture(tn_render_target *target)
{
    glGenTextures(1, &target->texture);
    glBindTexture(GL_TEXTURE_2D, target->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)color_format(target), target->width, target->height, 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glBindTexture(GL_TEXTURE_2D, 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->texture, 0);
}

static bool make_picture(tn_render_target *target, int width, int height, int samples)
{
    free_picture(target);
    target->width = width;
    target->height = height;
    target->samples = samples;
    glGenRenderbuffers(TERN_COUNT(target->layers), target->layers);
    glGenFramebuffers(1, &target->copier);
    glGenFramebuffers(1, &target->drawn);
    glBindFramebuffer(GL_FRAMEBUFFER, target->drawn);
    if (!target->encoded)
        attach_layer(target, DEPTH);
    if (samples > 1)
        attach_layer(target, SAMPLED_COLOR);
    else
        attach_texture(target);
    if (samples > 1 && complete()) {
        glGenFramebuffers(1, &target->resolved);
        glBindFramebuffer(GL_FRAMEBUFFER, target->resolved);
        attach_texture(target);
    }
    if (complete())
        return true;
    tn_take_gl_error(); /* The caller deals with this failure, so the frame must not report it. */
    return false;
}

tern_status tn_target_fit(tern_renderer *renderer, tn_render_target *target, int width, int height,
                          int samples)
{
    GLint largest = 0;
    GLint most_samples = 0;
    if (target->drawn && width == target->width && height == target->height &&
        samples == target->wanted_samples)
        return TERN_OK;
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &largest);
    glGetIntegerv(GL_MAX_SAMPLES, &most_samples);
    if (width <= 0 || height <= 0 || width > largest || height > largest)
        return tn_renderer_refused(renderer, TERN_ERROR_ARGUMENT,
                                   "cannot draw %d by %d pixels: each side must be from 1 to %d",
                                   width, height, largest);

    renderer->has_picture &= target != &renderer->target;
    target->wanted_samples = samples;
    for (; samples >= 1; samples /= 2)
        if ((samples == 1 || samples <= most_samples) &&
            make_picture(target, width, height, samples))
            return TERN_OK;
    free_picture(target);
    return tn_renderer_refused(renderer, TERN_ERROR_UNAVAILABLE,
                               "OpenGL has no room for a picture of %d by %d pixels", width,
                               height);
}

void tn_target_bind(const tn_render_target *target)
{
    glBindFramebuffer(GL_FRAMEBUFFER, target->drawn);
    glViewport(0, 0, target->width, target->height);
}

static void make_shadow(tn_render_target *target, int size)
{
    const GLsizei side = size + 2 * TN_SHADOW_BORDER;
    free_shadow(target);
    target->shadow_size = size;
    glGenTextures(1, &target->shadow_map);
    glBindTexture(GL_TEXTURE_2D, target->shadow_map);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, side, side, 0, GL_DEPTH_COMPONENT,
                 GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_FUNC, GL_LEQUAL);
    glBindTexture(GL_TEXTURE_2D, 0);
    glGenFramebuffers(1, &target->shadow_framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->shadow_framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, target->shadow_map,
                           0);
    glDrawBuffers(1, &(GLenum){GL_NONE});
    glReadBuffer(GL_NONE);
    if (complete())
        return;
    glDeleteFramebuffers(1, &target->shadow_framebuffer);
    target->shadow_framebuffer = 0;
}

bool tn_target_bind_shadow(tn_render_target *target, int size)
{
    if (size != target->shadow_size)
        make_shadow(target, size);
    if (!target->shadow_framebuffer)
        return false;
    glBindFramebuffer(GL_FRAMEBUFFER, target->shadow_framebuffer);
    glViewport(TN_SHADOW_BORDER, TN_SHADOW_BORDER, size, size);
    glClear(GL_DEPTH_BUFFER_BIT);
    return true;
}

static GLuint finished(const tn_render_target *target)
{
    return target->resolved ? target->resolved : target->drawn;
}

static void copy_corner(const tn_render_target *target, GLuint from, GLuint to, int width,
                        int height)
{
    const int top = target->height, bottom = top - height;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, bottom, width, top, 0, bottom, width, top, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
}

void tn_target_resolve(const tn_render_target *target, int width, int height)
{
    tn_driver_set_space(TN_LINEAR_LIGHT);
    if (target->resolved)
        copy_corner(target, target->drawn, target->resolved, width, height);
    tn_driver_set_space(TN_ENCODED);
}

void tn_target_present(const tn_render_target *target)
{
    tn_target_resolve(target, target->width, target->height);
    if (tn_driver_has_window())
        copy_corner(target, finished(target), 0, target->width, target->height);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void tn_target_copy_to(const tn_render_target *target, GLuint texture, int width, int height)
{
    const int top = target->height, bottom = top - height;
    tn_target_resolve(target, width, height);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, finished(target));
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target->copier);
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    /* A picture's first row is its lowest, and an image's is its highest. */
    glBlitFramebuffer(0, bottom, width, top, 0, height, width, 0, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
}

static void swap_rows(uint8_t *restrict upper, uint8_t *restrict lower, size_t size)
{
    for (size_t at = 0; at < size; at++) {
        const uint8_t byte = upper[at];
        upper[at] = lower[at];
        lower[at] = byte;
    }
}

/* In one call, since each waits for the driver. */
void tn_target_read(const tn_render_target *target, uint8_t *pixels)
{
    const size_t row_bytes = (size_t)target->width * PIXEL_BYTES, rows = (size_t)target->height;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, finished(target));
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, target->width, target->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    for (size_t row = 0; row < rows / 2; row++)
        swap_rows(pixels + row * row_bytes, pixels + (rows - 1 - row) * row_bytes, row_bytes);
    for (size_t at = PIXEL_BYTES - 1; at < row_bytes * rows; at += PIXEL_BYTES)
        pixels[at] = UINT8_MAX;
}
