/* Reading Tiled's files: failures, memory, and members whose types and ranges are checked. */
#include "base/text.h"
#include "tiled/tiled.h"
#include "yaml/value_read.h"

#include <inttypes.h>
#include <stdlib.h>

/* A template can be used many times, so what is kept is limited as well as the files' size. */
#define MOST_KEPT_BYTES ((size_t)512 << 20)

TERN_PRINTF(4, 0)
static void fail(tn_tiled *in, tern_status status, const json_t *at, const char *format,
                 va_list arguments)
{
    if (!tn_tiled_good(in))
        return;
    char message[TERN_ERROR_SIZE];
    tn_text text = tn_text_into(message, sizeof message);
    const json_t *line = json_object_get(at, TN_TILED_LINE);
    tn_text_add(&text, "%s", in->file.path);
    if (json_is_integer(line))
        tn_text_add(&text, ":%" JSON_INTEGER_FORMAT, json_integer_value(line));
    tn_text_add(&text, ": %s%s", in->place, in->place[0] ? ": " : "");
    tn_text_add_list(&text, format, arguments);
    tern_error_set(&in->failure, status, "%s", message);
}

bool tn_tiled_fail_as(tn_tiled *in, tern_status status, const json_t *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fail(in, status, at, format, arguments);
    va_end(arguments);
    return false;
}

bool tn_tiled_fail(tn_tiled *in, const json_t *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fail(in, TERN_ERROR_FORMAT, at, format, arguments);
    va_end(arguments);
    return false;
}

bool tn_tiled_too_many(tn_tiled *in, const char *what, size_t limit)
{
    return tn_tiled_fail_as(in, TERN_ERROR_LIMIT, NULL, "the map is past the limit of %zu %s",
                            limit, what);
}

bool tn_tiled_no_memory(tn_tiled *in)
{
    return tn_tiled_fail_as(in, TERN_ERROR_MEMORY, NULL, "there is no memory for it");
}

void tn_tiled_enter(tn_tiled *in, const char *format, ...)
{
    tn_text text = tn_text_into(in->place, sizeof in->place);
    va_list arguments;
    va_start(arguments, format);
    tn_text_add_list(&text, format, arguments);
    va_end(arguments);
}

void *tn_tiled_keep(tn_tiled *in, size_t count, size_t size)
{
    const size_t bytes = sizeof(tn_map_memory) + count * size;
    if (count > MOST_KEPT_BYTES / size || (in->kept_bytes += bytes) > MOST_KEPT_BYTES)
        tn_tiled_too_many(in, "bytes in memory", MOST_KEPT_BYTES);
    tn_map_memory *block = tn_tiled_good(in) ? tern_allocate(in->allocator, bytes) : NULL;
    if (!block) {
        tn_tiled_no_memory(in);
        return NULL;
    }
    *block = (tn_map_memory){in->map->memory, bytes};
    in->map->memory = block;
    return block + 1;
}

const char *tn_tiled_keep_text(tn_tiled *in, const char *text)
{
    const size_t size = strlen(text) + 1;
    char *copy = size > 1 ? tn_tiled_keep(in, size, 1) : NULL;
    return copy ? memcpy(copy, text, size) : "";
}

bool tn_tiled_note(tn_tiled *in, json_t *table, const char *name, size_t index)
{
    return !json_object_set_new_nocheck(table, name, json_integer((json_int_t)index)) ||
           tn_tiled_no_memory(in);
}

static const json_t *member(const tn_tiled *in, const json_t *object, const char *key)
{
    const json_t *value = tn_tiled_good(in) ? json_object_get(object, key) : NULL;
    return json_is_null(value) ? NULL : value;
}

static bool expected(tn_tiled *in, const json_t *object, const char *key, const char *noun)
{
    const char *text = json_string_value(member(in, object, key));
    return text ? tn_tiled_fail(in, object, "\"%s\" must be %s, not \"%.40s\"", key, noun, text)
                : tn_tiled_fail(in, object, "\"%s\" must be %s", key, noun);
}

const json_t *tn_tiled_array(tn_tiled *in, const json_t *object, const char *key)
{
    const json_t *array = member(in, object, key);
    bool good = !array || json_is_array(array);
    for (size_t i = 0; good && i < json_array_size(array); i++)
        good = json_is_object(json_array_get(array, i));
    return good || expected(in, object, key, "an array of objects") ? array : NULL;
}

