/** @file
 * All of libtern-sdl, and of libtern. */
#ifndef TERN_SDL_H
#define TERN_SDL_H

#include <tern/audio.h>
#include <tern/tern.h>
#include <tern/window.h>

#endif
