/* Gamepads and motion sensors, as sources of the bindings. */
#ifndef TN_SDL_PADS_H
#define TN_SDL_PADS_H

#include <SDL.h>
#include <tern/bindings.h>

enum {
    TN_MOTION_SENSORS = 2
}; /* An accelerometer and a gyroscope. */

typedef struct {
    bool pads_started, sensors_started, motion_wanted;
    SDL_GameController *pads[TERN_MAX_PADS];
    SDL_Sensor *sensors[TN_MOTION_SENSORS];
} tn_pads;

/* Returns false, with the cause in SDL_GetError(), if gamepads cannot be used. */
bool tn_pads_start(tn_pads *pads);

void tn_pads_stop(tn_pads *pads);

/* Handles an event, if it is about a gamepad or a sensor. */
void tn_pads_handle(tn_pads *pads, const SDL_Event *event, tern_bindings *bindings);

/* Turns motion sensors on, and returns whether there are any. */
bool tn_pads_enable_motion(tn_pads *pads);

#endif
