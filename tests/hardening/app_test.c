#include "sweep.h"

TEST_FIXTURE(sweep_open, sweep_close)

#define BINDINGS OWNER(tern_app_bindings(stage.app))
#define STATE OWNER(tern_app_state(stage.app, 0))
#define CONTROLS NEEDED(&(tern_controls){1, 1, 1, {TERN_AXIS_FULL}, {TERN_AXIS_FULL}})
#define BINDING TEXT("jump"), INTEGER(1), TEXT_OR_NULL("a pad:a"), CHOICE(0), INTEGER(0)

TEST(input_refuses_bad_arguments)
{
    FAILS(tern_input_feed(WORLD, OPTIONAL(&(tern_input){0})));
    FINDS(tern_input_get(OPTIONAL(stage.world)));
    FINDS(tern_held(CONTROLS, INTEGER(0)));
    FINDS(tern_pressed(CONTROLS, INTEGER(0)));
    FINDS(tern_released(CONTROLS, INTEGER(0)));
    FINDS(tern_axis(CONTROLS, INTEGER(0)) > 0);
    FINDS(tern_pointer(CONTROLS).x > 0);
    SURVIVES(tern_controls_advance(CONTROLS));
    SURVIVES(tern_controls_hold(CONTROLS, INTEGER(0), true));
    SURVIVES(tern_controls_set_axis(CONTROLS, INTEGER(0), NUMBER(1)));
    MAKES(tern_bindings_create(OPTIONAL((tern_binding[2]){{"jump", INTEGER(1)}}), ALLOCATOR, ERROR),
          tern_bindings_destroy);
    SURVIVES(tern_bindings_destroy(OPTIONAL(tern_bindings_create(NULL, NULL, NULL))));
    FAILS(tern_bindings_set(BINDINGS, NEEDED(&(tern_binding){BINDING}), ERROR));
    FINDS(tern_bindings_find(BINDINGS, INTEGER(0), TEXT("fire")));
    SURVIVES(tern_bindings_last_pressed(BINDINGS));
    FINDS(tern_bindings_report(BINDINGS, TEXT("pad1:left_x"), NUMBER(1)) == TERN_OK);
    SURVIVES(tern_bindings_report_pointer(BINDINGS, POINT));
    SURVIVES(tern_bindings_release(BINDINGS, TEXT("pad1:")));
    SURVIVES(tern_bindings_take(BINDINGS));
    FINDS(tern_bindings_label(OPTIONAL(tern_app_bindings(stage.app)), TEXT("a/d")).text[0]);
    FINDS(tern_bindings_report_mark(BINDINGS, TEXT("w"), TEXT_OR_NULL("Z")) == TERN_OK);
    FINDS(tern_key_name(COUNT(4)));
}

TEST(an_application_refuses_bad_arguments)
{
    static const tern_app_system_def system = {"system", 8};
    const tern_app_system_def *systems[1];
    MAKES(tern_app_create(
              OPTIONAL(&(tern_app_desc){.world.tick_rate = COUNT(60), .max_frame = NUMBER(1)}),
              ERROR),
          tern_app_destroy);
    SURVIVES(tern_app_destroy(OPTIONAL(tern_app_create(NULL, NULL))));
    FAILS(tern_app_frame(APP, NUMBER(0.02F)));
    FAILS(tern_app_tick(APP));
    FINDS(tern_app_running(APP));
    SURVIVES(tern_app_quit(APP));
    SURVIVES(tern_app_lose_focus(APP));
    FINDS(tern_app_bindings(APP));
    FINDS(tern_app_options(APP));
    FINDS(tern_app_error(OPTIONAL(stage.app)));
    SURVIVES(tern_app_fail(APP, CHOICE(TERN_ERROR_IO), OPTIONAL("%d"), 1));
    FINDS(tern_world_app(WORLD));
    FINDS(tern_app_clock(APP).ticks);
    SURVIVES(tern_app_set_paused(APP, true));
    SURVIVES(tern_app_step(APP));
    FAILS(tern_app_set_time_scale(APP, NUMBER(1)));
    GIVES(tern_app_system(APP, NEEDED(&system)));
    SURVIVES(tern_app_system_find(APP, NEEDED(&system)));
    SURVIVES(tern_app_systems(APP, OPTIONAL(systems), 1));
    FINDS(tern_app_tasks(APP));
}

