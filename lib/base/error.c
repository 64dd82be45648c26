#include "base/utf8.h"
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <tern/error.h>

enum {
    ESCAPE_LENGTH = 4
};

/* Control characters and stray bytes are escaped so that a name cannot forge a line of the log or
 * drive a terminal, and a line that is too long is cut between characters. */
TERN_PRINTF(2, 0)
static void format_line(char line[TERN_ERROR_SIZE], const char *format, va_list arguments)
{
    char raw[TERN_ERROR_SIZE + 1] = "";
    if (format && vsnprintf(raw, sizeof raw, format, arguments) < 0)
        raw[0] = '\0';

    size_t length = 0;
    for (const char *next = raw; *next;) {
        size_t printable = tn_utf8_printable(next);
        size_t needed = printable ? printable : ESCAPE_LENGTH;
        if (length + needed >= TERN_ERROR_SIZE)
            break;
        if (printable)
            memcpy(line + length, next, printable);
        else
            (void)snprintf(line + length, ESCAPE_LENGTH + 1, "\\x%02x", (unsigned char)*next);
        length += needed;
        next += printable ? printable : 1;
    }
    line[length] = '\0';
}

tern_status tern_error_set(tern_error *error, tern_status status, const char *format, ...)
{
    if (!error)
        return status;
    va_list arguments;
    va_start(arguments, format);
    format_line(error->message, format, arguments);
    va_end(arguments);
    error->status = status;
    return status;
}

void tern_log_write(const tern_log *log, tern_log_level level, const char *format, ...)
{
    if (!log || !log->write)
        return;
    char line[TERN_ERROR_SIZE];
    va_list arguments;
    va_start(arguments, format);
    format_line(line, format, arguments);
    va_end(arguments);
    log->write(log->user, level, line);
}

void tern_log_stderr(void *user, tern_log_level level, const char *line)
{
    (void)user;
    const char *prefix = "";
    if (level == TERN_LOG_WARNING)
        prefix = "warning: ";
    else if (level == TERN_LOG_ERROR)
        prefix = "error: ";
    (void)fprintf(stderr, "tern: %s%s\n", prefix, line ? line : "");
}
