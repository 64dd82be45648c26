/* States, systems, app systems, bindings and flags. */
#include "fixture.h"

TEST_FIXTURE(make_folder, clean_up)

static void add_one(tern_state *state)
{
    *(int *)state->data += 1;
}

static void add_hundred(tern_state *state)
{
    *(int *)state->data += 100;
}

static const tern_state_def old_play = {"play", sizeof(int), .update = add_one};
static const tern_state_def new_play = {"play", sizeof(int), .update = add_hundred};
static const tern_state_def old_menu = {"menu", sizeof(int), .update = add_one};
static const tern_state_def new_menu = {"menu", sizeof(int), .update = add_hundred};

static const tern_program *const old_program = PROGRAM(&old_play, &walker_types);
static const tern_program *const new_program = PROGRAM(&new_play, &climber_types);

static int top_count(void)
{
    return *(int *)tern_app_state(game.app, 0)->data;
}

TEST(every_state_keeps_its_data_and_takes_the_new_hooks)
{
    start(old_program);
    run_ticks(2);
    tern_app_push(game.app, &old_menu, NULL);
    run_ticks(3);
    reload(&(tern_live_code){new_program, TERN_STATE_DEFS(&new_menu)});
    run_ticks(1);
    ck_assert_int_eq(top_count(), 103);
    tern_app_pop(game.app);
    run_ticks(1);
    ck_assert_int_eq(top_count(), 102);
}

TEST(a_state_that_is_on_its_way_enters_with_the_new_hooks_and_types)
{
    start(old_program);
    tern_app_push(game.app, &old_menu, NULL);
    const tern_live_code code = {new_program, TERN_STATE_DEFS(&new_menu)};
    publish(&code);
    tern_live_watch(game.app, game.object);
    tern_app_frame(game.app, 0);
    const tern_state *menu = tern_app_state(game.app, 0);
    ck_assert_ptr_eq(menu->def, &new_menu);
    ck_assert_ptr_eq(tern_component_def_named(menu->world, "walker"), &Climber_def);
}

TEST(a_state_that_is_not_listed_or_has_another_size_is_refused)
{
    start(old_program);
    tern_app_push(game.app, &old_menu, NULL);
    run_ticks(1);
    refuse(&(tern_live_code){new_program}, "the state \"menu\" is in use");
    refuse(&(tern_live_code){new_program, TERN_STATE_DEFS(&(tern_state_def){"menu", 16})},
           "the data of the state \"menu\" has gone from 4 bytes to 16");
}

static void count_tick(const tern_step *step, void *state)
{
    (void)step;
    ((Walker *)state)->steps++;
}

static const tern_system_def counter_def = {TERN_TYPE(Walker, "counter", TERN_FIELD(Walker, speed),
                                                      TERN_FIELD(Walker, steps),
                                                      TERN_FIELD(Walker, leader)),
                                            .update = count_tick};
static const tern_state_def counting = {"idle", .systems = TERN_SYSTEM_DEFS(&counter_def)};

TEST(a_system_comes_and_goes_with_the_list_of_its_state)
{
    start_walker();
    tern_world *local = tern_world_local(game.world);
    for (int steps = 2; steps <= 4; steps += 2) {
        reload(&(tern_live_code){PROGRAM(&counting, &walker_types)});
        run_ticks(2);
        ck_assert_int_eq(((Walker *)tern_system_state(game.world, &counter_def))->steps, steps);
    }
    ck_assert_ptr_null(tern_system_state(local, &counter_def));
    refuse(CODE_WITH(&walker_types), "the system type \"counter\" is in use");
    reload(CODE_WITH(&walker_types, &(tern_types){.systems = TERN_SYSTEM_DEFS(&counter_def)}));
    ck_assert_ptr_null(tern_system_state(game.world, &counter_def));
}

static void count_up(tern_app *app, void *system)
{
    (void)app;
    ++*(int *)system;
}

static const tern_app_system_def old_meter = {"meter", sizeof(int)};
static const tern_app_system_def new_meter = {"meter", sizeof(int), .end_frame = count_up};

