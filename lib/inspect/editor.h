/* Editing one field as a line of text. */
#ifndef TN_INSPECT_EDITOR_H
#define TN_INSPECT_EDITOR_H

#include "inspect/outline.h"

typedef struct tn_editor {
    tn_field_ref ref; /* Its `field` is NULL when nothing is being edited. */
    char text[TN_LINE_SIZE];
    size_t caret;
    bool all_selected; /* As at first: typing replaces the text. */
    tern_error error;  /* Why the text was refused. */
} tn_editor;

void tn_editor_open(tn_editor *editor, tern_world *world, tn_field_ref ref);

/* Whether this is the field that is being edited. */
bool tn_editor_holds(const tn_editor *editor, const tn_field_ref *ref);

void tn_editor_type(tn_editor *editor, const char *text);

/* Moves the caret, deletes, cancels, or on "enter" stores the value. Returns true if it stored. */
bool tn_editor_press(tn_editor *editor, tern_world *world, const char *key);

#endif
