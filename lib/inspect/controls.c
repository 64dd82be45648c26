/* What the overlay does with keys, clicks and typed text. */
#include "inspect/inspector.h"
#include "inspect/trace.h"

#include <string.h>

enum {
    ROWS_PER_NOTCH = 3
};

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
    /* What was drawn, or is being edited, may name things that have yet to be made. */
    inspected->hotspots.count = 0;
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

static void act(tn_inspector *inspector, tn_hotspot hotspot)
{
    tn_inspected *inspected = &inspector->inspected;
    switch (hotspot.action) {
    case TN_SELECT:
        tn_inspected_select(inspected, hotspot.entity);
        break;
    case TN_SELECT_NEXT:
    case TN_SELECT_PREVIOUS:
        select_neighbour(inspected, hotspot.action == TN_SELECT_NEXT);
        break;
    case TN_EDIT:
        tn_editor_open(&inspected->editor, inspected->world, hotspot.ref);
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

static void click(tn_inspector *inspector, tern_vec2 point)
{
    const tn_hotspots *hotspots = &inspector->inspected.hotspots;
    for (size_t i = 0; i < hotspots->count; i++) {
        if (tern_rect_contains(hotspots->all[i].area, point)) {
            act(inspector, hotspots->all[i]);
            return;
        }
    }
}

static tn_panel *panel_at(tn_inspected *inspected, tern_vec2 point)
{
    for (tn_panel *panel = inspected->panels; panel < inspected->panels + TN_PANEL_COUNT; panel++)
        if (tern_rect_contains(panel->area, point))
            return panel;
    return NULL;
}

static bool press_mouse(tn_inspector *inspector, const char *source, tern_vec2 pointer)
{
    tern_vec2 point = {pointer.x * inspector->canvas_size.x, pointer.y * inspector->canvas_size.y};
    tn_panel *panel = panel_at(&inspector->inspected, point);
    if (strcmp(source, "mouse:left") == 0) {
        tn_editor_close(&inspector->inspected.editor);
        click(inspector, point);
    } else if (panel && strcmp(source, "mouse:wheel_up") == 0) {
        tn_panel_scroll(panel, -ROWS_PER_NOTCH);
    } else if (panel && strcmp(source, "mouse:wheel_down") == 0) {
        tn_panel_scroll(panel, ROWS_PER_NOTCH);
    }
    return panel || tern_rect_contains(inspector->toolbar, point);
}

static bool press_key(tn_inspector *inspector, const char *key)
{
    for (size_t i = 0; i < TERN_COUNT(shortcuts); i++) {
        if (strcmp(key, shortcuts[i].key) == 0) {
            act(inspector, (tn_hotspot){.action = shortcuts[i].action});
            return true;
        }
    }
    tn_inspected *inspected = &inspector->inspected;
    if (!inspected->editor.ref.field)
        return false;
    if (tn_editor_press(&inspected->editor, inspected->world, key))
        tern_world_redraw(inspected->world);
    return true;
}

bool tern_inspector_press(tern_app *app, const char *source, tern_vec2 pointer)
{
    static const char mouse[] = "mouse:";
    tn_inspector *inspector = tn_inspector_shown(app);
    if (!inspector || !source)
        return false;
    return strncmp(source, mouse, strlen(mouse)) == 0 ? press_mouse(inspector, source, pointer)
                                                      : press_key(inspector, source);
}

void tern_inspector_type(tern_app *app, const char *text)
{
    tn_inspector *inspector = tn_inspector_shown(app);
    if (inspector && text && inspector->inspected.editor.ref.field)
        tn_editor_type(&inspector->inspected.editor, text);
}
