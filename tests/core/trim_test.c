/* Memory that a burst needed is given back, and nothing else notices. */
#include "core/fixture.h"
#include <stdio.h>

TEST_FIXTURE(open_world, close_world)

enum {
    BURST = 40000,
    QUIET_TICKS = 800,
    /* Each slot keeps its generation, and each timer its place in the free list. */
    BYTES_LEFT_EACH = 32
};

static void ignore(const tern_step *step, void *state)
{
    (void)step;
    (void)state;
}

static void apply(tern_world *applied_to, const void *command)
{
    (void)applied_to;
    (void)command;
}

static const tern_component_def listener = {TERN_TAG("listener"), .needs = {TERN_READS(Place)},
                                            .listens = {&Ping_def}, .update = ignore,
                                            .shutdown = ignore};
static const tern_message_def command = {TERN_TAG("command"), .apply = apply};

static void run(int ticks)
{
    while (ticks-- > 0)
        assert_ok(tern_world_tick(world));
}

static void burst(int count)
{
    tern_entity root = tern_spawn(world, NULL);
    for (int i = 0; i < count; i++) {
        char name[16];
        snprintf(name, sizeof name, "n%d", i);
        tern_entity entity = tern_spawn_with(world, &(tern_spawn_desc){name, root});
        TERN_SET(world, entity, Count, i);
        tern_attach(world, entity, &listener, NULL);
        TERN_SEND(world, entity, Ping, i);
        tern_send_with(world, &Ping_def, NULL, &(tern_send_desc){entity, .delay = 1});
        tern_queue(world, &command, NULL);
    }
    run(1);
    assert_ok(tern_destroy(world, root));
}

TEST(memory_and_snapshots_shrink_after_a_burst)
{
    tern_entity survivor = tern_spawn(world, "survivor");
    const Count *count = TERN_SET(world, survivor, Count, 7);
    burst(BURST);
    ck_assert_uint_gt(memory.live_bytes, (size_t)BURST * BYTES_LEFT_EACH * 10);
    run(QUIET_TICKS);
    const size_t bytes = memory.live_bytes;
    ck_assert_uint_lt(bytes, (size_t)BURST * BYTES_LEFT_EACH);
    ck_assert_ptr_nonnull(tern_snapshot_create(world));
    ck_assert_uint_lt(memory.live_bytes - bytes, (size_t)BURST * BYTES_LEFT_EACH);
    ck_assert(TERN_GET(world, survivor, Count) == count && count->value == 7);
    assert_same(find("survivor"), survivor);
}

/* A world that was loaded never had the burst's memory. */
TEST(a_snapshot_that_is_taken_again_shrinks_too)
{
    burst(BURST);
    tern_snapshot *snapshot = tern_snapshot_create(world);
    run(QUIET_TICKS);
    assert_ok(tern_snapshot_retake(snapshot));
    ck_assert_uint_lt(memory.live_bytes, (size_t)2 * BURST * BYTES_LEFT_EACH);
}

TEST(shrinking_does_not_show_in_the_hash_or_in_a_second_burst)
{
    tern_bytes save = {0};
    burst(BURST / 8);
    run(100);
    assert_ok(tern_world_save_bytes(world, &save));
    run(QUIET_TICKS);
    burst(BURST / 8);
    const uint64_t hash = tern_world_hash(world);
    assert_ok(tern_world_load_bytes(world, save.data, save.size));
    run(QUIET_TICKS);
    burst(BURST / 8);
    ck_assert_uint_eq(tern_world_hash(world), hash);
    tern_bytes_free(&save);
}

TEST(a_snapshot_from_before_the_shrinking_still_restores)
{
    burst(BURST / 8);
    tern_snapshot *snapshot = tern_snapshot_create(world);
    run(QUIET_TICKS);
    const uint64_t hash = tern_world_hash(world);
    assert_ok(tern_snapshot_restore(snapshot));
    run(QUIET_TICKS);
    ck_assert_uint_eq(tern_world_hash(world), hash);
}

TEST(what_is_needed_every_few_seconds_is_kept)
{
    size_t allocations = 0;
    for (int wave = 0; wave < 10; wave++) {
        allocations = wave == 4 ? memory.allocations : allocations;
        burst(BURST / 8);
        run(170);
    }
    ck_assert_uint_eq(memory.allocations, allocations);
}

TEST(an_idle_pool_keeps_what_it_set_aside)
{
    tern_entity prototype = tern_spawn(world, NULL);
    tern_attach(world, prototype, &listener, NULL);
    tern_entity pool = tern_pool_spawn(world, "pool", &(tern_pool){prototype, BURST / 4});
    run(QUIET_TICKS);
    const size_t allocations = memory.allocations;
    for (int i = 0; i < BURST / 4; i++)
        ck_assert(!TERN_IS_NULL(tern_pool_take(world, pool)));
    ck_assert_uint_eq(memory.allocations, allocations);
}

static int last_priority;

static void expect_ascending(const tern_step *step, void *state)
{
    (void)step;
    ck_assert_int_eq(((Count *)state)->value, ++last_priority);
}

static const tern_component_def ranked = {TERN_TYPE(Count, "ranked", TERN_FIELD(Count, value)),
                                          .update = expect_ascending};

static size_t bytes_for_priorities(int count)
{
    const int stride = 7919;
    reopen_world((tern_world_desc){0});
    for (int i = 0; i < count; i++) {
        const int priority = i * stride % count + 1;
        tern_attach_with(world, tern_spawn(world, NULL), &ranked, &(Count){priority},
                         &(tern_attach_desc){.priority = priority});
    }
    last_priority = 0;
    run(1);
    ck_assert_int_eq(last_priority, count);
    return memory.live_bytes;
}

TEST(ten_thousand_priorities_run_in_order_in_linear_memory)
{
    const size_t bytes = bytes_for_priorities(1000);
    ck_assert_uint_lt(bytes_for_priorities(10000), 11 * bytes);
}

TEST(a_prototype_is_copied_into_pages_that_were_given_back)
{
    static tern_entity copies[BURST];
    const tern_entity prototype = tern_spawn(world, NULL);
    const tern_spawn_desc desc = {.prototype = prototype, .kind = "copies"};
    TERN_SET(world, prototype, Count, 7);
    assert_ok(tern_spawn_many(world, &desc, copies, BURST));
    assert_ok(tern_destroy_many(world, copies, BURST));
    run(1);
    tern_destroy(world, tern_spawn_with(world, &desc));
    const size_t blocks = memory.live_blocks;
    run(QUIET_TICKS);
    ck_assert_uint_lt(memory.live_blocks, blocks);
    ck_assert_int_eq(TERN_GET(world, tern_spawn_with(world, &desc), Count)->value, 7);
}
