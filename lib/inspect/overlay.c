/* Draws the overlay: a toolbar, the tree and timings at the left, and the selection at the right.
 */
#include "inspect/inspector.h"
#include "inspect/trace.h"

#include <tern/tree.h>

static const float TOOLBAR_HEIGHT = 28;
static const float LEFT_WIDTH = 250;
static const float RIGHT_WIDTH = 440;
static const float GAP = 4;
static const float UPPER_SHARE = 0.62f;
static const float HIGHLIGHT_OPACITY = 0.16f;
static const float CARET_WIDTH = 1.5f;

enum {
    DEEPEST_INDENT = 10,
    MESSAGES_SHOWN = 48,
    TICKS_UNTIL_STALE = 60
};

static void highlight(tern_canvas *canvas, tern_rect area)
{
    tern_color color = tern_color_fade(tn_role_color(TN_ACCENT), HIGHLIGHT_OPACITY);
    tern_canvas_panel(canvas, area, &(tern_panel_style){.color = color, .radius = GAP});
}

static void draw_button(tn_inspected *inspected, tern_canvas *canvas, tern_rect *rest,
                        const char *label, tn_action action)
{
    tn_line padded = {0};
    tn_line_add(&padded, " %s ", label);
    tern_rect area = {rest->x, rest->y, tn_text_width(canvas, padded.text), rest->height};
    highlight(canvas, area);
    tn_hotspots_add(&inspected->hotspots, (tn_hotspot){area, action});
    tn_draw_text(canvas, rest, TN_PLAIN, padded.text);
    rest->x += GAP;
}

static void draw_toolbar(tn_inspector *inspector, tern_canvas *canvas, size_t draw_calls)
{
    tn_inspected *inspected = &inspector->inspected;
    tern_clock clock = tern_app_clock(inspector->app);
    tern_rect bar = inspector->toolbar;
    tern_rect rest = {bar.x + GAP, bar.y + GAP, bar.width - 2 * GAP, bar.height - 2 * GAP};
    tn_draw_background(canvas, bar);

    draw_button(inspected, canvas, &rest, "-1 s", TN_BACK_A_SECOND);
    draw_button(inspected, canvas, &rest, "F6 back", TN_BACK_A_FRAME);
    draw_button(inspected, canvas, &rest, clock.paused ? "F7 play " : "F7 pause", TN_PAUSE);
    draw_button(inspected, canvas, &rest, "F8 step", TN_STEP);
    tn_line world = {0};
    tn_line_add(&world, "F10 world: %s", inspected->world ? inspected->name : "none");
    draw_button(inspected, canvas, &rest, world.text, TN_NEXT_WORLD);

    tn_line figures = {0};
    tn_line_add(&figures, "  tick %llu   %zu draw calls   %.1f ms a frame",
                (unsigned long long)tern_world_ticks(inspected->world), draw_calls,
                clock.frame_seconds * 1e3);
    tn_draw_text(canvas, &rest, TN_FAINT, figures.text);
    if (inspected->history.impossible)
        tn_draw_text(canvas, &rest, TN_ALERT, "   no snapshots, so no rewind");
}

static void draw_tree_row(tn_inspected *inspected, const tn_tree_cursor *cursor)
{
    tn_panel *panel = &inspected->panels[TN_TREE_PANEL];
    tn_hotspots_add(&inspected->hotspots, (tn_hotspot){panel->rest, TN_SELECT, cursor->entity});
    if (tern_entity_equal(cursor->entity, inspected->selected))
        highlight(panel->canvas, panel->rest);

    tn_line name = {0}, children = {0};
    int indent = cursor->depth < DEEPEST_INDENT ? (int)cursor->depth : DEEPEST_INDENT;
    tn_line_add(&name, "%*s", 2 * indent, "");
    tn_line_add_entity(&name, tern_entity_name(cursor->world, cursor->entity), cursor->entity);
    bool enabled = tern_entity_enabled(cursor->world, cursor->entity);
    tn_panel_text(panel, enabled ? TN_PLAIN : TN_FAINT, name.text);

    size_t child_count = tern_entity_child_count(cursor->world, cursor->entity);
    if (child_count > 0)
        tn_line_add(&children, " +%zu", child_count);
    tn_panel_text(panel, TN_ACCENT, children.text);
}

static void draw_tree(tn_inspected *inspected, tern_canvas *canvas, tern_rect area)
{
    tn_panel *panel = &inspected->panels[TN_TREE_PANEL];
    tn_line title = {0};
    tn_line_add(&title, "Entities: %zu", tern_entity_count(inspected->world));
    tn_panel_begin(panel, canvas, area, title.text);
    for (tn_tree_cursor cursor = tn_tree_cursor_begin(inspected->world, TERN_NO_ENTITY);
         !TERN_IS_NULL(cursor.entity); tn_tree_next_row(inspected, &cursor))
        if (tn_panel_row(panel))
            draw_tree_row(inspected, &cursor);
    tn_panel_end(panel);
}

