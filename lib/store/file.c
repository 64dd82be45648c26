/* Whole files: read within a limit, and replaced all or nothing. */
#include "store/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    READ_SIZE = 16384,
    REASON_SIZE = 128,
    MAX_DRAFTS = 1000, /* Names to try, past those that others are writing. */
    NEW_FILE_MODE = 0666,
    PERMISSION_BITS = 0777,
};

tern_status tn_file_fail(tern_error *error, const char *verb, const char *path, int cause)
{
    char reason[REASON_SIZE] = "unknown error";
    (void)strerror_r(cause, reason, sizeof reason);
    return tern_error_set(error, TERN_ERROR_IO, "cannot %s %s: %s", verb, path, reason);
}

/* Reads to the end, since a pipe has no size to ask for and a file may change its own. */
static tern_status read_all(int descriptor, const char *path, size_t limit, tern_bytes *bytes,
                            tern_error *error)
{
    struct stat info;
    bool too_big =
        fstat(descriptor, &info) == 0 && S_ISREG(info.st_mode) && (uintmax_t)info.st_size > limit;
    while (!too_big) {
        uint8_t *room = tern_bytes_extend(bytes, READ_SIZE);
        if (!room)
            return tern_error_set(error, TERN_ERROR_MEMORY, "out of memory reading %s", path);
        ssize_t count = read(descriptor, room, READ_SIZE);
        bytes->size -= READ_SIZE - (count > 0 ? (size_t)count : 0);
        if (count == 0)
            return TERN_OK;
        if (count < 0 && errno != EINTR)
            return tn_file_fail(error, "read", path, errno);
        too_big = bytes->size > limit;
    }
    return tern_error_set(error, TERN_ERROR_LIMIT, "%s is larger than the limit of %zu bytes", path,
                          limit);
}

tern_status tern_file_read(const char *path, size_t limit, tern_bytes *bytes, tern_error *error)
{
    if (!path || !bytes)
        return tern_error_set(error, TERN_ERROR_ARGUMENT, "reading a file needs a path and bytes");
    bytes->size = 0;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0 && errno == ENOENT)
        return tern_error_set(error, TERN_ERROR_NOT_FOUND, "cannot read %s: no such file", path);
    if (descriptor < 0)
        return tn_file_fail(error, "read", path, errno);
    tern_status status = read_all(descriptor, path, limit, bytes, error);
    close(descriptor);
    if (status)
        bytes->size = 0;
    return status;
}

int tn_file_write_all(int descriptor, const void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = write(descriptor, (const char *)data + done, size - done);
        if (count > 0)
            done += (size_t)count;
        else if (count == 0 || errno != EINTR)
            return count ? errno : EIO;
    }
    return 0;
}

/* Pipes and devices have nothing to flush, and say so with EINVAL. */
static int flush(int descriptor)
{
    return fsync(descriptor) == 0 || errno == EINVAL ? 0 : errno;
}

int tn_file_close(int descriptor)
{
    int cause = flush(descriptor);
    return close(descriptor) == 0 || cause ? cause : errno;
}

/* The length of the part of a path that names its folder, with the last slash. */
static int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

/* Makes a rename last. Not every file system can, and the file is whole either way. */
static void flush_folder_of(const char *path)
{
    char folder[PATH_MAX];
    (void)snprintf(folder, sizeof folder, "%.*s.", folder_length(path), path);
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0)
        (void)tn_file_close(descriptor);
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
        if (snprintf(draft, PATH_MAX, "%.*s.tern-%d.tmp", folder_length(path), path, attempt) >=
            PATH_MAX) {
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

/* These two return 0 or an errno, and leave `descriptor` open if they got as far as opening it. */

static int replace(const char *path, const struct stat *old, const void *data, size_t size,
                   int *descriptor)
{
    char draft[PATH_MAX];
    if (old && faccessat(AT_FDCWD, path, W_OK, AT_EACCESS) != 0)
        return errno;
    *descriptor = open_draft(path, draft);
    if (*descriptor < 0)
        return errno;
    if (old)
        (void)fchmod(*descriptor, old->st_mode & PERMISSION_BITS);
    int cause = tn_file_write_all(*descriptor, data, size);
    if (!cause)
        cause = flush(*descriptor);
    if (!cause && rename(draft, path) != 0)
        cause = errno;
    if (cause)
        unlink(draft);
    else
        flush_folder_of(path);
    return cause;
}

/* For a device or a pipe, such as /dev/stdout, which a rename would destroy. */
static int write_through(const char *path, const void *data, size_t size, int *descriptor)
{
    *descriptor = open(path, O_WRONLY | O_CLOEXEC);
    return *descriptor < 0 ? errno : tn_file_write_all(*descriptor, data, size);
}

int tn_file_begin(const char *path, const void *data, size_t size, tern_error *error)
{
    char target[PATH_MAX];
    struct stat old;
    int descriptor = -1;
    int cause;
    if (stat(path, &old) != 0)
        cause = replace(path, NULL, data, size, &descriptor);
    else if (!S_ISREG(old.st_mode))
        cause = write_through(path, data, size, &descriptor);
    else
        cause = realpath(path, target) ? replace(target, &old, data, size, &descriptor) : errno;
    if (!cause)
        return descriptor;
    if (descriptor >= 0)
        close(descriptor);
    tn_file_fail(error, "write", path, cause);
    return -1;
}

tern_status tern_file_write(const char *path, const void *data, size_t size, tern_error *error)
{
    if (!path || (!data && size))
        return tern_error_set(error, TERN_ERROR_ARGUMENT, "writing a file needs a path and data");
    int descriptor = tn_file_begin(path, data, size, error);
    if (descriptor < 0)
        return TERN_ERROR_IO;
    close(descriptor); /* It was flushed before the rename, so this has nothing left to report. */
    return TERN_OK;
}
