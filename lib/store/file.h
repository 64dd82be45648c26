/* What the writers of files share. */
#ifndef TN_FILE_H
#define TN_FILE_H

#include <tern/bytes.h>

/* Writes all of `data` to a descriptor. Returns 0, or the errno that stopped it. */
int tn_file_write_all(int descriptor, const void *data, size_t size);

/* Waits until what was written is on the disk, and closes the file. Returns 0 or an errno. */
int tn_file_close(int descriptor);

/* tern_file_write, leaving the file open to be added to. Returns its descriptor, or -1. */
int tn_file_begin(const char *path, const void *data, size_t size, tern_error *error);

/* Reports an errno as "cannot `verb` `path`: reason". */
tern_status tn_file_fail(tern_error *error, const char *verb, const char *path, int cause);

#endif
