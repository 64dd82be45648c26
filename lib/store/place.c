/* Places in a world's state, in words. */
#include "store/place.h"

#include "store/wire.h"
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *tn_sort_noun(tn_sort_of_type sort)
{
    static const char nouns[TN_SORTS][sizeof "component"] = {[TN_DATA] = "data",
                                                             [TN_COMPONENT] = "component",
                                                             [TN_MESSAGE] = "message",
                                                             [TN_SYSTEM] = "system"};
    return nouns[sort];
}

TERN_PRINTF(3, 4) static void append(char *text, size_t size, const char *format, ...)
{
    size_t length = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text + length, size - length, format, arguments);
    va_end(arguments);
}

static const tern_field *innermost_field(const tn_place *place)
{
    return place->depth ? place->path[place->depth - 1].field : NULL;
}

void tn_place_field(const tn_place *place, char *text, size_t size)
{
    text[0] = '\0';
    for (uint32_t level = 0; level < place->depth; level++) {
        const tn_field_step *step = &place->path[level];
        append(text, size, "%s%s", level ? "." : "", step->field->name);
        if (step->field->count > 1)
            append(text, size, "[%zu]", step->element);
        if (step->item != TN_NO_ITEM)
            append(text, size, "[%zu]", step->item);
    }
    const tern_field *field = innermost_field(place);
    if (field && tn_field_floats(field) > 1)
        append(text, size, ".%c", (field->kind == TERN_FIELD_COLOR ? "rgba" : "xyzw")[place->part]);
}

void tn_place_describe(const tern_world *world, const tn_place *place, char *text, size_t size)
{
    text[0] = '\0';
    if (!place->slot)
        append(text, size, "the world");
    else
        append(text, size, "%s %" PRIu32, tn_slot_alive(world, place->slot) ? "entity" : "slot",
               place->slot);
    if (tn_slot_alive(world, place->slot) && tn_name_of(world, place->slot))
        append(text, size, " \"%s\"", tn_name_text(world, tn_name_of(world, place->slot)));
    if (place->type)
        append(text, size, ", %s \"%s\"", place->noun, place->type->name);
    if (place->name)
        append(text, size, " named \"%s\"", place->name);
    if (place->depth) {
        append(text, size, ", field ");
        tn_place_field(place, text + strlen(text), size - strlen(text));
    }
    if (place->aspect)
        append(text, size, ", %s", place->aspect);
}

static void append_float(char *text, size_t size, uint64_t bits, size_t float_size)
{
    if (float_size == sizeof(double)) {
        double number;
        memcpy(&number, &bits, sizeof number);
        append(text, size, "%.17g", number);
    } else {
        float number;
        memcpy(&number, &(uint32_t){(uint32_t)bits}, sizeof number);
        append(text, size, "%.9g", (double)number);
    }
}

void tn_place_value(const tn_place *place, char *text, size_t size)
{
    const tern_field *field = place->aspect ? NULL : innermost_field(place);
    text[0] = '\0';
    if (place->text)
        append(text, size, "\"%.*s\"", (int)place->length, place->text);
    else if (field && tn_field_floats(field))
        append_float(text, size, place->number, field->size / tn_field_floats(field));
    else if (field && field->kind == TERN_FIELD_INT)
        append(text, size, "%" PRId64, (int64_t)tn_unfold_sign(place->number));
    else
        append(text, size, "%" PRIu64, place->number);
}