const char *tn_tiled_text(tn_tiled *in, const json_t *object, const char *key)
{
    const json_t *value = member(in, object, key);
    return value && (json_is_string(value) || expected(in, object, key, "a string"))
               ? json_string_value(value)
               : "";
}

bool tn_tiled_as_number(const json_t *value, double *number)
{
    *number = json_number_value(value);
    if (!json_is_string(value))
        return json_is_number(value);
    const char *rest = tn_number_scan(json_string_value(value), number);
    return rest && !*rest && isfinite(*number);
}

float tn_tiled_number(tn_tiled *in, const json_t *object, const char *key, float fallback)
{
    const json_t *value = member(in, object, key);
    double number;
    return value && ((tn_tiled_as_number(value, &number) && fabs(number) <= TN_TILED_FARTHEST) ||
                     expected(in, object, key, "a number within 100,000,000 of zero"))
               ? (float)number
               : fallback;
}

tern_vec2 tn_tiled_pair(tn_tiled *in, const json_t *object, const char *x, const char *y,
                        float fallback)
{
    const float first = tn_tiled_number(in, object, x, fallback);
    return tern_vec2_make(first, tn_tiled_number(in, object, y, fallback));
}

int64_t tn_tiled_whole(tn_tiled *in, const json_t *object, const char *key, int64_t low,
                       int64_t high, int64_t fallback)
{
    const json_t *value = member(in, object, key);
    double number;
    if (!value)
        return fallback;
    if (!tn_tiled_as_number(value, &number) || number != floor(number))
        expected(in, object, key, "a whole number");
    else if (number < (double)low || number > (double)high)
        tn_tiled_fail_as(in, number > (double)high ? TERN_ERROR_LIMIT : TERN_ERROR_FORMAT, object,
                         "\"%s\" is %.0f, and must be from %" PRId64 " to %" PRId64, key, number,
                         low, high);
    return tn_tiled_good(in) ? (int64_t)number : fallback;
}

int64_t tn_tiled_required(tn_tiled *in, const json_t *object, const char *key, int64_t high)
{
    if (!member(in, object, key))
        tn_tiled_fail(in, object, "\"%s\" is missing", key);
    return tn_tiled_whole(in, object, key, 1, high, 1);
}

bool tn_tiled_flag(tn_tiled *in, const json_t *object, const char *key, bool fallback)
{
    const json_t *value = member(in, object, key);
    const char *text = json_is_string(value) ? json_string_value(value) : "";
    double number;
    if (json_is_boolean(value) || !strcmp(text, "true") || !strcmp(text, "false"))
        return json_is_true(value) || *text == 't';
    return value && ((tn_tiled_as_number(value, &number) && (number == 0 || number == 1)) ||
                     expected(in, object, key, "true or false"))
               ? number == 1
               : fallback;
}

int tn_tiled_choice(tn_tiled *in, const json_t *object, const char *key, const char *const *names)
{
    tn_spelling spelling = {.typed = tn_tiled_text(in, object, key)};
    if (!*spelling.typed)
        return 0;
    for (int i = 0; names[i]; i++)
        if (!strcmp(names[i], spelling.typed))
            return i;
    tn_spelling_offer_all(&spelling, names);
    tn_tiled_fail(in, object, "\"%s\" cannot be \"%.40s\"%s", key, spelling.typed,
                  tn_spelling_hint(&spelling));
    return 0;
}

bool tn_tiled_color_code(tn_tiled *in, const json_t *object, const char *key, uint32_t *code)
{
    const char *digits = tn_tiled_text(in, object, key);
    if (!*digits)
        return false;
    digits += *digits == '#';
    const size_t length = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[length] || (length != 6 && length != 8))
        return expected(in, object, key, "a colour, as #RRGGBB or #AARRGGBB");
    *code = (uint32_t)strtoul(digits, NULL, 16) | (length == 6 ? 0xff000000U : 0);
    return true;
}

tern_color tn_tiled_color(tn_tiled *in, const json_t *object, const char *key, tern_color fallback)
{
    uint32_t code = 0;
    if (!tn_tiled_color_code(in, object, key, &code))
        return fallback;
    tern_color color = tern_color_hex(code & 0xffffff);
    color.a = (float)(code >> 24) / 255;
    return color;
}

const char *tn_tiled_class(tn_tiled *in, const json_t *object)
{
    const char *name = tn_tiled_text(in, object, "class");
    return *name ? name : tn_tiled_text(in, object, "type");
}
