/* The inside of the window: its surface, its fonts and its gamepads. */
#ifndef TN_SDL_WINDOW_H
#define TN_SDL_WINDOW_H

#include "sdl/fonts.h"
#include "sdl/pace.h"

#include <SDL.h>
#include <tern/bindings.h>
#include <tern/canvas.h>
#include <tern/tick.h>
#include <tern/window.h>

typedef struct {
    SDL_Window *window;
    SDL_GLContext context;
} tn_surface;

/* Starts SDL's video and makes the context current. `desc` has its defaults filled in. */
tern_status tn_surface_open(tn_surface *surface, const tern_window_desc *desc, tern_error *error);

void tn_surface_close(tn_surface *surface);

enum {
    TN_MOTION_SENSORS = 2 /* An accelerometer and a gyroscope. */
};

/* The tick's effect that a gamepad is rumbling for. */
typedef struct {
    const tern_world *world;
    tern_effect effect;
} tn_rumble;

typedef struct {
    bool pads_started, sensors_started, motion_wanted;
    SDL_GameController *pads[TERN_MAX_PADS];
    tn_rumble rumbles[TERN_MAX_PADS];
    SDL_Sensor *sensors[TN_MOTION_SENSORS];
} tn_pads;

/* Returns false, with the cause in SDL_GetError(), if gamepads cannot be used. */
bool tn_pads_start(tn_pads *pads);

void tn_pads_stop(tn_pads *pads);

/* Handles an event, if it is about a gamepad or a sensor. */
void tn_pads_handle(tn_pads *pads, const SDL_Event *event, tern_app *app);

/* Stops the rumbles that a correction has taken back. */
void tn_pads_stop_cancelled(tn_pads *pads, tern_app *app);

/* Turns motion sensors on, and returns whether there are any. */
bool tn_pads_enable_motion(tn_pads *pads);

typedef struct {
    tn_surface surface;
    tern_renderer *renderer; /* NULL until the window is open. */
    tn_fonts fonts;
    tn_pads pads;
    tn_pace pace;
    bool offscreen;
    bool drawing;
    uint64_t first_drawn_frame; /* Earlier frames are not drawn, since none would be seen. */
    bool captured;              /* What the mouse was last asked to be. */
} tn_window;

/* The application's window, or NULL, with no error, if it has none. */
tn_window *tn_window_find(const tern_app *app);

/* Tells the bindings what is marked on the keyboard. */
void tn_window_read_marks(tern_app *app);

/* Hands every waiting event to the application. */
void tn_window_poll(tern_app *app, tn_window *window);

#endif
