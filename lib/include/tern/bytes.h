/** @file
 * Bytes in memory, and whole files read and written safely. */
#ifndef TERN_BYTES_H
#define TERN_BYTES_H

#include <tern/allocator.h>
#include <tern/error.h>

TERN_BEGIN_DECLS

/** A growing run of bytes. Start it as `{0}`, reuse it at will, and end with tern_bytes_free(). */
typedef struct tern_bytes {
    uint8_t *data;            /**< They move when it grows. */
    size_t size;              /**< Bytes in use. Lower it to drop those at the end. */
    size_t capacity;          /**< Bytes that there is room for. */
    tern_allocator allocator; /**< Where they come from. Set it before the first use, or never. */
} tern_bytes;

/** Adds `size` bytes for the caller to fill, and returns them, or NULL without memory. */
TERN_API uint8_t *tern_bytes_extend(tern_bytes *bytes, size_t size);

/** Frees the memory, and leaves `bytes` empty and usable. NULL is allowed. */
TERN_API void tern_bytes_free(tern_bytes *bytes);

/** Replaces the contents of `bytes` with a file's, or with nothing on failure. Fails with
 * TERN_ERROR_NOT_FOUND, with TERN_ERROR_LIMIT past `limit` bytes, or with TERN_ERROR_IO. */
TERN_API tern_status tern_file_read(const char *path, size_t limit, tern_bytes *bytes,
                                    tern_error *error);

/** Writes a whole file, all or nothing: after a failure, a crash or a power cut, `path` holds
 * either what it held or all of `data`. A symbolic link is followed, permissions are kept except on
 * Windows, and the folder must exist. Fails with TERN_ERROR_IO and the system's reason. */
TERN_API tern_status tern_file_write(const char *path, const void *data, size_t size,
                                     tern_error *error);

TERN_END_DECLS
#endif
