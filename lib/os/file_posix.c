/* Files and paths, on POSIX. A file is replaced all or nothing: a draft is written beside it,
 * flushed to the disk, and renamed over it. */
#include "base/hash.h"
#include "os/os.h"
#include "os/posix.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    REASON_SIZE = 128,
    MAX_DRAFTS = 1000, /* Names to try, past those that others are writing. */
    NEW_FILE_MODE = 0666,
    PERMISSION_BITS = 0777,
};

size_t tn_folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

bool tn_path_is_absolute(const char *path)
{
    return path && path[0] == '/';
}

tern_status tn_file_fail(tern_error *error, const char *verb, const char *path, int cause)
{
    char reason[REASON_SIZE] = "unknown error";
    (void)strerror_r(cause, reason, sizeof reason);
    return tern_error_set(error, TERN_ERROR_IO, "cannot %s %s: %s", verb, path, reason);
}

FILE *tn_file_open(const char *path, tern_error *error)
{
    FILE *file = fopen(path, "rbe");
    if (!file && errno == ENOENT)
        tern_error_set(error, TERN_ERROR_NOT_FOUND, "cannot read %s: no such file", path);
    else if (!file)
        tn_file_fail(error, "read", path, errno);
    return file;
}

static uint64_t hash_time(uint64_t hash, struct timespec time)
{
    return tn_hash_number(tn_hash_number(hash, (uint64_t)time.tv_sec), (uint64_t)time.tv_nsec);
}

tn_stamp tn_file_stamp(const char *path)
{
    struct stat file;
    if (stat(path, &file))
        return (tn_stamp){0};
    uint64_t identity = tn_hash_number(tn_hash_number(0, file.st_dev), file.st_ino);
    uint64_t version = tn_hash_number(tn_hash_number(identity, file.st_size), file.st_mode);
    return (tn_stamp){S_ISREG(file.st_mode) ? TN_FILE_ORDINARY : TN_FILE_OTHER,
                      (uint64_t)file.st_size, identity,
                      hash_time(hash_time(version, file.st_mtim), file.st_ctim)};
}

int tn_folder_create(const char *path)
{
    struct stat found;
    if (stat(path, &found) == 0)
        return S_ISDIR(found.st_mode) ? 0 : ENOTDIR;
    return mkdir(path, S_IRWXU) == 0 || errno == EEXIST ? 0 : errno;
}

int tn_file_close(FILE *file)
{
    int cause = tn_descriptor_flush(fileno(file));
    return fclose(file) == 0 || cause ? cause : errno;
}

/* Makes a rename last. Not every file system can, and the file is whole either way. */
static void flush_folder_of(const char *path)
{
    char folder[PATH_MAX];
    (void)snprintf(folder, sizeof folder, "%.*s.", (int)tn_folder_length(path), path);
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0)
        return;
    (void)tn_descriptor_flush(descriptor);
    close(descriptor);
}

static bool is_still_named(int descriptor, const char *name)
{
    struct stat opened, named;
    return fstat(descriptor, &opened) == 0 && lstat(name, &named) == 0 &&
           opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

/* A writer locks its draft, and only the holder of that lock may remove or rename it. So a draft
 * that can be locked was left by a writer that was killed. */
static void remove_if_abandoned(const char *draft)
{
    int descriptor = open(draft, O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return;
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0 && is_still_named(descriptor, draft))
        unlink(draft);
    close(descriptor);
}

/* False if another writer took the new draft for abandoned. Where there are no locks, none can. */
static bool claim(int descriptor, const char *draft)
{
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0)
        return errno != EWOULDBLOCK;
    return is_still_named(descriptor, draft);
}

/* Makes a new file beside `path`, since a rename is atomic only within one file system. */
static int open_draft(const char *path, char draft[PATH_MAX])
{
    for (int attempt = 0; attempt < MAX_DRAFTS; attempt++) {
        if (snprintf(draft, PATH_MAX, "%.*s.tern-%d.tmp", (int)tn_folder_length(path), path,
                     attempt) >= PATH_MAX) {
            errno = ENAMETOOLONG;
            return -1;
        }
        remove_if_abandoned(draft);
        int descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_MODE);
        if (descriptor < 0 ? errno != EEXIST : claim(descriptor, draft))
            return descriptor;
        if (descriptor >= 0)
            close(descriptor);
    }
    errno = EEXIST;
    return -1;
}

/* These two return 0 or an errno, and leave `*file` open if they got as far as opening it. */
static int write_to(int descriptor, const void *data, size_t size, FILE **file)
{
    *file = descriptor >= 0 ? fdopen(descriptor, "wb") : NULL;
    if (*file && !setvbuf(*file, NULL, _IONBF, 0) && (!size || fwrite(data, size, 1, *file)))
        return 0;
    int cause = errno;
    if (!*file && descriptor >= 0)
        close(descriptor);
    return cause;
}

static int replace(const char *path, const struct stat *old, const void *data, size_t size,
                   FILE **file)
{
    char draft[PATH_MAX];
    if (old && faccessat(AT_FDCWD, path, W_OK, AT_EACCESS) != 0)
        return errno;
    int descriptor = open_draft(path, draft);
    if (descriptor < 0)
        return errno;
    if (old)
        (void)fchmod(descriptor, old->st_mode & PERMISSION_BITS);
    int cause = write_to(descriptor, data, size, file);
    if (!cause)
        cause = tn_descriptor_flush(descriptor);
    if (!cause && rename(draft, path) != 0)
        cause = errno;
    if (cause)
        unlink(draft);
    else
        flush_folder_of(path);
    return cause;
}

FILE *tn_file_replace(const char *path, const void *data, size_t size, tern_error *error)
{
    char target[PATH_MAX];
    struct stat old;
    FILE *file = NULL;
    int cause;
    if (stat(path, &old) != 0)
        cause = replace(path, NULL, data, size, &file);
    else if (!S_ISREG(old.st_mode)) /* A rename would destroy a device or a pipe. */
        cause = write_to(open(path, O_WRONLY | O_CLOEXEC), data, size, &file);
    else
        cause = realpath(path, target) ? replace(target, &old, data, size, &file) : errno;
    if (!cause)
        return file;
    if (file)
        (void)fclose(file);
    tn_file_fail(error, "write", path, cause);
    return NULL;
}

bool tn_path_resolve(const char *path, tern_file_path *resolved)
{
    char given[PATH_MAX], real[PATH_MAX];
    int folder = (int)tn_folder_length(path);
    return snprintf(given, sizeof given, "%.*s.", folder, path) < PATH_MAX &&
           realpath(given, real) &&
           snprintf(resolved->text, TERN_PATH_SIZE, "%s%s%s", real, real[1] ? "/" : "",
                    path + folder) < TERN_PATH_SIZE;
}
