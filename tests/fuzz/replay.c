/* Plays any bytes as a replay, both as they are and with every checksum mended. */
#include "save/reseal.h"
#include "save/sandbox.c" // NOLINT(bugprone-suspicious-include): a target is one file.

#include <stdlib.h>
#include <tern/bytes.h>
#include <tern/replay.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void play(const uint8_t *data, size_t size)
{
    tern_world *world = sandbox_empty(NULL);
    tern_replay *replay = tern_replay_open_bytes(world, data, size, SANDBOX_RULES);
    if (replay) {
        tern_status status = tern_replay_advance(replay, 1);
        tern_replay_info info = tern_replay_describe(replay);
        if (info.tick > info.length || (info.finished && (status || !info.whole)))
            abort();
        tern_replay_seek(replay, info.tick / 2);
    }
    tern_world_destroy(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    tern_bytes mended = {0};
    memcpy(tern_bytes_extend(&mended, size), data, size);
    reseal_replay(mended.data, size);
    play(data, size);
    play(mended.data, size);
    tern_bytes_free(&mended);
    return 0;
}
