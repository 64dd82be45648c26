#include "sweep.h"

TEST_FIXTURE(sweep_open, sweep_close)

TEST(live_code_refuses_bad_arguments)
{
    static const tern_program program = {"game", .state = &stage_state_def};
    char tool[] = "tern-live", flag[] = "--version", *arguments[] = {tool, flag, NULL};
    tern_app *started = tern_program_start(&program, NULL);
    ck_assert_int_eq(tern_file_write("game.so", "", 0, NULL), TERN_OK);
    FINDS(tern_live_watch(NEEDED(started), TEXT("game.so")) == TERN_OK);
    FINDS(tern_live_main(2, NEEDED(arguments), OPTIONAL(&(tern_display){0})) == 0);
    ck_assert_int_eq(tern_program_finish(started), 0);
}
