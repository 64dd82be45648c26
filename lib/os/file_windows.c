/* Files, on Windows. A file is replaced all or nothing: a draft is written beside it, flushed to
 * the disk, and renamed over it.
 *
 * Windows renames an open file only if every handle to it allows deletion, which those of the C
 * library do not. So files are opened here as handles, and then given to the C library. */
#include "base/hash.h"
#include "os/os.h"
#include "os/wide_path.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>

enum {
    REASON_SIZE = 128,
    MAX_DRAFTS = 1000, /* Names to try, past those that others are writing. */
    RENAME_ATTEMPTS = 25,
    RENAME_PAUSE_MILLISECONDS = 20,
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
};

/* The errno that is nearest to GetLastError(). */
static int last_cause(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return EBUSY;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER:
        return ENAMETOOLONG;
    case ERROR_NO_UNICODE_TRANSLATION:
        return EILSEQ;
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
        return EINVAL;
    default:
        return EIO;
    }
}

tern_status tn_file_fail(tern_error *error, const char *verb, const char *path, int cause)
{
    char system[REASON_SIZE] = "unknown error";
    (void)strerror_s(system, sizeof system, cause);
    const char *reason = cause == EBUSY    ? "it is in use"
                         : cause == EILSEQ ? "its name is not UTF-8"
                                           : system;
    return tern_error_set(error, TERN_ERROR_IO, "cannot %s %s: %s", verb, path, reason);
}

static HANDLE open_path(const char *path, DWORD access, DWORD sharing, DWORD creation, DWORD flags)
{
    tn_wide_path wide;
    return tn_path_widen(path, &wide)
               ? CreateFileW(wide.text, access, sharing, NULL, creation, flags, NULL)
               : INVALID_HANDLE_VALUE;
}

/* Opens a file or a folder only to ask about it, which gets in nobody's way. */
static HANDLE open_to_ask(const char *path)
{
    return open_path(path, FILE_READ_ATTRIBUTES, SHARE_ALL, OPEN_EXISTING,
                     FILE_FLAG_BACKUP_SEMANTICS);
}

/* Takes over what open_path() returned. NULL, with errno, on failure. */
static FILE *stream_of(HANDLE handle, const char *mode)
{
    if (handle == INVALID_HANDLE_VALUE) {
        errno = last_cause();
        return NULL;
    }
    int descriptor = _open_osfhandle((intptr_t)handle, _O_BINARY | _O_NOINHERIT);
    FILE *file = descriptor >= 0 ? _fdopen(descriptor, mode) : NULL;
    if (file)
        return file;
    (void)(descriptor >= 0 ? _close(descriptor) : CloseHandle(handle));
    errno = EMFILE;
    return NULL;
}

FILE *tn_file_open(const char *path, tern_error *error)
{
    FILE *file = stream_of(open_path(path, GENERIC_READ, SHARE_ALL, OPEN_EXISTING, 0), "rb");
    if (!file && errno == ENOENT)
        tern_error_set(error, TERN_ERROR_NOT_FOUND, "cannot read %s: no such file", path);
    else if (!file)
        tn_file_fail(error, "read", path, errno);
    return file;
}

static uint64_t join_halves(DWORD high, DWORD low)
{
    return (uint64_t)high << 32 | low;
}

static tn_stamp stamp_of(HANDLE handle)
{
    BY_HANDLE_FILE_INFORMATION file;
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, &file))
        return (tn_stamp){TN_FILE_OTHER};
    FILE_BASIC_INFO times = {0};
    (void)GetFileInformationByHandleEx(handle, FileBasicInfo, &times, sizeof times);
    uint64_t size = join_halves(file.nFileSizeHigh, file.nFileSizeLow);
    uint64_t identity = tn_hash_number(tn_hash_number(0, file.dwVolumeSerialNumber),
                                       join_halves(file.nFileIndexHigh, file.nFileIndexLow));
    uint64_t written =
        join_halves(file.ftLastWriteTime.dwHighDateTime, file.ftLastWriteTime.dwLowDateTime);
    uint64_t version = tn_hash_number(tn_hash_number(identity, size), written);
    return (tn_stamp){file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? TN_FILE_OTHER
                                                                       : TN_FILE_ORDINARY,
                      size, identity, tn_hash_number(version, (uint64_t)times.ChangeTime.QuadPart)};
}

tn_stamp tn_file_stamp(const char *path)
{
    HANDLE handle = open_to_ask(path);
    if (handle == INVALID_HANDLE_VALUE)
        return (tn_stamp){0};
    tn_stamp stamp = stamp_of(handle);
    CloseHandle(handle);
    return stamp;
}

/* It has the permissions of the folder above, which within a user's own are that user's. */
int tn_folder_create(const char *path)
{
    tn_wide_path wide;
    if (!tn_path_widen(path, &wide))
        return last_cause();
    int cause = CreateDirectoryW(wide.text, NULL) ? 0 : last_cause();
    DWORD found = GetFileAttributesW(wide.text);
    if (found == INVALID_FILE_ATTRIBUTES)
        return cause;
    return found & FILE_ATTRIBUTE_DIRECTORY ? 0 : ENOTDIR;
}

