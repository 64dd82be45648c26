/* Random operations on a world agree with a naive model: see model/model.h. */
#include "core/model/model.h"
#include "support/allocator.h"
#include "support/test.h"

static test_allocator counter;
static tern_random dice;

static uint32_t roll(void *user, uint32_t bound)
{
    return tern_random_below(user, bound);
}

static tern_world *create_world(uint64_t seed)
{
    dice.state = seed;
    test_allocator_init(&counter);
    return tern_world_create(&(tern_world_desc){.seed = seed, .allocator = counter.allocator},
                             NULL);
}

TEST_LOOP(random_operations_agree_with_the_model_and_leak_nothing, 20)
{
    tern_world *world = create_world(_i);
    model *m = model_create(world, (model_source){.choose = roll, .user = &dice});
    for (int i = 0; i < 3000; i++)
        model_advance(m);
    model_counts seen = model_finish(m);
    tern_world_destroy(world);

    ck_assert_uint_eq(counter.live_blocks, 0);
    ck_assert_uint_eq(seen.out_of_memory, 0);
    ck_assert_uint_gt(seen.operations_in_callbacks, 1000);
    ck_assert_uint_gt(seen.refusals, 500);
    ck_assert_uint_gt(seen.deliveries, 1000);
    ck_assert_uint_gt(seen.shutdowns, 100);
    ck_assert_uint_gt(seen.restores, 10);
}

/* Young worlds, because an old one has all the memory that it wants. */
TEST(a_random_operation_that_runs_out_of_memory_changes_nothing)
{
    size_t out_of_memory = 0;
    for (uint64_t seed = 100; seed < 140; seed++) {
        tern_world *world = create_world(seed);
        model *m = model_create(world, (model_source){.choose = roll, .user = &dice});
        for (int i = 0; i < 150; i++) {
            size_t failures = counter.failures;
            test_allocator_fail_after(&counter, tern_random_below(&dice, 3));
            model_operate(m);
            test_allocator_never_fail(&counter);
            if (counter.failures != failures)
                model_verify(m);
            model_advance(m);
        }
        out_of_memory += model_finish(m).out_of_memory;
        tern_world_destroy(world);
        ck_assert_uint_eq(counter.live_blocks, 0);
    }
    ck_assert_uint_gt(out_of_memory, 40);
}
