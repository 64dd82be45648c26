/* Scenes that between them use all that the renderer can do, for browser.sh to draw on the desktop
 * and in a browser. */
#ifndef TESTS_GL_SCENES_H
#define TESTS_GL_SCENES_H

#include <tern/renderer.h>

enum {
    SCENE_WIDTH = 320,
    SCENE_HEIGHT = 180,
    SCENE_BYTES = SCENE_WIDTH * SCENE_HEIGHT * 4,
    SCENE_COUNT = 9,
    /* Each scene at each quality. */
    PICTURE_COUNT = SCENE_COUNT * 3,
    /* The one with the most kinds of thing in it. */
    BUSIEST_PICTURE = PICTURE_COUNT - 1,
};

/* Letters that need no font. */
extern const tern_glyph_source scene_glyphs;

/* Its scene's name and its quality's. */
void name_picture(int picture, char *name, size_t size);

/* A world that is ready for that picture to be drawn, for the caller to destroy. */
tern_world *make_scene(int picture);

/* Draws one whole frame. */
tern_status draw_scene(int picture, tern_renderer *renderer, tern_world *world);

#endif
