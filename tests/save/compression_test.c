/* A large save is compressed, and is read with the same care as a small one. */
#include "save/harness.h"
#include "save/reseal.h"

#include "config.h"

#include <tern/matrix.h>

enum {
    CRATES = 3000,
    PLAIN_SIZE_FROM_END = CHECKSUM_SIZE + 8
};

static tern_world *world, *crates;
static tern_bytes save;

static void set_up(void)
{
    const tern_types types = {.data = TERN_DATA_DEFS(&tern_matrix_def)};
    world = tern_world_create(NULL, NULL);
    assert_ok(world, tern_world_register(world, &types));
    crates = tern_world_create(NULL, NULL);
    for (int i = 0; i < CRATES; i++)
        TERN_SET(crates, tern_spawn(crates, "crate"), tern_matrix, .position = {(float)(i % 7)});
    save = save_of(crates);
}

static void tear_down(void)
{
    tern_world_destroy(world);
    tern_world_destroy(crates);
    tern_bytes_free(&save);
}

TEST_FIXTURE(set_up, tear_down)

TEST(a_large_save_is_smaller_than_its_values_and_loads)
{
    ck_assert_uint_lt(save.size, CRATES * sizeof(tern_matrix) / 2);
    assert_ok(world, tern_world_load_bytes(world, save.data, save.size));
    assert_same_worlds(crates, world);
}

TEST(the_compressed_version_2_save_opens)
{
    assert_ok(world,
              tern_world_load(world, TERN_SOURCE_DIR "/tests/fixtures/version-2-compressed.save"));
    assert_same_worlds(crates, world);
}

TEST(a_forged_stream_or_size_is_refused)
{
    const size_t size_at = save.size - PLAIN_SIZE_FROM_END;
    const size_t places[] = {CONTENTS_AT, save.size / 2, size_at - 1, size_at,
                             size_at + 1, size_at + 2,   size_at + 3};
    const uint64_t hash = tern_world_hash(world);
    for (size_t i = 0; i < TERN_COUNT(places); i++) {
        save.data[places[i]] ^= 0x11;
        reseal_envelope(save.data, save.size);
        tern_world_load_bytes(world, save.data, save.size);
        assert_error(world, TERN_ERROR_FORMAT, "does not expand");
        save.data[places[i]] ^= 0x11;
    }
    ck_assert_uint_eq(tern_world_hash(world), hash);
}
