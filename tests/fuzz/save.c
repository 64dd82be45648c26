/* Loads any bytes as a save, with the checksum mended. A refusal must change nothing, and a world
 * that loads must survive a round trip and play on. */
#include "save/reseal.h"
#include "save/sandbox.c" // NOLINT(bugprone-suspicious-include): a target is one file.

#include <stdlib.h>
#include <tern/hash.h>
#include <tern/save.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void play_on(tern_world *world, tern_bytes *save)
{
    uint64_t hash = tern_world_hash(world);
    if (tern_world_save_bytes(world, save) ||
        tern_world_load_bytes(world, save->data, save->size) || tern_world_hash(world) != hash)
        abort();
    for (int tick = 0; tick < 3; tick++)
        sandbox_tick(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    tern_bytes save = {0};
    memcpy(tern_bytes_extend(&save, size), data, size);
    reseal_envelope(save.data, size);

    tern_world *world = sandbox_create(1, 1, NULL);
    uint64_t hash = tern_world_hash(world);
    if (tern_world_load_bytes(world, save.data, size) == TERN_OK)
        play_on(world, &save);
    else if (tern_world_hash(world) != hash)
        abort();
    tern_world_destroy(world);
    tern_bytes_free(&save);
    return 0;
}
