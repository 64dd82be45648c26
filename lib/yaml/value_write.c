/* Writing values as YAML, in the form a person would type where that gives the same bits. */
#include "yaml/value_write.h"

#include "base/utf8.h"
#include "core/own_hooks.h"
#include "core/value.h"
#include "yaml/value_read.h"

#include <inttypes.h>

/* Enough for any angle that a person would type. */
enum {
    DEGREE_DIGITS = 5
};

static bool needs_escape(uint32_t code)
{
    return tn_utf8_is_control(code) || code == 0xa0 || code == 0xfeff || code == 0xfffe ||
           code == 0xffff;
}

static bool is_letter(uint32_t code)
{
    const uint32_t first_accented = 0xc0;
    return (code >= 'a' && code <= 'z') || (code >= 'A' && code <= 'Z') || code == '_' ||
           (code >= first_accented && !needs_escape(code));
}

/* Text that every YAML reader takes as text, with no quotes. */
static bool is_plain(const char *text, size_t length)
{
    static const char *const words[] = {"null", "true", "false", "yes", "no",
                                        "on",   "off",  "y",     "n"};
    if (!length || text[length - 1] == ' ')
        return false;
    uint32_t code = 0, previous = 0;
    for (size_t at = 0, bytes; at < length; at += bytes, previous = code) {
        bytes = tn_utf8_read(text + at, length - at, &code);
        bool fit = is_letter(code) || (code == '/' && previous != '/') ||
                   (at > 0 && strchr("0123456789-. ", text[at]));
        if (!bytes || !fit)
            return false;
    }
    for (size_t w = 0; w < TERN_COUNT(words); w++) {
        size_t same = 0;
        while (same < length && (text[same] | ('a' - 'A')) == words[w][same])
            same++;
        if (same == length && !words[w][same])
            return false;
    }
    return true;
}

void tn_write_text(tn_yaml_writer *writer, const char *text, size_t size)
{
    size_t length = tn_text_length(text, size);
    if (is_plain(text, length)) {
        tn_text_add(&writer->text, "%.*s", (int)length, text);
        return;
    }
    tn_text_add(&writer->text, "\"");
    for (size_t at = 0; at < length;) {
        uint32_t code;
        size_t bytes = tn_utf8_read(text + at, length - at, &code);
        if (!bytes)
            tn_text_add(&writer->text, "\\uFFFD");
        else if (code == '\n')
            tn_text_add(&writer->text, "\\n");
        else if (needs_escape(code))
            tn_text_add(&writer->text, "\\u%04" PRIX32, code);
        else
            tn_text_add(&writer->text, "%s%.*s", code == '"' || code == '\\' ? "\\" : "",
                        (int)bytes, text + at);
        at += bytes ? bytes : 1;
    }
    tn_text_add(&writer->text, "\"");
}

/* A number, perhaps with a unit, which reads the same with no quotes. */
static bool is_quantity(const char *text)
{
    static const char allowed[] = "0123456789abcdefghijklmnopqrstuvwxyz .-+%/";
    return tn_is_digit(text[*text == '-']) && !text[strspn(text, allowed)] &&
           text[strlen(text) - 1] != ' ';
}

/* NOLINTNEXTLINE(misc-no-recursion): bounded by TN_YAML_MAX_DEPTH. */
void tn_write_node(tn_yaml_writer *writer, const tn_yaml *node)
{
    if (node->kind == TN_NULL || (node->kind == TN_SCALAR && is_quantity(node->text))) {
        tn_text_add(&writer->text, "%s", node->kind == TN_NULL ? "null" : node->text);
        return;
    }
    if (node->kind == TN_SCALAR) {
        tn_write_text(writer, node->text, SIZE_MAX);
        return;
    }
    tn_text_add(&writer->text, "%s", node->kind == TN_MAPPING ? "{" : "[");
    TN_EACH_YAML (node, item) {
        if (node->kind == TN_MAPPING)
            tn_text_add(&writer->text, "%s: ", item->key->text);
        tn_write_node(writer, item);
        tn_text_add(&writer->text, "%s", item->next ? ", " : "");
    }
    tn_text_add(&writer->text, "%s", node->kind == TN_MAPPING ? "}" : "]");
}

/* What reading these digits as degrees gives. */
static float radians_of(const tn_digits *degrees)
{
    double number = 0;
    tn_number_scan(degrees->text, &number);
    return (float)(number * TERN_DEGREES(1));
}

