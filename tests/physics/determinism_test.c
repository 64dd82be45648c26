/* Physics keeps caches, and none of them may change a result. */
#include "physics/rig.h"
#include "physics/yard.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    TICKS = 600
};

static uint64_t hashes[TICKS + 1];

static void tick(tern_world *yard)
{
    if (tern_world_tick(yard))
        ck_abort_msg("%s", tern_world_error(yard)->message);
}

/* Runs a yard straight through, and returns how many sleepers it had, summed over its ticks. */
static size_t record(uint64_t seed, bool with_input)
{
    tern_world *yard = yard_create(NULL);
    yard_furnish(yard, seed);
    size_t sleepers = 0;
    for (int i = 0; i <= TICKS; i++) {
        hashes[i] = tern_world_digest(yard);
        ck_assert(!with_input || !tern_input_feed(yard, NULL));
        tick(yard);
        TERN_EACH_BLOCK (yard, block, .with = {&tern_rigid_body_def})
            for (size_t row = 0; row < block.count; row++)
                sleepers += TERN_COLUMN(&block, tern_rigid_body)[row].asleep;
    }
    tern_world_destroy(yard);
    return sleepers;
}

static void check_tick(tern_world *yard)
{
    if (tern_world_digest(yard) != hashes[tern_world_ticks(yard)])
        ck_abort_msg("tick %d differs", (int)tern_world_ticks(yard));
}

TEST_LOOP(rewinds_queries_and_drawing_change_no_tick, 6)
{
    ck_assert_uint_gt(record((uint64_t)_i, true), 50);
    tern_world *yard = yard_create(NULL);
    yard_furnish(yard, (uint64_t)_i);
    tern_rollback *ring = tern_rollback_create(yard, 64);
    tern_random dice = {(uint64_t)_i};
    while (tern_world_ticks(yard) < TICKS) {
        const uint32_t deed = tern_random_below(&dice, 80);
        if (deed < 2)
            ck_assert(!tern_rollback_rewind(ring, 1 + tern_random_below(&dice, deed ? 60 : 3)));
        else if (deed < 10)
            ck_assert(tern_world_space(yard));
        else if (deed < 12)
            tern_draw_colliders(yard);
        else
            ck_assert(!tern_rollback_tick(ring, NULL));
        check_tick(yard);
    }
    tern_world_destroy(yard);
}
END_TEST

TEST_LOOP(a_save_goes_on_the_same_in_a_new_world, 6)
{
    record(10 + (uint64_t)_i, false);
    tern_world *yard = yard_create(NULL);
    yard_furnish(yard, 10 + (uint64_t)_i);
    tern_bytes save = {0};
    for (int i = 1; i <= TICKS; i++) {
        tick(yard);
        check_tick(yard);
        if (i % 13 != 0)
            continue;
        ck_assert_msg(!tern_world_save_bytes(yard, &save), "%s", tern_world_error(yard)->message);
        if (i % 3 != 0) {
            tern_world_destroy(yard);
            yard = yard_create(NULL);
        }
        ck_assert_msg(!tern_world_load_bytes(yard, save.data, save.size), "%s",
                      tern_world_error(yard)->message);
    }
    tern_bytes_free(&save);
    tern_world_destroy(yard);
}
END_TEST

/* Each tick is tried with each of its allocations failing, and then undone. */
TEST(running_out_of_memory_leaks_nothing_and_spoils_no_later_tick)
{
    record(3, false);
    test_allocator_init(&memory);
    tern_world *yard = yard_create(&memory.allocator);
    yard_furnish(yard, 3);
    tern_snapshot *before = tern_snapshot_create(yard);
    while (tern_world_ticks(yard) < TICKS / 2) {
        ck_assert(!tern_snapshot_retake(before));
        for (size_t successes = 0;; successes++) {
            const size_t failures = memory.failures;
            test_allocator_fail_after(&memory, successes);
            (void)tern_world_tick(yard);
            test_allocator_never_fail(&memory);
            if (memory.failures == failures)
                break;
            ck_assert(!tern_snapshot_restore(before));
        }
        check_tick(yard);
    }
    ck_assert_uint_gt(memory.failures, 50);
    tern_world_destroy(yard);
    ck_assert_uint_eq(memory.live_blocks, 0);
}
END_TEST
