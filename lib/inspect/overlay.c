/* The overlay's widgets: a toolbar, the tree and timings at the left, and the selection at the
 * right. */
#include "inspect/inspector.h"
#include "inspect/trace.h"

#include <tern/tree.h>

static const float FONT_SIZE = 13, ROW_HEIGHT = 17, TITLE_HEIGHT = 20, TOOLBAR_HEIGHT = 28;
static const float LEFT_WIDTH = 250, RIGHT_WIDTH = 440, GAP = 4, PANEL_PADDING = 6;
static const float UPPER_SHARE = 0.62f;
static const float HIGHLIGHT_OPACITY = 0.16f;

enum {
    DEEPEST_INDENT = 10,
    MESSAGES_SHOWN = 48,
    TICKS_UNTIL_STALE = 60
};

typedef enum ink {
    PLAIN = 0xe4e8f0,
    FAINT = 0x929cb0,
    ACCENT = 0x7cc4ff,
    VALUE = 0xf2d48a,
    ALERT = 0xff8578,
    BACKGROUND = 0x14171e
} ink;

/* One pass over the overlay. What the user asks for waits until it is over, since that could change
 * what is being listed. */
typedef struct listing {
    tern_ui *ui;
    tn_inspected *inspected;
    tn_request request;
} listing;

static tern_ui_theme theme_with(float padding)
{
    tern_color plain = tern_color_hex(PLAIN);
    return (tern_ui_theme){.text = {FONT_SIZE, plain, .face = TERN_FACE_MONO},
                           .faint = tern_color_hex(FAINT),
                           .accent = tern_color_fade(tern_color_hex(ACCENT), HIGHLIGHT_OPACITY),
                           .accent_text = plain,
                           .panel = tern_color_hex(BACKGROUND),
                           .height = ROW_HEIGHT,
                           .padding = padding,
                           .radius = GAP};
}

static void add_text(const listing *list, ink color, const char *text)
{
    tern_ui_label(list->ui, TERN_WIDGET(.color = tern_color_hex(color), .height = ROW_HEIGHT), "%s",
                  text);
}

/* It takes the rest of its row, and wraps. */
static void add_wrapped(const listing *list, ink color, const char *text)
{
    tern_ui_label(list->ui, TERN_WIDGET(.color = tern_color_hex(color), .grow = true), "%s", text);
}

static void add_paragraph(const listing *list, ink color, const char *text)
{
    if (!*text)
        return;
    tern_ui_row(list->ui, NULL);
    add_text(list, color, "  ");
    add_wrapped(list, color, text);
    tern_ui_end(list->ui);
}

/* Opens a row that asks for something when it is clicked. */
static void open_row(listing *list, const char *id, bool selected, tn_request request)
{
    if (tern_ui_row(list->ui,
                    TERN_WIDGET(.id = id, .selected = selected, .button = request.action)))
        list->request = request;
}

static void add_button(listing *list, const char *label, tn_action action)
{
    if (tern_ui_button(list->ui, label, NULL))
        list->request = (tn_request){action};
}

static void list_toolbar(listing *list, const tn_inspector *inspector)
{
    const tn_inspected *inspected = list->inspected;
    tern_clock clock = tern_app_clock(inspector->app);
    tern_ui_theme theme = theme_with(GAP);
    theme.control = theme.accent;
    theme.accent.a *= 2;
    theme.gap = GAP;
    tern_ui_row(list->ui,
                TERN_WIDGET(.anchor = TERN_ANCHOR_TOP, .height = TOOLBAR_HEIGHT, .grow = true,
                            .panel = true, .pointer_only = true, .theme = &theme));
    tn_line world = {0}, figures = {0};
    tn_line_add(&world, "F10 world: %s", inspected->world ? inspected->name : "none");
    tn_line_add(&figures, "  tick %llu   %zu draw calls   %.1f ms a frame",
                (unsigned long long)tern_world_ticks(inspected->world), inspector->draw_calls,
                clock.frame_seconds * 1e3);
    add_button(list, "-1 s", TN_BACK_A_SECOND);
    add_button(list, "F6 back", TN_BACK_A_FRAME);
    add_button(list, clock.paused ? "F7 play " : "F7 pause", TN_PAUSE);
    add_button(list, "F8 step", TN_STEP);
    add_button(list, world.text, TN_NEXT_WORLD);
    add_text(list, FAINT, figures.text);
    tern_net_info net = tern_net_describe(tern_world_net(inspected->world));
    if (net.phase != TERN_NET_ENDED)
        tern_ui_label(list->ui, TERN_WIDGET(.color = tern_color_hex(VALUE), .height = ROW_HEIGHT),
                      "   ping %.0f ms   delay %u   %llu rollbacks   %llu kB out   %llu kB in",
                      net.ping * 1e3, (unsigned)net.delay, (unsigned long long)net.rollbacks,
                      (unsigned long long)net.bytes_sent / 1000,
                      (unsigned long long)net.bytes_received / 1000);
    else if (inspected->history.impossible)
        add_text(list, ALERT, "   no snapshots, so no rewind");
    tern_ui_end(list->ui);
}

