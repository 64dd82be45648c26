/* The overlay's state: an app system that follows one world while it is shown. */
#ifndef TN_INSPECT_INSPECTOR_H
#define TN_INSPECT_INSPECTOR_H

#include "inspect/editor.h"
#include "inspect/history.h"
#include "inspect/panel.h"
#include "inspect/tree_cursor.h"

#include <tern/inspect.h>

typedef enum tn_panel_id {
    TN_TREE_PANEL,
    TN_TIME_PANEL,
    TN_ENTITY_PANEL,
    TN_MESSAGE_PANEL,
    TN_PANEL_COUNT
} tn_panel_id;

/* All that has to be forgotten when the inspector turns to another world. */
typedef struct tn_subject {
    tern_world *world; /* May be NULL. */
    const char *name;
    tern_entity selected;
    tn_history history;
    tn_editor editor;
    tn_panel panels[TN_PANEL_COUNT];
    tn_hotspots hotspots;
} tn_subject;

typedef struct tn_inspector {
    tern_app *app;
    bool visible;
    tern_world *offered;
    size_t worlds_skipped; /* How often the user has asked for the next world. */
    tn_subject subject;
    tern_vec2 canvas_size;
    tern_rect toolbar;
} tn_inspector;

/* The application's inspector, turned to the right world, or NULL if it is hidden. */
tn_inspector *tn_inspector_shown(tern_app *app);

/* The tree opens along the path to the selected entity. This moves to the next of its rows. */
void tn_tree_next_row(const tn_subject *subject, tn_tree_cursor *cursor);

/* Selects an entity, which may be null, and scrolls to it. */
void tn_subject_select(tn_subject *subject, tern_entity entity);

#endif
