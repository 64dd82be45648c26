/* Matches with no window. */
#ifndef SQUASH_HEADLESS_H
#define SQUASH_HEADLESS_H

#include "options.h"

/* Plays or replays at full speed, prints the report or the error, and returns the exit status. */
int play_headless(const Options *options);

/* Likewise for one side of an online match, in real time. */
int play_headless_online(const Options *options);

#endif
