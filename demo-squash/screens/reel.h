/* The frames of the last rally, kept to be shown again. */
#ifndef SQUASH_SCREENS_REEL_H
#define SQUASH_SCREENS_REEL_H

#include "view/frame.h"

enum {
    REEL_CAPACITY = 60 * 60
}; /* Of a rally longer than a minute, the end is kept. */

typedef struct Reel {
    size_t added;
    Frame frames[REEL_CAPACITY];
} Reel;

/* Keeps a frame if it is part of a rally. A serve begins the reel again. */
void reel_add(Reel *reel, const Frame *frame);

size_t reel_length(const Reel *reel);

/* `index` is below reel_length(). */
const Frame *reel_frame(const Reel *reel, size_t index);

#endif
