/* A program run in a window. */
#include "sdl/window.h"

/* Frames drawn ahead of a screenshot, so that it has the last frame's statistics to show. */
enum {
    WARM_UP_FRAMES = 2
};

static tern_status open_window(tern_app *app, const tern_program *program)
{
    tern_window_desc desc = {
        .title = program->title ? program->title : program->name,
        .width = program->width,
        .height = program->height,
        .fullscreen = program->fullscreen,
        .offscreen = program->frames > 0 || program->screenshot,
    };
    tern_status status = tern_window_open(app, &desc);
    if (!status && program->screenshot && program->frames > WARM_UP_FRAMES)
        tn_window_find(app)->first_drawn_frame = program->frames - WARM_UP_FRAMES + 1;
    return status;
}

const tern_display *tern_window_display(void)
{
    static const tern_display window = {
        .open = open_window,
        .wait = tern_window_wait,
        .screenshot = tern_window_screenshot,
    };
    return &window;
}

int tern_program_run(const tern_program *program)
{
    return tern_program_run_on(program, tern_window_display());
}

int tern_main(int argc, char **argv, const tern_program *program)
{
    if (!program)
        return tern_program_misuse(NULL, "the program is NULL");
    tern_program asked = *program;
    int exit_status;
    return tern_program_parse(&asked, argc, argv, &exit_status) ? tern_program_run(&asked)
                                                                : exit_status;
}
