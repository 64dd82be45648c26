/* An SDL window with an OpenGL context. */
#include "sdl/host.h"

#include <string.h>

/* The drivers that the user has asked for, or "" for any. SDL is always given a list, since with
 * none sdl2-compat takes the last window's. */
static const char *asked_drivers(void)
{
    const char *asked = SDL_GetHint("SDL_VIDEODRIVER");
    return asked ? asked : "";
}

/* With no display SDL falls back to a driver that shows nothing, and does not say so. */
static bool driver_was_a_last_resort(void)
{
    const char *driver = SDL_GetCurrentVideoDriver();
    bool blind = strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0 ||
                 strcmp(driver, "evdev") == 0;
    return blind && strcmp(asked_drivers(), driver) != 0;
}

static tern_status start_video(const char *driver, bool needs_display, tern_error *error)
{
    tn_host_prepare();
    bool started = SDL_VideoInit(driver) == 0;
    if (started && !(needs_display && driver_was_a_last_resort()))
        return TERN_OK;
    tern_error_set(error, TERN_ERROR_UNAVAILABLE,
                   "there is no display (%s). Run this on a desktop or under xvfb-run; or use "
                   "--headless, or --frames N --screenshot FILE.png, which need none",
                   started ? "neither DISPLAY nor WAYLAND_DISPLAY leads to one" : SDL_GetError());
    if (started)
        SDL_VideoQuit();
    return TERN_ERROR_UNAVAILABLE;
}

static tern_status open_with(tn_surface *surface, const char *driver, const tern_window_desc *desc,
                             tern_error *error)
{
    tern_status status = start_video(driver, !desc->offscreen, error);
    if (status)
        return status;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, tn_host.gl_major);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, tn_host.gl_minor);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, (int)tn_host.gl_profile);
    /* The renderer has a picture of its own, and only copies the colours of that here. */
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);

    Uint32 shown = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                   (desc->fullscreen ? tn_host.fullscreen : 0);
    surface->window = SDL_CreateWindow(
        desc->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, desc->width, desc->height,
        SDL_WINDOW_OPENGL | (desc->offscreen ? SDL_WINDOW_HIDDEN : shown));
    surface->context = surface->window ? SDL_GL_CreateContext(surface->window) : NULL;
    if (!surface->context) {
        tern_error_set(error, TERN_ERROR_UNAVAILABLE, "%s is not available (%s). %s",
                       tn_host.gl_name, SDL_GetError(), tn_host.gl_advice);
        tn_surface_close(surface);
        return TERN_ERROR_UNAVAILABLE;
    }
    if (desc->offscreen)
        SDL_GL_SetSwapInterval(0);
    return TERN_OK;
}

tern_status tn_surface_open(tn_surface *surface, const tern_window_desc *desc, tern_error *error)
{
    if (SDL_GetCurrentVideoDriver())
        return tern_error_set(error, TERN_ERROR_STATE,
                              "this process has a window already, and SDL serves one at a time");
    /* The offscreen driver needs EGL. Without that, a hidden window on a display will do. */
    if (desc->offscreen && open_with(surface, "offscreen", desc, error) == TERN_OK)
        return TERN_OK;
    return open_with(surface, asked_drivers(), desc, error);
}

void tn_surface_close(tn_surface *surface)
{
    if (surface->context)
        SDL_GL_DeleteContext(surface->context);
    if (surface->window)
        SDL_DestroyWindow(surface->window);
    *surface = (tn_surface){0};
    SDL_VideoQuit();
}
