/* Layout. Widths are settled before heights, since text wraps. For each, needs are added up from
 * the leaves, and then room is handed down from the screen. */
#include "ui/ui.h"

#include "base/utf8.h"

/* In ems of a widget's text. */
static const float guessed_advance = 0.6f, value_room = 8, switch_width = 2, arrow_room = 1;
static const float bar_height = 0.6f, least_menu_width = 16;

static const float scroll_track_width = 10;

typedef enum axis {
    ACROSS,
    DOWN
} axis;

static float *part_of(tern_vec2 *vector, axis way)
{
    return way == ACROSS ? &vector->x : &vector->y;
}

static float *start_of(tern_rect *rect, axis way)
{
    return way == ACROSS ? &rect->x : &rect->y;
}

static float *length_of(tern_rect *rect, axis way)
{
    return way == ACROSS ? &rect->width : &rect->height;
}

static float given_length(const tn_widget *widget, axis way)
{
    return way == ACROSS ? widget->desc.width : widget->desc.height;
}

static bool runs_along(const tn_widget *box, axis way)
{
    return box->kind == (way == ACROSS ? TN_WIDGET_ROW : TN_WIDGET_COLUMN);
}

tern_rect tn_rect_overlap(tern_rect a, tern_rect b)
{
    float x = tern_max(a.x, b.x), y = tern_max(a.y, b.y);
    return tern_rect_make(x, y, tern_max(tern_min(a.x + a.width, b.x + b.width) - x, 0),
                          tern_max(tern_min(a.y + a.height, b.y + b.height) - y, 0));
}

tern_text_style tn_ui_text_style(const tern_ui *ui, const tn_widget *widget)
{
    tern_text_style style = tn_ui_theme_of(ui, widget)->text;
    style.size = widget->desc.text_size > 0 ? widget->desc.text_size : style.size;
    style.align = style.vertical = TERN_ALIGN_START;
    style.wrap = 0;
    style.has_color = true;
    return style;
}

static float padding_of(const tern_ui *ui, const tn_widget *widget, axis way)
{
    bool padded =
        widget == ui->widgets.items || widget->desc.panel || (widget->works && way == ACROSS);
    return padded ? tn_ui_theme_of(ui, widget)->padding : 0;
}

tern_rect tn_ui_inside(const tern_ui *ui, const tn_widget *widget)
{
    float x = padding_of(ui, widget, ACROSS), y = padding_of(ui, widget, DOWN);
    return tern_rect_make(widget->rect.x + x, widget->rect.y + y,
                          tern_max(widget->rect.width - 2 * x, 0),
                          tern_max(widget->rect.height - 2 * y, 0));
}

tern_rect tn_ui_value_area(const tern_ui *ui, const tn_widget *widget)
{
    tern_rect area = tn_ui_inside(ui, widget);
    bool alone = !widget->label && widget->kind != TN_WIDGET_TOGGLE;
    bool yields = widget->kind == TN_WIDGET_SLIDER || widget->kind >= TN_WIDGET_TEXT_FIELD;
    float most = yields ? tern_max(area.width - widget->label_width, area.width / 3) : area.width;
    float width = alone ? area.width : tern_min(widget->value_width, most);
    return tern_rect_make(area.x + area.width - width, area.y, width, area.height);
}

tern_rect tn_ui_scroll_track(const tn_widget *column)
{
    tern_rect rect = column->rect;
    return tern_rect_make(rect.x + rect.width - scroll_track_width, rect.y, scroll_track_width,
                          rect.height);
}

static tern_vec2 measure(tern_canvas *canvas, const tern_text_style *style, const char *text)
{
    if (canvas)
        return tern_canvas_measure(canvas, style, text);
    tern_vec2 size = {0, 0};
    for (float width = 0;; text++) {
        if (*text && *text != '\n') {
            width += tn_utf8_continues(*text) ? 0 : guessed_advance * style->size;
            continue;
        }
        size.x = tern_max(size.x, width);
        size.y += TN_UI_LINE * style->size *
                  (style->wrap > 0 ? tern_max(ceilf(width / style->wrap), 1) : 1);
        width = 0;
        if (!*text)
            return size;
    }
}

static float text_width(const tern_ui *ui, tern_canvas *canvas, const tn_widget *widget,
                        tn_ui_text text)
{
    tern_text_style style = tn_ui_text_style(ui, widget);
    return text ? ceilf(measure(canvas, &style, tn_ui_string(ui, text)).x) : 0;
}

