/* Places in a world's state, in words. */
#include "save/walk.h"

#include <inttypes.h>
#include <tern/entity.h>

static const tern_field *innermost_field(const tn_place *place)
{
    return place->depth ? place->path[place->depth - 1].field : NULL;
}

void tn_place_field(const tn_place *place, tn_text *text)
{
    for (uint32_t level = 0; level < place->depth; level++) {
        const tn_field_step *step = &place->path[level];
        tn_text_add(text, "%s%s", level ? "." : "", step->field->name);
        if (step->field->count > 1)
            tn_text_add(text, "[%zu]", step->element);
        if (step->item != TN_NO_ITEM)
            tn_text_add(text, "[%zu]", step->item);
    }
    const tern_field *field = innermost_field(place);
    if (field && tn_kind_floats(field->kind) > 1)
        tn_text_add(text, ".%c", (field->kind == TERN_FIELD_COLOR ? "rgba" : "xyzw")[place->part]);
}

void tn_place_describe(tern_world *world, const tn_place *place, tn_text *text)
{
    tern_entity entity = tn_entity_in(world, place->slot);
    if (!place->slot)
        tn_text_add(text, "the world");
    else
        tn_text_add(text, "%s %" PRIu32, entity.slot ? "entity" : "slot", place->slot);
    if (entity.slot && *tern_entity_name(world, entity))
        tn_text_add(text, " \"%s\"", tern_entity_name(world, entity));
    if (place->type)
        tn_text_add(text, ", %s \"%s\"", place->noun, place->type->name);
    if (place->name)
        tn_text_add(text, " named \"%s\"", place->name);
    if (place->depth) {
        tn_text_add(text, ", field ");
        tn_place_field(place, text);
    }
    if (place->aspect)
        tn_text_add(text, ", %s", place->aspect);
}

static void append_float(tn_text *text, uint64_t bits, size_t float_size)
{
    if (float_size == sizeof(double)) {
        double number;
        memcpy(&number, &bits, sizeof number);
        tn_text_add(text, "%.17g", number);
    } else {
        float number;
        memcpy(&number, &(uint32_t){(uint32_t)bits}, sizeof number);
        tn_text_add(text, "%.9g", (double)number);
    }
}

void tn_place_value(const tn_place *place, tn_text *text)
{
    const tern_field *field = place->aspect ? NULL : innermost_field(place);
    if (place->text)
        tn_text_add(text, "\"%.*s\"", (int)place->length, place->text);
    else if (field && tn_kind_floats(field->kind))
        append_float(text, place->number, field->size / tn_kind_floats(field->kind));
    else if (field && field->kind == TERN_FIELD_INT)
        tn_text_add(text, "%" PRId64, (int64_t)tn_unfold_sign(place->number));
    else
        tn_text_add(text, "%" PRIu64, place->number);
}
