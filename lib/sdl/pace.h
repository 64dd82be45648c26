/* Holding a desktop's frames to its display's rate, where vertical sync does not. */
#ifndef TN_SDL_PACE_H
#define TN_SDL_PACE_H

#include <SDL.h>

enum {
    TN_TRIAL_FRAMES = 15
};

/* Begins zeroed. */
typedef struct {
    uint64_t last; /* The end of the last wait, on SDL's performance counter. */
    int display;
    double reported; /* Seconds between that display's refreshes, by SDL. */
    double measured; /* The same by the trial, or zero if vertical sync does not hold. */
    int tried;       /* Frames of the trial that are done. */
    double lengths[2 * TN_TRIAL_FRAMES];
} tn_pace;

/* Waits until the next frame is due, and returns the seconds since the last call. */
double tn_pace_wait(tn_pace *pace, SDL_Window *window);

#endif
