/* The game's sounds, made from damped tones and filtered noise. */
#ifndef SQUASH_VIEW_SYNTH_H
#define SQUASH_VIEW_SYNTH_H

#include <stddef.h>

enum {
    SYNTH_RATE = 44100
}; /* samples a second, mono */

typedef enum Sound {
    SOUND_RACKET,
    SOUND_RACKET_SOFT,
    SOUND_RACKET_FRAME,
    SOUND_FRONT_WALL,
    SOUND_LEFT_WALL,
    SOUND_RIGHT_WALL,
    SOUND_GLASS,
    SOUND_FLOOR,
    SOUND_TIN,
    SOUND_NICK,
    SOUND_BODY,
    SOUND_STEP,
    SOUND_SQUEAK,
    SOUND_APPLAUSE,
    SOUND_CHEER,
    SOUND_GROAN,
    SOUND_MURMUR,
    SOUND_HEARTBEAT,
    SOUND_CHIME,
    SOUND_MENU_MOVE,
    SOUND_MENU_CHOOSE,
    SOUND_COUNT
} Sound;

/* How many samples a sound has. */
size_t synth_length(Sound sound);

/* In how many ways it is made, so that no two impacts in a row need be alike. */
int synth_takes(Sound sound);

/* Writes synth_length() samples between -1 and 1, the same ones every time. */
void synth_render(Sound sound, int take, float *samples);

#endif