/* Opens the panel in a corner, and its rows, which keep their scrolling for as long as the `id` is
 * the same. Returns the height in which those are seen. */
static float open_panel(const listing *list, tern_anchor corner, const char *title, const char *id)
{
    const tern_ui_theme outer = theme_with(PANEL_PADDING), inner = theme_with(0);
    float top = TOOLBAR_HEIGHT + GAP, room = TERN_CANVAS_HEIGHT - 3 * GAP - top;
    bool upper = corner <= TERN_ANCHOR_TOP_RIGHT;
    bool left = corner == TERN_ANCHOR_TOP_LEFT || corner == TERN_ANCHOR_BOTTOM_LEFT;
    float height = floorf(room * (upper ? UPPER_SHARE : 1 - UPPER_SHARE));
    tern_ui_column(list->ui, TERN_WIDGET(.anchor = corner, .offset.y = upper ? top : 0,
                                         .width = left ? LEFT_WIDTH : RIGHT_WIDTH, .height = height,
                                         .panel = true, .pointer_only = true, .theme = &outer));
    tern_ui_label(list->ui, TERN_WIDGET(.color = tern_color_hex(ACCENT), .height = TITLE_HEIGHT),
                  "%s", title);
    tern_ui_column(list->ui, TERN_WIDGET(.id = id, .grow = true, .theme = &inner));
    return height - 2 * PANEL_PADDING - TITLE_HEIGHT;
}

static void close_panel(const listing *list)
{
    tern_ui_end(list->ui);
    tern_ui_end(list->ui);
}

static void list_tree_row(listing *list, const tn_tree_cursor *cursor)
{
    tn_line name = {0}, children = {0};
    int indent = cursor->depth < DEEPEST_INDENT ? (int)cursor->depth : DEEPEST_INDENT;
    tn_line_add(&name, "%*s", 2 * indent, "");
    tn_line_add_entity(&name, tern_entity_name(cursor->world, cursor->entity), cursor->entity);
    size_t child_count = tern_entity_child_count(cursor->world, cursor->entity);
    if (child_count > 0)
        tn_line_add(&children, " +%zu", child_count);

    open_row(list, name.text, tern_entity_equal(cursor->entity, list->inspected->selected),
             (tn_request){TN_SELECT, cursor->entity});
    add_text(list, tern_entity_enabled(cursor->world, cursor->entity) ? PLAIN : FAINT, name.text);
    add_text(list, ACCENT, children.text);
    tern_ui_end(list->ui);
}

static void add_space(const listing *list, size_t rows)
{
    tern_ui_row(list->ui, TERN_WIDGET(.height = (float)rows * ROW_HEIGHT));
    tern_ui_end(list->ui);
}

/* There may be a million rows, so only those in sight are listed. */
static void list_tree(listing *list)
{
    tn_inspected *inspected = list->inspected;
    tn_line title = {0};
    tn_line_add(&title, "Entities: %zu", tern_entity_count(inspected->world));
    float seen = open_panel(list, TERN_ANCHOR_TOP_LEFT, title.text, inspected->name);
    float *scrolled = tn_ui_open_scroll(list->ui);
    if (scrolled && inspected->row_to_reveal) {
        float bottom = (float)inspected->row_to_reveal * ROW_HEIGHT;
        *scrolled = tern_clamp(*scrolled, bottom - seen, bottom - ROW_HEIGHT);
        inspected->row_to_reveal = 0;
    }
    size_t first = scrolled ? (size_t)(*scrolled / ROW_HEIGHT) : 0, row = 0;
    size_t end = first + (size_t)(seen / ROW_HEIGHT) + 2;
    for (tn_tree_cursor cursor = tn_tree_cursor_begin(inspected->world, TERN_NO_ENTITY);
         !TERN_IS_NULL(cursor.entity); tn_tree_next_row(inspected, &cursor), row++) {
        if (row == first)
            add_space(list, first);
        if (row >= first && row < end)
            list_tree_row(list, &cursor);
    }
    if (row > end || row <= first)
        add_space(list, row > end ? row - end : row);
    close_panel(list);
}

static void list_times(const listing *list, const tn_trace *trace)
{
    open_panel(list, TERN_ANCHOR_BOTTOM_LEFT, "Microseconds a tick", "times");
    for (size_t i = 0; i < trace->timing_count; i++) {
        const tn_timing *timing = &trace->timings[i];
        if (timing->tick + TICKS_UNTIL_STALE < tern_world_ticks(list->inspected->world))
            continue;
        tn_line time = {0};
        tn_line_add(&time, "%7.1f ", timing->average * 1e6);
        tern_ui_row(list->ui, NULL);
        add_text(list, VALUE, time.text);
        add_text(list, PLAIN, timing->type->name);
        tern_ui_end(list->ui);
    }
    close_panel(list);
}

