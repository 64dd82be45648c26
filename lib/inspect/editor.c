/* Editing one field as a line of text. */
#include "core/edit.h"
#include "core/failure.h"
#include "inspect/inspector.h"

#include <string.h>
#include <tern/field_text.h>
#include <tern/world.h>

static void *value_of(tern_world *world, const tn_field_ref *ref)
{
    return ref->component_def ? tern_component_state(world, ref->component, ref->component_def)
                              : tern_data_edit(world, ref->data, ref->data_def);
}

void tn_editor_close(tn_editor *editor)
{
    tern_bytes_free(&editor->draft);
    *editor = (tn_editor){0};
}

void tn_editor_open(tn_editor *editor, tern_world *world, tn_field_ref ref)
{
    tn_editor_close(editor);
    const char *value = value_of(world, &ref);
    if (!value)
        return;
    size_t length = tern_field_format(world, ref.field, value + ref.base, NULL, 0);
    tern_bytes draft = {.allocator = tern_world_options(world)->allocator};
    if (!tern_bytes_extend(&draft, length + TERN_MAX_VALUE_SIZE)) {
        tern_world_fail(world, TERN_ERROR_MEMORY, "no memory to edit %s", ref.field->name);
        return;
    }
    *editor = (tn_editor){ref, draft, .opening = true};
    tern_field_format(world, ref.field, value + ref.base, (char *)draft.data, draft.size);
}

bool tn_editor_holds(const tn_editor *editor, const tn_field_ref *ref)
{
    return ref->field && ref->field == editor->ref.field && ref->base == editor->ref.base &&
           tern_component_equal(ref->component, editor->ref.component) &&
           tern_data_equal(ref->data, editor->ref.data);
}

static tern_status parse_and_check(tn_editor *editor, tern_world *world, const tern_type *type,
                                   char *copy)
{
    tern_status status = tern_field_parse(world, editor->ref.field, copy + editor->ref.base,
                                          (const char *)editor->draft.data, &editor->error);
    if (status || !type->hooks || !type->hooks->check)
        return status;
    const char *complaint = type->hooks->check(copy);
    return complaint ? tern_error_set(&editor->error, TERN_ERROR_ARGUMENT, "%s", complaint)
                     : TERN_OK;
}

/* Works on a copy, so that the type's own check can still refuse the new value. */
static tern_status store(tn_editor *editor, tern_world *world)
{
    const tn_field_ref *ref = &editor->ref;
    const tern_type *type = ref->component_def ? &ref->component_def->type : &ref->data_def->type;
    const tern_allocator *allocator = &tern_world_options(world)->allocator;
    if (tn_require_offline(world, "edit a field"))
        return (editor->error = *tern_world_error(world)).status;
    void *value = value_of(world, ref);
    if (!value)
        return tern_error_set(&editor->error, TERN_ERROR_HANDLE, "the %s has gone", type->name);
    void *copy = tern_allocate(allocator, type->size);
    if (!copy)
        return tern_error_set(&editor->error, TERN_ERROR_MEMORY, "no memory for the new value");

    memcpy(copy, value, type->size);
    tern_status status = parse_and_check(editor, world, type, copy);
    if (!status) {
        memcpy(value, copy, type->size);
        tn_world_edited(world);
    }
    tern_free(allocator, copy, type->size);
    if (!status && ref->component_def)
        tn_component_edited(world, ref->component, ref->base + ref->field->offset);
    return status;
}

bool tn_editor_store(tn_editor *editor, tern_world *world)
{
    bool stored = store(editor, world) == TERN_OK;
    if (stored)
        tn_editor_close(editor);
    else
        editor->opening = true;
    return stored;
}