TEST(an_app_system_keeps_its_value_if_it_is_listed_with_the_same_size)
{
    start(old_program);
    int *value = tern_app_system(game.app, &old_meter);
    refuse(&(tern_live_code){new_program}, "the app system \"meter\" is in use");
    refuse(&(tern_live_code){new_program,
                             .app_systems = TERN_APP_SYSTEM_DEFS(&(tern_app_system_def){"meter"})},
           "has gone from 4 bytes to 0");
    reload(&(tern_live_code){new_program, .app_systems = TERN_APP_SYSTEM_DEFS(&new_meter)});
    ck_assert_ptr_eq(tern_app_system(game.app, &new_meter), value);
    ck_assert_int_gt(*value, 0);
}

static const tern_component_def *seen_by_job;

static void do_nothing(void *user)
{
    (void)user;
}

static void look_for_walker(void *user)
{
    (void)user;
    seen_by_job = tern_component_def_named(game.world, "walker");
}

TEST(a_job_ends_while_the_world_still_has_its_types)
{
    start(old_program);
    const tern_live_code code = {new_program};
    publish(&code);
    tern_live_watch(game.app, game.object);
    tern_tasks_submit(tern_app_tasks(game.app), &(tern_job){do_nothing, look_for_walker}, NULL);
    tern_app_frame(game.app, 0);
    ck_assert_int_eq(game.reloads, 2);
    ck_assert_ptr_eq(seen_by_job, &Walker_def);
}

static uint32_t actions_of(const char *key)
{
    tern_bindings *bindings = tern_app_bindings(game.app);
    tern_bindings_report(bindings, key, 1);
    uint32_t held = tern_bindings_take(bindings).players[0].held;
    tern_bindings_report(bindings, key, 0);
    return held;
}

TEST(edited_bindings_take_effect_and_the_players_own_choices_stay)
{
    static const tern_binding before[] = {
        {"jump", 0, "space"}, {"fire", 1, "f"}, {"use", 2, "e"}, {"dance", 3, "z"}, {NULL}};
    static const tern_binding after[] = {
        {"fire", 0, "f"}, {"jump", 1, "space"}, {"use", 2, "e"}, {"duck", 4, "c"}, {NULL}};
    static const tern_binding wrong[] = {{"duck", 4, "no_such_key"}, {NULL}};
    start(&(tern_program){"game", .state = &idle_state, .app.bindings = before});
    tern_bindings_set(tern_app_bindings(game.app), &(tern_binding){"use", 2, "u"}, NULL);

    refuse(&(tern_live_code){&(tern_program){"game", .state = &idle_state, .app.bindings = wrong}},
           "no_such_key");
    reload(&(tern_live_code){&(tern_program){"game", .state = &idle_state, .app.bindings = after}});
    ck_assert_int_eq(game.warnings, 0);
    ck_assert_uint_eq(actions_of("f"), 1 << 0);
    ck_assert_uint_eq(actions_of("space"), 1 << 1);
    ck_assert_uint_eq(actions_of("u"), 1 << 2);
    ck_assert_uint_eq(actions_of("z"), 0);
    ck_assert_uint_eq(actions_of("c"), 1 << 4);
}

TEST(the_new_code_gets_the_values_of_its_flags)
{
    bool cheat[2] = {true};
    uint64_t level[2] = {3};
    const char *hero[2] = {"Ada"};
    tern_flag flags[2][4];
    for (int i = 0; i < 2; i++) {
        flags[i][i] = (tern_flag){"--cheat", .on = &cheat[i]};
        flags[i][1 - i] = (tern_flag){"--level", .number = &level[i]};
        flags[i][2] = (tern_flag){"--hero", .text = &hero[i]};
        flags[i][3] = (tern_flag){NULL};
    }
    start(&(tern_program){"game", .flags = flags[0], .state = &idle_state});
    reload(&(tern_live_code){&(tern_program){"game", .flags = flags[1], .state = &idle_state}});
    ck_assert(cheat[1]);
    ck_assert_uint_eq(level[1], 3);
    ck_assert_pstr_eq(hero[1], "Ada");
}
