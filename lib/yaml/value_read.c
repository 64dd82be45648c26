/* Structs, arrays and lists. The recursion is bounded by the depth of the YAML. */
#include "yaml/value_read.h"

#include "base/spelling.h"
#include "core/own_hooks.h"
#include "core/value.h"

#include <stdio.h>
#include <string.h>

static bool read_enum(tn_text_reader *reader, const tern_field *field, const tn_yaml *node,
                      void *value)
{
    tn_yaml number = *node;
    char digits[24];
    size_t count = 0;
    for (; field->names[count]; count++)
        if (!strcmp(field->names[count], node->text)) {
            snprintf(digits, sizeof digits, "%zu", count);
            number.text = digits;
        }
    if (tn_read_integer(reader, &number, field, value) && tn_integer_read(field, value) < count)
        return true;
    tn_spelling spelling = {.typed = node->text};
    tn_spelling_offer_all(&spelling, field->names);
    return tn_yaml_fail(reader, node, "%s cannot be \"%.80s\"%s", field->name, node->text,
                        tn_spelling_hint(&spelling));
}

static bool read_text(tn_text_reader *reader, const tern_field *field, const tn_yaml *node,
                      char *text)
{
    size_t length = strlen(node->text);
    if (node->kind != TN_SCALAR)
        return tn_yaml_expected(reader, node, "text");
    if (length >= field->size)
        return tn_yaml_fail(reader, node, "%s holds up to %zu bytes, and this is %zu", field->name,
                            field->size - 1, length);
    memset(text, 0, field->size);
    memcpy(text, node->text, length + 1);
    return true;
}

static bool read_handle(const tn_value_reader *with, const tern_field *field, const tn_yaml *node,
                        void *handle)
{
    if (node->kind == TN_NULL && *node->text) {
        memset(handle, 0, field->size);
        return true;
    }
    if (!with->read_handle || field->kind == TERN_FIELD_TIMER)
        return tn_yaml_fail(with->reader, node, "%s can only be null here", field->name);
    if (node->kind != TN_SCALAR || !*node->text)
        return tn_yaml_expected(with->reader, node, "a name, a path or null");
    return with->read_handle(with->user, field, node, handle);
}

static bool read_list(const tn_value_reader *with, const tern_field *field, const tn_yaml *node,
                      tern_list *list)
{
    if (!with->lists)
        return tn_yaml_fail(with->reader, node, "%s is a list, which cannot be set here",
                            field->name);
    if (node->kind != TN_SEQUENCE)
        return tn_yaml_expected(with->reader, node, "a list");
    const tern_type *type = field->type;
    char *item = tn_reader_allocate(with->reader, node->count * type->size);
    if (!item)
        return false;
    *list = (tern_list){item, node->count, node->count};
    TN_EACH_YAML (node, entry) {
        tern_type_defaults(type, item);
        if (!tn_read_struct(with, type, entry, NULL, item))
            return false;
        item += type->size;
    }
    return true;
}

static bool read_element(const tn_value_reader *with, const tern_field *field, const tn_yaml *node,
                         void *element)
{
    tn_text_reader *reader = with->reader;
    switch (field->kind) {
    case TERN_FIELD_BOOL:
        return tn_read_bool(reader, node, element);
    case TERN_FIELD_INT:
    case TERN_FIELD_UINT:
    case TERN_FIELD_RANDOM:
        return field->names ? read_enum(reader, field, node, element)
                            : tn_read_integer(reader, node, field, element);
    case TERN_FIELD_FLOAT:
        return field->size == sizeof(float) ? tn_read_float(reader, node, field->unit, element)
                                            : tn_read_double(reader, node, field->unit, element);
    case TERN_FIELD_VEC2:
    case TERN_FIELD_VEC3:
        return tn_read_vector(reader, node, field->unit, field->size / sizeof(float), element);
    case TERN_FIELD_QUAT:
        return tn_read_rotation(reader, node, element);
    case TERN_FIELD_COLOR:
        return tn_read_color(reader, node, element);
    case TERN_FIELD_TEXT:
        return read_text(reader, field, node, element);
    case TERN_FIELD_STRUCT:
        return tn_read_struct(with, field->type, node, NULL, element);
    case TERN_FIELD_LIST:
        return read_list(with, field, node, element);
    default:
        return read_handle(with, field, node, element);
    }
}

