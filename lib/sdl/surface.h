/* An SDL window with an OpenGL 3.3 context. */
#ifndef TN_SDL_SURFACE_H
#define TN_SDL_SURFACE_H

#include <SDL.h>
#include <tern/window.h>

typedef struct {
    SDL_Window *window;
    SDL_GLContext context;
} tn_surface;

/* Starts SDL's video and makes the context current. `desc` has its defaults filled in. */
tern_status tn_surface_open(tn_surface *surface, const tern_window_desc *desc, tern_error *error);

void tn_surface_close(tn_surface *surface);

/* Seconds between two refreshes of the display that the window is on. */
double tn_surface_refresh_seconds(const tn_surface *surface);

#endif
