/* Looking at nodes, and saying what is wrong with one. */
#include "base/text.h"
#include "yaml/tree.h"

#include <string.h>

const tn_yaml *tn_yaml_at(const tn_yaml *mapping, const char *key)
{
    if (mapping->kind == TN_MAPPING)
        TN_EACH_YAML (mapping, value)
            if (!strcmp(value->key->text, key))
                return value;
    return NULL;
}

bool tn_yaml_blame(tn_text_reader *reader, const tn_yaml *node, tern_status status)
{
    if (node->file)
        tern_error_set(&reader->error, status, "%s:%u:%u: %s", node->file, node->line, node->column,
                       reader->error.message);
    else
        tern_error_set(&reader->error, status, "%s", reader->error.message);
    return false;
}

bool tn_yaml_fail(tn_text_reader *reader, const tn_yaml *node, const char *format, ...)
{
    TN_REPORT(&reader->error, NULL, TERN_ERROR_FORMAT, format);
    return tn_yaml_blame(reader, node, TERN_ERROR_FORMAT);
}

bool tn_yaml_exceeds(tn_text_reader *reader, const tn_yaml *node, int limit, const char *things)
{
    tern_error_set(&reader->error, TERN_ERROR_LIMIT, "more than the limit of %d %s", limit, things);
    return tn_yaml_blame(reader, node, TERN_ERROR_LIMIT);
}

static bool has_between_digits(const char *text, char separator)
{
    for (const char *c = text; c[0] && c[1]; c++)
        if (c[1] == separator && tn_is_digit(c[0]) && tn_is_digit(c[2]))
            return true;
    return false;
}

static const char *likely_slip(const char *text)
{
    if (has_between_digits(text, ','))
        return "; use a point, not a decimal comma, no thousands separator, and [ ] around a list";
    if (has_between_digits(text, ' ') || strchr(text, ';'))
        return "; the items of a list are separated by commas, inside [ ]";
    if (strchr(text, ':'))
        return "; a key needs a space after its colon";
    if (strchr(text, '='))
        return "; write key: value, not key = value";
    if (strstr(text, "\xe2\x80\x9c") || strstr(text, "\xe2\x80\x98"))
        return "; use straight quotes";
    return "";
}

bool tn_yaml_expected(tn_text_reader *reader, const tn_yaml *node, const char *what)
{
    switch (node->kind) {
    case TN_NULL:
        return tn_yaml_fail(reader, node, "expected %s, but there is no value%s", what,
                            *node->text ? "" : " (an unquoted # starts a comment)");
    case TN_SCALAR:
        return tn_yaml_fail(reader, node, "expected %s, not \"%.80s\"%s", what, node->text,
                            likely_slip(node->text));
    case TN_SEQUENCE:
        return tn_yaml_fail(reader, node, "expected %s, not a list of %u%s", what, node->count,
                            node->first ? likely_slip(node->first->text) : "");
    default:
        return tn_yaml_fail(reader, node, "expected %s, not a mapping", what);
    }
}
