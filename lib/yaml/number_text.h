/* Decimal numbers as text. The C library never sees a decimal point, so its locale is no matter. */
#ifndef TN_YAML_NUMBER_TEXT_H
#define TN_YAML_NUMBER_TEXT_H

#include <tern/api.h>

typedef struct tn_digits {
    char text[40];
} tn_digits;

/* Reads the number that `text` starts with, and returns what follows it, or NULL if it has none. */
const char *tn_number_scan(const char *text, double *number);

/* A number rounded to at most 17 significant digits, with no zeros at the end. */
tn_digits tn_number_rounded(double number, int significant);

/* A short text that reads back as exactly this float, if `single`, or double. */
tn_digits tn_number_exact(double number, bool single);

#endif
