/* Two sessions on a virtual network, each with an autopilot and a clock of its own. */
#ifndef TESTS_SQUASH_DUEL_H
#define TESTS_SQUASH_DUEL_H

#include "screens/session.h"

/* What one machine went through. */
typedef struct Experience {
    uint64_t frames, stalls, rollbacks, bytes; /* The bytes that it sent, with headers. */
    int false_calls;                           /* Calls or scores shown that never were. */
    int extra_events, lost_events;             /* Extra ones are false, or told twice. */
    float worst_jump;                          /* Metres beyond the ball's flight, in a frame. */
    /* For each kind of event: how many, and the ticks by which they came after their pictures. */
    uint64_t events[EVENT_TARGET + 1], lateness[EVENT_TARGET + 1];
    uint64_t guessed_calls; /* Frames in which the world had a call that was not yet final. */
} Experience;

/* Plays one game at 150 ms there and back, 30 ms of jitter and 5% loss, and judges what each side
 * was shown against a replay of it, which goes in the file `tape`. Fails for a desync. */
tern_status duel_play(uint64_t seed, const char *data, const char *tape, Experience sides[SIDES],
                      tern_error *error);

#endif
