#include "fixture.h"

static int label(const tern_state *state)
{
    return *(const int *)state->data;
}

static tern_status noted_enter(tern_state *state)
{
    note("enter%d", label(state));
    return TERN_OK;
}

static void noted_suspend(tern_state *state)
{
    note("suspend%d", label(state));
}

static void noted_resume(tern_state *state)
{
    note("resume%d", label(state));
}

static void noted_exit(tern_state *state)
{
    note("exit%d", label(state));
}

static void noted_update(tern_state *state)
{
    note("update%d", label(state));
}

static const tern_state_def noted = {
    .name = "noted",
    .size = sizeof(int),
    .enter = noted_enter,
    .suspend = noted_suspend,
    .resume = noted_resume,
    .exit = noted_exit,
    .update = noted_update,
};

static void pause_update(tern_state *state)
{
    if (tern_pressed(state->controls, PAUSE))
        tern_app_pop(state->app);
}

static const tern_state_def pause = {.name = "pause", .see_through = true, .update = pause_update};

static void open_pause(tern_state *state)
{
    tern_app_push(state->app, &pause, NULL);
}

static void game_update(tern_state *state)
{
    if (tern_pressed(state->controls, PAUSE))
        open_pause(state);
}

static void dice_update(const tern_step *step, void *state)
{
    (void)state;
    tern_random_next(tern_world_random(step->world));
    if (tern_released(&tern_input_get(step->world)->players[0], FIRE))
        note("release");
}

static const tern_system_def dice_def = {TERN_TAG("dice"), .update = dice_update};

static const tern_state_def game = {
    .name = "game",
    .systems = TERN_SYSTEM_DEFS(&dice_def),
    .update = game_update,
    .focus_lost = open_pause,
};

TEST_FIXTURE(create_app, destroy_app)

static const tern_state_def *top(void)
{
    return tern_app_state(app, 0)->def;
}

TEST(changes_wait_for_the_tick_and_call_each_hook_in_order)
{
    tern_app_push(app, &noted, &(int){1});
    tern_app_push(app, &noted, &(int){2});
    ck_assert_str_eq(journal(), "");
    run_frames(1);
    ck_assert_str_eq(journal(), "enter1 suspend1 enter2 update2");
    tern_app_replace(app, &noted, &(int){3});
    run_frames(1);
    ck_assert_str_eq(journal(), "exit2 enter3 update3");
    tern_app_pop(app);
    run_frames(1);
    ck_assert_str_eq(journal(), "exit3 resume1 update1");
    tern_app_push(app, &noted, &(int){4});
    tern_app_clear(app);
    tern_app_push(app, &noted, &(int){5});
    tern_app_push(app, &noted, NULL);
    ck_assert_int_eq(tern_app_tick(app), TERN_OK);
    ck_assert_str_eq(journal(), "suspend1 enter4 exit4 exit1 enter5 suspend5 enter0 update0");
    tern_app_push(app, &noted, &(int){6});
    destroy_app();
    ck_assert_str_eq(journal(), "exit0 exit5");
}

TEST(one_key_pushes_and_pops_the_pause_once_a_press)
{
    tern_app_push(app, &game, NULL);
    for (int press = 1; press <= 4; press++) {
        tern_bindings_report(tern_app_bindings(app), "escape", 1);
        tern_app_frame(app, 4 * TICK_SECONDS);
        tern_bindings_report(tern_app_bindings(app), "escape", 0);
        tern_app_frame(app, 4 * TICK_SECONDS);
        ck_assert_ptr_eq(top(), press % 2 ? &pause : &game);
        ck_assert_uint_eq(tern_app_visible_states(app), press % 2 ? 2 : 1);
    }
}

TEST(a_popped_pause_leaves_the_game_exactly_where_it_was)
{
    tern_app_push(app, &game, NULL);
    run_frames(5);
    tern_state *playing = tern_app_state(app, 0);
    uint64_t before = tern_world_random(playing->world)->state;
    tap("escape");
    tern_app_frame(app, 7.5 * TICK_SECONDS);
    ck_assert_float_eq(tern_state_blend(playing), 1);
    tap("escape");
    run_frames(1);
    ck_assert_ptr_eq(top(), &game);
    ck_assert_uint_eq(tern_world_random(playing->world)->state, before);
    run_frames(1);
    ck_assert_uint_ne(tern_world_random(playing->world)->state, before);
}

