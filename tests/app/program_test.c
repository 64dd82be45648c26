#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tern/program.h>
#include <unistd.h>

static tern_program program;
static const char *bots;
static bool json;
static FILE *printed;
static int real_stdout, real_stderr;

static void play_update(tern_state *state)
{
    int tick = (int)tern_world_ticks(state->world) + 1;
    if (tern_pressed(state->controls, FIRE))
        note("press%d", tick);
    if (tern_released(state->controls, FIRE))
        note("release%d", tick);
    if (tern_pressed(state->controls, PAUSE))
        tern_app_set_paused(state->app, true);
}

static void play_exit(tern_state *state)
{
    note("ticks%d seed%d", (int)tern_world_ticks(state->world),
         (int)tern_world_options(state->world)->seed);
}

static const tern_state_def play = {.name = "play", .update = play_update, .exit = play_exit};

static const tern_flag flags[] = {
    {"--bots", "A,B", "let bots play", .text = &bots},
    {"--json", NULL, "print a report", .on = &json},
    {NULL},
};

static void capture(void)
{
    program = (tern_program){.name = "demo",
                             .summary = "A demonstration.",
                             .version = "2.1",
                             .flags = flags,
                             .state = &play,
                             .app.bindings = app_bindings};
    printed = tmpfile();
    fflush(stdout);
    real_stdout = dup(STDOUT_FILENO);
    real_stderr = dup(STDERR_FILENO);
    dup2(fileno(printed), STDOUT_FILENO);
    dup2(fileno(printed), STDERR_FILENO);
}

static void restore(void)
{
    fflush(stdout);
    dup2(real_stdout, STDOUT_FILENO);
    dup2(real_stderr, STDERR_FILENO);
    fclose(printed);
}

TEST_FIXTURE(capture, restore)

static const char *output(void)
{
    static char text[4096];
    fflush(stdout);
    rewind(printed);
    text[fread(text, 1, sizeof text - 1, printed)] = '\0';
    return text;
}

enum {
    GOES_ON = -1
};

/* Parses a command line whose arguments are separated by '|'. */
static int parse(const char *line)
{
    static char text[256];
    char *argv[16], *rest;
    int argc = 0, status;
    snprintf(text, sizeof text, "demo|%s", line);
    for (char *word = strtok_r(text, "|", &rest); word; word = strtok_r(NULL, "|", &rest))
        argv[argc++] = word;
    return tern_program_parse(&program, argc, argv, &status) ? GOES_ON : status;
}

TEST(standard_and_own_flags_are_read_together)
{
    ck_assert_int_eq(parse("--bots|pro,easy|--frames=3|--json|--size|640x480|--screenshot|a.png"),
                     GOES_ON);
    ck_assert_str_eq(bots, "pro,easy");
    ck_assert(json && program.frames == 3 && program.width == 640 && program.height == 480);
    ck_assert_str_eq(program.screenshot, "a.png");
    ck_assert_str_eq(output(), "");
}

TEST(help_and_version_print_and_exit_with_0)
{
    ck_assert_int_eq(parse("--version"), 0);
    ck_assert_int_eq(parse("--help"), 0);
    assert_contains(output(), "demo 2.1\nusage: demo [FLAG]...\nA demonstration.");
    assert_contains(output(), "--bots A,B");
    assert_contains(output(), "--screenshot FILE.png");
}

static const char *const misuses[][2] = {
    {"--wat", "unknown flag \"--wat\""},
    {"--help|x\ny", "unknown flag \"x\\"},
    {"--ticks", "--ticks needs a value"},
    {"--ticks|-1", "whole number, not \"-1\""},
    {"--ticks|1x", "whole number"},
    {"--ticks|0", "at least 1"},
    {"--seed|99999999999999999999", "whole number"},
    {"--json=yes", "takes no value"},
    {"--size|640", "such as 1280x720"},
    {"--size|99999x1", "such as 1280x720"},
    {"--screenshot|a.png", "needs --frames"},
    {"--headless|--frames|1", "cannot go with --frames"},
    {"--keys|3:space 4:spcae", "\"4:spcae\""},
    {"--keys|space", "\"space\""},
    {"--keys|1:click=0.5", "\"1:click=0.5\""},
    {"--keys|1:type='Ada King", "\"1:type='Ada\""},
    {"--keys|1:+space=1", "\"1:+space=1\""},
    {"--keys|1:pad1:left_x=far", "\"1:pad1:left_x=far\""},
    {"--keys|1:type='Ada'2:space", "\"1:type='Ada'2:space\""},
    {"--keys|1:", "\"1:\""},
};

TEST_LOOP(a_wrong_flag_gives_a_usage_line_and_status_2, TERN_COUNT(misuses))
{
    ck_assert_int_eq(parse(misuses[_i][0]), 2);
    assert_contains(output(), misuses[_i][1]);
    assert_contains(output(), "\nusage: demo");
}

TEST(a_headless_run_plays_its_keys_for_the_ticks_asked)
{
    ck_assert_int_eq(parse("--headless|--ticks|9|--seed|7|--keys|2:space 4:+space 6:-space"),
                     GOES_ON);
    ck_assert_int_eq(tern_program_run_on(&program, NULL), 0);
    ck_assert_str_eq(journal(), "press2 release2 press4 release6 ticks9 seed7");
}

