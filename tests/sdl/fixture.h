/* An application with one state, working in a folder of its own. */
#ifndef TESTS_SDL_FIXTURE_H
#define TESTS_SDL_FIXTURE_H

#include "support/allocator.h"
#include "support/test.h"

#include <tern/sdl.h>

enum {
    FIRE,
    JUMP
};
enum {
    MOVE_Y,
    TILT
};

enum {
    WINDOW_WIDTH = 160,
    WINDOW_HEIGHT = 90
};

extern tern_app *app;
extern tern_state *state;
extern tern_world *world;
extern test_allocator app_memory;

/* Called from the state's draw hook, if set. */
extern void (*draw_hud)(tern_canvas *canvas);

/* How often the state has lost focus. */
extern int focus_losses;

void create_app(void);

/* Destroys the application, checks that nothing leaked, and removes the folder. */
void destroy_app(void);

/* A world that knows the types of both libraries, and takes its memory from `app_memory`. */
tern_world *create_stock_world(void);

/* Opens a window that reads devices, and needs no display. */
void open_window(void);

/* Runs frames of one tick each, which must succeed. */
void run_frames(int count);

/* Lets Jansson make this many more allocations, and refuses the rest. */
void limit_jansson(size_t successes);

void write_file(const char *name, const void *bytes, size_t size);
void write_text(const char *name, const char *text);

/* Writes a PNG file two pixels high, with these colours, as 0xRRGGBB, above and below. */
void write_png(const char *name, uint32_t top, uint32_t bottom);

/* A pixel of an RGBA image, as 0xRRGGBB. */
uint32_t pixel_at(const tern_image *image, uint32_t x, uint32_t y);

/* A pixel of the window's last frame. */
uint32_t shown_at(uint32_t x, uint32_t y);

#endif