static void write_number(tn_yaml_writer *writer, const tern_field *field, double number,
                         bool single)
{
    if (!isfinite(number))
        writer->bad_field = field->name;
    bool angle = field->unit == TERN_UNIT_RADIANS && field->kind != TERN_FIELD_QUAT && number != 0;
    if (angle) {
        tn_digits degrees = tn_number_rounded(number / TERN_DEGREES(1), DEGREE_DIGITS);
        if (single && radians_of(&degrees) == number) {
            tn_text_add(&writer->text, "%s deg", degrees.text);
            return;
        }
    }
    tn_digits digits = tn_number_exact(number, single);
    tn_text_add(&writer->text, "%s%s", digits.text, angle ? " rad" : "");
}

/* As a list, or as a mapping if there is a letter to name each part. */
static void write_parts(tn_yaml_writer *writer, const tern_field *field, const float *parts,
                        const char *letters)
{
    tn_text_add(&writer->text, "%s", letters ? "{" : "[");
    for (size_t i = 0; i < field->size / sizeof *parts; i++) {
        tn_text_add(&writer->text, "%s", i ? ", " : "");
        if (letters)
            tn_text_add(&writer->text, "%c: ", letters[i]);
        write_number(writer, field, parts[i], true);
    }
    tn_text_add(&writer->text, "%s", letters ? "}" : "]");
}

static tn_digits round_degrees(float radians)
{
    const double steps_per_degree = 100;
    double steps = floor(radians / TERN_DEGREES(1) * steps_per_degree + 0.5);
    return tn_number_rounded(steps / steps_per_degree, DEGREE_DIGITS);
}

/* As angles, if round ones give these very bits. */
static bool write_euler(tn_yaml_writer *writer, tern_quat q)
{
    tern_vec3 back = tern_quat_rotate(q, tern_vec3_make(0, 0, 1));
    tern_vec3 right = tern_quat_rotate(q, TERN_RIGHT), up = tern_quat_rotate(q, TERN_UP);
    float level = tern_sqrt(back.x * back.x + back.z * back.z);
    bool vertical = level < 1e-5f;
    tn_digits pitch = round_degrees(tern_atan2(-back.y, level));
    tn_digits yaw =
        round_degrees(vertical ? tern_atan2(-right.z, right.x) : tern_atan2(back.x, back.z));
    tn_digits roll = round_degrees(vertical ? 0 : tern_atan2(right.y, up.y));
    tern_quat read =
        tern_quat_euler(tern_vec3_make(radians_of(&pitch), radians_of(&yaw), radians_of(&roll)));
    if (memcmp(&read, &q, sizeof q) != 0)
        return false;
    tn_text_add(&writer->text, "[%s, %s, %s]", pitch.text, yaw.text, roll.text);
    return true;
}

static void write_rotation(tn_yaml_writer *writer, const tern_field *field, const void *element)
{
    const tern_quat *rotation = element;
    if (!tn_quat_is_unit(*rotation))
        write_parts(writer, field, element, "xyzw");
    else if (!write_euler(writer, *rotation))
        write_parts(writer, field, element, NULL);
}

static void write_color(tn_yaml_writer *writer, const tern_field *field, const float *parts)
{
    bool in_range = true, in_bytes = true;
    uint32_t rgba = 0;
    for (int i = 0; i < 4; i++) {
        uint32_t byte = (uint32_t)floorf(tern_clamp(parts[i], 0, 1) * 255 + 0.5f);
        in_range &= parts[i] >= 0 && parts[i] <= 1;
        in_bytes &= (float)byte / 255 == parts[i] && !signbit(parts[i]);
        rgba = rgba << 8 | byte;
    }
    if (!in_bytes)
        write_parts(writer, field, parts, in_range ? NULL : "rgba");
    else if (parts[3] == 1)
        tn_text_add(&writer->text, "\"#%06" PRIx32 "\"", rgba >> 8);
    else
        tn_text_add(&writer->text, "\"#%08" PRIx32 "\"", rgba);
}