/* The room that its value needs, whichever it is. */
static float widest_value(const tern_ui *ui, tern_canvas *canvas, tn_widget *widget)
{
    float em = tn_ui_text_style(ui, widget).size;
    switch (widget->kind) {
    case TN_WIDGET_TOGGLE:
        return widget->value_width = switch_width * em;
    case TN_WIDGET_BAR:
    case TN_WIDGET_SLIDER:
    case TN_WIDGET_TEXT_FIELD:
    case TN_WIDGET_KEY_BINDER:
        return widget->value_width = value_room * em;
    case TN_WIDGET_CHOICE:
        widget->value_width = text_width(ui, canvas, widget, widget->value) + 2 * arrow_room * em;
        return text_width(ui, canvas, widget, widget->longest) + 2 * arrow_room * em;
    default:
        return widget->value_width = text_width(ui, canvas, widget, widget->detail);
    }
}

static bool can_wrap(const tern_ui *ui, const tn_widget *widget)
{
    float two_lines = 2 * TN_UI_LINE * tn_ui_text_style(ui, widget).size;
    return widget->kind == TN_WIDGET_LABEL &&
           (widget->desc.height == 0 || widget->desc.height >= two_lines);
}

static float leaf_need(const tern_ui *ui, tern_canvas *canvas, tn_widget *widget, axis way)
{
    tern_text_style style = tn_ui_text_style(ui, widget);
    if (way == ACROSS) {
        float value = widest_value(ui, canvas, widget);
        widget->label_width = text_width(ui, canvas, widget, widget->label) +
                              (widget->label && value > 0 ? style.size : 0);
        return widget->label_width + value;
    }
    if (widget->kind == TN_WIDGET_BAR)
        return bar_height * style.size;
    if (!can_wrap(ui, widget))
        return TN_UI_LINE * style.size;
    style.wrap = widget->rect.width < widget->needs.x || widget->desc.width > 0
                     ? tern_max(widget->rect.width - widget->value_width, 1)
                     : 0;
    widget->wrap = style.wrap;
    return measure(canvas, &style, tn_ui_string(ui, widget->label)).y;
}

/* The length of all that flows in a box. */
static float content_length(const tern_ui *ui, const tn_widget *box, axis way)
{
    float length = 0, gap = 0;
    for (tn_widget_index at = box->first_child; at; at = ui->widgets.items[at].next) {
        tn_widget *child = &ui->widgets.items[at];
        if (child->desc.anchor)
            continue;
        float need = *part_of(&child->needs, way);
        length = runs_along(box, way) ? length + gap + need : tern_max(length, need);
        gap = tn_ui_theme_of(ui, box)->gap;
    }
    return length;
}

static void add_up_needs(tern_ui *ui, tern_canvas *canvas, axis way)
{
    for (size_t i = ui->widgets.count; i-- > 1;) {
        tn_widget *widget = &ui->widgets.items[i];
        const tern_ui_theme *theme = tn_ui_theme_of(ui, widget);
        float need = widget->kind <= TN_WIDGET_ROW ? content_length(ui, widget, way)
                                                   : leaf_need(ui, canvas, widget, way);
        need += 2 * padding_of(ui, widget, way);
        if (way == DOWN && widget->works)
            need = tern_max(need, theme->height);
        if (way == ACROSS && i == ui->middle)
            need = tern_max(need, least_menu_width * theme->text.size);
        *part_of(&widget->needs, way) =
            given_length(widget, way) > 0 ? given_length(widget, way) : need;
    }
}

static void place_anchored(tn_widget *child, tern_rect room, axis way)
{
    const int places = 3;
    int anchor = (int)child->desc.anchor - TERN_ANCHOR_TOP_LEFT;
    int place = way == ACROSS ? anchor % places : anchor / places;
    float most = *length_of(&room, way);
    bool fills = child->desc.grow && given_length(child, way) == 0;
    float length = fills ? most : tern_min(*part_of(&child->needs, way), most);
    *length_of(&child->rect, way) = length;
    *start_of(&child->rect, way) = *start_of(&room, way) + (most - length) * (float)place / 2 +
                                   *part_of(&child->desc.offset, way);
}

/* Across a column or down a row. */
static void place_beside(const tn_widget *box, tn_widget *child, tern_rect room, axis way)
{
    float most = *length_of(&room, way), given = given_length(child, way);
    float length = given > 0 ? tern_min(given, most) : most;
    float share = way == DOWN ? 0.5f : (float)box->desc.align / TERN_ALIGN_END;
    *length_of(&child->rect, way) = length;
    *start_of(&child->rect, way) = *start_of(&room, way) + (most - length) * share;
}

/* The one that gives way in a row that is too narrow, or NULL. */
static const tn_widget *widest_label(const tern_ui *ui, const tn_widget *row)
{
    const tn_widget *widest = NULL;
    for (tn_widget_index at = row->first_child; at; at = ui->widgets.items[at].next) {
        const tn_widget *child = &ui->widgets.items[at];
        if (can_wrap(ui, child) && child->desc.width == 0 && !child->desc.anchor &&
            (!widest || child->needs.x > widest->needs.x))
            widest = child;
    }
    return widest;
}

