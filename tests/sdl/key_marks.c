/* For keyboard.sh: a window whose title names some keys as they are marked. */
#include <stdio.h>
#include <tern/sdl.h>

static void show_marks(tern_state *state)
{
    const tern_bindings *bindings = tern_app_bindings(state->app);
    char title[TERN_ERROR_SIZE];
    snprintf(title, sizeof title, "marks %s, %s, %s", tern_bindings_label(bindings, "w").text,
             tern_bindings_label(bindings, "a/d").text,
             tern_bindings_label(bindings, "space").text);
    tern_window_set_title(state->app, title);
}

int main(int argc, char **argv)
{
    static const tern_state_def marks = {"marks", .update = show_marks};
    return tern_main(argc, argv, &(tern_program){"marks", .state = &marks});
}
