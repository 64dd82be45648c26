#include "base/text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

tn_text tn_text_into(char *chars, size_t capacity)
{
    if (chars && capacity)
        *chars = '\0';
    return (tn_text){chars, chars ? capacity : 0, 0};
}

void tn_text_add_list(tn_text *text, const char *format, va_list arguments)
{
    size_t room = text->length < text->capacity ? text->capacity - text->length : 0;
    int added = vsnprintf(room ? text->chars + text->length : NULL, room, format, arguments);
    if (added >= 0)
        text->length += (size_t)added;
    else if (room)
        text->chars[text->length] = '\0';
}

void tn_text_add(tn_text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tn_text_add_list(text, format, arguments);
    va_end(arguments);
}

const char *tn_text_read_count(const char *text, char terminator, uint64_t *count)
{
    char *end;
    errno = 0;
    unsigned long long value = strtoull(text, &end, 10);
    if (!tn_is_digit(*text) || *end != terminator || errno)
        return NULL;
    *count = value;
    return end + 1;
}

void tn_report(tern_error *error, const tern_log *log, tern_status status, const char *format,
               va_list arguments)
{
    /* A byte longer than a message, so that the cut falls between characters. */
    char raw[TERN_ERROR_SIZE + 1];
    tn_text text = tn_text_into(raw, sizeof raw);
    tn_text_add_list(&text, format ? format : "no cause given", arguments);
    tern_error_set(error, status, "%s", raw);
    tern_log_write(log, TERN_LOG_ERROR, "%s", error->message);
}
