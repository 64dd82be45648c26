#include "save/harness.h"

#include <dirent.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static char folder[PATH_MAX];
static char folder_before[PATH_MAX];

void enter_empty_folder(void)
{
    const char *temporary = getenv("TMPDIR");
    (void)snprintf(folder, sizeof folder, "%s/tern-saves-XXXXXX", temporary ? temporary : "/tmp");
    ck_assert(getcwd(folder_before, sizeof folder_before) && mkdtemp(folder) && !chdir(folder));
}

static int visit_files(int (*visit)(const char *path))
{
    int count = 0;
    DIR *listing = opendir(".");
    ck_assert_ptr_nonnull(listing);
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0)
            continue;
        count++;
        if (visit)
            visit(entry->d_name);
    }
    closedir(listing);
    return count;
}

int count_files(void)
{
    return visit_files(NULL);
}

void leave_empty_folder(void)
{
    visit_files(remove);
    ck_assert(!chdir(folder_before) && !rmdir(folder));
}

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

/* These assert nothing, since Check reports through a file of its own. */

void limit_file_size(size_t size, bool fatal)
{
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = size;
    setrlimit(RLIMIT_FSIZE, &limit);
    (void)signal(SIGXFSZ, fatal ? SIG_DFL : SIG_IGN);
    if (fatal)
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

void unlimit_file_size(void)
{
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit_file_size(limit.rlim_max, false);
}
