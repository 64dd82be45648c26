/* All that Tern asks of the platform. What ISO C can do with a FILE is left to it. Paths are UTF-8.
 * Windows takes either slash in them, and those that are made here have '/'. */
#ifndef TN_OS_OS_H
#define TN_OS_OS_H

#include <stdio.h>
#include <tern/api.h>
#include <tern/error.h>
#include <tern/file_path.h>

/* Opens a file to read its bytes. NULL, with TERN_ERROR_NOT_FOUND or TERN_ERROR_IO, on failure. */
FILE *tn_file_open(const char *path, tern_error *error);
/* tern_file_write(), leaving the file open and unbuffered, to be added to. NULL on failure. */
FILE *tn_file_replace(const char *path, const void *data, size_t size, tern_error *error);
/* Waits until what was written is on the disk, and closes the file. Returns 0 or an errno. */
int tn_file_close(FILE *file);
/* Reports an errno as "cannot `verb` `path`: reason". */
tern_status tn_file_fail(tern_error *error, const char *verb, const char *path, int cause);
/* Makes a folder that only its user can read, unless it is there. Returns 0 or an errno, which is
 * ENOENT if the folder above is missing. */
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

/* The same place, with its folder named from the root and with no links. False if that is missing.
 */
bool tn_path_resolve(const char *path, tern_file_path *resolved);
/* The length of the part of a path that names its folder, with the last slash. */
size_t tn_folder_length(const char *path);
/* These two take NULL. `extension` is in lower case, with its dot, and matches either case. */
bool tn_path_is_absolute(const char *path);
bool tn_path_has_extension(const char *path, const char *extension);

/* What the system knows: the time, chance, and where things are kept. */

/* Seconds on a clock that never goes back. */
double tn_clock_seconds(void);
void tn_sleep(double seconds);
/* Fills up to 256 bytes that nobody can guess, and says whether it could. */
bool tn_entropy(void *bytes, size_t size);
/* Each gives a folder with its last slash, or false if there is none. */
bool tn_program_folder(tern_file_path *folder);
bool tn_config_folder(tern_file_path *folder);
/* The environment variables that tn_config_folder() reads, for a message. */
extern const char tn_config_variables[];

/* Threads. A build without them starts none, and its locks do nothing. */

/* A lock that its holder can wait on. It and tn_thread hold the platform's own. */
typedef struct tn_monitor {
    _Alignas(max_align_t) char bytes[128];
} tn_monitor;
typedef struct tn_thread {
    _Alignas(max_align_t) char bytes[32];
} tn_thread;

void tn_monitor_init(tn_monitor *monitor);
void tn_monitor_destroy(tn_monitor *monitor);
void tn_monitor_lock(tn_monitor *monitor);
void tn_monitor_unlock(tn_monitor *monitor);
/* Lets go of the lock until it is woken, which may be for no reason. */
void tn_monitor_wait(tn_monitor *monitor);
void tn_monitor_wake_all(tn_monitor *monitor);

/* How many threads can run at once: 0 in a build without them. */
unsigned tn_thread_cores(void);
/* `thread` must not move until it is joined. */
bool tn_thread_start(tn_thread *thread, void *(*run)(void *argument), void *argument);
void tn_thread_join(tn_thread *thread);

#endif
