/** @file
 * The commands of `tern-scene` that need libtern-sdl. */
#ifndef TERN_SCENE_VIEW_H
#define TERN_SCENE_VIEW_H

#include <tern/scene_tool.h>

TERN_BEGIN_DECLS

/** `view`, which shows a scene or a model in a window, and `model`, which prints what a model
 * holds: for tern_scene_tool::commands. */
TERN_API extern const tern_scene_command tern_scene_window_commands[];

TERN_END_DECLS
#endif
