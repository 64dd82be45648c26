/* Matches with no window, as fast as they will go. */
#ifndef SQUASH_HEADLESS_H
#define SQUASH_HEADLESS_H

#include "options.h"

/* Plays or replays, prints the report or the error, and returns the exit status. */
int play_headless(const Options *options);

#endif
