/* Reading one value, from the fields that it was saved with into those that it has now. */
#include "save/load.h"

#include <float.h>

const tn_saved_type *tn_load_type(tn_save_reader *reader, tn_sort_of_type sort)
{
    uint64_t tag = tn_read_number(&reader->in, reader->schema.types.count);
    if (tag == TN_END_OF_LIST)
        return NULL;
    const tn_saved_type *saved = &reader->schema.types.items[tag - 1];
    return tn_restore_require(tn_load_target(reader), saved->sort == sort,
                              "a type is of the wrong sort")
               ? saved
               : NULL;
}

tern_entity tn_load_handle(tn_save_reader *reader)
{
    uint32_t slot = tn_read_u32(&reader->in);
    return slot ? (tern_entity){slot, tn_generation_salted(reader->restore.world,
                                                           tn_read_u32(&reader->in))}
                : TERN_NO_ENTITY;
}

/* In all that follows, a NULL `element` or `value` means to read it and drop it. The depth of the
 * calls is bounded by TERN_MAX_NESTING, which the schema was held to. */

static void fail_to_fit(tn_save_reader *reader, const tn_saved_field *saved)
{
    tn_restore_fail(tn_load_target(reader), TERN_ERROR_VERSION,
                    "the saved %s does not fit in that field now", saved->name);
}

static bool integer_fits(const tern_field *field, uint64_t number, bool negative)
{
    uint64_t largest = field->kind == TERN_FIELD_BOOL ? 1 : UINT64_MAX >> (64 - 8 * field->size);
    if (field->kind == TERN_FIELD_INT)
        return (negative ? ~number : number) <= largest / 2;
    return !negative && number <= largest;
}

static void read_integer(tn_save_reader *reader, const tn_saved_field *saved, void *element)
{
    uint64_t number = tn_read_number(&reader->in, saved->kind == TERN_FIELD_BOOL ? 1 : UINT64_MAX);
    bool negative = saved->kind == TERN_FIELD_INT && number & 1;
    if (saved->kind == TERN_FIELD_INT)
        number = tn_unfold_sign(number);
    if (element && integer_fits(saved->field, number, negative))
        tn_integer_write(saved->field, element, number);
    else if (element)
        fail_to_fit(reader, saved);
}

static double read_float(tn_reader *in, bool is_double)
{
    if (is_double) {
        double number;
        memcpy(&number, &(uint64_t){tn_read_fixed(in, sizeof number)}, sizeof number);
        return number;
    }
    float number;
    memcpy(&number, &(uint32_t){(uint32_t)tn_read_fixed(in, sizeof number)}, sizeof number);
    return number;
}

static void read_floats(tn_save_reader *reader, const tn_saved_field *saved, void *element)
{
    for (size_t part = 0; part < tn_kind_floats(saved->kind); part++) {
        double number = read_float(&reader->in, saved->is_double);
        if (!element)
            continue;
        if (saved->kind == TERN_FIELD_FLOAT && saved->field->size == sizeof(double))
            *(double *)element = number;
        else if (saved->is_double && (number > FLT_MAX || number < -FLT_MAX))
            fail_to_fit(reader, saved);
        else
            ((float *)element)[part] = (float)number;
    }
}

static void read_text(tn_save_reader *reader, const tn_saved_field *saved, char *element)
{
    tn_reader text = tn_read_blob(&reader->in);
    size_t length = tn_reader_left(&text);
    if (element && length >= saved->field->size)
        fail_to_fit(reader, saved);
    else if (element)
        memcpy(memset(element, 0, saved->field->size), text.at, length);
}

static void read_fields(tn_save_reader *reader, const tn_saved_field *first, size_t count,
                        char *value);

static void read_struct(tn_save_reader *reader, const tn_saved_field *saved, char *value)
{
    if (saved->inner)
        read_fields(reader, saved + 1, saved->inner, value);
    else
        (void)tn_read_number(&reader->in, 0);
}

static void read_list(tn_save_reader *reader, const tn_saved_field *saved, tern_list *list)
{
    uint32_t count = tn_read_count(&reader->in);
    for (uint32_t i = 0; i < count && tn_loading(reader); i++) {
        void *item =
            list ? tern_list_push(reader->restore.world, list, saved->field->type->size) : NULL;
        if (list && !tn_restore_worked(tn_load_target(reader), item != NULL))
            return;
        if (item)
            tern_type_defaults(saved->field->type, item);
        read_struct(reader, saved, item);
    }
}

