/* Whole files, on every platform. */
#include "save/harness.h"

#include <stdio.h>
#include <tern/tern.h>

TEST_FIXTURE(enter_empty_folder, leave_empty_folder)

TEST(a_write_replaces_the_file_and_leaves_no_other)
{
    write_text("file", "a longer first text");
    write_text("file", "second");
    assert_file_holds("file", "second");
    write_text("file", "");
    assert_file_holds("file", "");
    ck_assert_int_eq(count_files(), 1);
}

TEST(a_read_names_a_missing_file_a_folder_and_the_limit)
{
    tern_bytes bytes = {0};
    tern_error error;
    write_text("file", "12345");
    ck_assert_int_eq(tern_file_read("file", 5, &bytes, &error), TERN_OK);
    ck_assert_int_eq(tern_file_read("file", 4, &bytes, &error), TERN_ERROR_LIMIT);
    ck_assert_uint_eq(bytes.size, 0);
    ck_assert_int_eq(tern_file_read("absent", 5, &bytes, &error), TERN_ERROR_NOT_FOUND);
    assert_contains(error.message, "absent");
    ck_assert_int_eq(tern_file_read(".", 5, &bytes, &error), TERN_ERROR_IO);
    ck_assert_int_eq(tern_file_read(NULL, 5, &bytes, NULL), TERN_ERROR_ARGUMENT);
    ck_assert_ptr_null(tern_bytes_extend(&bytes, SIZE_MAX));
    tern_bytes_free(&bytes);
}

TEST(a_write_names_a_path_that_cannot_be_a_file)
{
    tern_error error;
    ck_assert_int_eq(tern_file_write("absent/file", "x", 1, &error), TERN_ERROR_IO);
    assert_contains(error.message, "absent/file");
    ck_assert_int_eq(tern_file_write(".", "x", 1, &error), TERN_ERROR_IO);
    ck_assert_int_eq(tern_file_write("", "x", 1, &error), TERN_ERROR_IO);
    ck_assert_int_eq(tern_file_write("file", NULL, 1, &error), TERN_ERROR_ARGUMENT);
    ck_assert_int_eq(count_files(), 0);
}

TEST(every_byte_comes_back_from_a_file_with_a_name_in_any_script)
{
    uint8_t every[256];
    for (size_t i = 0; i < sizeof every; i++)
        every[i] = (uint8_t)i;
    tern_file_path path;
    snprintf(path.text, sizeof path.text, "%s/счёт 得点 🏆", test_folder());
    ck_assert_int_eq(tern_file_write(path.text, every, sizeof every, NULL), TERN_OK);
    tern_bytes bytes = contents_of("счёт 得点 🏆");
    ck_assert_uint_eq(bytes.size, sizeof every);
    ck_assert_mem_eq(bytes.data, every, sizeof every);
    tern_bytes_free(&bytes);
}

TEST(a_recording_replaces_a_file_and_can_be_read_while_it_is_made)
{
    tern_world *world = sandbox_create(1, 5, NULL), *viewer = sandbox_empty(NULL);
    write_text("партия.replay", "old");
    tern_recorder *recorder = tern_recorder_create(world, "партия.replay", NULL);
    ck_assert_msg(recorder, "%s", tern_world_error(world)->message);
    for (int tick = 0; tick < 10; tick++)
        assert_ok(world, tern_recorder_tick(recorder, NULL));
    assert_ok(world, tern_world_save(world, "meanwhile.save"));
    ck_assert_uint_eq(tern_replay_describe(tern_replay_open(viewer, "партия.replay", NULL)).length,
                      10);
    assert_ok(world, tern_recorder_finish(recorder));
    assert_ok(viewer, play_to_end(tern_replay_open(viewer, "партия.replay", NULL)));
    assert_same_worlds(world, viewer);
    ck_assert_int_eq(count_files(), 2);
    tern_world_destroy(world);
    tern_world_destroy(viewer);
}
