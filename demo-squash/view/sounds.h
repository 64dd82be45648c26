/* The game's sounds, as the application plays them. */
#ifndef SQUASH_VIEW_SOUNDS_H
#define SQUASH_VIEW_SOUNDS_H

#include "view/synth.h"

#include <tern/app.h>

/* Makes every sound and gives it to the application. Fails with the application's error. */
tern_status sounds_define(tern_app *app);

/* `pan` goes from -1, left, to 1. Does nothing without an application. */
void sounds_play_take(tern_app *app, Sound sound, int take, float volume, float pan);

/* Its first take, in full and in the middle. */
void sounds_play(tern_app *app, Sound sound);

#endif