/* Pipes and devices have nothing to flush. */
static int flush(FILE *file)
{
    HANDLE handle = (HANDLE)_get_osfhandle(_fileno(file));
    return GetFileType(handle) != FILE_TYPE_DISK || FlushFileBuffers(handle) ? 0 : last_cause();
}

int tn_file_close(FILE *file)
{
    int cause = flush(file);
    return fclose(file) == 0 || cause ? cause : errno;
}

/* Names what is there with no links, or as it was given on a drive that cannot say. */
static bool find_real(const char *path, tn_wide_path *real)
{
    HANDLE handle = open_to_ask(path);
    if (handle == INVALID_HANDLE_VALUE)
        return false;
    DWORD length = GetFinalPathNameByHandleW(handle, real->text, TERN_PATH_SIZE, 0);
    CloseHandle(handle);
    return length ? tn_wide_path_filled(length) : tn_path_widen(path, real);
}

bool tn_path_resolve(const char *path, tern_file_path *resolved)
{
    tern_file_path folder;
    tn_wide_path real;
    int length = (int)tn_folder_length(path);
    return snprintf(folder.text, TERN_PATH_SIZE, "%.*s./", length, path) < TERN_PATH_SIZE &&
           find_real(folder.text, &real) && tn_folder_narrow(&real, &folder) &&
           snprintf(resolved->text, TERN_PATH_SIZE, "%s%s", folder.text, path + length) <
               TERN_PATH_SIZE;
}

/* A writer keeps its draft open. So one that nobody has open was left by a writer that was killed.
 */
static void remove_if_abandoned(const char *draft)
{
    HANDLE handle = open_path(draft, DELETE, 0, OPEN_EXISTING,
                              FILE_FLAG_DELETE_ON_CLOSE | FILE_FLAG_OPEN_REPARSE_POINT);
    if (handle != INVALID_HANDLE_VALUE)
        CloseHandle(handle);
}

/* Makes a new file beside `path`, since a rename is atomic only within one drive. */
static HANDLE open_draft(const char *path, tern_file_path *draft)
{
    for (int attempt = 0; attempt < MAX_DRAFTS; attempt++) {
        if (snprintf(draft->text, TERN_PATH_SIZE, "%.*s.tern-%d.tmp", (int)tn_folder_length(path),
                     path, attempt) >= TERN_PATH_SIZE) {
            SetLastError(ERROR_FILENAME_EXCED_RANGE);
            break;
        }
        remove_if_abandoned(draft->text);
        HANDLE handle = open_path(draft->text, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE,
                                  CREATE_NEW, FILE_ATTRIBUTE_NORMAL);
        /* Access is also denied to a name that another writer is just removing. */
        if (handle != INVALID_HANDLE_VALUE ||
            (last_cause() != EEXIST && last_cause() != EBUSY && last_cause() != EACCES))
            return handle;
    }
    return INVALID_HANDLE_VALUE;
}

/* No rename replaces a file that is open, and a virus scanner opens each new one for a moment. */
static int rename_over(const tn_wide_path *draft, const tn_wide_path *target)
{
    for (int attempt = 0; attempt < RENAME_ATTEMPTS; attempt++) {
        if (MoveFileExW(draft->text, target->text,
                        MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
            return 0;
        if (last_cause() != EACCES && last_cause() != EBUSY)
            return last_cause();
        Sleep(RENAME_PAUSE_MILLISECONDS);
    }
    return EBUSY;
}

/* These two return 0 or an errno, and leave `*file` open if they got as far as opening it. */
static int write_to(HANDLE handle, const void *data, size_t size, FILE **file)
{
    *file = stream_of(handle, "wb");
    return *file && !setvbuf(*file, NULL, _IONBF, 0) && (!size || fwrite(data, size, 1, *file))
               ? 0
               : errno;
}

static int replace(const tn_wide_path *target, const void *data, size_t size, FILE **file)
{
    DWORD old = GetFileAttributesW(target->text);
    if (old != INVALID_FILE_ATTRIBUTES && old & FILE_ATTRIBUTE_READONLY)
        return EACCES;
    tern_file_path path, draft;
    HANDLE handle =
        tn_path_narrow(target, &path) ? open_draft(path.text, &draft) : INVALID_HANDLE_VALUE;
    if (handle == INVALID_HANDLE_VALUE)
        return last_cause();
    tn_wide_path wide_draft;
    (void)tn_path_widen(draft.text, &wide_draft); /* It was, to open it. */
    int cause = write_to(handle, data, size, file);
    if (!cause)
        cause = flush(*file);
    if (!cause)
        cause = rename_over(&wide_draft, target);
    if (cause)
        DeleteFileW(wide_draft.text);
    return cause;
}

FILE *tn_file_replace(const char *path, const void *data, size_t size, tern_error *error)
{
    tn_wide_path target;
    FILE *file = NULL;
    int cause;
    if (tn_file_stamp(path).kind == TN_FILE_OTHER) /* A device or a pipe cannot be replaced. */
        cause = write_to(open_path(path, GENERIC_WRITE, SHARE_ALL, OPEN_EXISTING, 0), data, size,
                         &file);
    else if (find_real(path, &target) || tn_path_widen(path, &target))
        cause = replace(&target, data, size, &file);
    else
        cause = last_cause();
    if (!cause)
        return file;
    if (file)
        (void)fclose(file);
    tn_file_fail(error, "write", path, cause);
    return NULL;
}
