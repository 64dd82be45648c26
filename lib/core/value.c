#include "core/value.h"
#include "base/floats.h"
#include "core/world.h"

/* NOLINTBEGIN(misc-no-recursion): registration bounds nesting by TERN_MAX_NESTING. */

static char *element_of(const tern_field *field, void *value, size_t index)
{
    return (char *)value + field->offset + index * field->size;
}

static char *item_of(const tern_field *field, const tern_list *list, size_t index)
{
    return (char *)list->items + index * field->type->size;
}

uint64_t tn_integer_read(const tern_field *field, const void *element)
{
    union {
        uint8_t u8;
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
    } held = {.u64 = 0};
    memcpy(&held, element, field->size);
    uint64_t number = field->size == 1   ? held.u8
                      : field->size == 2 ? held.u16
                      : field->size == 4 ? held.u32
                                         : held.u64;
    uint64_t sign = field->kind == TERN_FIELD_INT ? (uint64_t)1 << (8 * field->size - 1) : 0;
    return (number ^ sign) - sign;
}

void tn_integer_write(const tern_field *field, void *element, uint64_t number)
{
    switch (field->size) {
    case 1:
        memcpy(element, &(uint8_t){(uint8_t)number}, 1);
        break;
    case 2:
        memcpy(element, &(uint16_t){(uint16_t)number}, 2);
        break;
    case 4:
        memcpy(element, &(uint32_t){(uint32_t)number}, 4);
        break;
    default:
        memcpy(element, &number, sizeof number);
    }
}

static bool is_double(const tern_field *field)
{
    return field->kind == TERN_FIELD_FLOAT && field->size == sizeof(double);
}

static double read_float(const tern_field *field, const char *element, size_t part)
{
    return is_double(field) ? *(const double *)(const void *)element
                            : (double)((const float *)(const void *)element)[part];
}

static void write_float(const tern_field *field, char *element, size_t part, double number)
{
    if (is_double(field))
        *(double *)(void *)element = number;
    else
        ((float *)(void *)element)[part] = (float)number;
}

void tn_element_default(const tern_field *field, char *element)
{
    double initial = field->initial[0];
    for (size_t part = 0, parts = tn_kind_floats(field->kind); part < parts; part++)
        write_float(field, element, part, field->initial[part]);
    if (field->kind == TERN_FIELD_BOOL)
        *(bool *)element = true;
    else if (field->kind == TERN_FIELD_INT || field->kind == TERN_FIELD_UINT)
        tn_integer_write(field, element,
                         initial < 0 ? (uint64_t)(int64_t)initial : (uint64_t)initial);
}

/* Adding zero turns TERN_ZERO into a plain one. */
static void drop_sign_of_zeros(const tern_field *field, char *element)
{
    for (size_t part = 0, parts = tn_kind_floats(field->kind); part < parts; part++)
        write_float(field, element, part, read_float(field, element, part) + 0.0);
}

static void fill_defaults(const tern_type *type, void *value, tn_zero_sign sign, bool even_if_exact)
{
    if (type->exact && !even_if_exact)
        return;
    TERN_EACH_FIELD (type, field) {
        if (field->kind == TERN_FIELD_STRUCT) {
            for (size_t i = 0; i < field->count; i++)
                fill_defaults(field->type, element_of(field, value, i), sign, even_if_exact);
        } else if (tn_field_has_default(field)) {
            bool unset = tn_bytes_zero(element_of(field, value, 0), field->size * field->count);
            for (size_t i = 0; i < field->count; i++)
                if (unset)
                    tn_element_default(field, element_of(field, value, i));
                else if (sign == TN_DROP_SIGN)
                    drop_sign_of_zeros(field, element_of(field, value, i));
        }
    }
}

void tn_value_fill_defaults(const tern_type *type, void *value, tn_zero_sign sign)
{
    fill_defaults(type, value, sign, false);
}

