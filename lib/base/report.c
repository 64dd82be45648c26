#include "base/report.h"

#include "base/text.h"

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
