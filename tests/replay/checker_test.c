/* The mistakes that break determinism are caught, and a sound game passes. */
#include "save/harness.h"

#include <stdlib.h>
#include <tern/determinism.h>
#include <tern/rollback.h>
#include <time.h>

typedef enum Mistake {
    UNLISTED,
    STATIC,
    RAND,
    WALL_CLOCK,
    NO_MISTAKE
} Mistake;

typedef struct Gun {
    int mistake;
    int64_t shots;
    int64_t heat; /* Left out of the table. */
} Gun;

static void fire(const tern_step *step, void *state)
{
    static int calls;
    Gun *gun = state;
    gun->heat++;
    if (tern_world_ticks(step->world) < 4)
        return;
    if (gun->mistake == UNLISTED)
        gun->shots += gun->heat;
    else if (gun->mistake == STATIC)
        gun->shots = ++calls;
    else if (gun->mistake == RAND)
        gun->shots = rand(); /* NOLINT(cert-msc30-c,cert-msc50-cpp): the mistake under test. */
    else if (gun->mistake == WALL_CLOCK)
        gun->shots = time(NULL);
}

static const tern_component_def Gun_def = {
    TERN_TYPE(Gun, "gun", TERN_FIELD(Gun, mistake), TERN_FIELD(Gun, shots)), .update = fire};

TEST_LOOP(each_mistake_is_named_by_tick_entity_component_and_field, NO_MISTAKE)
{
    tern_world *world = sandbox_empty(NULL);
    TERN_ATTACH(world, tern_spawn(world, "turret"), Gun, .mistake = _i);
    tern_checker *checker = tern_checker_create(world);
    for (int tick = 0; tick < 9; tick++)
        (void)tern_world_tick(world);
    uint64_t hash = tern_world_hash(world);
    ck_assert_int_eq(tern_checker_finish(checker), TERN_ERROR_DIVERGED);
    assert_error(world, TERN_ERROR_DIVERGED, "tick 5 differs");
    assert_error(world, TERN_ERROR_DIVERGED, "\"turret\", component \"gun\", field shots");
    assert_error(world, TERN_ERROR_DIVERGED,
                 _i == UNLISTED ? "after a save and load" : "a static, rand() or a clock");
    ck_assert_uint_eq(tern_world_hash(world), hash);
    tern_world_destroy(world);
}

/* It runs more ticks than the checker holds, so some are checked while the game goes on. */
TEST(checking_finds_nothing_in_a_sound_game_and_changes_nothing)
{
    test_allocator memory;
    test_allocator_init(&memory);
    tern_world *world = sandbox_empty(&memory.allocator), *unchecked = sandbox_empty(NULL);
    tern_checker *checker = tern_checker_create(world);
    tern_rollback *ring = tern_rollback_create(world, 4);
    for (uint64_t tick = 0; tick < 4200; tick++) {
        tern_input input = sandbox_input(tick);
        assert_ok(world, tern_rollback_tick(ring, &input) || sandbox_tick(unchecked));
    }
    assert_ok(world, tern_rollback_rerun(ring, 4));
    assert_ok(world, tern_checker_finish(checker));
    assert_same_worlds(world, unchecked);
    tern_world_destroy(world);
    tern_world_destroy(unchecked);
    ck_assert_uint_eq(memory.live_blocks, 0);
}

TEST(everything_that_a_world_can_hold_passes)
{
    tern_world *world = sandbox_create(3, 0, NULL), *unchecked = sandbox_create(3, 100, NULL);
    tern_checker *checker = tern_checker_create(world);
    for (int tick = 0; tick < 100; tick++)
        assert_ok(world, sandbox_tick(world));
    assert_ok(world, tern_checker_finish(checker));
    assert_same_worlds(world, unchecked);
    tern_world_destroy(world);
    tern_world_destroy(unchecked);
}
