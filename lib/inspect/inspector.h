/* The overlay's state: an app system that follows one world while it is shown. */
#ifndef TN_INSPECT_INSPECTOR_H
#define TN_INSPECT_INSPECTOR_H

#include "inspect/outline.h"
#include "ui/ui.h"

#include <tern/bytes.h>
#include <tern/inspect.h>
#include <tern/snapshot.h>

typedef struct tn_editor {
    tn_field_ref ref; /* Its `field` is NULL when nothing is being edited. */
    tern_bytes draft; /* A text field's room. */
    bool opening;     /* That field has yet to be given the keys. */
    tern_error error; /* Why the draft was refused. */
} tn_editor;

void tn_editor_open(tn_editor *editor, tern_world *world, tn_field_ref ref);
void tn_editor_close(tn_editor *editor);

/* Whether this is the field that is being edited. */
bool tn_editor_holds(const tn_editor *editor, const tn_field_ref *ref);

/* Stores the draft and closes, or else opens again with the reason. Returns true if it stored. */
bool tn_editor_store(tn_editor *editor, tern_world *world);

enum {
    TN_HISTORY_FRAMES = 240
};

typedef struct tn_checkpoint {
    tern_snapshot *snapshot;
    uint64_t tick;
} tn_checkpoint;

/* The first `count` checkpoints are the past, oldest first. Later snapshots are kept for reuse. */
typedef struct tn_history {
    tn_checkpoint checkpoints[TN_HISTORY_FRAMES];
    size_t count;
    bool impossible; /* The world refused a snapshot, so do not ask again. */
} tn_history;

/* Remembers the present, unless it is remembered already. */
void tn_history_record(tn_history *history, tern_world *world);

/* Goes back to the latest moment that is at least `ticks` ago, or else the oldest. Returns false
 * if there is no past, or the world refused. */
bool tn_history_rewind(tn_history *history, tern_world *world, uint64_t ticks);

void tn_history_clear(tn_history *history);

typedef enum tn_action {
    TN_NO_ACTION,
    TN_SELECT,
    TN_EDIT,
    TN_STORE,
    TN_PAUSE,
    TN_STEP,
    TN_BACK_A_FRAME,
    TN_BACK_A_SECOND,
    TN_NEXT_WORLD,
    TN_SELECT_NEXT,
    TN_SELECT_PREVIOUS,
} tn_action;

/* What the user has asked for. */
typedef struct tn_request {
    tn_action action;
    tern_entity entity;
    tn_field_ref ref;
} tn_request;

/* All that has to be forgotten when the inspector turns to another world. */
typedef struct tn_inspected {
    tern_world *world; /* May be NULL. */
    const char *name;
    tern_entity selected;
    tn_history history;
    tn_editor editor;
    size_t row_to_reveal; /* Of the tree, from 1, or 0. */
} tn_inspected;

typedef struct tn_inspector {
    tern_app *app;
    bool visible;
    tern_world *offered;
    size_t worlds_skipped; /* How often the user has asked for the next world. */
    tn_inspected inspected;
    tern_ui ui;
    size_t draw_calls;
    tern_event_handler handler;
} tn_inspector;

/* The application's inspector, turned to the right world, or NULL if it is hidden. */
tn_inspector *tn_inspector_shown(tern_app *app);

/* Lists the overlay's widgets, and gives what the user has asked of them. */
tn_request tn_overlay_list(tn_inspector *inspector);

/* The inspector's link in the chain of events. Its `user` is the application. */
tern_event_handler tn_inspector_handler(tern_app *app);

/* The tree opens along the path to the selected entity. This moves to the next of its rows. */
void tn_tree_next_row(const tn_inspected *inspected, tn_tree_cursor *cursor);

/* Selects an entity, which may be null, and scrolls to it. */
void tn_inspected_select(tn_inspected *inspected, tern_entity entity);

#endif
