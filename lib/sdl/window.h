/* The inside of the window. */
#ifndef TN_SDL_WINDOW_H
#define TN_SDL_WINDOW_H

#include "sdl/fonts.h"
#include "sdl/pads.h"
#include "sdl/surface.h"

typedef struct {
    tn_surface surface;
    tern_renderer *renderer; /* NULL until the window is open. */
    tn_fonts fonts;
    tn_pads pads;
    bool offscreen;
    bool drawing;
    uint64_t first_drawn_frame; /* Earlier frames are not drawn, since none would be seen. */
    uint64_t last_wait;         /* On SDL's performance counter. */
    tern_vec2 pointer;          /* From 0 to 1 each way. */
} tn_window;

/* The application's window, or NULL, with no error, if it has none. */
tn_window *tn_window_find(const tern_app *app);

/* Hands every waiting event to the bindings, the inspector or the application. */
void tn_window_poll(tern_app *app, tn_window *window);

#endif
