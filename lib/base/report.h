/* The one way to fail with a formatted cause, and to log it. */
#ifndef TN_BASE_REPORT_H
#define TN_BASE_REPORT_H

#include <stdarg.h>
#include <tern/error.h>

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