/* Returns how much longer the children are than the room. */
static float place_along(tern_ui *ui, const tn_widget *box, tern_rect room, axis way)
{
    tn_widget *widgets = ui->widgets.items;
    float spare = *length_of(&room, way) - content_length(ui, box, way), growers = 0;
    for (tn_widget_index at = box->first_child; at; at = widgets[at].next)
        growers += widgets[at].desc.grow && !widgets[at].desc.anchor ? 1.0f : 0;
    const tn_widget *squeezed =
        way == ACROSS && growers == 0 && spare < 0 ? widest_label(ui, box) : NULL;
    float start = *start_of(&room, way), end = start;
    if (way == ACROSS && growers == 0 && spare > 0)
        start += spare * (float)box->desc.align / TERN_ALIGN_END;
    for (tn_widget_index at = box->first_child; at; at = widgets[at].next) {
        tn_widget *child = &widgets[at];
        if (child->desc.anchor)
            continue;
        float extra = child->desc.grow ? spare / growers : child == squeezed ? spare : 0;
        *start_of(&child->rect, way) = start;
        *length_of(&child->rect, way) = tern_max(*part_of(&child->needs, way) + extra, 0);
        end = start + *length_of(&child->rect, way);
        start = end + tn_ui_theme_of(ui, box)->gap;
    }
    return end - *start_of(&room, way) - *length_of(&room, way);
}

static void scroll_children(tern_ui *ui, tn_widget *column, float overflow)
{
    const float least_overflow = 0.5f;
    float *offset = tn_ui_scroll_of(ui, column);
    column->overflow = offset && overflow > least_overflow ? overflow : 0;
    if (!offset)
        return;
    /* It opens with what is marked in the middle. */
    tn_ui_scroll *scroll = tn_ui_find_scroll(ui, column->id);
    for (tn_widget_index at = scroll->placed ? 0 : column->first_child; at;
         at = ui->widgets.items[at].next)
        if (ui->widgets.items[at].desc.selected && *offset == 0)
            *offset = ui->widgets.items[at].rect.y - column->rect.y - column->rect.height / 2;
    scroll->placed = true;
    *offset = tern_clamp(*offset, 0, column->overflow);
    for (tn_widget_index at = column->first_child; at; at = ui->widgets.items[at].next)
        ui->widgets.items[at].rect.y -= ui->widgets.items[at].desc.anchor ? 0 : *offset;
}

static void hand_down_room(tern_ui *ui, axis way)
{
    tn_widget *widgets = ui->widgets.items;
    for (tn_widget *box = widgets; box < widgets + ui->widgets.count; box++) {
        tern_rect room = tn_ui_inside(ui, box);
        float overflow = runs_along(box, way) ? place_along(ui, box, room, way) : 0;
        if (way == DOWN && box != widgets)
            scroll_children(ui, box, overflow);
        for (tn_widget_index at = box->first_child; at; at = widgets[at].next) {
            tn_widget *child = &widgets[at];
            if (child->desc.anchor)
                place_anchored(child, room, way);
            else if (!runs_along(box, way))
                place_beside(box, child, room, way);
            bool cut = !child->desc.anchor && (box->desc.panel || box->overflow > 0);
            child->clip = cut ? tn_rect_overlap(box->clip, room) : box->clip;
        }
    }
}

/* Scrolls each column around the focus as little as brings it into sight. */
static void reveal(tern_ui *ui, const tn_widget *widget)
{
    tern_rect rect = widget->rect;
    for (tn_widget_index at = widget->parent; at; at = ui->widgets.items[at].parent) {
        const tn_widget *box = &ui->widgets.items[at];
        if (box->overflow == 0)
            continue;
        tern_rect room = tn_ui_inside(ui, box);
        float below = tern_max(rect.y + rect.height - room.y - room.height, 0);
        float by = tern_min(rect.y - room.y, below);
        /* What is above the first control, such as a title, is shown with it. */
        float *offset = tn_ui_scroll_of(ui, box);
        if (ui->focused.index == 0 && rect.y + *offset + rect.height <= room.y + room.height)
            by = -*offset;
        *offset += by;
        rect.y -= by;
    }
}

void tn_ui_lay_out(tern_ui *ui, tern_canvas *canvas)
{
    if (!ui->widgets.count)
        return;
    if (canvas)
        ui->screen = tern_canvas_size(canvas);
    tn_widget *screen = ui->widgets.items;
    screen->rect = screen->clip = tern_rect_make(0, 0, ui->screen.x, ui->screen.y);
    for (axis way = ACROSS; way <= DOWN; way++) {
        add_up_needs(ui, canvas, way);
        hand_down_room(ui, way);
    }
    const tn_widget *focus = ui->reveals_focus ? tn_ui_find(ui, ui->focus) : NULL;
    if (focus) {
        reveal(ui, focus);
        hand_down_room(ui, DOWN);
    }
    ui->reveals_focus = false;
    ui->laid_out = true;
}
