/* Making and ending an application, and what it holds. */
#include "app/app.h"
#include "base/text.h"

static const float default_max_frame_seconds = 0.25f, longest_max_frame_seconds = 60;

/* A world made with the options checks them and fills in their defaults. */
static bool complete_world_options(tern_world_desc *options, tern_error *error)
{
    tern_world *trial = tern_world_create(options, error);
    if (!trial)
        return false;
    *options = *tern_world_options(trial);
    tern_world_destroy(trial);
    return true;
}

tern_app *tern_app_create(const tern_app_desc *desc, tern_error *error)
{
    tern_app_desc options = desc ? *desc : (tern_app_desc){0};
    if (!(options.max_frame >= 0 && options.max_frame <= longest_max_frame_seconds)) {
        tern_error_set(error, TERN_ERROR_ARGUMENT, "max_frame must be from 0 to %g seconds",
                       longest_max_frame_seconds);
        return NULL;
    }
    if (options.max_frame == 0)
        options.max_frame = default_max_frame_seconds;
    if (!complete_world_options(&options.world, error))
        return NULL;

    tern_app *app = tern_allocate(&options.world.allocator, sizeof *app);
    if (!app) {
        tern_error_set(error, TERN_ERROR_MEMORY, "no memory for the application");
        return NULL;
    }
    app->options = options;
    app->clock.scale = 1;
    app->theme = tern_ui_default_theme();
    tn_events_init(app);
    app->bindings = tern_bindings_create(options.bindings, tn_app_allocator(app), error);
    if (!app->bindings) {
        tern_app_destroy(app);
        return NULL;
    }
    return app;
}

void tern_app_destroy(tern_app *app)
{
    if (!app)
        return;
    if (app->in_callback || app->starting) {
        tern_app_fail(
            app, TERN_ERROR_STATE,
            "an application cannot be destroyed from its own callback: use tern_app_quit");
        return;
    }
    app->in_callback = true;
    tn_stack_close(app);
    tn_online_close(app);
    (void)tn_run_journal_close(app);
    tn_app_systems_close(app);
    tn_events_free(app);
    tern_bindings_destroy(app->bindings);
    tern_allocator allocator = *tn_app_allocator(app);
    tern_free(&allocator, app, sizeof *app);
}

bool tern_app_running(const tern_app *app)
{
    return app && !app->quitting && (app->stack.count > 0 || app->stack.change_count > 0);
}

void tern_app_quit(tern_app *app)
{
    if (app && !tn_stack_in_trial(app))
        app->quitting = true;
}

tern_bindings *tern_app_bindings(tern_app *app)
{
    return app ? app->bindings : NULL;
}

const tern_app_desc *tern_app_options(const tern_app *app)
{
    return app ? &app->options : NULL;
}

const tern_error *tern_app_error(const tern_app *app)
{
    static const tern_error no_app = {TERN_ERROR_ARGUMENT, "the application is NULL"};
    return app ? &app->error : &no_app;
}

tern_status tern_app_fail(tern_app *app, tern_status status, const char *format, ...)
{
    if (!app)
        return TERN_ERROR_ARGUMENT;
    TN_REPORT(&app->error, &app->options.world.log, status, format);
    return status;
}