static void draw_times(tn_inspected *inspected, const tn_trace *trace, tern_canvas *canvas,
                       tern_rect area)
{
    tn_panel *panel = &inspected->panels[TN_TIME_PANEL];
    tn_panel_begin(panel, canvas, area, "Microseconds a tick");
    for (size_t i = 0; i < trace->timing_count; i++) {
        const tn_timing *timing = &trace->timings[i];
        if (timing->tick + TICKS_UNTIL_STALE < tern_world_ticks(inspected->world) ||
            !tn_panel_row(panel))
            continue;
        tn_line time = {0};
        tn_line_add(&time, "%7.1f ", timing->average * 1e6);
        tn_panel_text(panel, TN_VALUE, time.text);
        tn_panel_text(panel, TN_PLAIN, timing->type->name);
    }
    tn_panel_end(panel);
}

static void draw_editor(tn_panel *panel, const tn_editor *editor)
{
    tn_line before = {0};
    const char *caret = tn_editor_text(editor) + editor->caret;
    const char *from = caret - (editor->caret < TN_LINE_SIZE ? editor->caret : TN_LINE_SIZE - 1);
    while (from < caret && tn_continues_character(*from))
        from++;
    tn_line_add(&before, "%.*s", (int)(caret - from), from);
    /* Slide a long text left, to keep the caret in sight. */
    const char *shown = before.text;
    while (*shown && (tn_continues_character(*shown) ||
                      tn_text_width(panel->canvas, shown) > panel->rest.width - TN_MARGIN))
        shown++;

    tern_rect mark = panel->rest;
    mark.width = tn_text_width(panel->canvas, shown);
    if (editor->all_selected)
        highlight(panel->canvas, mark);
    tn_panel_text(panel, TN_PLAIN, shown);
    mark = tern_rect_make(panel->rest.x, mark.y, CARET_WIDTH, mark.height);
    tern_canvas_rect(panel->canvas, mark, tn_role_color(TN_PLAIN));
    tn_panel_text(panel, TN_PLAIN, caret);
}

static void draw_field(tn_inspected *inspected, const tn_row *row)
{
    tn_panel *panel = &inspected->panels[TN_ENTITY_PANEL];
    bool editing = tn_editor_holds(&inspected->editor, &row->ref);
    tn_line label = {0};
    tn_line_add(&label, "  %s: ", row->label.text);
    bool fits =
        tn_text_width(panel->canvas, label.text) + tn_text_width(panel->canvas, row->detail.text) <=
        panel->area.width - 2 * TN_MARGIN;

    if (tn_panel_row(panel)) {
        tn_hotspots_add(&inspected->hotspots, (tn_hotspot){panel->rest, TN_EDIT, .ref = row->ref});
        if (editing)
            highlight(panel->canvas, panel->rest);
        tn_panel_text(panel, TN_PLAIN, label.text);
        if (editing)
            draw_editor(panel, &inspected->editor);
        else if (fits)
            tn_panel_text(panel, TN_VALUE, row->detail.text);
    }
    if (editing)
        tn_panel_paragraph(panel, TN_ALERT, inspected->editor.error.message);
    else if (!fits)
        tn_panel_paragraph(panel, TN_VALUE, row->detail.text);
}

static void draw_outline_row(void *user, const tn_row *row)
{
    tn_inspected *inspected = user;
    tn_panel *panel = &inspected->panels[TN_ENTITY_PANEL];
    if (row->ref.field) {
        draw_field(inspected, row);
        return;
    }
    if (tn_panel_row(panel))
        tn_panel_text(panel, TN_ACCENT, row->label.text);
    tn_panel_paragraph(panel, TN_FAINT, row->detail.text);
}

static void draw_entity(tn_inspected *inspected, tern_canvas *canvas, tern_rect area)
{
    tn_panel *panel = &inspected->panels[TN_ENTITY_PANEL];
    tern_entity entity = inspected->selected;
    bool alive = tern_entity_alive(inspected->world, entity);
    tn_line title = {0};
    tn_line_add_entity(&title, alive ? tern_entity_name(inspected->world, entity) : "", entity);
    if (!tern_entity_enabled(inspected->world, entity))
        tn_line_add(&title, alive ? " is disabled" : " is dead");

    tn_panel_begin(panel, canvas, area, title.text);
    if (alive)
        tn_outline_entity(&(tn_outline){inspected->world, SIZE_MAX, draw_outline_row, inspected},
                          entity);
    else
        tn_editor_close(&inspected->editor);
    tn_panel_end(panel);
}

