/* Frames on displays that SDL describes rightly, wrongly or not at all. This program stands in for
 * SDL's clock and for the display, so no real time passes. */
#include "support/test.h"

#include <SDL.h>
#include <stdlib.h>
#include <tern/window.h>

#define STAND_IN __attribute__((visibility("default")))

enum {
    MICROSECONDS = 1000000,
    OVERSLEEP = 80,
    SETTLING_FRAMES = 60,
    COUNTED_FRAMES = 200
};

typedef struct {
    int reported; /* Hertz, as SDL has it. */
    int synced;   /* The hertz that a swap waits for, or 0 if it does not wait. */
    int work;     /* Microseconds in a frame. */
    int expected; /* Frames a second. */
} screen;

static screen shown_on;
static uint64_t now = 1;

STAND_IN Uint64 SDL_GetPerformanceCounter(void)
{
    return now;
}

STAND_IN Uint64 SDL_GetPerformanceFrequency(void)
{
    return MICROSECONDS;
}

STAND_IN void SDL_Delay(Uint32 ms)
{
    now += ms * 1000ULL + OVERSLEEP;
}

STAND_IN int SDL_GetCurrentDisplayMode(int displayIndex, SDL_DisplayMode *mode)
{
    (void)displayIndex;
    *mode = (SDL_DisplayMode){.refresh_rate = shown_on.reported};
    return 0;
}

/* A driver may say so, and yet not wait. */
STAND_IN int SDL_GL_GetSwapInterval(void)
{
    return 1;
}

STAND_IN void SDL_GL_SwapWindow(SDL_Window *window)
{
    (void)window;
    now += (uint64_t)shown_on.work;
    if (shown_on.synced)
        now += MICROSECONDS / shown_on.synced - now % (MICROSECONDS / shown_on.synced);
}

/* Or what the graphics driver keeps for good would look like a leak. */
STAND_IN int dlclose(void *handle);
int dlclose(void *handle)
{
    (void)handle;
    return 0;
}

static tern_app *app;

static void open_window(void)
{
    static const tern_state_def empty = {"empty"};
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    app = tern_app_create(NULL, NULL);
    ck_assert_int_eq(tern_window_open(app, &(tern_window_desc){.width = 8, .height = 8}), TERN_OK);
    ck_assert_int_eq(tern_app_push(app, &empty, NULL), TERN_OK);
}

static void close_window(void)
{
    tern_app_destroy(app);
}

TEST_FIXTURE(open_window, close_window)

static void assert_even_frames(screen on)
{
    shown_on = on;
    for (int frame = 0; frame < SETTLING_FRAMES + COUNTED_FRAMES; frame++) {
        double seconds = tern_window_wait(app);
        if (frame >= SETTLING_FRAMES)
            ck_assert_double_eq_tol(seconds * on.expected, 1, on.synced ? 0.01 : 0.15);
        ck_assert_int_eq(tern_app_frame(app, seconds), TERN_OK);
    }
}

static const screen screens[] = {
    {60, 144, 2000, 144}, {0, 144, 2000, 144}, {144, 144, 2000, 144}, {60, 240, 500, 240},
    {60, 144, 5000, 144}, {60, 60, 2000, 60},  {60, 0, 2000, 60},     {0, 0, 100, 60},
    {144, 0, 2000, 144},  {60, 0, 6900, 60},
};

TEST_LOOP(frames_come_at_the_real_rate_with_vertical_sync_and_else_at_the_reported,
          TERN_COUNT(screens))
{
    assert_even_frames(screens[_i]);
}

TEST(the_pace_follows_a_change_of_display)
{
    assert_even_frames((screen){60, 144, 2000, 144});
    assert_even_frames((screen){50, 0, 2000, 50});
    assert_even_frames((screen){0, 120, 2000, 120});
}