static void write_integer(tn_yaml_writer *writer, const tern_field *field, const void *element)
{
    bool is_signed = field->kind == TERN_FIELD_INT;
    uint64_t bits = tn_integer_read(field, element);
    for (size_t i = 0; field->names && field->names[i]; i++)
        if (i == bits) {
            tn_write_text(writer, field->names[i], SIZE_MAX);
            return;
        }
    if (field->names)
        writer->bad_field = field->name;
    bool negative = is_signed && bits >> 63;
    tn_text_add(&writer->text, "%s%" PRIu64, negative ? "-" : "", negative ? 0 - bits : bits);
}

static void write_struct(tn_yaml_writer *writer, const tern_field *field, const void *value,
                         const void *base)
{
    const tn_own_hooks *own = tn_own_hooks_of(field->type);
    if (own && own->write) {
        own->write(writer, value);
        return;
    }
    tn_text_add(&writer->text, "{");
    if (writer->depth++ < TERN_MAX_NESTING)
        tn_write_fields(writer, field->type, value, base, "", ", ");
    else
        writer->bad_field = field->name;
    writer->depth--;
    tn_text_add(&writer->text, "}");
}

static void write_list(tn_yaml_writer *writer, const tern_field *field, const tern_list *list)
{
    tn_text_add(&writer->text, "[");
    for (size_t i = 0; i < list->count; i++) {
        tn_text_add(&writer->text, "%s", i ? ", " : "");
        write_struct(writer, field, (const char *)list->items + i * field->type->size, NULL);
    }
    tn_text_add(&writer->text, "]");
}

static void write_handle(tn_yaml_writer *writer, const tern_field *field, const void *handle)
{
    tern_entity any_kind;
    memcpy(&any_kind, handle, sizeof any_kind);
    if (TERN_IS_NULL(any_kind) || !writer->write_handle)
        tn_text_add(&writer->text, "null");
    else
        writer->write_handle(writer, field, handle);
}

static void write_element(tn_yaml_writer *writer, const tern_field *field, const void *element,
                          const void *base)
{
    switch (field->kind) {
    case TERN_FIELD_BOOL:
        tn_text_add(&writer->text, "%s", *(const unsigned char *)element ? "true" : "false");
        break;
    case TERN_FIELD_INT:
    case TERN_FIELD_UINT:
    case TERN_FIELD_RANDOM:
        write_integer(writer, field, element);
        break;
    case TERN_FIELD_FLOAT:
        if (field->size == sizeof(float))
            write_number(writer, field, *(const float *)element, true);
        else
            write_number(writer, field, *(const double *)element, false);
        break;
    case TERN_FIELD_VEC2:
    case TERN_FIELD_VEC3:
        write_parts(writer, field, element, NULL);
        break;
    case TERN_FIELD_QUAT:
        write_rotation(writer, field, element);
        break;
    case TERN_FIELD_COLOR:
        write_color(writer, field, element);
        break;
    case TERN_FIELD_TEXT:
        tn_write_text(writer, element, field->size - 1);
        break;
    case TERN_FIELD_STRUCT:
        write_struct(writer, field, element, base);
        break;
    case TERN_FIELD_LIST:
        write_list(writer, field, element);
        break;
    default:
        write_handle(writer, field, element);
    }
}

static const void *offset_by(const void *start, size_t bytes)
{
    return start ? (const char *)start + bytes : NULL;
}

void tn_write_field(tn_yaml_writer *writer, const tern_field *field, const void *member,
                    const void *base)
{
    if (field->count == 1) {
        write_element(writer, field, member, base);
        return;
    }
    size_t end = field->count * field->size;
    while (base && end > 0 &&
           tn_elements_equal(field, offset_by(member, end - field->size),
                             offset_by(base, end - field->size)))
        end -= field->size;
    tn_text_add(&writer->text, "[");
    for (size_t at = 0; at < end; at += field->size) {
        tn_text_add(&writer->text, "%s", at ? ", " : "");
        write_element(writer, field, offset_by(member, at), offset_by(base, at));
    }
    tn_text_add(&writer->text, "]");
}

size_t tn_write_fields(tn_yaml_writer *writer, const tern_type *type, const void *value,
                       const void *base, const char *first, const char *between)
{
    size_t count = 0;
    TERN_EACH_FIELD (type, field) {
        const void *member = offset_by(value, field->offset);
        const void *base_member = offset_by(base, field->offset);
        if (field->transient || (base && tn_members_equal(field, member, base_member)))
            continue;
        tn_text_add(&writer->text, "%s%s: ", count++ ? between : first, field->name);
        tn_write_field(writer, field, member, base_member);
    }
    return count;
}
