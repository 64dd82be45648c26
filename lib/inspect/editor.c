/* Editing one field as a line of text. */
#include "core/edit.h"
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
    tern_bytes_free(&editor->text);
    *editor = (tn_editor){0};
}

void tn_editor_open(tn_editor *editor, tern_world *world, tn_field_ref ref)
{
    tn_editor_close(editor);
    const char *value = value_of(world, &ref);
    if (!value)
        return;
    size_t length = tern_field_format(world, ref.field, value + ref.base, NULL, 0);
    tern_bytes text = {.allocator = tern_world_options(world)->allocator};
    if (!tern_bytes_extend(&text, length + 1)) {
        tern_world_fail(world, TERN_ERROR_MEMORY, "no memory to edit %s", ref.field->name);
        return;
    }
    *editor = (tn_editor){.ref = ref, .text = text, .caret = length, .all_selected = true};
    tern_field_format(world, ref.field, value + ref.base, tn_editor_text(editor), text.size);
}

bool tn_editor_holds(const tn_editor *editor, const tn_field_ref *ref)
{
    return ref->field && ref->field == editor->ref.field && ref->base == editor->ref.base &&
           tern_component_equal(ref->component, editor->ref.component) &&
           tern_data_equal(ref->data, editor->ref.data);
}

static void erase(tn_editor *editor, size_t from, size_t to)
{
    size_t length = editor->text.size - 1;
    if (editor->all_selected) {
        from = 0;
        to = length;
    }
    memmove(editor->text.data + from, editor->text.data + to, length - to + 1);
    editor->text.size -= to - from;
    editor->caret = from;
    editor->all_selected = false;
}

void tn_editor_type(tn_editor *editor, const char *text)
{
    erase(editor, editor->caret, editor->caret);
    size_t added = strlen(text);
    if (!tern_bytes_extend(&editor->text, added)) {
        tern_error_set(&editor->error, TERN_ERROR_MEMORY, "no memory for more text");
        return;
    }
    char *caret = tn_editor_text(editor) + editor->caret;
    memmove(caret + added, caret, strlen(caret) + 1);
    for (size_t i = 0; i < added; i++)
        caret[i] = tn_is_control(text[i]) ? ' ' : text[i];
    editor->caret += added;
}

static size_t character_before(const tn_editor *editor)
{
    size_t at = editor->caret;
    while (at > 0 && tn_continues_character(tn_editor_text(editor)[--at]))
        continue;
    return at;
}

static size_t character_after(const tn_editor *editor)
{
    size_t at = editor->caret;
    while (tn_editor_text(editor)[at] && tn_continues_character(tn_editor_text(editor)[++at]))
        continue;
    return at;
}

static void move_caret(tn_editor *editor, size_t to)
{
    editor->caret = to;
    editor->all_selected = false;
}

static tern_status parse_and_check(tn_editor *editor, tern_world *world, const tern_type *type,
                                   char *draft)
{
    tern_status status = tern_field_parse(world, editor->ref.field, draft + editor->ref.base,
                                          tn_editor_text(editor), &editor->error);
    if (status || !type->hooks || !type->hooks->check)
        return status;
    const char *complaint = type->hooks->check(draft);
    return complaint ? tern_error_set(&editor->error, TERN_ERROR_ARGUMENT, "%s", complaint)
                     : TERN_OK;
}

/* Works on a copy, so that the type's own check can still refuse the new value. */
static tern_status store(tn_editor *editor, tern_world *world)
{
    const tn_field_ref *ref = &editor->ref;
    const tern_type *type = ref->component_def ? &ref->component_def->type : &ref->data_def->type;
    const tern_allocator *allocator = &tern_world_options(world)->allocator;
    void *value = value_of(world, ref);
    if (!value)
        return tern_error_set(&editor->error, TERN_ERROR_HANDLE, "the %s has gone", type->name);
    void *draft = tern_allocate(allocator, type->size);
    if (!draft)
        return tern_error_set(&editor->error, TERN_ERROR_MEMORY, "no memory for the new value");

    memcpy(draft, value, type->size);
    tern_status status = parse_and_check(editor, world, type, draft);
    if (!status) {
        memcpy(value, draft, type->size);
        tn_world_edited(world);
    }
    tern_free(allocator, draft, type->size);
    if (!status && ref->component_def)
        tn_component_edited(world, ref->component, ref->base + ref->field->offset);
    return status;
}

bool tn_editor_press(tn_editor *editor, tern_world *world, const char *key)
{
    bool stored = strcmp(key, "enter") == 0 && store(editor, world) == TERN_OK;
    if (stored || strcmp(key, "escape") == 0)
        tn_editor_close(editor);
    else if (strcmp(key, "backspace") == 0)
        erase(editor, character_before(editor), editor->caret);
    else if (strcmp(key, "delete") == 0)
        erase(editor, editor->caret, character_after(editor));
    else if (strcmp(key, "left") == 0)
        move_caret(editor, character_before(editor));
    else if (strcmp(key, "right") == 0)
        move_caret(editor, character_after(editor));
    else if (strcmp(key, "home") == 0)
        move_caret(editor, 0);
    else if (strcmp(key, "end") == 0)
        move_caret(editor, editor->text.size - 1);
    return stored;
}
