/* The app system that notices a new build. */
#include "reload/reload.h"

/* How long a file must stay as it is to count as finished: a linker may write it in pieces. */
static const double settling_seconds = 0.1;

typedef struct {
    tern_file_path path;
    const char *name;  /* The last part of the path, for messages. */
    uint64_t tried;    /* The version that was last taken or refused. */
    uint64_t seen;     /* The version at the last frame. */
    double settled_at; /* When that will count as finished, by the application's clock. */
} Watch;

static tern_status take(tern_app *app, const char *path, tern_error *error)
{
    if (app->run.journal && app->clock.ticks > 0)
        return tern_error_set(error, TERN_ERROR_STATE,
                              "a run with --record or --replay must keep the code it began with");
    const tern_live_code *code = tn_live_code_load(path, tn_app_allocator(app), error);
    return code ? tn_live_swap(app, code, error) : error->status;
}

static void poll_file(tern_app *app, void *system)
{
    Watch *watch = system;
    const tn_stamp stamp = tn_file_stamp(watch->path.text);
    if (stamp.version != watch->seen) {
        watch->seen = stamp.version;
        watch->settled_at = app->clock.seconds + settling_seconds;
    }
    /* A build that fails often leaves no file, and has said why itself. */
    if (stamp.kind != TN_FILE_ORDINARY || stamp.version == watch->tried ||
        app->clock.seconds < watch->settled_at)
        return;
    watch->tried = stamp.version;
    tern_error error;
    if (take(app, watch->path.text, &error))
        tern_app_fail(app, error.status, "%s was not reloaded: %s", watch->name, error.message);
    else
        tern_log_write(&app->options.world.log, TERN_LOG_INFO, "reloaded %s", watch->name);
}

static const tern_app_system_def Watch_def = {
    .name = "live code", .size = sizeof(Watch), .begin_frame = poll_file};

tern_status tn_live_watch_from(tern_app *app, const char *path, tn_stamp taken)
{
    if (!app || !path)
        return tern_app_fail(app, TERN_ERROR_ARGUMENT, "the path of the code to watch is NULL");
    if (!app->run.program.state)
        return tern_app_fail(app, TERN_ERROR_STATE,
                             "live code needs an application that a tern_program started");
    tern_file_path resolved;
    const tn_stamp stamp = tn_file_stamp(path);
    if (!tn_path_resolve(path, &resolved) || (!taken.kind && stamp.kind != TN_FILE_ORDINARY))
        return tern_app_fail(app, TERN_ERROR_NOT_FOUND, "cannot watch %s: no such file", path);
    Watch *watch = TERN_APP_SYSTEM(app, Watch);
    if (!watch)
        return app->error.status;
    *watch = (Watch){.path = resolved,
                     .name = watch->path.text + tn_folder_length(resolved.text),
                     .tried = taken.version,
                     .seen = taken.kind ? taken.version : stamp.version};
    return TERN_OK;
}

tern_status tern_live_watch(tern_app *app, const char *path)
{
    return tn_live_watch_from(app, path, (tn_stamp){0});
}
