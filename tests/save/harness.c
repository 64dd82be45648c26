#include "save/harness.h"

#include <string.h>

void assert_same_worlds(tern_world *a, tern_world *b)
{
    uint64_t hash = tern_world_hash(a);
    if (hash && hash == tern_world_hash(b))
        return;
    tern_difference difference;
    assert_ok(a, tern_world_diff(a, b, &difference));
    ck_abort_msg("after %d ticks: %s", (int)tern_world_ticks(a), difference.message);
}

tern_bytes save_of(tern_world *world)
{
    tern_bytes bytes = {0};
    assert_ok(world, tern_world_save_bytes(world, &bytes));
    return bytes;
}

tern_bytes contents_of(const char *path)
{
    tern_bytes bytes = {0};
    tern_error error;
    if (tern_file_read(path, TERN_MAX_SAVE_SIZE, &bytes, &error))
        ck_abort_msg("%s", error.message);
    return bytes;
}

void write_text(const char *path, const char *text)
{
    ck_assert_int_eq(tern_file_write(path, text, strlen(text), NULL), TERN_OK);
}

void assert_file_holds(const char *path, const char *text)
{
    tern_bytes bytes = contents_of(path);
    ck_assert_uint_eq(bytes.size, strlen(text));
    ck_assert_mem_eq(bytes.data, text, bytes.size);
    tern_bytes_free(&bytes);
}

void record_sandbox(const char *path, int ticks, uint32_t hash_interval, uint64_t *hashes)
{
    tern_world *world = sandbox_create(1, 8, NULL);
    tern_recorder_desc desc = {SANDBOX_RULES, "hard", sizeof "hard", hash_interval};
    tern_recorder *recorder = tern_recorder_create(world, path, &desc);
    ck_assert_msg(recorder, "%s", tern_world_error(world)->message);
    for (int tick = 0; tick <= ticks; tick++) {
        tern_input input = sandbox_input((uint64_t)tick);
        if (tick > 0)
            assert_ok(world, tern_recorder_tick(recorder, &input));
        if (hashes)
            hashes[tick] = tern_world_hash(world);
    }
    assert_ok(world, tern_recorder_finish(recorder));
    tern_world_destroy(world);
}

tern_status play_to_end(tern_replay *replay)
{
    tern_status status = TERN_OK;
    while (!status && !tern_replay_describe(replay).finished)
        status = tern_replay_tick(replay);
    return status;
}
