/** @file
 * Errors and the log hook.
 *
 * A call that fails changes nothing, and returns a tern_status other than TERN_OK, a null handle
 * or NULL. The cause is kept by the object that was called (tern_world_error()), and goes to its
 * log hook. A call that has no such object takes a `tern_error *`, which may be NULL. */
#ifndef TERN_ERROR_H
#define TERN_ERROR_H

#include <tern/api.h>

TERN_BEGIN_DECLS

/** How a call ended. Zero is success, so `if (call(...))` means "if it failed". */
typedef enum tern_status {
    TERN_OK,                /**< It worked. */
    TERN_ERROR_ARGUMENT,    /**< An argument is null, out of range or not finite. */
    TERN_ERROR_HANDLE,      /**< A handle is null, stale or from another world. */
    TERN_ERROR_MEMORY,      /**< The allocator returned NULL. */
    TERN_ERROR_NOT_FOUND,   /**< No such type, name, datum or file. */
    TERN_ERROR_DUPLICATE,   /**< The name is taken, or the datum has an owner. */
    TERN_ERROR_STATE,       /**< Not possible now: a release too many, a cycle, a wrong phase. */
    TERN_ERROR_DISABLED,    /**< The entity is disabled. */
    TERN_ERROR_LIMIT,       /**< A stated limit was reached. */
    TERN_ERROR_IO,          /**< The system could not read or write a file. */
    TERN_ERROR_FORMAT,      /**< A file's contents are wrong or damaged. */
    TERN_ERROR_VERSION,     /**< A file is from a later format, or from other game rules. */
    TERN_ERROR_DIVERGED,    /**< A replay no longer matches its recording. */
    TERN_ERROR_UNAVAILABLE, /**< A display, a device or an optional library is missing. */
} tern_status;

/** Bytes in an error's message, with its terminator. Longer ones are cut. */
#define TERN_ERROR_SIZE 512

/** A failure and its cause. */
typedef struct tern_error {
    tern_status status;            /**< TERN_OK if nothing has failed. */
    char message[TERN_ERROR_SIZE]; /**< One line of UTF-8, with control characters escaped. */
} tern_error;

/** Fills `error`, which may be NULL, and returns `status`. The arguments may include the message
 * that `error` already holds, to add context to it. */
TERN_API tern_status tern_error_set(tern_error *error, tern_status status, const char *format, ...)
    TERN_PRINTF(3, 4);

/** How serious a line of the log is. */
typedef enum tern_log_level {
    TERN_LOG_INFO,    /**< Worth knowing. */
    TERN_LOG_WARNING, /**< Something was worked around. */
    TERN_LOG_ERROR,   /**< A call failed. */
} tern_log_level;

/** Where log lines go. When zero they go nowhere: Tern prints nothing unless asked. */
typedef struct tern_log {
    void (*write)(void *user, tern_log_level level, const char *line); /**< Takes one line. */
    void *user;                                                        /**< Passed to `write`. */
} tern_log;

/** A log hook that prints to standard error: `.log = {tern_log_stderr}`. */
TERN_API void tern_log_stderr(void *user, tern_log_level level, const char *line);

/** Formats one line, escapes its control characters and hands it to `log`, which may be NULL. */
TERN_API void tern_log_write(const tern_log *log, tern_log_level level, const char *format, ...)
    TERN_PRINTF(3, 4);

TERN_END_DECLS
#endif
