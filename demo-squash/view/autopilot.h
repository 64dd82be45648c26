/* A stand-in for a person. The bots are part of a match's world, but this one is outside it: it
 * sees only frames, and presses keys. So it can play one side of an online match. */
#ifndef SQUASH_VIEW_AUTOPILOT_H
#define SQUASH_VIEW_AUTOPILOT_H

#include "view/frame.h"

/* Begin with all zeros but for `random`. */
typedef struct Autopilot {
    tern_random random;
    tern_controls controls;
    /* For the next ball. */
    Stroke stroke;
    float aim;
    float lateness; /* Seconds. */
    bool planned, swung;
} Autopilot;

/* Its controls for the tick after this frame. */
tern_controls autopilot_play(Autopilot *pilot, const Frame *frame, int side);

#endif
