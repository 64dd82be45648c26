#include "base/text.h"
#include "yaml/value_read.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_DIGITS = 400,
    MAX_EXPONENT = 100000
};

#define MINUS_SIGN "\xe2\x88\x92"

static const char *scan_sign(const char *text, bool *negative)
{
    if (!strncmp(text, MINUS_SIGN, strlen(MINUS_SIGN))) {
        *negative = true;
        return text + strlen(MINUS_SIGN);
    }
    *negative = *text == '-';
    return text + (*text == '-' || *text == '+');
}

static const char *scan_exponent(const char *text, long *exponent)
{
    bool negative;
    const char *c = *text == 'e' || *text == 'E' ? scan_sign(text + 1, &negative) : NULL;
    if (!c || !tn_is_digit(*c))
        return text;
    long size = 0;
    for (; tn_is_digit(*c); c++)
        size = size < MAX_EXPONENT ? size * 10 + (*c - '0') : size;
    *exponent += negative ? -size : size;
    return c;
}

const char *tn_number_scan(const char *text, double *number)
{
    char plain[MAX_DIGITS + 32];
    size_t count = 0;
    long exponent = 0;
    bool negative, past_point = false;
    for (text = scan_sign(text, &negative); count < MAX_DIGITS; text++) {
        if (tn_is_digit(*text)) {
            plain[count++] = *text;
            exponent -= past_point;
        } else if (*text == '.' && !past_point) {
            past_point = true;
        } else if (*text != '_' || !count || !tn_is_digit(text[1])) {
            break;
        }
    }
    if (!count)
        return NULL;
    text = scan_exponent(text, &exponent);
    snprintf(plain + count, sizeof plain - count, "e%ld", exponent);
    *number = negative ? -strtod(plain, NULL) : strtod(plain, NULL);
    return text;
}

tn_digits tn_number_rounded(double number, int significant)
{
    static const char zeros[] = "000000000000000";
    enum {
        LOWEST_PLAIN_EXPONENT = -6,
        HIGHEST_PLAIN_EXPONENT = sizeof zeros - 1
    };
    if (!isfinite(number))
        return isnan(number) ? (tn_digits){".nan"}
               : number > 0  ? (tn_digits){".inf"}
                             : (tn_digits){"-.inf"};

    char printed[64], digits[64];
    snprintf(printed, sizeof printed, "%.*e", significant - 1, fabs(number));
    const char *mark = strrchr(printed, 'e');
    int exponent = (int)strtol(mark + 1, NULL, 10), count = 0;
    for (const char *c = printed; c < mark; c++)
        if (tn_is_digit(*c))
            digits[count++] = *c;
    while (count > 1 && digits[count - 1] == '0')
        count--;
    digits[count] = '\0';

    tn_digits result = {"-"};
    char *text = result.text + (signbit(number) != 0);
    size_t room = sizeof result.text - 1;
    if (exponent < LOWEST_PLAIN_EXPONENT || exponent > HIGHEST_PLAIN_EXPONENT)
        snprintf(text, room, "%.1s.%se%+d", digits, count > 1 ? digits + 1 : "0", exponent);
    else if (exponent < 0)
        snprintf(text, room, "0.%.*s%s", -exponent - 1, zeros, digits);
    else if (count <= exponent + 1)
        snprintf(text, room, "%s%.*s", digits, exponent + 1 - count, zeros);
    else
        snprintf(text, room, "%.*s.%s", exponent + 1, digits, digits + exponent + 1);
    return result;
}

tn_digits tn_number_exact(double number, bool single)
{
    int enough = single ? FLT_DECIMAL_DIG : DBL_DECIMAL_DIG;
    for (int significant = single ? FLT_DIG : DBL_DIG; significant < enough; significant++) {
        tn_digits digits = tn_number_rounded(number, significant);
        double back;
        if (tn_number_scan(digits.text, &back) && (single ? (float)back : back) == number)
            return digits;
    }
    return tn_number_rounded(number, enough);
}
