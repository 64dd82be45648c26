/* The statistics and the shot map. */
#ifndef SQUASH_STATISTICIAN_H
#define SQUASH_STATISTICIAN_H

#include "sim/parts.h"

typedef struct Statistician {
    bool in_flight; /* A shot is in play, and has the latest mark. */
    bool landed;
    float seconds; /* Since it was hit. */
    float quality;
    bool outside;
} Statistician;

#define STATISTICIAN_FIELDS                                                   \
    TERN_FIELD(Statistician, in_flight), TERN_FIELD(Statistician, landed),    \
        TERN_FIELD(Statistician, seconds), TERN_FIELD(Statistician, quality), \
        TERN_FIELD(Statistician, outside)

/* Notes what happened in a tick. `state` is a Statistician. */
void statistician_note(const tern_step *step, void *state);

#endif
