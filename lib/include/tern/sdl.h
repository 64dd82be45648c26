/** @file
 * All of libtern-sdl, and of libtern. */
#ifndef TERN_SDL_H
#define TERN_SDL_H

#include <tern/assets.h>
#include <tern/audio.h>
#include <tern/font.h>
#include <tern/model.h>
#include <tern/renderer.h>
#include <tern/scene_view.h>
#include <tern/tern.h>
#include <tern/video.h>
#include <tern/window.h>

TERN_BEGIN_DECLS

/** The "sound", "model" and "video" components and their messages, for tern_world_register(). */
TERN_API extern const tern_types tern_sdl_types;

TERN_END_DECLS
#endif
