/* Comparing values by their field tables. The recursion is bounded by TERN_MAX_NESTING. */
#include "core/value.h"

static bool lists_equal(const tern_type *type, const tern_list *a, const tern_list *b)
{
    for (size_t i = 0; a->count == b->count && i < a->count; i++)
        if (!tn_values_equal(type, (const char *)a->items + i * type->size,
                             (const char *)b->items + i * type->size))
            return false;
    return a->count == b->count;
}

bool tn_elements_equal(const tern_field *field, const void *a, const void *b)
{
    switch (field->kind) {
    case TERN_FIELD_STRUCT:
        return tn_values_equal(field->type, a, b);
    case TERN_FIELD_LIST:
        return lists_equal(field->type, a, b);
    case TERN_FIELD_TEXT:
        return !strncmp(a, b, field->size);
    default:
        return !memcmp(a, b, field->size);
    }
}

bool tn_members_equal(const tern_field *field, const void *a, const void *b)
{
    for (size_t at = 0; at < field->count * field->size; at += field->size)
        if (!tn_elements_equal(field, (const char *)a + at, (const char *)b + at))
            return false;
    return true;
}

bool tn_values_equal(const tern_type *type, const void *a, const void *b)
{
    TERN_EACH_FIELD (type, field)
        if (!field->transient && !tn_members_equal(field, (const char *)a + field->offset,
                                                   (const char *)b + field->offset))
            return false;
    return true;
}
