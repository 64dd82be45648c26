/* What makes two builds play alike is compared, and nothing else is. */
#include "save/harness.h"

#include <stdio.h>
#include <tern/fingerprint.h>
#include <tern/registry.h>
#include <tern/snapshot.h>

TEST_FIXTURE(enter_empty_folder, leave_empty_folder)

typedef struct Mover {
    int speed, reach;
} Mover;

static int order_of_runs;

static void run_first(const tern_step *step, void *state)
{
    (void)step, (void)state;
    order_of_runs = order_of_runs * 10 + 1;
}

static void run_second(const tern_step *step, void *state)
{
    (void)step, (void)state;
    order_of_runs = order_of_runs * 10 + 2;
}

#define MOVER(...) TERN_TYPE(Mover, "mover", __VA_ARGS__), .update = run_first
static const tern_component_def mover = {MOVER(TERN_FIELD(Mover, speed), TERN_FIELD(Mover, reach))};
static const tern_component_def changed_movers[] = {
    {MOVER(TERN_FIELD(Mover, speed))},
    {MOVER(TERN_FIELD(Mover, reach), TERN_FIELD(Mover, speed))},
    {MOVER(TERN_FIELD(Mover, speed, .initial = {3}), TERN_FIELD(Mover, reach))},
    {MOVER(TERN_FIELD(Mover, speed), TERN_FIELD(Mover, reach)), .priority = 1},
    {MOVER(TERN_FIELD(Mover, speed), TERN_FIELD(Mover, reach)), .listens = {&Ping_def}},
};
static const tern_component_def steerer = {TERN_TAG("steerer"), .update = run_second};
static const tern_component_def extra = {TERN_TAG("extra")};

static tern_world *world_with(const tern_component_def *first, const tern_component_def *second)
{
    tern_world *world = tern_world_create(NULL, NULL);
    assert_ok(world, tern_world_register(
                         world, &(tern_types){.components = TERN_COMPONENT_DEFS(first, second)}));
    return world;
}

/* Destroys `theirs`. */
static tern_status compare(tern_world *ours, tern_world *theirs)
{
    tern_bytes print = {0};
    assert_ok(theirs, tern_world_fingerprint(theirs, &print));
    tern_status status = tern_world_check_fingerprint(ours, print.data, print.size);
    tern_bytes_free(&print);
    tern_world_destroy(theirs);
    return status;
}

TEST(run_order_and_tick_rate_count_and_an_added_type_does_not)
{
    tern_world *world = world_with(&mover, &steerer);
    assert_ok(world, compare(world, world_with(&mover, &steerer)));
    assert_ok(world, compare(world, world_with(&extra, &mover)));
    compare(world, world_with(&steerer, &mover));
    assert_error(world, TERN_ERROR_VERSION, "\"steerer\" and \"mover\" run in the other order");
    compare(world, tern_world_create(&(tern_world_desc){.tick_rate = 30}, NULL));
    assert_error(world, TERN_ERROR_VERSION, "30 ticks a second");
    tern_world_check_fingerprint(world, "words", 5);
    assert_error(world, TERN_ERROR_FORMAT, "not a Tern fingerprint");
    tern_world_destroy(world);
}

/* The mover comes after the start, so only a note can tell of it. */
static void record_mover(const char *file)
{
    tern_world *world = world_with(&mover, &steerer);
    tern_recorder *recorder = tern_recorder_create(world, "game.replay", NULL);
    tern_attach(world, tern_spawn(world, NULL), &mover, NULL);
    assert_ok(world, (file && tern_world_depend_on(world, file)) || tern_world_tick(world) ||
                         tern_recorder_finish(recorder));
    tern_world_destroy(world);
}

TEST_LOOP(a_changed_type_is_named_by_a_fingerprint_and_at_the_open_of_a_replay,
          TERN_COUNT(changed_movers))
{
    tern_world *world = world_with(&changed_movers[_i], &steerer);
    compare(world, world_with(&mover, &steerer));
    assert_error(world, TERN_ERROR_VERSION, "the component \"mover\" differs");
    record_mover(NULL);
    ck_assert_ptr_null(tern_replay_open(world, "game.replay", NULL));
    assert_error(world, TERN_ERROR_VERSION,
                 "game.replay: the game's types have changed: the component \"mover\"");
    tern_world_destroy(world);
}

TEST(a_replay_names_a_file_that_has_changed_or_gone)
{
    tern_world *world = world_with(&extra, &mover);
    ck_assert(!tern_file_write("level.map", "abc", 3, NULL));
    record_mover("level.map");
    ck_assert_ptr_nonnull(tern_replay_open(world, "game.replay", NULL));
    ck_assert(!tern_file_write("level.map", "abd", 3, NULL));
    ck_assert_ptr_null(tern_replay_open(world, "game.replay", NULL));
    assert_error(world, TERN_ERROR_VERSION, "level.map has changed");
    ck_assert_int_eq(remove("level.map"), 0);
    ck_assert_ptr_null(tern_replay_open(world, "game.replay", NULL));
    assert_error(world, TERN_ERROR_NOT_FOUND, "level.map");
    tern_world_destroy(world);
}

TEST(a_loaded_world_runs_in_the_saved_order_whatever_it_registered_first)
{
    tern_world *original = world_with(&mover, &steerer), *loaded = world_with(&steerer, &mover);
    assert_ok(original, tern_world_save(original, "save"));
    assert_ok(loaded, tern_world_load(loaded, "save"));
    tern_entity entity = tern_spawn(loaded, NULL);
    tern_attach(loaded, entity, &steerer, NULL);
    tern_attach(loaded, entity, &mover, NULL);
    order_of_runs = 0;
    assert_ok(loaded, tern_world_tick(loaded));
    ck_assert_int_eq(order_of_runs, 12);
    assert_ok(loaded, compare(loaded, original));
    tern_world_destroy(loaded);
}

TEST(a_type_that_was_registered_after_a_snapshot_outlives_its_restore)
{
    tern_world *world = world_with(&steerer, NULL), *other = world_with(&mover, NULL);
    tern_attach(other, tern_spawn(other, NULL), &mover, NULL);
    assert_ok(other, tern_world_save(other, "save"));
    tern_snapshot *before = tern_snapshot_create(world);
    assert_ok(world,
              tern_world_register(world, &(tern_types){.components = TERN_COMPONENT_DEFS(&mover)}));
    assert_ok(world, tern_snapshot_restore(before));
    ck_assert_ptr_eq(tern_world_types(world).components[1], &mover);
    assert_ok(world, tern_world_load(world, "save"));
    assert_same_worlds(world, other);
    tern_world_destroy(world);
    tern_world_destroy(other);
}
