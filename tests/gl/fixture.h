/* An offscreen OpenGL 3.3 context, a renderer and a world, with ways to look at what is drawn. */
#ifndef TESTS_GL_FIXTURE_H
#define TESTS_GL_FIXTURE_H

#include "support/allocator.h"
#include "support/test.h"
#include <tern/renderer.h>
#include <tern/tern.h>

/* The picture's side. The camera is orthographic, looks down -z, and takes in 8 m each way. */
#define SIDE 128

extern test_allocator memory;
extern tern_renderer *renderer;
extern tern_world *world;
extern tern_entity camera;

void open_renderer(void);
/* Also asserts that nothing leaked. */
void close_renderer(void);

#define RIGID(...) tern_rigid_spawn(world, &(tern_rigid_desc){__VA_ARGS__})
#define FLAT(code) .material = {tern_color_hex(code), .unlit = true}

/* Runs a tick, begins a frame and draws the world. */
void begin_picture(void);
/* Ends the frame, asserts that OpenGL saw no error, and keeps the picture. */
tern_render_stats end_picture(void);
/* Both of those. */
tern_render_stats take_picture(void);

/* A pixel of the last picture, as 0xRRGGBB: by its column and row, or where a point is seen. */
uint32_t pixel_at(int x, int y);
uint32_t color_at(float x, float y);

bool colors_match(uint32_t a, uint32_t b);

#define assert_color(actual, expected)                                             \
    ck_assert_msg(colors_match(actual, expected), "%s is %06x, not %06x", #actual, \
                  (unsigned)(actual), (unsigned)(expected))

#endif