void tern_type_defaults(const tern_type *type, void *value)
{
    if (!type || !value)
        return;
    memset(value, 0, type->size);
    fill_defaults(type, value, TN_DROP_SIGN, true);
}

static bool names_its_value(const tern_field *field, const char *element)
{
    uint64_t number = tn_integer_read(field, element);
    for (const char *const *name = field->names; *name; name++)
        if (number-- == 0)
            return true;
    return false;
}

/* What is wrong with one element of a field, or NULL. */
static const char *element_fault(const tern_field *field, const char *element)
{
    for (size_t part = 0, parts = tn_kind_floats(field->kind); part < parts; part++)
        if (!isfinite(read_float(field, element, part)))
            return "is not finite: it is NaN or infinite";
    if (field->kind == TERN_FIELD_TEXT && !memchr(element, '\0', field->size))
        return "is too long: it has no terminator";
    if (field->names && (field->kind == TERN_FIELD_INT || field->kind == TERN_FIELD_UINT) &&
        !names_its_value(field, element))
        return "is not one of its named values";
    const tern_list *list = (const void *)element;
    if (field->kind == TERN_FIELD_LIST && list->count && !list->items)
        return "has a count but no items";
    return NULL;
}

static tern_status check_element(tern_world *world, const tern_type *type, const tern_field *field,
                                 const char *element)
{
    const char *fault = element_fault(field, element);
    if (fault)
        return tern_world_fail(world, TERN_ERROR_ARGUMENT, "%s.%s %s", type->name, field->name,
                               fault);
    if (field->kind == TERN_FIELD_STRUCT)
        return tn_value_check(world, field->type, element);
    const tern_list *list = (const void *)element;
    for (size_t i = 0; field->kind == TERN_FIELD_LIST && i < list->count; i++)
        if (tn_value_check(world, field->type, item_of(field, list, i)))
            return TERN_ERROR_ARGUMENT;
    return TERN_OK;
}

tern_status tn_value_check(tern_world *world, const tern_type *type, const void *value)
{
    TERN_EACH_FIELD (type, field)
        for (size_t i = 0; i < field->count; i++)
            if (check_element(world, type, field,
                              (const char *)value + field->offset + i * field->size))
                return TERN_ERROR_ARGUMENT;
    const char *fault = type->hooks && type->hooks->check ? type->hooks->check(value) : NULL;
    return fault ? tern_world_fail(world, TERN_ERROR_ARGUMENT, "%s: %s", type->name, fault)
                 : TERN_OK;
}

tern_status tn_stored_value_check(tern_world *world, const tern_type *type, const void *value)
{
    if (type->hooks && type->hooks->check) {
        tern_type_defaults(type, world->value.items);
        if (memcmp(world->value.items, value, type->size) == 0)
            return TERN_OK;
    }
    return tn_value_check(world, type, value);
}

void tn_value_visit(const tern_type *type, void *value,
                    void (*visit)(const tern_field *field, void *element, void *user), void *user)
{
    TERN_EACH_FIELD (type, field) {
        for (size_t i = 0; i < field->count; i++) {
            void *element = element_of(field, value, i);
            visit(field, element, user);
            if (field->kind == TERN_FIELD_STRUCT)
                tn_value_visit(field->type, element, visit, user);
            const tern_list *list = element;
            for (size_t item = 0; field->kind == TERN_FIELD_LIST && item < list->count; item++)
                tn_value_visit(field->type, item_of(field, list, item), visit, user);
        }
    }
}

static void free_lists(tern_world *world, const tern_type *type, void *value)
{
    TERN_EACH_FIELD (type, field) {
        for (size_t i = 0; field->kind == TERN_FIELD_STRUCT && i < field->count; i++)
            free_lists(world, field->type, element_of(field, value, i));
        for (size_t i = 0; field->kind == TERN_FIELD_LIST && i < field->count; i++) {
            tern_list *list = (void *)element_of(field, value, i);
            for (size_t item = 0; item < list->count; item++)
                free_lists(world, field->type, item_of(field, list, item));
            tn_heap_free(world, list->items);
            *list = (tern_list){0};
        }
    }
}