bool tn_read_field(const tn_value_reader *with, const tern_field *field, const tn_yaml *node,
                   void *member)
{
    if (field->count == 1)
        return read_element(with, field, node, member);
    if (node->kind != TN_SEQUENCE)
        return tn_yaml_expected(with->reader, node, "a list");
    if (node->count > field->count)
        return tn_yaml_fail(with->reader, node, "%s holds up to %zu items, and this is %u",
                            field->name, field->count, node->count);
    char *element = member;
    TN_EACH_YAML (node, item) {
        if (!read_element(with, field, item, element))
            return false;
        element += field->size;
    }
    return true;
}

static const tern_field *field_for(const tern_type *type, const tn_yaml *mapping, const char *key)
{
    const tern_field *renamed = NULL;
    TERN_EACH_FIELD (type, field) {
        if (!strcmp(field->name, key))
            return field;
        if (field->formerly && !strcmp(field->formerly, key) && !tn_yaml_at(mapping, field->name))
            renamed = field;
    }
    return renamed;
}

static bool fail_field(tn_text_reader *reader, const tern_type *type, const tn_yaml *key)
{
    tn_spelling spelling = {.typed = key->text};
    TERN_EACH_FIELD (type, field)
        if (!field->transient)
            tn_spelling_offer(&spelling, field->name);
    return tn_yaml_fail(reader, key, "%s has no field \"%.80s\"%s", type->name, key->text,
                        tn_spelling_hint(&spelling));
}

bool tn_read_struct(const tn_value_reader *with, const tern_type *type, const tn_yaml *node,
                    const tn_yaml *except, void *value)
{
    const tn_own_hooks *own = tn_own_hooks_of(type);
    return own && own->read ? own->read(with, node, except, value)
                            : tn_read_fields(with, type, node, except, value);
}

bool tn_read_fields(const tn_value_reader *with, const tern_type *type, const tn_yaml *node,
                    const tn_yaml *except, void *value)
{
    if (node->kind != TN_MAPPING && node->kind != TN_NULL) {
        char what[2 * TERN_NAME_SIZE];
        snprintf(what, sizeof what, "the fields of %s, as {field: value}", type->name);
        return tn_yaml_expected(with->reader, node, what);
    }
    TN_EACH_YAML (node, entry) {
        const tern_field *field = field_for(type, node, entry->key->text);
        if (entry == except || (!field && with->skip_unknown))
            continue;
        if (!field)
            return fail_field(with->reader, type, entry->key);
        if (field->transient)
            return tn_yaml_fail(with->reader, entry->key,
                                "%s.%s is worked out as the game runs, and cannot be set",
                                type->name, field->name);
        if (!tn_read_field(with, field, entry, (char *)value + field->offset))
            return false;
    }
    return true;
}

bool tn_read_version(tn_text_reader *reader, const tn_yaml *root, uint32_t latest,
                     uint32_t *version)
{
    const tn_yaml *node = tn_yaml_at(root, "version");
    if (root->kind == TN_SCALAR || root->kind == TN_SEQUENCE)
        return tn_yaml_expected(reader, root, "keys and values, such as \"version: 1\"");
    if (!node)
        return tn_yaml_fail(reader, root, "%s; begin it with \"version: %u\"",
                            root->count ? "the file has no version" : "the file is empty", latest);
    if (!tn_read_integer(reader, node,
                         &(tern_field){.kind = TERN_FIELD_UINT, .size = sizeof *version}, version))
        return false;
    if (*version >= 1 && *version <= latest)
        return true;
    tern_error_set(&reader->error, TERN_ERROR_VERSION,
                   "this is version %u, and the latest that this program reads is %u", *version,
                   latest);
    return tn_yaml_blame(reader, node, TERN_ERROR_VERSION);
}
