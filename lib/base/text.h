/* Text in a buffer of fixed size: adding to it, and measuring it. */
#ifndef TN_BASE_TEXT_H
#define TN_BASE_TEXT_H

#include <stdarg.h>
#include <string.h>
#include <tern/error.h>

/* Counts all that is added, and keeps what fits, with a terminator. */
typedef struct tn_text {
    char *chars;
    size_t capacity, length;
} tn_text;

/* Empty text in `chars`, which may be NULL to count only. */
tn_text tn_text_into(char *chars, size_t capacity);
void tn_text_add(tn_text *text, const char *format, ...) TERN_PRINTF(2, 3);
void tn_text_add_list(tn_text *text, const char *format, va_list arguments) TERN_PRINTF(2, 0);

/* The length of text that has no terminator if it fills `size`. */
static inline size_t tn_text_length(const char *text, size_t size)
{
    size_t length = 0;
    while (length < size && text[length])
        length++;
    return length;
}

static inline bool tn_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* In ASCII, whatever the locale. */
static inline int tn_lower_case(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

/* Reads decimal digits that `terminator` follows, and returns what is after that, or NULL. */
const char *tn_text_read_count(const char *text, char terminator, uint64_t *count);

/* The one way to fail with a formatted cause, and to log it. */

/* tern_error_set(), and then the same line to `log`, which may be NULL. */
void tn_report(tern_error *error, const tern_log *log, tern_status status, const char *format,
               va_list arguments) TERN_PRINTF(4, 0);

/* tn_report(), in a function whose parameters end with `format, ...`. */
#define TN_REPORT(error, log, status, format)              \
    do {                                                   \
        va_list arguments_;                                \
        va_start(arguments_, format);                      \
        tn_report(error, log, status, format, arguments_); \
        va_end(arguments_);                                \
    } while (0)

#endif
