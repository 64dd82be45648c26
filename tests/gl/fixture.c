#include "fixture.h"

#include <SDL.h>
#include <dlfcn.h>
#include <epoxy/gl.h>

#define METERS 8
#define TOLERANCE 2 /* Of 255. */

test_allocator memory;
tern_renderer *renderer;
tern_world *world;
tern_entity camera;

static SDL_Window *window;
static SDL_GLContext context;
static tern_image *picture;

static void open_context(void)
{
    SDL_setenv("SDL_VIDEODRIVER", "offscreen", true);
    SDL_setenv("LIBGL_ALWAYS_SOFTWARE", "1", true);
    SDL_setenv("MESA_GL_VERSION_OVERRIDE", "3.3", true);
    SDL_setenv("MESA_GLSL_VERSION_OVERRIDE", "330", true);
    ck_assert_msg(SDL_Init(SDL_INIT_VIDEO) == 0, "%s", SDL_GetError());
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    window = SDL_CreateWindow("test", 0, 0, SIDE, SIDE, SDL_WINDOW_OPENGL);
    context = window ? SDL_GL_CreateContext(window) : NULL;
    ck_assert_msg(context, "%s", SDL_GetError());
    /* What the driver keeps for good would look like a leak if it were unloaded. */
    dlopen("swrast_dri.so", RTLD_NOW | RTLD_NOLOAD | RTLD_NODELETE);
    dlopen("libgallium_dri.so", RTLD_NOW | RTLD_NOLOAD | RTLD_NODELETE);
    dlopen("libEGL_mesa.so.0", RTLD_NOW | RTLD_NOLOAD | RTLD_NODELETE);
}

void open_renderer(void)
{
    tern_error error;
    open_context();
    test_allocator_init(&memory);
    renderer = tern_renderer_create(&(tern_renderer_desc){.allocator = memory.allocator}, &error);
    ck_assert_msg(renderer, "%s", error.message);
    world = tern_world_create(&(tern_world_desc){.allocator = memory.allocator}, NULL);
    camera = tern_camera_spawn(
        world, tern_vec3_make(0, 0, 10), tern_vec3_make(0, 0, 0),
        &(tern_camera){TERN_ORTHOGRAPHIC, .height = METERS, .background = {0, 0, 0, 1}});
}

void close_renderer(void)
{
    tern_image_release(picture);
    picture = NULL;
    tern_world_destroy(world);
    tern_renderer_destroy(renderer);
    ck_assert_uint_eq(glGetError(), GL_NO_ERROR);
    ck_assert_uint_eq(memory.live_blocks, 0);
    SDL_GL_DeleteContext(context);
    SDL_DestroyWindow(window);
    SDL_Quit();
}

void begin_picture(void)
{
    ck_assert_int_eq(tern_world_tick(world), TERN_OK);
    ck_assert_int_eq(tern_renderer_begin(renderer, SIDE, SIDE), TERN_OK);
    ck_assert_msg(!tern_renderer_draw(renderer, world, 1), "%s",
                  tern_renderer_error(renderer)->message);
}

tern_render_stats end_picture(void)
{
    ck_assert_msg(!tern_renderer_end(renderer), "%s", tern_renderer_error(renderer)->message);
    tern_image_release(picture);
    picture = tern_renderer_capture(renderer);
    ck_assert_ptr_nonnull(picture);
    ck_assert_uint_eq(glGetError(), GL_NO_ERROR);
    return tern_renderer_stats(renderer);
}

tern_render_stats take_picture(void)
{
    begin_picture();
    return end_picture();
}

uint32_t pixel_at(int x, int y)
{
    tern_image_desc image = tern_image_contents(picture);
    const uint8_t *pixel = &image.pixels[4 * (y * image.width + x)];
    return (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

uint32_t color_at(float x, float y)
{
    return pixel_at((int)((0.5F + x / METERS) * SIDE), (int)((0.5F - y / METERS) * SIDE));
}

bool colors_match(uint32_t a, uint32_t b)
{
    for (int shift = 0; shift < 24; shift += 8)
        if (abs((int)(a >> shift & 255) - (int)(b >> shift & 255)) > TOLERANCE)
            return false;
    return true;
}
