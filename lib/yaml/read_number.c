/* Booleans, integers, and numbers with units. */
#include "base/spelling.h"
#include "core/value.h"
#include "yaml/value_read.h"

#include <float.h>
#include <inttypes.h>
#include <string.h>

/* The ratio is in two parts so that 40 mm is exactly the number that 0.04 is. */
typedef struct unit {
    const char *name;
    tern_unit measures;
    double times, over;
} unit;

/* The factor in TERN_DEGREES(), so that a file and a program give a float the same bits. */
#define DEGREE ((double)TERN_DEGREES(1))

static const unit units[] = {
    {"%", TERN_UNIT_NONE, 1, 100},
    {"mm", TERN_UNIT_METERS, 1, 1000},
    {"cm", TERN_UNIT_METERS, 1, 100},
    {"m", TERN_UNIT_METERS, 1, 1},
    {"km", TERN_UNIT_METERS, 1000, 1},
    {"in", TERN_UNIT_METERS, 254, 10000},
    {"ft", TERN_UNIT_METERS, 3048, 10000},
    {"ms", TERN_UNIT_SECONDS, 1, 1000},
    {"s", TERN_UNIT_SECONDS, 1, 1},
    {"min", TERN_UNIT_SECONDS, 60, 1},
    {"h", TERN_UNIT_SECONDS, 3600, 1},
    {"g", TERN_UNIT_KILOGRAMS, 1, 1000},
    {"kg", TERN_UNIT_KILOGRAMS, 1, 1},
    {"deg", TERN_UNIT_RADIANS, DEGREE, 1},
    {"degrees", TERN_UNIT_RADIANS, DEGREE, 1},
    {"\xc2\xb0", TERN_UNIT_RADIANS, DEGREE, 1},
    {"rad", TERN_UNIT_RADIANS, 1, 1},
    {"turn", TERN_UNIT_RADIANS, 6.28318530717958647692, 1},
};

static const struct {
    const char *name;
    double seconds;
} rates[] = {{"", 1}, {"/s", 1}, {"/s^2", 1}, {"/s\xc2\xb2", 1}, {"/min", 60}, {"/h", 3600}};

static const char *const quantities[] = {
    [TERN_UNIT_NONE] = "a plain number", [TERN_UNIT_METERS] = "a length",
    [TERN_UNIT_SECONDS] = "a time",      [TERN_UNIT_RADIANS] = "an angle",
    [TERN_UNIT_KILOGRAMS] = "a mass",
};

bool tn_read_bool(tn_text_reader *reader, const tn_yaml *node, bool *value)
{
    static const char *const words[][10] = {
        {"false", "False", "FALSE", "no", "No", "NO", "off", "Off", "OFF", "0"},
        {"true", "True", "TRUE", "yes", "Yes", "YES", "on", "On", "ON", "1"},
    };
    for (size_t truth = 0; truth < 2; truth++)
        for (size_t i = 0; i < TERN_COUNT(words[0]); i++)
            if (!strcmp(node->text, words[truth][i])) {
                *value = truth;
                return true;
            }
    return tn_yaml_expected(reader, node, "true or false");
}

/* YAML 1.1 takes 010 for eight, and YAML 1.2 for ten. */
static bool check_leading_zero(tn_text_reader *reader, const tn_yaml *node)
{
    const char *digits = node->text + strspn(node->text, "+-");
    if (digits[0] != '0' || digits[1] < '0' || digits[1] > '9' || strchr(digits, '.'))
        return true;
    return tn_yaml_fail(reader, node, "\"%.80s\" could be octal; drop its leading zero",
                        node->text);
}

static unsigned digit_value(char c)
{
    static const char digits[] = "0123456789abcdef0123456789ABCDEF";
    const char *found = c ? strchr(digits, c) : NULL;
    return found ? (unsigned)(found - digits) % 16 : 16;
}

/* Digits alone, which keep all 64 bits where a double would not. */
static bool scan_digits(const char *text, uint64_t *magnitude)
{
    unsigned base = text[0] == '0' && (text[1] == 'x' || text[1] == 'X') ? 16 : 10;
    text += base == 16 ? 2 : 0;
    *magnitude = 0;
    do {
        unsigned digit = digit_value(*text++);
        if (digit >= base || *magnitude > (UINT64_MAX - digit) / base)
            return false;
        *magnitude = *magnitude * base + digit;
        text += text[0] == '_' && text[1];
    } while (*text);
    return true;
}

static bool scan_whole(const char *text, uint64_t *magnitude, bool *negative)
{
    *negative = *text == '-';
    if (scan_digits(text + (*text == '-' || *text == '+'), magnitude))
        return true;
    double number;
    const char *rest = tn_number_scan(text, &number);
    if (!rest || *rest || number != floor(number) || fabs(number) > 0x1p53)
        return false;
    *negative = number < 0;
    *magnitude = (uint64_t)fabs(number);
    return true;
}

