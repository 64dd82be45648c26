/* Files are replaced whole or not at all, whatever goes wrong. */
#include "save/harness.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

TEST_FIXTURE(enter_empty_folder, leave_empty_folder)

static void write_text(const char *path, const char *text)
{
    ck_assert_int_eq(tern_file_write(path, text, strlen(text), NULL), TERN_OK);
}

static void assert_file_holds(const char *path, const char *text)
{
    tern_bytes bytes = contents_of(path);
    ck_assert_uint_eq(bytes.size, strlen(text));
    ck_assert_mem_eq(bytes.data, text, bytes.size);
    tern_bytes_free(&bytes);
}

TEST(a_write_replaces_the_file_and_leaves_no_other)
{
    write_text("file", "a longer first text");
    write_text("file", "second");
    assert_file_holds("file", "second");
    write_text("file", "");
    assert_file_holds("file", "");
    ck_assert_int_eq(count_files(), 1);
}

TEST(a_write_follows_a_link_and_keeps_permissions)
{
    struct stat info;
    write_text("file", "old");
    ck_assert(!chmod("file", 0600) && !symlink("file", "link"));
    write_text("link", "new");
    assert_file_holds("file", "new");
    ck_assert(!lstat("link", &info) && S_ISLNK(info.st_mode));
    ck_assert(!stat("file", &info) && (info.st_mode & 0777) == 0600);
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

/* A world that was saved to "game.save", and has played on since. */
static tern_world *play_past_a_save(uint64_t *saved_hash)
{
    tern_world *world = sandbox_create(1, 30, NULL);
    assert_ok(world, tern_world_save(world, "game.save"));
    *saved_hash = tern_world_hash(world);
    assert_ok(world, sandbox_tick(world));
    return world;
}

static void assert_old_save_opens(tern_world *world, uint64_t saved_hash)
{
    assert_ok(world, tern_world_load(world, "game.save"));
    ck_assert_uint_eq(tern_world_hash(world), saved_hash);
    tern_world_destroy(world);
}

TEST_LOOP(being_killed_while_saving_keeps_the_old_save, 4)
{
    uint64_t hash;
    tern_world *world = play_past_a_save(&hash);
    tern_bytes next = save_of(world);
    size_t last_byte = next.size - 1;
    tern_bytes_free(&next);
    pid_t child = fork();
    if (child == 0) {
        limit_file_size(last_byte * (size_t)_i / 3, true);
        _exit((int)tern_world_save(world, "game.save"));
    }
    int status;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGXFSZ);
    ck_assert_int_eq(count_files(), 2);
    assert_ok(world, tern_world_save(world, "next.save"));
    ck_assert_int_eq(count_files(), 2); /* The draft has gone. */
    assert_old_save_opens(world, hash);
}

TEST(a_draft_that_is_being_written_is_left_alone)
{
    int draft = open(".tern-0.tmp", O_WRONLY | O_CREAT, 0600);
    ck_assert_int_eq(flock(draft, LOCK_EX), 0);
    ck_assert_int_eq(tern_file_write("other", "a", 1, NULL), TERN_OK);
    ck_assert_int_eq(count_files(), 2);
    close(draft);
}

TEST(a_full_disk_keeps_the_old_save)
{
    uint64_t hash;
    tern_world *world = play_past_a_save(&hash);
    limit_file_size(100, false);
    tern_status status = tern_world_save(world, "game.save");
    unlimit_file_size();
    ck_assert_int_eq(status, TERN_ERROR_IO);
    assert_error(world, TERN_ERROR_IO, "cannot write game.save: ");
    ck_assert_int_eq(count_files(), 1);
    assert_old_save_opens(world, hash);
}

TEST_LOOP(a_read_only_folder_or_file_keeps_the_old_save, 2)
{
    const uid_t nobody = 65534;
    uint64_t hash;
    tern_world *world = play_past_a_save(&hash);
    ck_assert(!chmod(".", _i ? 0777 : 0555) && !chmod("game.save", _i ? 0444 : 0666));
    uid_t user = geteuid();
    ck_assert(user != 0 || !seteuid(nobody)); /* Permissions do not stop root. */
    tern_status status = tern_world_save(world, "game.save");
    ck_assert(!seteuid(user) && !chmod(".", 0700));
    ck_assert_int_eq(status, TERN_ERROR_IO);
    assert_error(world, TERN_ERROR_IO, "Permission denied");
    assert_old_save_opens(world, hash);
}