/* NOLINTEND(misc-no-recursion) */

typedef struct list_copier {
    tern_world *world;
    bool failed;
} list_copier;

/* After a failure it empties the lists that remain, so that all of them can be freed. */
static void copy_list(const tern_field *field, void *element, void *user)
{
    if (field->kind != TERN_FIELD_LIST)
        return;
    list_copier *copier = user;
    tern_list *list = element;
    const tern_list original = *list;
    size_t size = original.count * field->type->size;
    void *items = size && !copier->failed ? tn_heap_allocate(copier->world, size) : NULL;
    copier->failed |= size && !items;
    *list = items ? (tern_list){memcpy(items, original.items, size), original.count, original.count}
                  : (tern_list){0};
}

/* Runs the `copy` hook or else `destroy`, with the world locked against changes. */
static tern_status call_hook(tern_world *world, const tern_hooks *hooks, void *value, bool copy)
{
    const tn_lock lock = world->lock;
    const bool busy = world->busy;
    world->lock = TN_IN_HOOK;
    world->busy = true;
    tern_status status = copy ? hooks->copy(world, value) : TERN_OK;
    if (!copy)
        hooks->destroy(world, value);
    world->lock = lock;
    world->busy = busy;
    return status;
}

tern_status tn_value_call_copy(tern_world *world, const tern_type *type, void *value)
{
    tern_status status =
        type->hooks && type->hooks->copy ? call_hook(world, type->hooks, value, true) : TERN_OK;
    return status ? tern_world_fail(world, status, "the copy hook of \"%s\" failed", type->name)
                  : TERN_OK;
}

void tn_value_call_destroy(tern_world *world, const tern_type *type, void *value)
{
    if (type->hooks && type->hooks->destroy)
        call_hook(world, type->hooks, value, false);
}

static tern_status copy_owned_memory(tern_world *world, const tn_layout *layout, void *value)
{
    const tern_type *type = layout->type;
    list_copier copier = {world, false};
    if (layout->has_lists)
        tn_value_visit(type, value, copy_list, &copier);
    tern_status status = copier.failed ? TERN_ERROR_MEMORY : tn_value_call_copy(world, type, value);
    if (status && layout->has_lists)
        free_lists(world, type, value);
    return status;
}

void *tn_value_prepare(tern_world *world, const tn_layout *layout, const void *source,
                       tn_value_mode mode)
{
    const tern_type *type = layout->type;
    void *value = world->value.items;
    if (!source) {
        tn_value_defaults(layout, value);
        return value;
    }
    if (mode <= TN_VALUE_EXACT && (tn_value_copy_plain(layout, value, source) ||
                                   tn_value_copy_planned(layout, value, source, mode)))
        return value;

    memcpy(value, source, layout->size);
    if (mode == TN_VALUE_MOVE)
        return value;
    if (mode == TN_VALUE_ARGUMENT)
        tn_value_fill_defaults(type, value, TN_DROP_SIGN);
    if (mode != TN_VALUE_CLONE && tn_value_check(world, type, value))
        return NULL;
    if (mode == TN_VALUE_CLONE && type->hooks && type->hooks->destroy && !type->hooks->copy) {
        tern_world_fail(world, TERN_ERROR_STATE,
                        "\"%s\" cannot be copied: it has a destroy hook and no copy hook",
                        type->name);
        return NULL;
    }
    return copy_owned_memory(world, layout, value) ? NULL : value;
}

void tn_value_drop(tern_world *world, const tn_layout *layout, void *value)
{
    tn_value_call_destroy(world, layout->type, value);
    if (layout->has_lists)
        free_lists(world, layout->type, value);
}