TEST(the_stack_refuses_bad_arguments)
{
    FAILS(tern_app_push(APP, NEEDED(&stage_state_def), NULL));
    FAILS(tern_app_pop(APP));
    FAILS(tern_app_replace(APP, NEEDED(&stage_state_def), NULL));
    FAILS(tern_app_clear(APP));
    FINDS(tern_app_state(APP, SIZE(0)));
    FINDS(tern_app_visible_states(APP));
    SURVIVES(tern_state_blend(STATE));
    FAILS(tern_state_tick(STATE));
    FAILS(tern_state_set_world(STATE, NEEDED(stage.world)));
}

/* These print. Their results go to a file, and their complaints to the log. */
TEST(programs_refuse_bad_arguments)
{
    char *arguments[] = {(char[]){"game"}, (char[]){"types"}, NULL};
    tern_file_path path;
    int status;
    ck_assert(freopen("printed", "w", stdout));
    FINDS(tern_program_parse(NEEDED(&(tern_program){ANY_TEXT("game")}), 1, OPTIONAL(arguments),
                             OPTIONAL(&status)));
    FINDS(tern_program_misuse(OPTIONAL(&(tern_program){"game"}), OPTIONAL("%d"), 1) == 2);
    FINDS(tern_program_run_on(
              NEEDED(&(tern_program){OPTIONAL("game"), .state = NEEDED(&stage_state_def),
                                     .ticks = 1, .keys = TEXT_OR_NULL("1:a")}),
              OPTIONAL(&(tern_display){0})) == 0);
    const tern_program headless = {"game", .state = &stage_state_def, .headless = true};
    SURVIVES(tern_program_finish(tern_program_start(NEEDED(&headless), NULL)));
    SURVIVES(tern_program_start(NULL, OPTIONAL(&(tern_display){0})));
    tern_app *started = tern_program_start(&headless, NULL);
    FINDS(tern_program_frame(NEEDED(started), 0));
    ck_assert_int_eq(tern_program_finish(started), 0);
    FAILS(tern_config_path(TEXT("game"), NEEDED(ANY_TEXT("file")), NEEDED(&path), ERROR));
    tern_bytes kept = {0};
    FAILS(tern_config_write(APP, TEXT("game"), NEEDED(ANY_TEXT("file")), NEEDED(&kept), ERROR));
    FAILS(tern_config_read(APP, TEXT("game"), TEXT("file"), NEEDED(&kept), ERROR));
    tern_bytes_free(&kept);
    FINDS(tern_scene_tool_main(2, NEEDED(arguments),
                               NEEDED(&(tern_scene_tool){OPTIONAL("tool"), {&tern_input_types}})) ==
          0);
    FAILS(tern_scene_tool_register(WORLD, NEEDED(&(tern_scene_tool){"tool", {&tern_stock_types}})));
}

static void show_inspector(void)
{
    tern_inspector_set_visible(stage.app, true);
    tern_inspector_select(stage.app, stage.own.ball);
    tern_inspector_draw(stage.app, stage.canvas, 0);
    tern_trace_start(stage.world);
}

TEST(inspection_refuses_bad_arguments)
{
    FILE *file = fopen("dump", "w");
    sweep_prepare_with(show_inspector);
    FAILS(tern_world_dump(WORLD, ENTITY_OR_NULL(ball), NEEDED(file)));
    FAILS(tern_trace_start(WORLD));
    FAILS(tern_trace_stop(WORLD));
    FAILS(tern_trace_dump(WORLD, ANY_ENTITY, NEEDED(file)));
    FAILS(tern_inspector_set_visible(APP, false));
    FINDS(tern_inspector_visible(APP));
    FAILS(tern_inspector_offer(APP, OPTIONAL(stage.other_world)));
    FAILS(tern_inspector_select(APP, ENTITY));
    SURVIVES(tern_inspector_draw(APP, NEEDED(stage.canvas), ANY_SIZE(1)));
    SURVIVES(tern_inspector_press(APP, TEXT("mouse:left"), POINT));
    SURVIVES(tern_inspector_type(APP, TEXT("a")));
    ck_assert(fclose(file) == 0);
}
