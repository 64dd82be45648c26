/* All that differs between desktop OpenGL 3.3 and a browser's WebGL 2. The build chooses
 * driver_desktop.c or driver_browser.c, and the rest of the renderer keeps to what both have. */
#ifndef TN_GL_DRIVER_H
#define TN_GL_DRIVER_H

#include <tern/renderer.h>

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>

#include <GLES2/gl2ext.h>
#else
#include <epoxy/gl.h>
#endif

/* What every shader starts with. */
extern const char tn_driver_glsl[];

/* Whether glGetError() waits for another process to catch up. */
extern const bool tn_driver_is_remote;

/* Fails unless a context that will do is current. */
tern_status tn_driver_check(tern_error *error);

/* What does the drawing, or NULL. */
const char *tn_driver_name(void);

bool tn_driver_has_anisotropy(void);

/* Whether framebuffer 0 can be drawn in. */
bool tn_driver_has_window(void);

/* A lost context ignores every call, and answers every question with zero. */
bool tn_driver_is_lost(void);

/* What colours are while they are blended, averaged or copied. */
typedef enum tn_color_space {
    TN_LINEAR_LIGHT, /* For scenes. */
    TN_ENCODED,      /* The bytes of sRGB as they are, for the canvas and the window. */
} tn_color_space;

/* Chooses how sRGB targets are drawn in and copied, where there is a choice. */
void tn_driver_set_space(tn_color_space space);

/* Has the renderer's `picture` be a target that can be drawn in with that space, and that holds the
 * frame so far. It may change any of OpenGL's state. False after reporting the error. */
bool tn_driver_move_picture(tern_renderer *renderer, tn_color_space space);

#endif
