#include "fixture.h"

static const tern_message_def ping_def = {TERN_TAG("ping")};

static void listener_update(const tern_step *step, void *state)
{
    (void)state;
    const tern_controls *controls = tern_step_controls(step);
    if (tern_step_received(step, &ping_def))
        note("ping");
    if (tern_pressed(controls, FIRE))
        note("press");
    if (tern_released(controls, FIRE))
        note("release");
}

static const tern_component_def listener_def = {
    TERN_TAG("listener"), .listens = {&ping_def, &tern_controls_def}, .update = listener_update};

static tern_status enter(tern_state *state)
{
    tern_entity listener = tern_spawn(state->world, "listener");
    tern_set(state->world, listener, &tern_controller_def, NULL);
    tern_attach(state->world, listener, &listener_def, NULL);
    return TERN_OK;
}

static const tern_state_def play = {.name = "play", .enter = enter};

static void create(void)
{
    create_app();
    tern_app_push(app, &play, NULL);
    ck_assert_int_eq(tern_app_frame(app, 0), TERN_OK);
}

TEST_FIXTURE(create, destroy_app)

static uint64_t ticks_in(double seconds)
{
    tern_world *world = tern_app_state(app, 0)->world;
    uint64_t before = tern_world_ticks(world);
    ck_assert_int_eq(tern_app_frame(app, seconds), TERN_OK);
    return tern_world_ticks(world) - before;
}

static const int frame_rates[] = {30, 60, 75, 144, 1000};

TEST_LOOP(ten_seconds_are_600_ticks_at_any_frame_rate, TERN_COUNT(frame_rates))
{
    for (int i = 0; i < 10 * frame_rates[_i]; i++)
        tern_app_frame(app, 1.0 / frame_rates[_i]);
    ck_assert_uint_eq(tern_app_clock(app).ticks, 600);
    ck_assert_double_eq_tol(tern_app_clock(app).seconds, 10, 1e-4);
}

TEST(a_frame_of_one_tick_always_holds_one_and_allocates_nothing)
{
    run_frames(10);
    size_t warm = app_memory.allocations;
    for (uint64_t i = 11; i < 50000; i++)
        if (tern_app_frame(app, TICK_SECONDS) || tern_app_clock(app).ticks != i)
            ck_abort_msg("frame %d", (int)i);
    ck_assert_uint_eq(app_memory.allocations, warm);
}

TEST(a_message_is_seen_once_over_frames_of_0_0_and_3_ticks)
{
    tern_broadcast(tern_app_state(app, 0)->world, &ping_def, NULL);
    ck_assert_uint_eq(ticks_in(0.004), 0);
    ck_assert_uint_eq(ticks_in(0.004), 0);
    ck_assert_uint_eq(ticks_in(0.05), 3);
    ck_assert_str_eq(journal(), "ping");
}

TEST(a_tap_waits_for_a_tick_and_reaches_only_one)
{
    tap("space");
    ck_assert_uint_eq(ticks_in(0.004), 0);
    ck_assert_uint_eq(ticks_in(0.05), 3);
    ck_assert_str_eq(journal(), "press release");
}

TEST(losing_focus_releases_a_held_key_once_through_the_snapshot)
{
    tern_bindings_report(tern_app_bindings(app), "space", 1);
    run_frames(2);
    tern_app_lose_focus(app);
    run_frames(1);
    ck_assert(tern_released(&tern_app_state(app, 0)->input->players[0], FIRE));
    tern_bindings_report(tern_app_bindings(app), "space", 0);
    run_frames(2);
    ck_assert_str_eq(journal(), "press release");
}

TEST(catch_up_after_a_long_frame_is_capped_and_the_next_is_normal)
{
    ck_assert_uint_eq(ticks_in(10), 15);
    ck_assert_uint_eq(ticks_in(TICK_SECONDS), 1);
}

TEST(the_fraction_says_how_far_the_frame_is_between_ticks)
{
    ck_assert_float_eq(tern_state_blend(tern_app_state(app, 0)), 1);
    ck_assert_uint_eq(ticks_in(1.25 * TICK_SECONDS), 1);
    ck_assert_float_eq_tol(tern_state_blend(tern_app_state(app, 0)), 0.25f, 1e-4f);
    ck_assert_uint_eq(ticks_in(0.5 * TICK_SECONDS), 0);
    ck_assert_float_eq_tol(tern_state_blend(tern_app_state(app, 0)), 0.75f, 1e-4f);
}

TEST(a_paused_clock_owes_nothing_and_steps_one_tick_at_a_time)
{
    tern_app_set_paused(app, true);
    ck_assert_uint_eq(ticks_in(0.2), 0);
    tern_app_set_paused(app, false);
    ck_assert_uint_eq(ticks_in(TICK_SECONDS), 1);
    tern_app_step(app);
    ck_assert_uint_eq(ticks_in(0.2), 1);
    ck_assert_uint_eq(ticks_in(0.2), 0);
    ck_assert(tern_app_clock(app).paused);
}

TEST(the_time_scale_changes_how_often_ticks_come)
{
    tern_app_set_time_scale(app, 0.25f);
    ck_assert_uint_eq(ticks_in(0.2), 3);
    tern_app_set_time_scale(app, 4);
    ck_assert_uint_eq(ticks_in(0.1), 24);
}

TEST(bad_times_are_refused)
{
    const float bad[] = {NAN, INFINITY, -1};
    for (size_t i = 0; i < TERN_COUNT(bad); i++) {
        tern_error error;
        ck_assert_int_eq(tern_app_frame(app, bad[i]), TERN_ERROR_ARGUMENT);
        ck_assert_int_eq(tern_app_set_time_scale(app, bad[i]), TERN_ERROR_ARGUMENT);
        ck_assert_ptr_null(tern_app_create(&(tern_app_desc){.max_frame = bad[i]}, &error));
        assert_contains(error.message, "max_frame");
    }
    ck_assert_uint_eq(ticks_in(TICK_SECONDS), 1);
}

TEST(a_null_application_is_an_error_everywhere)
{
    tern_app_destroy(NULL);
    tern_app_quit(NULL);
    tern_app_step(NULL);
    tern_app_set_paused(NULL, true);
    tern_app_lose_focus(NULL);
    const tern_status statuses[] = {
        tern_app_frame(NULL, 0),
        tern_app_tick(NULL),
        tern_app_set_time_scale(NULL, 1),
        tern_app_push(NULL, &play, NULL),
        tern_app_pop(NULL),
        tern_app_replace(NULL, &play, NULL),
        tern_app_clear(NULL),
        tern_state_tick(NULL),
        tern_state_set_world(NULL, NULL),
        tern_app_error(NULL)->status,
    };
    for (size_t i = 0; i < TERN_COUNT(statuses); i++)
        ck_assert_int_eq(statuses[i], TERN_ERROR_ARGUMENT);
    ck_assert(!tern_app_running(NULL) && !tern_app_bindings(NULL) && !tern_app_options(NULL));
    ck_assert(!tern_app_state(NULL, 0) && !tern_app_tasks(NULL) && !tern_world_app(NULL));
    ck_assert(!tern_app_visible_states(NULL) && !tern_app_clock(NULL).frames);
}
