/* What the overlay does with keys, clicks and typed text. */
#include "inspect/inspector.h"
#include "inspect/trace.h"

#include <string.h>

static const struct {
    const char *key;
    tn_action action;
} shortcuts[] = {
    {"f6", TN_BACK_A_FRAME},
    {"f7", TN_PAUSE},
    {"f8", TN_STEP},
    {"f10", TN_NEXT_WORLD},
    {"page_down", TN_SELECT_NEXT},
    {"page_up", TN_SELECT_PREVIOUS},
};

static void rewind_world(tn_inspector *inspector, uint64_t ticks)
{
    tn_inspected *inspected = &inspector->inspected;
    tern_app_set_paused(inspector->app, true);
    if (!inspected->world || !tn_history_rewind(&inspected->history, inspected->world, ticks))
        return;
    /* What is being edited may have yet to be made. */
    tn_editor_close(&inspected->editor);
    tn_trace *trace = tn_trace_find(inspected->world);
    if (trace)
        tn_trace_forget_from(trace, tern_world_ticks(inspected->world));
    tern_world_redraw(inspected->world);
}

static void select_neighbour(tn_inspected *inspected, bool next)
{
    tn_tree_cursor cursor = tn_tree_cursor_begin(inspected->world, TERN_NO_ENTITY);
    tern_entity previous = cursor.entity;
    if (tern_entity_alive(inspected->world, inspected->selected)) {
        for (; !tern_entity_equal(cursor.entity, inspected->selected);
             tn_tree_next_row(inspected, &cursor))
            previous = cursor.entity;
        tn_tree_next_row(inspected, &cursor);
    }
    tern_entity neighbour = next ? cursor.entity : previous;
    if (!TERN_IS_NULL(neighbour))
        tn_inspected_select(inspected, neighbour);
}

static void act(tn_inspector *inspector, tn_request request)
{
    tn_inspected *inspected = &inspector->inspected;
    switch (request.action) {
    case TN_NO_ACTION:
        break;
    case TN_SELECT:
        tn_inspected_select(inspected, request.entity);
        break;
    case TN_SELECT_NEXT:
    case TN_SELECT_PREVIOUS:
        select_neighbour(inspected, request.action == TN_SELECT_NEXT);
        break;
    case TN_EDIT:
        tn_editor_open(&inspected->editor, inspected->world, request.ref);
        break;
    case TN_STORE:
        if (tn_editor_store(&inspected->editor, inspected->world))
            tern_world_redraw(inspected->world);
        break;
    case TN_PAUSE:
        tern_app_set_paused(inspector->app, !tern_app_clock(inspector->app).paused);
        break;
    case TN_STEP:
        tern_app_step(inspector->app);
        break;
    case TN_BACK_A_FRAME:
        rewind_world(inspector, 1);
        break;
    case TN_BACK_A_SECOND:
        rewind_world(inspector, tern_app_options(inspector->app)->world.tick_rate);
        break;
    case TN_NEXT_WORLD:
        inspector->worlds_skipped++;
        break;
    }
}

static tn_action shortcut_for(const tern_event *event)
{
    for (size_t i = 0; i < TERN_COUNT(shortcuts); i++)
        if (event->kind == TERN_EVENT_SOURCE && event->value != 0 &&
            strcmp(event->source, shortcuts[i].key) == 0)
            return shortcuts[i].action;
    return TN_NO_ACTION;
}

/* The overlay acts at once, and not in a tick, since the clock may be stopped. */
static bool handle(void *app, const tern_event *event)
{
    tn_inspector *inspector = tn_inspector_shown(app);
    const char *source = event->kind == TERN_EVENT_SOURCE ? event->source : "";
    if (!inspector || (strchr(source, ':') && !tn_source_is_mouse(source)))
        return false;
    /* Reaching for a panel should not turn the game's camera. */
    if (tn_source_is_mouse_motion(source))
        return true;
    tn_request request = {shortcut_for(event)};
    bool was_editing = inspector->ui.editor.id;
    bool taken = request.action || tn_ui_handle(&inspector->ui, event);
    if (inspector->ui.answers.size || was_editing != (bool)inspector->ui.editor.id)
        request = tn_overlay_list(inspector);
    act(inspector, request);
    if (request.action)
        tn_overlay_list(tn_inspector_shown(app));
    return taken;
}

static void adjust(void *app, tern_input_mode *mode)
{
    const tn_inspector *inspector = tn_inspector_shown(app);
    if (!inspector)
        return;
    mode->captured = false;
    tn_ui_adjust_mode(&inspector->ui, mode);
}

tern_event_handler tn_inspector_handler(tern_app *app)
{
    return (tern_event_handler){TERN_EVENTS_INSPECTOR, handle, adjust, app};
}

bool tern_inspector_press(tern_app *app, const char *source, tern_vec2 pointer)
{
    return source && handle(app, &(tern_event){.source = source, .value = 1, .pointer = pointer});
}

void tern_inspector_type(tern_app *app, const char *text)
{
    if (text)
        handle(app, &(tern_event){TERN_EVENT_TEXT, .text = text});
}
