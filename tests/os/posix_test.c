/* Files are replaced whole or not at all, whatever goes wrong on POSIX: a process is killed, a disk
 * is full, or permission is lacking. */
#include "save/harness.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

TEST_FIXTURE(enter_empty_folder, leave_empty_folder)

/* Stops files from growing past `size` bytes, as a full disk would; or, if `fatal`, kills the
 * process when one does. It asserts nothing, since Check reports through a file of its own. */
static void limit_file_size(size_t size, bool fatal)
{
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = size;
    setrlimit(RLIMIT_FSIZE, &limit);
    (void)signal(SIGXFSZ, fatal ? SIG_DFL : SIG_IGN);
    if (fatal)
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

static void unlimit_file_size(void)
{
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit_file_size(limit.rlim_max, false);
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

TEST(a_recording_survives_a_crash_up_to_its_last_tick)
{
    tern_world *world = sandbox_empty(NULL);
    pid_t child = fork();
    if (child == 0) {
        tern_world *doomed = sandbox_create(9, 5, NULL);
        tern_recorder *recorder = tern_recorder_create(
            doomed, "game.replay", &(tern_recorder_desc){.rules = SANDBOX_RULES});
        for (int tick = 0; tick < 33; tick++)
            tern_recorder_tick(recorder, NULL);
        (void)raise(SIGKILL);
    }
    ck_assert_int_eq(waitpid(child, NULL, 0), child);
    ck_assert_int_eq(play_to_end(tern_replay_open(world, "game.replay", SANDBOX_RULES)),
                     TERN_ERROR_FORMAT);
    assert_error(world, TERN_ERROR_FORMAT, "cut short or damaged after tick 33");
    ck_assert_uint_eq(tern_world_ticks(world), 5 + 33);
    tern_world_destroy(world);
}

TEST(a_full_disk_stops_the_recording_once_and_not_the_game)
{
    tern_world *world = sandbox_empty(NULL);
    tern_recorder *recorder =
        tern_recorder_create(world, "game.replay", &(tern_recorder_desc){.rules = SANDBOX_RULES});
    int failures = 0;
    limit_file_size(1000, false);
    for (int tick = 0; tick < 200; tick++)
        failures += tern_recorder_tick(recorder, NULL) == TERN_ERROR_IO;
    unlimit_file_size();
    ck_assert(failures == 1 && tern_world_ticks(world) == 200);
    ck_assert_int_eq(tern_recorder_finish(recorder), TERN_ERROR_IO);
    ck_assert_int_eq(play_to_end(tern_replay_open(world, "game.replay", SANDBOX_RULES)),
                     TERN_ERROR_FORMAT);
    ck_assert_uint_gt(tern_world_ticks(world), 0);
    tern_world_destroy(world);
}
