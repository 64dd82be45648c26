/* What is drawn into: the picture, its multisampled copy, and the shadow map. */
#include "gl/renderer.h"

#define PIXEL_BYTES 4

enum {
    DRAWN_COLOR,
    DRAWN_DEPTH,
    RESOLVED_COLOR
};

static void free_picture(tn_render_target *target)
{
    glDeleteFramebuffers(1, &target->drawn);
    glDeleteFramebuffers(1, &target->resolved);
    glDeleteRenderbuffers(TERN_COUNT(target->layers), target->layers);
    memset(target->layers, 0, sizeof target->layers);
    target->drawn = target->resolved = 0;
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

static void attach(const tn_render_target *target, int layer, int samples)
{
    bool depth = layer == DRAWN_DEPTH;
    glBindRenderbuffer(GL_RENDERBUFFER, target->layers[layer]);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? samples : 0,
                                     depth ? GL_DEPTH_COMPONENT24 : GL_SRGB8_ALPHA8, target->width,
                                     target->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                              GL_RENDERBUFFER, target->layers[layer]);
}

static bool make_picture(tn_render_target *target, int width, int height, int samples)
{
    free_picture(target);
    target->width = width;
    target->height = height;
    target->samples = samples;
    glGenRenderbuffers(TERN_COUNT(target->layers), target->layers);
    glGenFramebuffers(1, &target->drawn);
    glBindFramebuffer(GL_FRAMEBUFFER, target->drawn);
    attach(target, DRAWN_COLOR, samples);
    attach(target, DRAWN_DEPTH, samples);
    if (samples > 1 && complete()) {
        glGenFramebuffers(1, &target->resolved);
        glBindFramebuffer(GL_FRAMEBUFFER, target->resolved);
        attach(target, RESOLVED_COLOR, 1);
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
        return tn_renderer_fail(renderer, TERN_ERROR_ARGUMENT,
                                "cannot draw %d by %d pixels: each side must be from 1 to %d",
                                width, height, largest);

    renderer->has_picture &= target != &renderer->target;
    target->wanted_samples = samples;
    for (; samples >= 1; samples /= 2)
        if ((samples == 1 || samples <= most_samples) &&
            make_picture(target, width, height, samples))
            return TERN_OK;
    free_picture(target);
    return tn_renderer_fail(renderer, TERN_ERROR_UNAVAILABLE,
                            "OpenGL has no room for a picture of %d by %d pixels", width, height);
}

void tn_target_bind(const tn_render_target *target)
{
    glBindFramebuffer(GL_FRAMEBUFFER, target->drawn);
    glViewport(0, 0, target->width, target->height);
}

/* Beyond its edges the map is as far away as can be, so nothing there is in shadow. */
static void make_shadow(tn_render_target *target, int size)
{
    static const float farthest[] = {1, 1, 1, 1};
    free_shadow(target);
    target->shadow_size = size;
    glGenTextures(1, &target->shadow_map);
    glBindTexture(GL_TEXTURE_2D, target->shadow_map);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, size, size, 0, GL_DEPTH_COMPONENT,
                 GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER);
    glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, farthest);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_FUNC, GL_LEQUAL);
    glBindTexture(GL_TEXTURE_2D, 0);
    glGenFramebuffers(1, &target->shadow_framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->shadow_framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, target->shadow_map,
                           0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

bool tn_target_bind_shadow(tn_render_target *target, int size)
{
    if (size != target->shadow_size)
        make_shadow(target, size);
    glBindFramebuffer(GL_FRAMEBUFFER, target->shadow_framebuffer);
    if (!complete())
        return false;
    glViewport(0, 0, size, size);
    glClear(GL_DEPTH_BUFFER_BIT);
    return true;
}

static GLuint finished(const tn_render_target *target)
{
    return target->resolved ? target->resolved : target->drawn;
}

static void copy(const tn_render_target *target, GLuint from, GLuint to)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    /* A context with no window has no complete framebuffer 0. */
    if (glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
        glBlitFramebuffer(0, 0, target->width, target->height, 0, 0, target->width, target->height,
                          GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void tn_target_present(const tn_render_target *target)
{
    glEnable(GL_FRAMEBUFFER_SRGB);
    if (target->resolved)
        copy(target, target->drawn, target->resolved);
    glDisable(GL_FRAMEBUFFER_SRGB);
    copy(target, finished(target), 0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void tn_target_copy_to(const tn_render_target *target, GLuint texture, int width, int height)
{
    const int top = target->height, bottom = top - height;
    GLuint framebuffer;
    glEnable(GL_FRAMEBUFFER_SRGB);
    if (target->resolved) {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, target->drawn);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target->resolved);
        glBlitFramebuffer(0, bottom, width, top, 0, bottom, width, top, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
    }
    glDisable(GL_FRAMEBUFFER_SRGB);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, finished(target));
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    /* A picture's first row is its lowest, and an image's is its highest. */
    glBlitFramebuffer(0, bottom, width, top, 0, height, width, 0, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glDeleteFramebuffers(1, &framebuffer);
}

void tn_target_read(const tn_render_target *target, uint8_t *pixels)
{
    size_t row_bytes = (size_t)target->width * PIXEL_BYTES;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, finished(target));
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    for (int row = 0; row < target->height; row++)
        glReadPixels(0, target->height - 1 - row, target->width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     pixels + (size_t)row * row_bytes);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    for (size_t at = PIXEL_BYTES - 1; at < row_bytes * (size_t)target->height; at += PIXEL_BYTES)
        pixels[at] = UINT8_MAX;
}
