/* Whole files: read within a limit, and replaced all or nothing. */
#include "os/os.h"

#include <errno.h>
#include <tern/bytes.h>

enum {
    READ_SIZE = 16384
};

/* Reads to the end, since a pipe has no size to ask for and a file may change its own. */
static tern_status read_all(FILE *file, const char *path, size_t limit, tern_bytes *bytes,
                            tern_error *error)
{
    tn_stamp stamp = tn_file_stamp(path);
    for (bool fits = stamp.kind != TN_FILE_ORDINARY || stamp.size <= limit; fits;
         fits = bytes->size <= limit) {
        if (feof(file))
            return TERN_OK;
        uint8_t *room = tern_bytes_extend(bytes, READ_SIZE);
        if (!room)
            return tern_error_set(error, TERN_ERROR_MEMORY, "out of memory reading %s", path);
        clearerr(file);
        bytes->size -= READ_SIZE - fread(room, 1, READ_SIZE, file);
        if (ferror(file) && errno != EINTR)
            return tn_file_fail(error, "read", path, errno);
    }
    return tern_error_set(error, TERN_ERROR_LIMIT, "%s is larger than the limit of %zu bytes", path,
                          limit);
}

tern_status tern_file_read(const char *path, size_t limit, tern_bytes *bytes, tern_error *error)
{
    if (!path || !bytes)
        return tern_error_set(error, TERN_ERROR_ARGUMENT, "reading a file needs a path and bytes");
    tern_error unwanted;
    error = error ? error : &unwanted;
    bytes->size = 0;
    FILE *file = tn_file_open(path, error);
    if (!file)
        return error->status;
    tern_status status = read_all(file, path, limit, bytes, error);
    (void)fclose(file);
    if (status)
        bytes->size = 0;
    return status;
}

tern_status tern_file_write(const char *path, const void *data, size_t size, tern_error *error)
{
    if (!path || (!data && size))
        return tern_error_set(error, TERN_ERROR_ARGUMENT, "writing a file needs a path and data");
    FILE *file = tn_file_replace(path, data, size, error);
    if (!file)
        return TERN_ERROR_IO;
    (void)fclose(file); /* It was flushed before the rename, so this has nothing left to report. */
    return TERN_OK;
}