bool tn_read_integer(tn_text_reader *reader, const tn_yaml *node, const tern_field *field,
                     void *value)
{
    bool is_signed = field->kind == TERN_FIELD_INT;
    uint64_t magnitude;
    bool negative;
    if (!scan_whole(node->text, &magnitude, &negative))
        return tn_yaml_expected(reader, node, "a whole number");
    uint64_t highest = UINT64_MAX >> (64 - 8 * field->size + is_signed);
    uint64_t lowest = is_signed ? highest + 1 : 0;
    if (magnitude > (negative ? lowest : highest))
        return tn_yaml_fail(reader, node, "%.80s is outside %s%" PRIu64 " to %" PRIu64, node->text,
                            is_signed ? "-" : "", lowest, highest);
    tn_integer_write(field, value, negative ? 0 - magnitude : magnitude);
    return check_leading_zero(reader, node);
}

static const unit *unit_named(const char *name, size_t length)
{
    for (size_t i = 0; i < TERN_COUNT(units); i++)
        if (strlen(units[i].name) == length && !memcmp(units[i].name, name, length))
            return &units[i];
    return NULL;
}

static double rate_named(const char *name)
{
    for (size_t i = 0; i < TERN_COUNT(rates); i++)
        if (!strcmp(rates[i].name, name))
            return rates[i].seconds;
    return 0;
}

static bool fail_unit(tn_text_reader *reader, const tn_yaml *node, tern_unit measures,
                      const char *name)
{
    if (!((*name >= 'a' && *name <= 'z') || (*name >= 'A' && *name <= 'Z')))
        return tn_yaml_expected(reader, node, "a number");
    tn_spelling spelling = {.typed = name};
    for (size_t i = 0; i < TERN_COUNT(units); i++)
        if (!measures || units[i].measures == measures)
            tn_spelling_offer(&spelling, units[i].name);
    return tn_yaml_fail(reader, node, "unknown unit \"%.80s\"%s", name,
                        tn_spelling_hint(&spelling));
}

/* A field that does not say what it measures takes any unit. */
static bool apply_unit(tn_text_reader *reader, const tn_yaml *node, tern_unit measures,
                       const char *name, double *number)
{
    size_t length = strcspn(name, "/");
    const unit *found = unit_named(name, length);
    double seconds = rate_named(name + length);
    if (!found || seconds == 0)
        return fail_unit(reader, node, measures, name);
    if (measures && measures < TERN_COUNT(quantities) && found->measures != measures)
        return tn_yaml_fail(reader, node, "expected %s, but \"%.80s\" is %s", quantities[measures],
                            node->text, quantities[found->measures]);
    *number = *number * found->times / (found->over * seconds);
    return true;
}

/* Word processors put a no-break space, or a narrow one, before a unit. */
static const char *skip_spaces(const char *text)
{
    text += strspn(text, " ");
    return text + (!strncmp(text, "\xc2\xa0", 2) ? 2 : !strncmp(text, "\xe2\x80\xaf", 3) ? 3 : 0);
}

/* `implied` is the unit of a number that has none, or NULL. */
static bool read_quantity(tn_text_reader *reader, const tn_yaml *node, tern_unit measures,
                          const char *implied, double largest, double *number)
{
    const char *name = tn_number_scan(node->text, number);
    if (!name)
        return tn_yaml_expected(reader, node, "a number");
    name = skip_spaces(name);
    name = !*name && implied ? implied : name;
    if (!*name && measures == TERN_UNIT_RADIANS && *number != 0)
        return tn_yaml_fail(reader, node, "an angle needs its unit: %.40s deg, or %.40s rad",
                            node->text, node->text);
    if (*name && !apply_unit(reader, node, measures, name, number))
        return false;
    if (fabs(*number) > largest)
        return tn_yaml_fail(reader, node, "%.80s is too large", node->text);
    return check_leading_zero(reader, node);
}

static bool read_single(tn_text_reader *reader, const tn_yaml *node, tern_unit measures,
                        const char *implied, float *value)
{
    const double largest_that_rounds_to_float = FLT_MAX + 0x1p102;
    double number = 0;
    if (!read_quantity(reader, node, measures, implied, largest_that_rounds_to_float, &number))
        return false;
    *value = (float)number;
    return true;
}

bool tn_read_double(tn_text_reader *reader, const tn_yaml *node, tern_unit measures, double *value)
{
    return read_quantity(reader, node, measures, NULL, DBL_MAX, value);
}

bool tn_read_float(tn_text_reader *reader, const tn_yaml *node, tern_unit measures, float *value)
{
    return read_single(reader, node, measures, NULL, value);
}

bool tn_read_degrees(tn_text_reader *reader, const tn_yaml *node, float *radians)
{
    return read_single(reader, node, TERN_UNIT_RADIANS, "deg", radians);
}