static void list_editor(listing *list, tn_editor *editor)
{
    tern_ui *ui = list->ui;
    tern_typing typing = tern_ui_text_field(ui, "", (char *)editor->draft.data, editor->draft.size,
                                            TERN_WIDGET(.grow = true, .selected = true));
    const tn_widget *field = ui->latest ? &ui->widgets.items[ui->latest] : NULL;
    if (typing == TERN_TYPING_ENTERED)
        list->request = (tn_request){TN_STORE};
    else if (field && editor->opening)
        tn_ui_editor_open(ui, field, !editor->error.status);
    else if (!field || field->id != ui->editor.id)
        tn_editor_close(editor);
    editor->opening = false;
}

static void list_field(listing *list, const tn_row *row)
{
    tn_editor *editor = &list->inspected->editor;
    bool editing = tn_editor_holds(editor, &row->ref);
    tn_line label = {0};
    tn_line_add(&label, "  %s: ", row->label.text);
    open_row(list, label.text, false,
             (tn_request){editing ? TN_NO_ACTION : TN_EDIT, .ref = row->ref});
    add_text(list, PLAIN, label.text);
    if (editing)
        list_editor(list, editor);
    else
        add_wrapped(list, VALUE, row->detail.text);
    tern_ui_end(list->ui);
    if (editing)
        add_paragraph(list, ALERT, editor->error.message);
}

static void list_outline_row(void *user, const tn_row *row)
{
    listing *list = user;
    if (row->ref.field) {
        list_field(list, row);
        return;
    }
    add_text(list, ACCENT, row->label.text);
    add_paragraph(list, FAINT, row->detail.text);
}

static void list_entity(listing *list, const char *id)
{
    tn_inspected *inspected = list->inspected;
    tern_entity entity = inspected->selected;
    bool alive = tern_entity_alive(inspected->world, entity);
    tn_line title = {0};
    tn_line_add_entity(&title, alive ? tern_entity_name(inspected->world, entity) : "", entity);
    if (!tern_entity_enabled(inspected->world, entity))
        tn_line_add(&title, alive ? " is disabled" : " is dead");

    open_panel(list, TERN_ANCHOR_TOP_RIGHT, title.text, id);
    if (alive)
        tn_outline_entity(&(tn_outline){inspected->world, SIZE_MAX, list_outline_row, list},
                          entity);
    else
        tn_editor_close(&inspected->editor);
    close_panel(list);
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

static void list_run(listing *list, const message_run *run)
{
    tern_world *world = list->inspected->world;
    const tn_traced *message = run->latest;
    tern_entity sender = message->sender.entity;
    tn_line tick = {0}, route = {0}, payload = {0};
    tn_line_add(&tick, "%llu ", (unsigned long long)message->tick);
    if (run->count > 1)
        tn_line_add(&tick, "x%zu ", run->count);
    tn_traced_add_route(message, &route);
    tn_traced_add_payload(message, world, &payload);

    open_row(list, route.text, false,
             (tn_request){tern_entity_alive(world, sender) ? TN_SELECT : TN_NO_ACTION, sender});
    add_text(list, VALUE, tick.text);
    add_text(list, PLAIN, route.text);
    tern_ui_end(list->ui);
    add_paragraph(list, FAINT, payload.text);
}

static void list_messages(listing *list, const tn_trace *trace, const char *id)
{
    message_run runs[MESSAGES_SHOWN];
    size_t count = gather_runs(trace, list->inspected->selected, runs);
    open_panel(list, TERN_ANCHOR_BOTTOM_RIGHT, "Messages by tick, newest first", id);
    for (size_t i = 0; i < count; i++)
        list_run(list, &runs[i]);
    close_panel(list);
}

tn_request tn_overlay_list(tn_inspector *inspector)
{
    listing list = {&inspector->ui, &inspector->inspected};
    const tn_trace *trace = tn_trace_find(inspector->inspected.world);
    const tern_ui_theme theme = theme_with(GAP);
    tern_entity selected = inspector->inspected.selected;
    tn_ui_begin(list.ui, &theme);
    list_toolbar(&list, inspector);
    if (trace) {
        list_tree(&list);
        list_times(&list, trace);
    }
    if (trace && !TERN_IS_NULL(selected)) {
        tn_line id = {0};
        tn_line_add_entity(&id, "", selected);
        list_entity(&list, id.text);
        list_messages(&list, trace, id.text);
    }
    tn_ui_finish(list.ui);
    if (list.ui->error.status)
        tern_app_fail(inspector->app, list.ui->error.status, "the inspector: %s",
                      list.ui->error.message);
    list.ui->error = (tern_error){0};
    return list.request;
}

void tern_inspector_draw(tern_app *app, tern_canvas *canvas, size_t draw_calls)
{
    tn_inspector *inspector = tn_inspector_shown(app);
    if (!inspector || !canvas)
        return;
    inspector->draw_calls = draw_calls;
    tn_overlay_list(inspector);
    tn_ui_draw(&inspector->ui, canvas);
}
