/* Files and their names. Paths are UTF-8. What ISO C can do with a FILE is left to it. */
#ifndef TN_OS_FILES_H
#define TN_OS_FILES_H

#include <stdio.h>
#include <tern/error.h>

/* Opens a file to read its bytes. NULL, with TERN_ERROR_NOT_FOUND or TERN_ERROR_IO, on failure. */
FILE *tn_file_open(const char *path, tern_error *error);
/* tern_file_write(), leaving the file open and unbuffered, to be added to. NULL on failure. */
FILE *tn_file_replace(const char *path, const void *data, size_t size, tern_error *error);
/* Waits until what was written is on the disk, and closes the file. Returns 0 or an errno. */
int tn_file_close(FILE *file);
/* Reports an errno as "cannot `verb` `path`: reason". */
tern_status tn_file_fail(tern_error *error, const char *verb, const char *path, int cause);
/* Makes a folder that only its user can read, unless it is there. Returns 0 or an errno. */
int tn_folder_create(const char *path);

typedef enum tn_file_kind {
    TN_FILE_MISSING,
    TN_FILE_ORDINARY,
    TN_FILE_OTHER /* A folder, a device or a pipe. */
} tn_file_kind;

typedef struct tn_stamp {
    tn_file_kind kind;
    uint64_t size;
    uint64_t identity; /* The same for every name of one file. */
    uint64_t version;  /* Changes whenever the file is written or replaced. */
} tn_stamp;

/* All zeros for a file that is missing. */
tn_stamp tn_file_stamp(const char *path);

/* The length of the part of a path that names its folder, with the last slash. */
size_t tn_folder_length(const char *path);
/* These two take NULL. `extension` is in lower case, with its dot, and matches either case. */
bool tn_path_is_absolute(const char *path);
bool tn_path_has_extension(const char *path, const char *extension);

#endif