TEST(a_key_script_may_have_several_lines)
{
    ck_assert_int_eq(parse("--headless|--ticks|9|--keys|\n2:space\r\n\t4:space=1\n6:-space\n"),
                     GOES_ON);
    ck_assert_int_eq(tern_program_run_on(&program, NULL), 0);
    assert_contains(journal(), "press2 release2 press4 release6 ticks9");
}

TEST(going_online_with_no_way_to_open_a_transport_names_the_member)
{
    program.online = &(tern_online){NULL};
    ck_assert_int_eq(parse("--headless|--host|127.0.0.1:0"), GOES_ON);
    ck_assert_int_eq(tern_program_run_on(&program, NULL), 1);
    assert_contains(output(), "tern_online needs its `open`");
}

TEST(a_host_can_drive_a_program_a_frame_at_a_time)
{
    ck_assert_int_eq(parse("--ticks|9|--seed|7|--keys|2:space 4:+space 6:-space"), GOES_ON);
    tern_app *running = tern_program_start(&program, NULL);
    for (uint64_t frame = 1; frame <= 9; frame++) {
        ck_assert(tern_program_frame(running, 1) == (frame < 9));
        ck_assert_uint_eq(tern_app_clock(running).ticks, frame);
    }
    ck_assert(!tern_program_frame(running, 1));
    ck_assert_int_eq(tern_program_finish(running), 0);
    ck_assert_str_eq(journal(), "press2 release2 press4 release6 ticks9 seed7");
}

TEST(a_host_with_a_display_says_how_long_each_frame_took)
{
    static const tern_display display;
    tern_app *running = tern_program_start(&program, &display);
    ck_assert(tern_program_frame(running, 0.1));
    ck_assert_uint_eq(tern_app_clock(running).ticks, 6);
    ck_assert(!tern_program_frame(running, -1));
    ck_assert_int_eq(tern_program_finish(running), 1);
}

static double wait_too_long(tern_app *running)
{
    if (tern_app_clock(running).frames == 2)
        tern_app_quit(running);
    return 1;
}

static tern_status note_screenshot(tern_app *running, const char *path)
{
    note("%s@%d", path, (int)tern_app_clock(running).frames);
    return TERN_OK;
}

TEST(counted_frames_ignore_the_wall_clock)
{
    const tern_display display = {.wait = wait_too_long, .screenshot = note_screenshot};
    ck_assert_int_eq(tern_program_run_on(&program, &display), 0);
    ck_assert_str_eq(journal(), "ticks30 seed0");
    parse("--frames|5|--screenshot|a.png");
    ck_assert_int_eq(tern_program_run_on(&program, &display), 0);
    ck_assert_str_eq(journal(), "a.png@5 ticks5 seed0");
}

TEST(a_run_that_fails_prints_why_and_gives_status_1)
{
    parse("--ticks|9|--keys|2:escape");
    ck_assert_int_eq(tern_program_run_on(&program, NULL), 1);
    assert_contains(output(), "the clock was stopped");
    program.app.bindings = (const tern_binding[]){{"jump", 0, "nokey"}, {NULL}};
    ck_assert_int_eq(tern_program_run_on(&program, NULL), 1);
    assert_contains(output(), "nokey");
    ck_assert_int_eq(tern_program_run_on(NULL, NULL), 2);
    ck_assert(!tern_program_parse(NULL, 0, NULL, NULL));
}

TEST(the_config_folder_is_made_under_xdg_or_home)
{
    char home[] = "/tmp/tern-home-XXXXXX", endless[TERN_PATH_SIZE] = "";
    tern_file_path path;
    tern_error error;
    ck_assert_ptr_nonnull(mkdtemp(home));
    setenv("HOME", home, 1);
    setenv("XDG_CONFIG_HOME", "relative", 1);
    ck_assert_int_eq(tern_config_path("demo", "a.save", &path, NULL), TERN_OK);
    ck_assert_str_eq(path.text + strlen(home), "/.config/demo/a.save");
    for (int level = 0; level < 3; level++) {
        *strrchr(path.text, '/') = '\0';
        ck_assert_int_eq(rmdir(path.text), 0);
    }

    memset(endless, 'a', sizeof endless - 1);
    ck_assert_int_eq(tern_config_path("demo", endless, &path, NULL), TERN_ERROR_LIMIT);
    ck_assert_int_eq(tern_config_path("../up", "a", &path, NULL), TERN_ERROR_ARGUMENT);
    ck_assert_int_eq(tern_config_path("demo", "b/a", &path, NULL), TERN_ERROR_ARGUMENT);
    setenv("XDG_CONFIG_HOME", "/dev/null", 1);
    ck_assert_int_eq(tern_config_path("demo", "a", &path, &error), TERN_ERROR_IO);
    assert_contains(error.message, "cannot make the folder of /dev/null/demo/a");
    unsetenv("XDG_CONFIG_HOME");
    unsetenv("HOME");
    ck_assert_int_eq(tern_config_path("demo", "a", &path, NULL), TERN_ERROR_NOT_FOUND);
    ck_assert_str_eq(path.text, home);
}
