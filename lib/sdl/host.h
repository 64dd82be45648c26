/* What a window is shown on: a desktop, or a page in a browser. The build chooses. */
#ifndef TN_SDL_HOST_H
#define TN_SDL_HOST_H

#include "sdl/window.h"

typedef struct {
    int gl_major, gl_minor;
    SDL_GLprofile gl_profile;
    const char *gl_name;
    const char *gl_advice; /* What to do without it. */
    Uint32 fullscreen;     /* The flag that opens a window so, if SDL is to do that. */
    int audio_samples;     /* In the device's buffer. */
} tn_host_facts;

extern const tn_host_facts tn_host;

/* Sets SDL's hints, before its video starts. */
void tn_host_prepare(void);

/* Finishes opening a window that is not offscreen. */
void tn_host_open(tern_app *app, tn_window *window, bool fullscreen);

/* Waits until the next frame is due, and returns the seconds since the last call. */
double tn_host_wait(tn_window *window);

/* Whether a frame would be seen. If so, the renderer is ready for one. */
bool tn_host_can_draw(tn_window *window);

/* Hands the application those events that do not come through SDL. */
void tn_host_poll(tern_app *app);

/* Has the devices read in this way. False, with the cause in SDL_GetError(), if the mouse cannot be
 * captured. */
bool tn_host_follow_mode(tn_window *window, tern_input_mode mode);

bool tn_host_is_fullscreen(const tn_window *window);

/* False, with the cause in SDL_GetError(), if that is refused. */
bool tn_host_set_fullscreen(tn_window *window, bool fullscreen);

#endif
