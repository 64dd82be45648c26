/* The commands behind tern_scene_window_commands. */
#ifndef TN_SDL_SCENE_VIEW_H
#define TN_SDL_SCENE_VIEW_H

#include <tern/scene_view.h>

enum {
    TN_EXIT_MISUSE = 2
};

int tn_scene_view(const tern_scene_tool *tool, int argc, char **argv);

#endif
