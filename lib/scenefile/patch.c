/* Changing part of a value that is in the world. */
#include "core/value.h"
#include "scenefile/plan.h"

#include <string.h>

bool tn_plan_blame(tn_plan *plan, const tn_yaml *place)
{
    plan->reader.error = plan->world->error;
    return tn_yaml_blame(&plan->reader, place, plan->world->error.status);
}

const tn_layout *tn_part_layout(tn_plan *plan, const tn_part *part)
{
    const tn_layout *layout = tn_register(plan->world, part->sort, part->type);
    if (!layout)
        tn_plan_blame(plan, part->place);
    return layout;
}

/* The recursion is bounded by TERN_MAX_NESTING. */
static void copy_changes(const tern_type *type, char *value, const char *before, const char *after)
{
    TERN_EACH_FIELD (type, field)
        for (size_t i = 0; i < field->count; i++) {
            size_t at = field->offset + i * field->size;
            if (field->kind == TERN_FIELD_STRUCT)
                copy_changes(field->type, value + at, before + at, after + at);
            else if (!tn_elements_equal(field, before + at, after + at))
                memcpy(value + at, after + at, field->size);
        }
}

bool tn_value_patch(tn_plan *plan, const tn_part *part, void *live, const void *before,
                    const void *after)
{
    const tern_type *type = part->type;
    if (!live || tn_values_equal(type, before, after))
        return true;
    const tn_layout *layout = tn_part_layout(plan, part);
    char *changed = layout ? tn_reader_copy(&plan->reader, live, type->size) : NULL;
    if (!changed)
        return false;
    copy_changes(type, changed, before, after);
    const void *ready = tn_value_prepare(plan->world, layout, changed, TN_VALUE_EXACT);
    if (!ready)
        return tn_plan_blame(plan, part->place);

    /* With no `copy` hook the new value has taken over the old one's outside memory. */
    tern_type without_hooks = *type;
    tn_layout dropping = *layout;
    without_hooks.hooks = NULL;
    if (type->hooks && !type->hooks->copy)
        dropping.type = &without_hooks;
    tn_value_drop(plan->world, &dropping, live);
    memcpy(live, ready, type->size);
    return true;
}
