/* The walk through one value, by its field table. Its depth is bounded by TERN_MAX_NESTING. */
#include "save/walk.h"

#include <string.h>

void tn_put_handle(tn_walk *walk, const char *aspect, tern_field_kind kind, tern_entity handle)
{
    tn_put_number(walk, aspect, handle.slot);
    if (handle.slot)
        tn_put_number(walk, aspect ? aspect : "generation",
                      walk->for_itself ? handle.generation - tn_generation_salted(walk->world, 0)
                                       : tn_generation_unsalted(walk->world, kind, handle));
}

/* Compilers and processors disagree on the sign and payload of a NaN, so all count as one. */
static uint64_t float_bits(const void *number, size_t size)
{
    const uint32_t float_infinity = 0x7f800000U;
    const uint64_t double_infinity = 0x7ff0000000000000U;
    if (size == sizeof(float)) {
        uint32_t bits;
        memcpy(&bits, number, sizeof bits);
        return (bits & INT32_MAX) > float_infinity ? INT32_MAX : bits;
    }
    uint64_t bits;
    memcpy(&bits, number, sizeof bits);
    return (bits & INT64_MAX) > double_infinity ? INT64_MAX : bits;
}

static void put_floats(tn_walk *walk, const tern_field *field, const char *element)
{
    size_t count = tn_kind_floats(field->kind);
    size_t size = field->kind == TERN_FIELD_FLOAT ? field->size : sizeof(float);
    for (size_t part = 0; part < count; part++) {
        walk->place.part = part;
        tn_put_sized(walk, NULL, float_bits(element + part * size, size), size);
    }
}

static void put_list(tn_walk *walk, tn_field_step *step, const tern_list *list)
{
    const tern_type *type = step->field->type;
    tn_put_number(walk, "count", list->count);
    for (step->item = 0; step->item < list->count; step->item++)
        tn_put_fields(walk, type, (const char *)list->items + step->item * type->size);
    step->item = TN_NO_ITEM;
}

static void put_element(tn_walk *walk, tn_field_step *step, const void *element)
{
    const tern_field *field = step->field;
    switch (field->kind) {
    case TERN_FIELD_BOOL:
        tn_put_number(walk, NULL, *(const uint8_t *)element != 0);
        break;
    case TERN_FIELD_INT:
        tn_put_number(walk, NULL, tn_fold_sign(tn_integer_read(field, element)));
        break;
    case TERN_FIELD_UINT:
        tn_put_number(walk, NULL, tn_integer_read(field, element));
        break;
    case TERN_FIELD_FLOAT:
    case TERN_FIELD_VEC2:
    case TERN_FIELD_VEC3:
    case TERN_FIELD_QUAT:
    case TERN_FIELD_COLOR:
        put_floats(walk, field, element);
        break;
    case TERN_FIELD_TEXT:
        tn_put_text(walk, NULL, element, field->size);
        break;
    case TERN_FIELD_ENTITY:
    case TERN_FIELD_COMPONENT:
    case TERN_FIELD_DATA:
    case TERN_FIELD_TIMER:
        /* Every kind of handle has this layout. */
        tn_put_handle(
            walk, NULL, field->kind,
            *(const tern_entity *)memcpy(&(tern_entity){0}, element, sizeof(tern_entity)));
        break;
    case TERN_FIELD_RANDOM:
        tn_put_number(walk, NULL, ((const tern_random *)element)->state);
        break;
    case TERN_FIELD_STRUCT:
        tn_put_fields(walk, field->type, element);
        break;
    case TERN_FIELD_LIST:
        put_list(walk, step, element);
        break;
    }
}

void tn_put_fields(tn_walk *walk, const tern_type *type, const char *value)
{
    bool nested = walk->place.depth > 0;
    if (walk->saving && nested && type->size && !type->fields)
        tn_walk_fail(walk, TERN_ERROR_STATE, "its type has no field table");

    bool empty = true;
    tn_field_step *step = &walk->place.path[walk->place.depth++];
    TERN_EACH_FIELD (type, field) {
        if (field->transient)
            continue;
        empty = false;
        *step = (tn_field_step){field, 0, TN_NO_ITEM};
        for (; step->element < field->count; step->element++)
            put_element(walk, step, value + field->offset + step->element * field->size);
    }
    walk->place.depth--;

    /* Every element takes a byte, so that a reader's work is in proportion to the file. */
    if (nested && empty)
        tn_put_number(walk, NULL, 0);
}

static void put_outside_memory(tn_walk *walk, const tern_hooks *hooks, const void *value)
{
    tn_walk_memory *memory = walk->memory;
    size_t size = hooks->encode(value, memory->encoded.items, memory->encoded.capacity);
    if (size > memory->encoded.capacity) {
        if (!TN_RESERVE(walk->world, memory->encoded, size)) {
            walk->status = TERN_ERROR_MEMORY;
            return;
        }
        hooks->encode(value, memory->encoded.items, size);
    }
    tn_put_blob(walk, "hash of its outside memory", memory->encoded.items, size);
}

static void put_content(tn_walk *walk, const tern_type *type, const void *value)
{
    uint64_t number;
    if (walk->saving ? tn_content_number(walk->world, &walk->content, type, value, &number)
                     : tn_content_digest(walk->world, type, value, &number))
        tn_put_number(walk, "content", number);
    else
        walk->status = TERN_ERROR_MEMORY;
}

tn_trailer tn_trailer_of(const tern_type *type)
{
    if (!type->hooks || !type->hooks->encode)
        return TN_NO_TRAILER;
    return tn_holds_content(type) ? TN_CONTENT_NUMBER : TN_OUTSIDE_MEMORY;
}

/* A save that cannot be loaded is worse than none, since it would replace one that can. */
static void require_loadable(tn_walk *walk, const tern_type *type, const void *value)
{
    bool encodes = type->hooks && type->hooks->encode;
    if (type->size && !type->fields && !encodes)
        tn_walk_fail(walk, TERN_ERROR_STATE, "its type has neither a field table nor `encode`");
    else if (encodes && !type->hooks->decode)
        tn_walk_fail(walk, TERN_ERROR_STATE, "its type has `encode` and no `decode`");
    else if (tn_stored_value_check(walk->world, type, value))
        tn_walk_fail(walk, TERN_ERROR_STATE, tern_world_error(walk->world)->message);
}

void tn_put_value(tn_walk *walk, const tern_type *type, const void *value)
{
    if (walk->saving && !walk->status)
        require_loadable(walk, type, value);
    if (walk->status)
        return;
    tn_put_fields(walk, type, value);
    tn_trailer trailer = tn_trailer_of(type);
    if (trailer == TN_CONTENT_NUMBER && !walk->whole_content)
        put_content(walk, type, value);
    else if (trailer)
        put_outside_memory(walk, type->hooks, value);
}
