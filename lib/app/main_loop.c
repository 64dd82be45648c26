/* Running a program from its first state to its end. */
#include "app/key_script.h"

#include <stdlib.h>
#include <tern/program.h>

static bool reached(uint64_t count, uint64_t limit)
{
    return limit > 0 && count >= limit;
}

static tern_status run_frames(tern_app *app, const tern_program *program,
                              const tern_display *display)
{
    /* Counted runs do not look at the wall clock, so that they always come out the same. */
    bool real_time = display && display->wait && !program->frames && !program->ticks;
    double tick_seconds = 1.0 / tern_app_options(app)->world.tick_rate;
    tern_status status = TERN_OK;
    while (!status && tern_app_running(app)) {
        tern_clock clock = tern_app_clock(app);
        if (reached(clock.frames, program->frames) || reached(clock.ticks, program->ticks))
            break;
        /* With no display nothing could restart a stopped clock. */
        if (!display && (clock.paused || clock.scale == 0))
            return tern_app_fail(app, TERN_ERROR_STATE, "the clock was stopped in a headless run");
        tn_key_script_play(program->keys, clock.frames + 1, tern_app_bindings(app));
        status = tern_app_frame(app, real_time ? display->wait(app) : tick_seconds);
    }
    return status;
}

static tern_status run(tern_app *app, const tern_program *program, const tern_display *display)
{
    tern_error error;
    if (program->keys && tn_key_script_check(program->keys, &error))
        return tern_app_fail(app, error.status, "%s", error.message);
    tern_status status = display && display->open ? display->open(app, program) : TERN_OK;
    if (!status)
        status = tern_app_push(app, program->state, program->data);
    if (!status)
        status = run_frames(app, program, display);
    if (status || !program->screenshot)
        return status;
    if (!display || !display->screenshot)
        return tern_app_fail(app, TERN_ERROR_UNAVAILABLE, "a screenshot needs a window");
    return display->screenshot(app, program->screenshot);
}

int tern_program_run_on(const tern_program *program, const tern_display *display)
{
    if (!program)
        return tern_program_misuse(NULL, "the program is NULL");
    tern_app_desc options = program->app;
    if (!options.world.log.write)
        options.world.log = (tern_log){tern_log_stderr};

    tern_error error;
    tern_app *app = tern_app_create(&options, &error);
    if (!app) {
        tern_log_stderr(NULL, TERN_LOG_ERROR, error.message);
        return EXIT_FAILURE;
    }
    tern_status status = run(app, program, program->headless ? NULL : display);
    if (status && options.world.log.write != tern_log_stderr)
        tern_log_stderr(NULL, TERN_LOG_ERROR, tern_app_error(app)->message);
    tern_app_destroy(app);
    return status ? EXIT_FAILURE : EXIT_SUCCESS;
}
