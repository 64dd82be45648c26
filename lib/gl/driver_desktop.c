/* OpenGL 3.3 core, through libepoxy. */
#include "gl/driver.h"
#include "gl/renderer.h"

#define NEEDED_VERSION 33 /* As libepoxy counts. */

const char tn_driver_glsl[] = "#version 330 core\n";

const bool tn_driver_is_remote = false;

tern_status tn_driver_check(tern_error *error)
{
    const char *version = (const char *)glGetString(GL_VERSION);
    if (!version)
        return tern_error_set(error, TERN_ERROR_UNAVAILABLE,
                              "a renderer needs a current OpenGL context");
    if (!epoxy_is_desktop_gl() || epoxy_gl_version() < NEEDED_VERSION)
        return tern_error_set(error, TERN_ERROR_UNAVAILABLE,
                              "Tern needs OpenGL 3.3, and this is %s: update the graphics driver, "
                              "or set LIBGL_ALWAYS_SOFTWARE=1",
                              version);
    return TERN_OK;
}

const char *tn_driver_name(void)
{
    return (const char *)glGetString(GL_RENDERER);
}

bool tn_driver_has_anisotropy(void)
{
    return epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic");
}

bool tn_driver_has_window(void)
{
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    return glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

/* Only a context that asks to be told of resets is ever lost. */
bool tn_driver_is_lost(void)
{
    return false;
}

void tn_driver_set_space(tn_color_space space)
{
    tn_switch(GL_FRAMEBUFFER_SRGB, space == TN_LINEAR_LIGHT);
}

/* One target serves for both. */
bool tn_driver_move_picture(tern_renderer *renderer, tn_color_space space)
{
    (void)space;
    renderer->picture = &renderer->target;
    return true;
}
