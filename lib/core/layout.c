#include "core/layout.h"
#include <float.h>
#include <string.h>
#include <tern/world.h>

bool tn_field_has_default(const tern_field *field)
{
    return field->initial[0] != 0 || field->initial[1] != 0 || field->initial[2] != 0 ||
           field->initial[3] != 0;
}

const tern_field *tern_type_field(const tern_type *type, const char *name)
{
    if (!type || !name)
        return NULL;
    TERN_EACH_FIELD (type, field)
        if (strcmp(field->name, name) == 0)
            return field;
    return NULL;
}

static bool is_handle(tern_field_kind kind)
{
    return kind == TERN_FIELD_ENTITY || kind == TERN_FIELD_COMPONENT || kind == TERN_FIELD_DATA ||
           kind == TERN_FIELD_TIMER;
}

static bool size_fits_kind(const tern_field *field)
{
    size_t size = field->size;
    switch (field->kind) {
    case TERN_FIELD_BOOL:
        return size == sizeof(bool);
    case TERN_FIELD_INT:
    case TERN_FIELD_UINT:
        return size == 1 || size == 2 || size == 4 || size == 8;
    case TERN_FIELD_FLOAT:
        return size == sizeof(float) || size == sizeof(double);
    case TERN_FIELD_VEC2:
        return size == sizeof(tern_vec2);
    case TERN_FIELD_VEC3:
        return size == sizeof(tern_vec3);
    case TERN_FIELD_QUAT:
    case TERN_FIELD_COLOR:
        return size == sizeof(tern_quat);
    case TERN_FIELD_TEXT:
        return size > 0;
    case TERN_FIELD_RANDOM:
        return size == sizeof(tern_random);
    case TERN_FIELD_STRUCT:
        return field->type && size > 0 && size == field->type->size;
    case TERN_FIELD_LIST:
        return field->type && field->type->size > 0 && size == sizeof(tern_list);
    default:
        return is_handle(field->kind) && size == sizeof(tern_entity);
    }
}

static bool can_hold(const tern_field *field, double number)
{
    if (field->kind == TERN_FIELD_INT || field->kind == TERN_FIELD_UINT)
        return number >= -0x1p63 && number < 0x1p64;
    bool is_double = field->kind == TERN_FIELD_FLOAT && field->size == sizeof(double);
    return fabs(number) <= (is_double ? DBL_MAX : (double)FLT_MAX);
}

/* What is wrong with a field, or NULL. */
static const char *field_fault(const tern_type *type, const tern_field *field)
{
    if (!field->name[0] || strlen(field->name) >= TERN_NAME_SIZE)
        return "needs a name of 1 to 63 bytes";
    if (tern_type_field(type, field->name) != field)
        return "is listed twice";
    if (!size_fits_kind(field))
        return "has a size or a type that does not fit its kind";
    if (field->count == 0 || field->offset > type->size ||
        field->count > (type->size - field->offset) / field->size)
        return "lies outside the type";
    for (size_t i = 0; i < TERN_COUNT(field->initial); i++)
        if (!can_hold(field, field->initial[i]))
            return "has a default that is not finite, or is too large for it";
    return NULL;
}

static tern_status check_type(tern_world *world, const tern_type *type)
{
    if (!type->name || !type->name[0] || strlen(type->name) >= TERN_NAME_SIZE)
        return tern_world_fail(world, TERN_ERROR_ARGUMENT, "a type needs a name of 1 to %d bytes",
                               TERN_NAME_SIZE - 1);
    if (type->size > TERN_MAX_VALUE_SIZE)
        return tern_world_fail(world, TERN_ERROR_LIMIT,
                               "type \"%s\" has %zu bytes, over the limit of %d: use a tern_list",
                               type->name, type->size, TERN_MAX_VALUE_SIZE);
    if (type->alignment > _Alignof(max_align_t) || (type->alignment & (type->alignment - 1)))
        return tern_world_fail(
            world, TERN_ERROR_ARGUMENT,
            "type \"%s\" needs an alignment of %zu, which must be a power of two up to %zu",
            type->name, type->alignment, _Alignof(max_align_t));
    return TERN_OK;
}

/* NOLINTNEXTLINE(misc-no-recursion): bounded by TERN_MAX_NESTING. */
static tern_status check_and_summarize(tern_world *world, tn_layout *layout, const tern_type *type,
                                       int depth)
{
    if (depth > TERN_MAX_NESTING)
        return tern_world_fail(world, TERN_ERROR_LIMIT, "type \"%s\" nests more than %d deep",
                               layout->type->name, TERN_MAX_NESTING);
    tern_status status = check_type(world, type);
    if (status)
        return status;
    if (depth > 0 && type->hooks && (type->hooks->copy || type->hooks->destroy))
        return tern_world_fail(
            world, TERN_ERROR_ARGUMENT,
            "type \"%s\" is nested in \"%s\", so it cannot have copy or destroy hooks", type->name,
            layout->type->name);

    TERN_EACH_FIELD (type, field) {
        const char *fault = field_fault(type, field);
        if (fault)
            return tern_world_fail(world, TERN_ERROR_ARGUMENT, "field \"%s\" of type \"%s\" %s",
                                   field->name, type->name, fault);
        layout->has_handles |= is_handle(field->kind);
        layout->has_lists |= field->kind == TERN_FIELD_LIST;
        if (field->kind == TERN_FIELD_STRUCT || field->kind == TERN_FIELD_LIST)
            status = check_and_summarize(world, layout, field->type, depth + 1);
        if (status)
            return status;
    }
    return TERN_OK;
}

tern_status tn_layout_init(tern_world *world, tn_layout *layout, const tern_type *type)
{
    *layout = (tn_layout){.type = type, .size = type->size};
    tern_status status = check_and_summarize(world, layout, type, 0);
    layout->needs_drop = layout->has_lists || (type->hooks && type->hooks->destroy);
    layout->owns_memory = layout->needs_drop || (type->hooks && type->hooks->copy);
    if (!status)
        tn_layout_plan(layout);
    return status;
}
