/* Running a program that is all in a shared object. */
#include "reload/reload.h"

#include <stdlib.h>
#include <string.h>

/* Answers a command line that does not begin with a file. */
static int explain(int argc, char **argv)
{
    /* The name begins the usage line, and also the version's. */
    bool asks_version = argc > 1 && argv && argv[1] && strcmp(argv[1], "--version") == 0;
    tern_program host = {
        .name = asks_version ? "tern-live" : "tern-live GAME.so",
        .summary = "Runs a game from a shared object, and takes each new build of that.",
    };
    int status;
    if (!tern_program_parse(&host, argc, argv, &status))
        return status;
    return tern_program_misuse(&host, "the game's shared object must come first");
}

int tern_live_main(int argc, char **argv, const tern_display *display)
{
    if (argc < 2 || !argv || !argv[1] || argv[1][0] == '-')
        return explain(argc, argv);
    const char *path = argv[1];
    /* The stamp comes first, so that a write during the load is seen as a change. */
    const tn_stamp taken = tn_file_stamp(path);
    tern_error error;
    const tern_live_code *code = tn_live_code_load(path, &(tern_allocator){0}, &error);
    if (!code) {
        tern_log_write(&(tern_log){tern_log_stderr}, TERN_LOG_ERROR, "cannot run %s: %s", path,
                       error.message);
        return EXIT_FAILURE;
    }
    tern_program program = *code->program;
    int status;
    if (!tern_program_parse(&program, argc - 1, argv + 1, &status))
        return status;
    tern_app *app = tern_program_start(&program, display);
    if (app)
        app->run.status = tn_live_watch_from(app, path, taken);
    return tn_program_run_to_end(app);
}