TEST(a_key_let_go_under_a_pause_is_released_once_on_return)
{
    tern_app_push(app, &game, NULL);
    tern_bindings_report(tern_app_bindings(app), "space", 1);
    run_frames(2);
    tern_app_lose_focus(app);
    tern_app_lose_focus(app);
    run_frames(2);
    ck_assert_ptr_null(tern_app_state(app, 2));
    ck_assert_str_eq(journal(), "");
    tap("escape");
    run_frames(4);
    ck_assert_str_eq(journal(), "release");
}

TEST(an_empty_stack_is_a_clear_error)
{
    ck_assert(!tern_app_running(app));
    ck_assert_int_eq(tern_app_tick(app), TERN_ERROR_STATE);
    assert_contains(tern_app_error(app)->message, "the state stack is empty");
    ck_assert_int_eq(tern_app_replace(app, &game, NULL), TERN_ERROR_STATE);
    tern_app_push(app, &game, NULL);
    ck_assert_int_eq(tern_app_pop(app), TERN_OK);
    ck_assert_int_eq(tern_app_pop(app), TERN_ERROR_STATE);
    run_frames(1);
    ck_assert(!tern_app_running(app));
    ck_assert_int_eq(tern_app_push(app, &(tern_state_def){0}, NULL), TERN_ERROR_ARGUMENT);
}

static tern_status enter_badly(tern_state *state)
{
    tern_app_push(state->app, &noted, &(int){9});
    return tern_destroy(state->world, TERN_NO_ENTITY);
}

TEST(a_state_that_fails_to_enter_is_dropped_with_its_cause)
{
    static const tern_state_def broken = {
        .name = "broken", .enter = enter_badly, .exit = noted_exit};
    tern_app_push(app, &noted, &(int){1});
    tern_app_push(app, &broken, NULL);
    ck_assert_int_eq(tern_app_frame(app, TICK_SECONDS), TERN_ERROR_HANDLE);
    assert_contains(tern_app_error(app)->message, "state \"broken\" failed to enter");
    assert_contains(tern_app_error(app)->message, "null");
    run_frames(1);
    ck_assert_str_eq(journal(), "enter1 suspend1 resume1 update1");
}

static tern_status enter_for_ever(tern_state *state)
{
    return tern_app_replace(state->app, state->def, NULL);
}

TEST(the_stack_has_limits)
{
    static const tern_state_def restless = {.name = "restless", .enter = enter_for_ever};
    tern_app_push(app, &restless, NULL);
    ck_assert_int_eq(tern_app_tick(app), TERN_ERROR_LIMIT);
    for (int i = 1; i < TERN_MAX_STATES; i++)
        ck_assert_int_eq(tern_app_push(app, &pause, NULL), TERN_OK);
    ck_assert_int_eq(tern_app_push(app, &pause, NULL), TERN_ERROR_LIMIT);
    run_frames(1);
    ck_assert_uint_eq(tern_app_visible_states(app), TERN_MAX_STATES);
}

static tern_status tick_twice(tern_state *state)
{
    tern_app_destroy(state->app);
    ck_assert_int_eq(tern_app_frame(state->app, 1), TERN_ERROR_STATE);
    tern_state_tick(state);
    return tern_state_tick(state);
}

TEST(a_state_can_replace_its_tick_and_its_world)
{
    static const tern_state_def hasty = {.name = "hasty", .tick = tick_twice};
    tern_app_push(app, &game, NULL);
    tern_app_push(app, &hasty, NULL);
    run_frames(1);
    tern_state *state = tern_app_state(app, 0);
    tern_world *loaded = tern_world_create(NULL, NULL);
    ck_assert_ptr_null(tern_world_app(loaded));
    ck_assert_int_eq(tern_state_set_world(state, tern_app_state(app, 1)->world), TERN_ERROR_STATE);
    ck_assert_int_eq(tern_state_set_world(state, loaded), TERN_OK);
    run_frames(3);
    ck_assert_uint_eq(tern_world_ticks(loaded), 6);
    ck_assert_ptr_eq(tern_world_app(loaded), app);
}

static void quit_at_once(tern_state *state)
{
    note("update");
    tern_app_quit(state->app);
}

TEST(quitting_ends_the_frames_ticks)
{
    static const tern_state_def brief = {.name = "brief", .update = quit_at_once};
    tern_app_push(app, &brief, NULL);
    tern_app_frame(app, 0.1);
    ck_assert_str_eq(journal(), "update");
    ck_assert(!tern_app_running(app));
}

