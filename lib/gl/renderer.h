/* The inside of a renderer. */
#ifndef TN_GL_RENDERER_H
#define TN_GL_RENDERER_H

#include "gl/program.h"
#include "gl/resident.h"
#include "gl/target.h"
#include <tern/draw_list.h>
#include <tern/renderer.h>

/* What a quality comes to. */
typedef struct tn_preset {
    int samples;
    int shadow_size;
    bool soft_shadows;
    bool smooth_textures;
} tn_preset;

/* The buffers that are refilled for each use. */
typedef enum tn_stream {
    TN_STREAM_SCENE,
    TN_STREAM_JOINTS,
    TN_STREAM_INSTANCES,
    TN_STREAM_LINES,
    TN_STREAM_QUADS,
    TN_STREAM_COUNT
} tn_stream;

struct tern_renderer {
    tern_allocator allocator;
    tern_log log;
    tern_error error;
    tern_quality quality;
    tn_preset preset; /* Of the frame that is being drawn. */
    tern_canvas *canvas;
    size_t quads_drawn; /* Of the canvas', in this frame. */
    bool in_frame;
    bool blank; /* Nothing has been drawn in this frame, not even a background. */
    bool has_picture;
    tern_render_stats stats;
    tern_render_stats last_stats;
    tn_render_target target;
    tn_programs programs;
    tn_residents geometries;
    tn_residents images;
    GLuint streams[TN_STREAM_COUNT];
    GLuint line_layout;
    GLuint quad_layout;
};

/* Keeps a failure for tern_renderer_error(), logs it and returns `status`. */
tern_status tn_renderer_fail(tern_renderer *renderer, tern_status status, const char *format, ...)
    TERN_PRINTF(3, 4);

/* Clears OpenGL's error flags. Returns GL_OUT_OF_MEMORY if it was among them, or else any one. */
GLenum tn_take_gl_error(void);

/* Fills a buffer afresh, and leaves it bound. */
static inline void tn_stream_fill(const tern_renderer *renderer, tn_stream stream, GLenum binding,
                                  const void *bytes, size_t size)
{
    glBindBuffer(binding, renderer->streams[stream]);
    glBufferData(binding, (GLsizeiptr)size, bytes, GL_STREAM_DRAW);
}

/* Reads an attribute of floats from the bound buffer, for each vertex (0) or instance (1). */
static inline void tn_attribute(GLuint location, GLint floats, size_t stride, size_t offset,
                                GLuint divisor)
{
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, (GLsizei)stride, (void *)offset);
    glVertexAttribDivisor(location, divisor);
}

static inline void tn_switch(GLenum capability, bool on)
{
    if (on)
        glEnable(capability);
    else
        glDisable(capability);
}

/* Makes the bound target black, if nothing has been drawn in this frame. */
void tn_clear_if_blank(tern_renderer *renderer);

/* Draws a world's frame into the target. */
tern_status tn_draw_scene(tern_renderer *renderer, const tern_draw_list *list);

/* Draws the canvas' quads that have yet to be. */
tern_status tn_draw_canvas(tern_renderer *renderer);

#endif