/* A message that comes tick after tick, such as a player's controls, would bury all the others. */
typedef struct message_run {
    const tn_traced *latest;
    uint64_t first_tick;
    size_t count;
} message_run;

static bool extends_run(const message_run *run, const tn_traced *earlier)
{
    const tn_traced *latest = run->latest;
    return earlier->tick + 1 == run->first_tick && earlier->def == latest->def &&
           earlier->from == latest->from &&
           tern_entity_equal(earlier->sender.entity, latest->sender.entity) &&
           tern_entity_equal(earlier->receiver.entity, latest->receiver.entity);
}

static size_t gather_runs(const tn_trace *trace, tern_entity entity, message_run *runs)
{
    size_t count = 0;
    for (size_t age = 0; age < trace->count; age++) {
        const tn_traced *message = tn_trace_message(trace, age);
        if (!tn_traced_involves(message, entity))
            continue;
        size_t at = 0;
        while (at < count && !extends_run(&runs[at], message))
            at++;
        if (at == MESSAGES_SHOWN)
            break;
        if (at == count)
            runs[count++] = (message_run){message};
        runs[at].first_tick = message->tick;
        runs[at].count++;
    }
    return count;
}

static void draw_run(tn_inspected *inspected, const message_run *run)
{
    tn_panel *panel = &inspected->panels[TN_MESSAGE_PANEL];
    const tn_traced *message = run->latest;
    tn_line tick = {0}, route = {0}, payload = {0};
    if (tn_panel_row(panel)) {
        if (tern_entity_alive(inspected->world, message->sender.entity))
            tn_hotspots_add(&inspected->hotspots,
                            (tn_hotspot){panel->rest, TN_SELECT, message->sender.entity});
        tn_line_add(&tick, "%llu ", (unsigned long long)message->tick);
        if (run->count > 1)
            tn_line_add(&tick, "x%zu ", run->count);
        tn_traced_add_route(message, &route);
        tn_panel_text(panel, TN_VALUE, tick.text);
        tn_panel_text(panel, TN_PLAIN, route.text);
    }
    tn_traced_add_payload(message, inspected->world, &payload);
    tn_panel_paragraph(panel, TN_FAINT, payload.text);
}

static void draw_messages(tn_inspected *inspected, const tn_trace *trace, tern_canvas *canvas,
                          tern_rect area)
{
    tn_panel *panel = &inspected->panels[TN_MESSAGE_PANEL];
    message_run runs[MESSAGES_SHOWN];
    size_t count = gather_runs(trace, inspected->selected, runs);
    tn_panel_begin(panel, canvas, area, "Messages by tick, newest first");
    for (size_t i = 0; i < count; i++)
        draw_run(inspected, &runs[i]);
    tn_panel_end(panel);
}

/* The upper or the lower panel of the column that starts at `x`. */
static tern_rect panel_area(float x, float width, bool upper)
{
    float top = TOOLBAR_HEIGHT + 2 * GAP;
    float split = top + (TERN_CANVAS_HEIGHT - top) * UPPER_SHARE;
    return upper ? tern_rect_make(x, top, width, split - GAP - top)
                 : tern_rect_make(x, split, width, TERN_CANVAS_HEIGHT - GAP - split);
}

void tern_inspector_draw(tern_app *app, tern_canvas *canvas, size_t draw_calls)
{
    tn_inspector *inspector = tn_inspector_shown(app);
    if (!inspector || !canvas)
        return;
    tn_inspected *inspected = &inspector->inspected;
    inspector->canvas_size = tern_canvas_size(canvas);
    inspector->toolbar =
        tern_rect_make(GAP, GAP, inspector->canvas_size.x - 2 * GAP, TOOLBAR_HEIGHT);
    inspected->hotspots.count = 0;
    tern_canvas_clip(canvas, NULL);
    draw_toolbar(inspector, canvas, draw_calls);

    const tn_trace *trace = tn_trace_find(inspected->world);
    if (!trace)
        return;
    draw_tree(inspected, canvas, panel_area(GAP, LEFT_WIDTH, true));
    draw_times(inspected, trace, canvas, panel_area(GAP, LEFT_WIDTH, false));
    if (TERN_IS_NULL(inspected->selected))
        return;
    float right = inspector->canvas_size.x - GAP - RIGHT_WIDTH;
    draw_entity(inspected, canvas, panel_area(right, RIGHT_WIDTH, true));
    draw_messages(inspected, trace, canvas, panel_area(right, RIGHT_WIDTH, false));
}