/* The stack as a plain array, changed at once. */
static struct {
    int labels[TERN_MAX_STATES];
    int count, next_label;
    tern_random random;
} model;

static const tern_state_def wanderer;

static void change_at_random(void)
{
    uint32_t choice = tern_random_below(&model.random, 20);
    int fresh = ++model.next_label;
    if (choice < 7 && model.count < TERN_MAX_STATES) {
        ck_assert_int_eq(tern_app_push(app, &wanderer, &fresh), TERN_OK);
        model.labels[model.count++] = fresh;
    } else if (choice < 12) {
        ck_assert_int_eq(tern_app_pop(app), model.count ? TERN_OK : TERN_ERROR_STATE);
        model.count -= model.count > 0;
    } else if (choice < 16 && model.count > 0) {
        ck_assert_int_eq(tern_app_replace(app, &wanderer, &fresh), TERN_OK);
        model.labels[model.count - 1] = fresh;
    } else if (choice == 16) {
        ck_assert_int_eq(tern_app_clear(app), TERN_OK);
        model.count = 0;
    }
}

static void wander(tern_state *state)
{
    ck_assert_ptr_eq(state, tern_app_state(app, 0));
    if (tern_random_below(&model.random, 4) == 0)
        change_at_random();
}

static void wander_in_tick(const tern_step *step, void *state)
{
    (void)state;
    ck_assert_ptr_eq(step->world, tern_app_state(app, 0)->world);
    change_at_random();
}

static const tern_system_def wandering_def = {TERN_TAG("wandering"), .update = wander_in_tick};

static const tern_state_def wanderer = {
    .name = "wanderer",
    .size = sizeof(int),
    .systems = TERN_SYSTEM_DEFS(&wandering_def),
    .resume = wander,
    .update = wander,
};

TEST_LOOP(random_changes_from_any_callback_agree_with_a_plain_stack, 5)
{
    model.count = 0;
    model.random = (tern_random){(uint64_t)_i};
    for (int tick = 0; tick < 400; tick++) {
        change_at_random();
        if (tern_app_running(app))
            run_frames(1);
        ck_assert_ptr_null(tern_app_state(app, (size_t)model.count));
        for (int i = 0; i < model.count; i++)
            ck_assert_int_eq(label(tern_app_state(app, (size_t)(model.count - 1 - i))),
                             model.labels[i]);
    }
    tern_app_clear(app);
}

TEST(each_allocation_can_fail_with_an_error_and_no_leak)
{
    for (size_t successes = 0;; successes++) {
        destroy_app();
        test_allocator_init(&app_memory);
        test_allocator_fail_after(&app_memory, successes);
        tern_error error = {0};
        app = tern_app_create(&(tern_app_desc){.world.allocator = app_memory.allocator}, &error);
        tern_status status = app ? tern_app_push(app, &game, NULL) : error.status;
        status = status ? status : tern_app_push(app, &pause, NULL);
        status = status ? status : tern_app_tick(app);
        if (app_memory.failures == 0)
            break;
        ck_assert_int_eq(status, TERN_ERROR_MEMORY);
    }
    ck_assert_ptr_eq(top(), &pause);
}

TEST(every_state_knows_the_types_of_its_application)
{
    static const tern_data_def mark_def = {TERN_TAG("mark")}, other_mark_def = {TERN_TAG("mark")};
    static const tern_state_def plain = {.name = "plain"};
    const tern_types marks = {.data = TERN_DATA_DEFS(&mark_def)};
    const tern_types clash = {.data = TERN_DATA_DEFS(&other_mark_def)};

    tern_app *typed = tern_app_create(&(tern_app_desc){.types = {&marks}}, NULL);
    tern_app_push(typed, &plain, NULL);
    ck_assert_int_eq(tern_app_tick(typed), TERN_OK);
    ck_assert_ptr_eq(tern_data_def_named(tern_app_state(typed, 0)->world, "mark"), &mark_def);
    tern_app_destroy(typed);

    typed = tern_app_create(&(tern_app_desc){.types = {&marks, &clash}}, NULL);
    tern_app_push(typed, &plain, NULL);
    ck_assert_int_eq(tern_app_tick(typed), TERN_ERROR_DUPLICATE);
    assert_contains(tern_app_error(typed)->message, "mark");
    tern_app_destroy(typed);
}
