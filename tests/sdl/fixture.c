#include "fixture.h"

#include <dirent.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

tern_app *app;
tern_state *state;
tern_world *world;
test_allocator app_memory;
void (*draw_hud)(tern_canvas *canvas);
int focus_losses;

static char folder[32];

static const tern_binding bindings[] = {
    {"fire", FIRE, "space mouse:left pad1:a"},
    {"jump", JUMP, "enter mouse:wheel_up pad2:a"},
    {"move_y", MOVE_Y, "pad:left_y", TERN_BINDING_AXIS},
    {"tilt", TILT, "pad:accel_x", TERN_BINDING_AXIS},
    {NULL},
};

/* What a graphics driver keeps for good would look like a leak if it were unloaded. Some windows
 * open and close within one call, so this stands in for the C library's function and unloads none.
 */
__attribute__((visibility("default"))) int dlclose(void *handle)
{
    (void)handle;
    return 0;
}

static void draw(tern_state *drawn, tern_canvas *canvas)
{
    (void)drawn;
    if (draw_hud)
        draw_hud(canvas);
}

static void count_focus_loss(tern_state *losing)
{
    (void)losing;
    focus_losses++;
}

void create_app(void)
{
    static const tern_state_def play = {
        .name = "play", .draw = draw, .focus_lost = count_focus_loss};
    snprintf(folder, sizeof folder, "/tmp/tern-sdl-XXXXXX");
    ck_assert(mkdtemp(folder) && chdir(folder) == 0);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    test_allocator_init(&app_memory);
    app = tern_app_create(
        &(tern_app_desc){.bindings = bindings, .world.allocator = app_memory.allocator}, NULL);
    tern_app_push(app, &play, NULL);
    ck_assert_int_eq(tern_app_frame(app, 0), TERN_OK);
    state = tern_app_state(app, 0);
    world = state->world;
}

void destroy_app(void)
{
    tern_app_destroy(app);
    DIR *files = opendir(".");
    for (const struct dirent *file; files && (file = readdir(files));)
        unlink(file->d_name);
    ck_assert(files && closedir(files) == 0 && chdir("/") == 0 && rmdir(folder) == 0);
    ck_assert_uint_eq(app_memory.live_blocks, 0);
}

tern_world *create_stock_world(void)
{
    tern_world *made =
        tern_world_create(&(tern_world_desc){.allocator = app_memory.allocator}, NULL);
    ck_assert(!tern_world_register(made, &tern_stock_types) &&
              !tern_world_register(made, &tern_sdl_types));
    return made;
}

void open_window(void)
{
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", 1);
    tern_window_desc desc = {.width = WINDOW_WIDTH, .height = WINDOW_HEIGHT};
    ck_assert_msg(tern_window_open(app, &desc) == TERN_OK, "%s", tern_app_error(app)->message);
}

void run_frames(int count)
{
    for (int i = 0; i < count; i++)
        ck_assert_msg(tern_app_frame(app, 1.0 / 60) == TERN_OK, "%s", tern_app_error(app)->message);
}

static size_t jansson_successes;

static void *allocate_for_jansson(size_t size)
{
    if (!jansson_successes)
        return NULL;
    jansson_successes--;
    return malloc(size);
}

/* Only libtern-sdl links Jansson. */
void limit_jansson(size_t successes)
{
    void (*set_allocator)(void *(*)(size_t), void (*)(void *));
    void *found = dlsym(dlopen(NULL, RTLD_LAZY), "json_set_alloc_funcs");
    ck_assert_ptr_nonnull(found);
    memcpy((void *)&set_allocator, (const void *)&found, sizeof found);
    jansson_successes = successes;
    set_allocator(allocate_for_jansson, free);
}

void write_file(const char *name, const void *bytes, size_t size)
{
    ck_assert_int_eq(tern_file_write(name, bytes, size, NULL), TERN_OK);
}

void write_text(const char *name, const char *text)
{
    write_file(name, text, strlen(text));
}

void write_png(const char *name, uint32_t top, uint32_t bottom)
{
    const uint8_t pixels[] = {top >> 16,    top >> 8 & 255,    top & 255,    255,
                              bottom >> 16, bottom >> 8 & 255, bottom & 255, 255};
    tern_image *image = tern_image_create(&(tern_image_desc){1, 2, pixels}, NULL, NULL);
    ck_assert_int_eq(tern_image_write(image, name, NULL), TERN_OK);
    tern_image_release(image);
}

uint32_t pixel_at(const tern_image *image, uint32_t x, uint32_t y)
{
    tern_image_desc contents = tern_image_contents(image);
    if (x >= contents.width || y >= contents.height)
        ck_abort_msg("there is no pixel at %u, %u", x, y);
    const uint8_t *pixel = contents.pixels + 4 * ((size_t)y * contents.width + x);
    return (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
}

uint32_t shown_at(uint32_t x, uint32_t y)
{
    tern_image *picture = tern_renderer_capture(tern_window_renderer(app));
    uint32_t pixel = pixel_at(picture, x, y);
    tern_image_release(picture);
    return pixel;
}
