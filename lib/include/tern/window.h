/** @file
 * The window: an app system that sends what devices do as events, and draws the visible states.
 *
 *     int main(int argc, char **argv)
 *     {
 *         return tern_main(argc, argv, &(tern_program){.name = "orbits", .state = &play});
 *     }
 *
 * F11 and Alt+Enter toggle fullscreen, and F12 the inspector. SDL has one event queue, so a process
 * has one window at a time, used from its main thread. Failures are in tern_app_error(). */
#ifndef TERN_WINDOW_H
#define TERN_WINDOW_H

#include <tern/program.h>
#include <tern/renderer.h>

TERN_BEGIN_DECLS

/** Reads the command line and runs the program, as tern_program_parse() and tern_program_run() do.
 * Returns the exit status. */
TERN_API int tern_main(int argc, char **argv, const tern_program *program);

/** The display that shows a program in a window, for tern_program_start(). It is static. */
TERN_API const tern_display *tern_window_display(void);

/** Runs a program to its end, in a window unless it is headless. Returns the exit status: 0, or 1
 * after printing the cause. */
TERN_API int tern_program_run(const tern_program *program);

/** Options for tern_window_open(). */
typedef struct tern_window_desc {
    const char *title; /**< Default: "Tern". */
    int width;         /**< In the desktop's units, up to 16,384. Default: 1280. */
    int height;        /**< Default: 720. */
    bool fullscreen;   /**< Covers the desktop. */
    bool offscreen;    /**< Shows nothing, reads no devices and needs no display: for pictures. */
    TERN_RESERVED;     /**< Zero. */
} tern_window_desc;

/** Opens a resizable window, which each tern_app_frame() then serves, and which closes with the
 * application. `desc` may be NULL. Fails with TERN_ERROR_UNAVAILABLE, saying what to do, if there
 * is no display or no OpenGL 3.3. */
TERN_API tern_status tern_window_open(tern_app *app, const tern_window_desc *desc);

/** Waits until the next frame is due, if vertical sync has not, and returns the real seconds since
 * the last call: `while (tern_app_running(app)) tern_app_frame(app, tern_window_wait(app));` */
TERN_API double tern_window_wait(tern_app *app);

/** The picture's size in pixels, which on a HiDPI display is more than was asked for. Zero without
 * a window. */
TERN_API tern_vec2 tern_window_size(const tern_app *app);

/** Changes the window's title. Does nothing without a window, or for NULL. */
TERN_API void tern_window_set_title(tern_app *app, const char *title);

/** Whether the window covers the desktop. False without one. */
TERN_API bool tern_window_fullscreen(const tern_app *app);

/** Enters or leaves fullscreen. Fails without a window, or if the desktop refuses. */
TERN_API tern_status tern_window_set_fullscreen(tern_app *app, bool fullscreen);

/** Draws the visible states and saves them as a PNG file. Fails without a window, from a `draw`
 * hook, or if the file cannot be written. */
TERN_API tern_status tern_window_screenshot(tern_app *app, const char *path);

/** The window's renderer, for its quality and statistics. The window owns it. NULL, which is no
 * error, without a window. */
TERN_API tern_renderer *tern_window_renderer(tern_app *app);

/** Whether gamepad `pad`, numbered from 1 as in "pad1:a", is plugged in. */
TERN_API bool tern_window_has_pad(const tern_app *app, int pad);

/** Shakes gamepad `pad`, numbered from 1, or all of them for 0. `heavy` and `light` are the
 * strengths of its two motors, from 0 to 1. As with a sound, a tick that runs again does not start
 * it again. With no window, gamepad or motors it does nothing. Fails for a number out of range, or
 * past 60 seconds. */
TERN_API tern_status tern_window_rumble(tern_app *app, int pad, float heavy, float light,
                                        float seconds);

/** Turns on the motion sensors of the device and of gamepads, present and future, as sources such
 * as "device:accel_x" and "pad:gyro_y". An axis reads 1 at one g, or at one turn a second. Fails
 * with TERN_ERROR_UNAVAILABLE if there is none just now. */
TERN_API tern_status tern_window_enable_motion(tern_app *app);

TERN_END_DECLS
#endif
