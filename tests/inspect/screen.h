/* Reads the text on a canvas back, so that an interface can be tested as it is seen. */
#ifndef TESTS_INSPECT_SCREEN_H
#define TESTS_INSPECT_SCREEN_H

#include <tern/tern.h>

/* A canvas whose letters can be told apart, for the caller to destroy. */
tern_canvas *screen_create(void);

/* Draws the interfaces and the inspector, and returns the letters on the canvas in the order drawn.
 * Spaces are left out. The text lasts until the next call. */
const char *screen_read(tern_canvas *canvas, tern_app *app);

/* Whether they show `text`, with any spacing. */
bool screen_shows(tern_canvas *canvas, tern_app *app, const char *text);

/* Where `text` begins, as a mouse position. Fails the test if it is not shown. */
tern_vec2 screen_find(tern_canvas *canvas, tern_app *app, const char *text);

#endif
