/* A match as state: snapshots, saves, replays and its files. */
#include "arena.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char folder[] = "/tmp/tern-squash-XXXXXX";
static tern_error error;

static void enter_folder(void)
{
    strcpy(folder + strlen(folder) - 6, "XXXXXX");
    ck_assert(mkdtemp(folder) && chdir(folder) == 0);
}

static void leave_folder(void)
{
    arena_close();
    remove("file");
    remove("court.yaml");
    remove("tuning.yaml");
    rmdir(folder);
}

TEST_FIXTURE(enter_folder, leave_folder)

static uint64_t hash_after(int ticks)
{
    arena_run(ticks);
    uint64_t hash = tern_world_hash(arena.world);
    if (hash == 0)
        ck_abort_msg("%s", tern_world_error(arena.world)->message);
    return hash;
}

TEST_LOOP(a_restored_match_plays_on_the_same_on_every_tick, 4)
{
    enum {
        ROUNDS = 6,
        TICKS = 150
    };
    Setup setup = two_bots(LEVEL_PRO, LEVEL_CLUB, (uint64_t)_i);
    setup.mode = _i == 3 ? MODE_PRACTICE : MODE_MATCH;
    arena_open(setup);
    tern_random random = {(uint64_t)_i};
    for (int round = 0; round < ROUNDS; round++) {
        arena_run((int)tern_random_below(&random, 20 * SECOND));
        tern_snapshot *snapshot = tern_snapshot_create(arena.world);
        uint64_t hashes[TICKS];
        for (int tick = 0; tick < TICKS; tick++)
            hashes[tick] = hash_after(1);
        ck_assert_int_eq(tern_snapshot_restore(snapshot), TERN_OK);
        for (int tick = 0; tick < TICKS; tick++)
            if (hash_after(1) != hashes[tick])
                ck_abort_msg("round %d differs at tick %d", round, tick);
        tern_snapshot_destroy(snapshot);
    }
}

TEST(a_match_saved_in_a_rally_resumes_exactly)
{
    arena_open(two_bots(LEVEL_CLUB, LEVEL_PRO, 2));
    arena_await(EVENT_SHOT);
    ck_assert_msg(!match_save(arena.match, "file", &error), "%s", error.message);
    uint64_t expected = hash_after(60 * SECOND);
    arena_adopt(match_resume("file", &error));
    ck_assert_uint_eq(hash_after(60 * SECOND), expected);
}

TEST(a_persons_match_replays_exactly_and_can_be_sought)
{
    arena_open(setup_default());
    ck_assert_int_eq(match_record(arena.match, "file", &error), TERN_OK);
    Beginner beginner = {0};
    for (int tick = 0; tick < 20 * SECOND; tick++) {
        arena_let_play(&beginner);
        arena_run(1);
    }
    ck_assert_int_gt(arena.now.statistics->shots, 3);
    ck_assert_int_eq(match_set_assists(arena.match, 0, ASSIST_OFF, ASSIST_OFF, &error),
                     TERN_ERROR_STATE);
    uint64_t expected = hash_after(0);
    ck_assert_int_eq(match_stop_recording(arena.match, &error), TERN_OK);

    arena_adopt(match_replay("file", &error));
    ck_assert_uint_eq(match_replay_length(arena.match), (uint64_t)20 * SECOND);
    ck_assert_uint_eq(hash_after(20 * SECOND), expected);
    ck_assert(match_finished(arena.match));
    ck_assert_int_eq(match_seek(arena.match, SECOND, &error), TERN_OK);
    ck_assert_uint_eq(match_replay_position(arena.match), SECOND);
    ck_assert_uint_eq(hash_after(19 * SECOND), expected);
}

TEST(a_save_of_something_else_is_refused)
{
    tern_world *other = tern_world_create(NULL, NULL);
    ck_assert_int_eq(tern_world_save(other, "file"), TERN_OK);
    tern_world_destroy(other);
    ck_assert_ptr_null(match_resume("file", &error));
    assert_contains(error.message, "not a squash match");
}

TEST(a_wrong_setup_is_refused)
{
    Setup setup = setup_default();
    setup.games = 7;
    ck_assert_ptr_null(match_create(&setup, STOCK_FILES, &error));
    assert_contains(error.message, "best of 1, 3 or 5");
}

/* Writes a stock file into the folder, with `from` changed to `to`. */
static void copy_file(const char *name, const char *from, const char *to)
{
    char path[TERN_PATH_SIZE], text[32768] = {0};
    snprintf(path, sizeof path, STOCK_FILES "/%s", name);
    FILE *in = fopen(path, "r"), *out = fopen(name, "w");
    ck_assert(in && out && fread(text, 1, sizeof text - 1, in) > 0);
    const char *at = strstr(text, from);
    ck_assert_ptr_nonnull(at);
    fprintf(out, "%.*s%s%s", (int)(at - text), text, to, at + strlen(from));
    fclose(in);
    fclose(out);
}

static void open_copies(void)
{
    copy_file("court.yaml", "", "");
    copy_file("tuning.yaml", "", "");
    Setup setup = two_bots(LEVEL_PRO, LEVEL_PRO, 1);
    arena_adopt(match_create(&setup, folder, &error));
    arena_await(EVENT_RULING);
}

TEST(a_new_colour_in_the_file_reaches_a_running_match)
{
    open_copies();
    Score before = *arena.now.score;
    copy_file("court.yaml", "floor: \"#", "floor: \"#00ff00\" # ");
    ck_assert_int_eq(match_reload(arena.match, &error), TERN_OK);
    MatchState after = match_state(arena.match);
    ck_assert(after.paint->floor.g > 0.99f && after.paint->floor.r < 0.01f);
    ck_assert_str_eq(after.score->announcement, before.announcement);
}

TEST(tuning_that_makes_no_sense_is_reported_and_changes_nothing)
{
    open_copies();
    uint64_t before = tern_world_hash(arena.world);
    copy_file("tuning.yaml", "top_speed: ", "top_speed: 0 # ");
    ck_assert_int_ne(match_reload(arena.match, &error), TERN_OK);
    assert_contains(error.message, "tuning.yaml:");
    assert_contains(error.message, "top_speed must be");
    ck_assert_uint_eq(tern_world_hash(arena.world), before);
}

TEST(tuning_that_lacks_a_level_is_refused_by_name)
{
    copy_file("court.yaml", "", "");
    copy_file("tuning.yaml", " easy:", " novice:");
    Setup setup = setup_default();
    ck_assert_ptr_null(match_create(&setup, folder, &error));
    assert_contains(error.message, "\"easy\"");
}
