/* What is drawn into: the picture, its multisampled twin, and the shadow map. */
#ifndef TN_GL_TARGET_H
#define TN_GL_TARGET_H

#include <epoxy/gl.h>
#include <tern/renderer.h>

typedef struct tn_render_target {
    int width;
    int height;
    int wanted_samples;
    int samples;      /* What the driver gave. */
    GLuint drawn;     /* The framebuffer to draw in. */
    GLuint resolved;  /* With multisampling, the one that it is averaged into. */
    GLuint layers[3]; /* Renderbuffers: the colour and depth of one, and the colour of the other. */
    int shadow_size;
    GLuint shadow_framebuffer;
    GLuint shadow_map;
} tn_render_target;

/* Makes the picture this size, with as many of these samples as the driver will give. */
tern_status tn_target_fit(tern_renderer *renderer, int width, int height, int samples);

/* Readies the picture to be drawn in. */
void tn_target_bind(const tn_render_target *target);

/* Readies an empty shadow map to be drawn in. False if the driver cannot. */
bool tn_target_bind_shadow(tn_render_target *target, int size);

/* Averages any samples, and copies the picture to the window. */
void tn_target_present(const tn_render_target *target);

/* Reads the picture that was presented, as opaque RGBA with the top row first. */
void tn_target_read(const tn_render_target *target, uint8_t *pixels);

void tn_target_free(tn_render_target *target);

#endif
