/* Noticing a new file, and refusing a bad one. */
#include "fixture.h"

#include <stdio.h>

TEST_FIXTURE(make_folder, clean_up)

static const tern_live_code *const climbing = CODE_WITH(&climber_types);

TEST(a_file_that_stays_the_same_costs_no_memory_and_no_reload)
{
    start_walker();
    const size_t allocations = game.memory.allocations;
    wait_for_watcher();
    ck_assert_int_eq(game.reloads, 1);
    ck_assert_uint_eq(game.memory.allocations, allocations);
}

TEST(a_file_that_keeps_changing_is_left_until_it_is_finished)
{
    start_walker();
    for (int piece = 0; piece < 10; piece++) {
        publish(climbing);
        tern_app_frame(game.app, 0.05);
    }
    ck_assert_int_eq(game.reloads, 1);
    wait_for_watcher();
    ck_assert_int_eq(game.reloads, 2);
}

TEST(a_file_that_is_cut_short_anywhere_is_refused_and_the_whole_one_is_taken)
{
    tern_entity walker = start_walker();
    tern_bytes object = build(climbing);
    for (size_t size = 0; size < object.size; size += size < 128 ? 31 : object.size / 8) {
        ck_assert_int_eq(tern_file_write(game.object, object.data, size, NULL), TERN_OK);
        expect_refusal("it is cut short");
    }
    ck_assert_int_eq(tern_file_write(game.object, object.data, object.size - 1, NULL), TERN_OK);
    expect_refusal("it is cut short");
    tern_bytes_free(&object);
    ck_assert_ptr_nonnull(TERN_COMPONENT(game.world, walker, Walker));
    reload(climbing);
}

TEST(a_file_of_something_else_is_refused)
{
    start_walker();
    static const char text[256] = "int main(void) { return 0; }";
    tern_file_write(game.object, text, sizeof text, NULL);
    expect_refusal("not a shared object");
}

TEST(a_file_that_a_failed_build_removed_is_waited_for)
{
    start_walker();
    ck_assert_int_eq(remove(game.object), 0);
    wait_for_watcher();
    ck_assert_int_eq(game.errors, 0);
    reload(climbing);
}

TEST(code_that_lacks_a_program_or_names_is_refused)
{
    start_walker();
    const tern_program *program = climbing->program;
    refuse(&(tern_live_code){NULL}, "needs a program with a first state");
    refuse(&(tern_live_code){&(tern_program){"game"}}, "needs a program with a first state");
    refuse(&(tern_live_code){program, TERN_STATE_DEFS(&(tern_state_def){NULL})},
           "one of its states has no name");
    refuse(&(tern_live_code){program, TERN_STATE_DEFS(&(tern_state_def){"idle"})},
           "two of its states are named \"idle\"");
    refuse(&(tern_live_code){program,
                             .app_systems = TERN_APP_SYSTEM_DEFS(&(tern_app_system_def){NULL})},
           "one of its app systems has no name");
}

TEST(watching_needs_a_file_and_a_program)
{
    start_walker();
    ck_assert_int_eq(tern_live_watch(game.app, "no-such.so"), TERN_ERROR_NOT_FOUND);
    ck_assert_int_eq(tern_live_watch(game.app, game.folder), TERN_ERROR_NOT_FOUND);
    reload(climbing);

    tern_app *bare = tern_app_create(NULL, NULL);
    ck_assert_int_eq(tern_live_watch(bare, game.object), TERN_ERROR_STATE);
    tern_app_destroy(bare);
}

TEST(a_program_that_does_not_watch_starts_nothing)
{
    game.app = tern_program_start(climbing->program, NULL);
    run_ticks(1);
    ck_assert_uint_eq(tern_app_systems(game.app, NULL, 0), 0);
}

/* Two states and a local world, so that a failure can come after other worlds have loaded. */
TEST(each_allocation_that_fails_leaves_every_world_with_the_old_code)
{
    start(&(tern_program){"game", .state = &idle_state, .app.types = {&walker_types}});
    tern_app_push(game.app, &idle_state, NULL);
    run_ticks(1);
    tern_world *worlds[] = {game.world, tern_world_local(game.world),
                            tern_app_state(game.app, 0)->world};
    tern_entity walkers[TERN_COUNT(worlds)];
    uint64_t hashes[TERN_COUNT(worlds)];
    for (size_t i = 0; i < TERN_COUNT(worlds); i++) {
        walkers[i] = tern_spawn(worlds[i], "walker");
        TERN_ATTACH(worlds[i], walkers[i], Walker, .steps = 7);
        hashes[i] = tern_world_hash(worlds[i]);
    }
    const tern_live_code code = {
        &(tern_program){"game", .state = &idle_state, .app.types = {&climber_types}}};
    size_t successes = 0;
    for (; game.reloads == 1; successes++) {
        for (size_t i = 0; i < TERN_COUNT(worlds); i++) {
            ck_assert_ptr_eq(tern_component_def_named(worlds[i], "walker"), &Walker_def);
            ck_assert_uint_eq(tern_world_hash(worlds[i]), hashes[i]);
        }
        ck_assert_uint_eq(game.errors, successes);
        publish(&code);
        test_allocator_fail_after(&game.memory, successes);
        wait_for_watcher();
        test_allocator_never_fail(&game.memory);
    }
    ck_assert_uint_gt(successes, 50);
    for (size_t i = 0; i < TERN_COUNT(worlds); i++)
        ck_assert_int_eq(TERN_COMPONENT(worlds[i], walkers[i], Climber)->steps, 7);
}