static void read_element(tn_save_reader *reader, const tn_saved_field *saved, void *element)
{
    union {
        tern_entity handle;
        tern_random random;
    } read = {0};
    switch (saved->kind) {
    case TERN_FIELD_BOOL:
    case TERN_FIELD_INT:
    case TERN_FIELD_UINT:
        read_integer(reader, saved, element);
        return;
    case TERN_FIELD_FLOAT:
    case TERN_FIELD_VEC2:
    case TERN_FIELD_VEC3:
    case TERN_FIELD_QUAT:
    case TERN_FIELD_COLOR:
        read_floats(reader, saved, element);
        return;
    case TERN_FIELD_TEXT:
        read_text(reader, saved, element);
        return;
    case TERN_FIELD_STRUCT:
        read_struct(reader, saved, element);
        return;
    case TERN_FIELD_LIST:
        read_list(reader, saved, element);
        return;
    case TERN_FIELD_RANDOM:
        read.random.state = tn_read_number(&reader->in, UINT64_MAX);
        break;
    case TERN_FIELD_ENTITY:
    case TERN_FIELD_COMPONENT:
    case TERN_FIELD_DATA:
    case TERN_FIELD_TIMER:
        read.handle = tn_load_handle(reader);
        break;
    }
    if (element)
        memcpy(element, &read, sizeof read);
}

static void read_fields(tn_save_reader *reader, const tn_saved_field *first, size_t count,
                        char *value)
{
    for (size_t at = 0; at < count; at += 1 + first[at].inner) {
        const tern_field *field = value ? first[at].field : NULL;
        for (size_t i = 0; i < first[at].count && tn_loading(reader); i++)
            read_element(reader, &first[at],
                         field && i < field->count ? value + field->offset + i * field->size
                                                   : NULL);
    }
}

/* What follows a value's fields. Either may be nothing. */
typedef struct trailer {
    tn_reader outside;
    uint64_t content;
} trailer;

static trailer read_value(tn_save_reader *reader, const tn_saved_type *saved, void *value)
{
    if (saved->end_field > saved->first_field)
        read_fields(reader, &reader->schema.fields.items[saved->first_field],
                    saved->end_field - saved->first_field, value);
    trailer after = {{reader->in.at, reader->in.at}};
    if (saved->trailer == TN_OUTSIDE_MEMORY)
        after.outside = tn_read_blob(&reader->in);
    else if (saved->trailer == TN_CONTENT_NUMBER)
        after.content = tn_read_number(&reader->in, reader->content.entries.count);
    return after;
}

void tn_load_skip_value(tn_save_reader *reader, const tn_saved_type *saved)
{
    read_value(reader, saved, NULL);
}

static bool decode(tn_save_reader *reader, const tern_type *type, void *value, trailer after)
{
    if (after.content)
        return tn_restore_require(tn_load_target(reader),
                                  tn_content_give(&reader->content, after.content, type, value),
                                  "content is of the wrong kind");
    tern_status status = type->hooks->decode(reader->restore.world, value, after.outside.at,
                                             tn_reader_left(&after.outside));
    if (status)
        tn_restore_fail(tn_load_target(reader),
                        status == TERN_ERROR_MEMORY ? status : TERN_ERROR_FORMAT,
                        "the `decode` hook of \"%s\" failed", type->name);
    return !status;
}

/* The lists of a value that fails are left to go with the rest of the state. */
void *tn_load_value(tn_save_reader *reader, const tn_saved_type *saved)
{
    const tern_type *type = saved->type;
    const tern_hooks *hooks = type->hooks;
    bool decodes = hooks && hooks->decode;
    if (!tn_restore_worked(tn_load_target(reader),
                           TN_RESERVE(reader->restore.world, reader->value, type->size + 1)))
        return NULL;
    void *value = reader->value.items;
    tern_type_defaults(type, value);
    trailer after = read_value(reader, saved, value);
    if (!tn_loading(reader) || (decodes && !decode(reader, type, value, after)))
        return NULL;
    if (tn_restore_worked(tn_load_target(reader),
                          !tn_stored_value_check(reader->restore.world, type, value)))
        return value;
    if (decodes)
        tn_value_call_destroy(reader->restore.world, type, value);
    return NULL;
}
