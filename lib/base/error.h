/* Errors, for functions that take a format of their own. */
#ifndef TN_ERROR_H
#define TN_ERROR_H

#include <stdarg.h>
#include <tern/error.h>

void tn_error_set(tern_error *error, tern_status status, const char *format, va_list arguments)
    TERN_PRINTF(3, 0);

#endif
