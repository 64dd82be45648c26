#include "support/platform.h"

#include <check.h>
#include <dirent.h>
#include <ftw.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_OPEN_FOLDERS = 8
};

static char folder[PATH_MAX];
static char folder_before[PATH_MAX];

void enter_empty_folder(void)
{
    const char *temporary = getenv("TMPDIR");
    (void)snprintf(folder, sizeof folder, "%s/tern игра 遊戯 🎾 XXXXXX",
                   temporary ? temporary : "/tmp");
    ck_assert(getcwd(folder_before, sizeof folder_before) && mkdtemp(folder) && !chdir(folder) &&
              getcwd(folder, sizeof folder));
}

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *place)
{
    (void)info, (void)kind, (void)place;
    return remove(path);
}

void leave_empty_folder(void)
{
    ck_assert(!chdir(folder_before) &&
              !nftw(folder, remove_entry, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS));
}

const char *test_folder(void)
{
    return folder;
}

int count_files(void)
{
    int count = 0;
    DIR *listing = opendir(".");
    ck_assert_ptr_nonnull(listing);
    for (const struct dirent *entry; (entry = readdir(listing));)
        count += strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
    closedir(listing);
    return count;
}

void test_make_folder(const char *path)
{
    ck_assert_int_eq(mkdir(path, S_IRWXU), 0);
}

void test_set_variable(const char *name, const char *value)
{
    ck_assert_int_eq(value ? setenv(name, value, 1) : unsetenv(name), 0);
}

uintptr_t test_thread(void)
{
    static _Thread_local char own;
    return (uintptr_t)&own;
}

void test_nap(int milliseconds)
{
    poll(NULL, 0, milliseconds);
}
