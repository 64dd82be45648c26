/* What the mouse does to the widgets, and scrolling. */
#include "ui/ui.h"

enum {
    LINES_A_NOTCH = 3
};

/* What lies under the mouse. Each may be NULL. */
typedef struct target {
    tn_widget *control, *scroller;
    bool on_panel;
} target;

static bool is_under(const tn_widget *widget, tern_vec2 point)
{
    return tern_rect_contains(tn_rect_overlap(widget->rect, widget->clip), point);
}

static bool holds_control(const tern_ui *ui, const tn_widget *box)
{
    bool holds = box->works;
    for (tn_widget_index at = box->first_child; at && !holds; at = ui->widgets.items[at].next)
        holds = holds_control(ui, &ui->widgets.items[at]);
    return holds;
}

/* In the order of drawing, so that a panel hides what is beneath it. One that only shows things, as
 * in a HUD, leaves clicks to the game. */
static void find_target(tern_ui *ui, tn_widget *widget, tern_vec2 point, target *found)
{
    if (is_under(widget, point)) {
        if (widget->desc.panel && !widget->parent &&
            (widget->desc.pointer_only || holds_control(ui, widget)))
            *found = (target){.on_panel = true};
        if (widget->works)
            found->control = widget;
        if (widget->overflow > 0)
            found->scroller = widget;
    }
    for (tn_widget_index at = widget->first_child; at; at = ui->widgets.items[at].next)
        find_target(ui, &ui->widgets.items[at], point, found);
}

static void scroll_to(tern_ui *ui, const tn_widget *column, float offset)
{
    *tn_ui_scroll_of(ui, column) = tern_clamp(offset, 0, column->overflow);
    ui->laid_out = false;
}

static void drag(tern_ui *ui, tn_widget *widget, tern_vec2 point)
{
    ui->dragged = widget->id;
    if (widget->kind == TN_WIDGET_SLIDER) {
        tern_rect rail = tn_ui_value_area(ui, widget);
        float share = tern_clamp((point.x - rail.x) / tern_max(rail.width, 1), 0, 1);
        tn_ui_slide(ui, widget,
                    share == 1 ? widget->high : tern_lerp(widget->low, widget->high, share));
    } else if (widget->overflow > 0) {
        tern_rect room = tn_ui_inside(ui, widget);
        scroll_to(ui, widget,
                  (point.y - room.y) / tern_max(room.height, 1) * (room.height + widget->overflow) -
                      room.height / 2);
    }
}

static void click_control(tern_ui *ui, tn_widget *control, tern_vec2 point)
{
    float em = tn_ui_text_style(ui, control).size;
    float from_value = point.x - tn_ui_value_area(ui, control).x;
    tn_ui_focus_on(ui, control);
    if (control->kind == TN_WIDGET_SLIDER && from_value > -em)
        drag(ui, control, point);
    else if (control->kind == TN_WIDGET_CHOICE && fabsf(from_value) < em)
        tn_ui_turn(ui, control, -1);
    else if (control->kind != TN_WIDGET_SLIDER)
        tn_ui_choose(ui, control);
}

static void click(tern_ui *ui, target under, tern_vec2 point)
{
    if (under.control && under.control->id == ui->editor.id) {
        ui->editor.all_selected = false;
        return;
    }
    ui->editor.id = 0;
    if (under.scroller && tern_rect_contains(tn_ui_scroll_track(under.scroller), point))
        drag(ui, under.scroller, point);
    else if (under.control)
        click_control(ui, under.control, point);
}

static void turn_wheel(tern_ui *ui, const tn_widget *column, float notches)
{
    const tern_ui_theme *theme = tn_ui_theme_of(ui, column);
    scroll_to(ui, column,
              *tn_ui_scroll_of(ui, column) +
                  notches * LINES_A_NOTCH * (theme->height + theme->gap));
}

bool tn_ui_scroll_by_key(tern_ui *ui, const tn_widget *within, bool down)
{
    const tn_widget *widgets = ui->widgets.items;
    if (!ui->laid_out)
        tn_ui_lay_out(ui, NULL);
    for (size_t at = within ? within->parent : ui->widgets.count - 1; at;
         at = within ? widgets[at].parent : at - 1) {
        const tn_widget *column = &widgets[at];
        float offset = column->overflow > 0 ? *tn_ui_scroll_of(ui, column) : 0;
        if ((down ? column->overflow - offset : offset) >= 1) {
            turn_wheel(ui, column, down ? 1 : -1);
            return true;
        }
    }
    return false;
}

bool tn_ui_point(tern_ui *ui, const tern_event *event)
{
    bool moved = event->kind == TERN_EVENT_POINTER;
    if (!moved && tn_source_is_mouse_motion(event->source))
        return false;
    if (!ui->laid_out)
        tn_ui_lay_out(ui, NULL);
    tern_vec2 point = {event->pointer.x * ui->screen.x, event->pointer.y * ui->screen.y};
    tn_widget *dragged = tn_ui_find(ui, ui->dragged);
    target under = {0};
    find_target(ui, ui->widgets.items, point, &under);
    if (moved && dragged) {
        drag(ui, dragged, point);
    } else if (moved) {
        ui->hover = under.control ? under.control->id : 0;
        if (!ui->editor.id)
            tn_ui_focus_on(ui, under.control);
    } else if (strcmp(event->source, "mouse:left") == 0) {
        ui->dragged = 0;
        if (event->value != 0)
            click(ui, under, point);
    } else if (under.scroller && event->value != 0 && strstr(event->source, "wheel")) {
        turn_wheel(ui, under.scroller, strstr(event->source, "up") ? -1 : 1);
    }
    return under.control || under.scroller || under.on_panel;
}
