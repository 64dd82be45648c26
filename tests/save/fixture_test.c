/* Files of each format, written in another process, that every later release must open.
 * If one of these fails, mend the library: the files and the numbers never change. */
#include "save/harness.h"

#include "config.h"

#include <tern/tern.h>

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

TEST(the_version_2_save_opens_and_so_does_its_replay_of_corrections)
{
    tern_world *world = sandbox_empty(NULL);
    assert_ok(world, tern_world_load(world, FIXTURES "version-2.save"));
    ck_assert_uint_eq(tern_world_digest(world), 0x54a70b6b4f46a5fb);
    tern_replay *replay = tern_replay_open(world, FIXTURES "version-2.replay", SANDBOX_RULES);
    ck_assert_msg(replay, "%s", tern_world_error(world)->message);
    assert_ok(world, play_to_end(replay));
    ck_assert_uint_eq(tern_replay_describe(replay).tick, 60);
    ck_assert_uint_eq(tern_world_digest(world), 0x9c31dcfa94593ab4);
    tern_world_destroy(world);
}

/* Two entities share a picture that was made in code. A third names a file that is not there. */
TEST(the_version_2_save_with_content_opens)
{
    tern_world *world = tern_world_create(NULL, NULL);
    assert_ok(world,
              tern_world_register(world, &(tern_types){.data = TERN_DATA_DEFS(&tern_texture_def)}));
    assert_ok(world, tern_world_load(world, FIXTURES "version-2-content.save"));
    assert_contains(tern_world_error(world)->message, "tile.png");
    const tern_image *image =
        TERN_GET(world, tern_entity_find(world, TERN_NO_ENTITY, "a"), tern_texture)->image;
    ck_assert_ptr_eq(
        TERN_GET(world, tern_entity_find(world, TERN_NO_ENTITY, "b"), tern_texture)->image, image);
    ck_assert_uint_eq(((const uint8_t *)tern_image_contents(image).pixels)[15], 16);
    ck_assert_uint_eq(tern_world_digest(world), 0xf849e340cb318ffe);
    tern_world_destroy(world);
}

TEST(the_version_1_fingerprint_still_matches)
{
    tern_world *world = sandbox_empty(NULL);
    tern_bytes print = contents_of(FIXTURES "version-1.fingerprint");
    assert_ok(world, tern_world_check_fingerprint(world, print.data, print.size));
    tern_bytes_free(&print);
    tern_world_destroy(world);
}

static uint64_t seed_of_run, ticks_of_run;

static void note_run(tern_state *state)
{
    seed_of_run = tern_world_options(state->world)->seed;
    ticks_of_run = tern_world_ticks(state->world);
}

TEST(the_version_1_run_plays_to_its_end)
{
    static const tern_state_def play = {.name = "play", .exit = note_run};
    ck_assert_int_eq(
        tern_program_run_on(
            &(tern_program){.name = "game", .state = &play, .replay = FIXTURES "version-1.run"},
            NULL),
        0);
    ck_assert(seed_of_run == 77 && ticks_of_run == 20);
}
