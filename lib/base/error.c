#include "base/error.h"
#include <stdio.h>
#include <string.h>

enum {
    ESCAPE_LENGTH = 4,
    DELETE = 0x7f
};

static bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

/* Control characters are escaped so that a name cannot forge a line of the log or drive a terminal,
 * and a line that is too long is cut between characters. */
TERN_PRINTF(2, 0)
static void format_line(char line[TERN_ERROR_SIZE], const char *format, va_list arguments)
{
    char raw[TERN_ERROR_SIZE + 1] = "";
    if (format && vsnprintf(raw, sizeof raw, format, arguments) < 0)
        raw[0] = '\0';

    size_t length = 0;
    const char *next = raw;
    for (; *next; next++) {
        unsigned char byte = (unsigned char)*next;
        bool control = byte < ' ' || byte == DELETE;
        if (length + (control ? ESCAPE_LENGTH : 1) >= TERN_ERROR_SIZE)
            break;
        if (control)
            length += (size_t)snprintf(line + length, ESCAPE_LENGTH + 1, "\\x%02x", byte);
        else
            line[length++] = *next;
    }
    for (; length > 0 && continues_character(*next); next--)
        length--;
    line[length] = '\0';
}

void tn_error_set(tern_error *error, tern_status status, const char *format, va_list arguments)
{
    format_line(error->message, format, arguments);
    error->status = status;
}

tern_status tern_error_set(tern_error *error, tern_status status, const char *format, ...)
{
    if (!error)
        return status;
    va_list arguments;
    va_start(arguments, format);
    tn_error_set(error, status, format, arguments);
    va_end(arguments);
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
