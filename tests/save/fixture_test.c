/* Files that version 1 wrote, in another process, and that every later release must open.
 * If one of these fails, mend the library: the files and the numbers never change. */
#include "save/harness.h"

#include "config.h"

#define FIXTURES TERN_SOURCE_DIR "/tests/fixtures/"

TEST(the_version_1_save_opens_and_runs_on_as_it_did)
{
    tern_world *world = sandbox_empty(NULL);
    assert_ok(world, tern_world_load(world, FIXTURES "version-1.save"));
    int coins = 0;
    TERN_EACH_ENTITY (world, entity) {
        const Purse *purse = TERN_GET(world, entity, Purse);
        coins += purse ? purse->coins : 0;
    }
    ck_assert_int_eq(coins, 5842);
    ck_assert_uint_eq(tern_entity_count(world), 43);
    ck_assert_uint_eq(tern_world_hash(world), 0xe12f81ac81bc726c);
    while (tern_world_ticks(world) < 160)
        assert_ok(world, sandbox_tick(world));
    ck_assert_uint_eq(tern_world_hash(world), 0x19ed04846839bfdf);
    tern_world_destroy(world);
}

/* The file has three seconds, with a hash for every tick. */
TEST_LOOP(the_version_1_replay_matches_on_every_tick_at_30_and_144_frames_a_second, 2)
{
    const int rate = _i ? 144 : 30;
    tern_world *world = sandbox_empty(NULL);
    tern_replay *replay = tern_replay_open(world, FIXTURES "version-1.replay", SANDBOX_RULES);
    ck_assert_msg(replay, "%s", tern_world_error(world)->message);
    int frames = 0;
    for (; !tern_replay_describe(replay).finished; frames++) {
        assert_ok(world, tern_replay_advance(replay, 1.0 / rate));
        assert_ok(world, tern_world_redraw(world));
    }
    ck_assert(frames == 3 * rate || frames == 3 * rate + 1);
    ck_assert_uint_eq(tern_replay_describe(replay).tick, 180);
    ck_assert_uint_eq(tern_world_hash(world), 0x8a7672a394ece65c);
    tern_world_destroy(world);
}
