/* Drawing the tree of widgets on a canvas. */
#include "ui/ui.h"

#include "base/floats.h"
#include "base/utf8.h"

/* In ems. */
static const float knob_radius = 0.42f, rail_width = 0.2f, caret_width = 0.09f;

static const float selected_opacity = 0.22f, rail_opacity = 0.35f;
static const float scroll_bar_width = 3, shortest_scroll_bar = 12;

/* Bytes on each side of the caret that could be in sight. */
enum {
    MOST_SHOWN = 256
};

/* One widget as it is being drawn. */
typedef struct painter {
    const tern_ui *ui;
    tern_canvas *canvas;
    const tn_widget *widget;
    const tern_ui_theme *theme;
    bool lit;               /* It is on the accent's colour. */
    tern_text_style text;   /* Of its label. */
    tern_color faint, mark; /* Of its value, and of what is on. */
} painter;

static bool is_lit(const tern_ui *ui, const tn_widget *widget)
{
    if (!widget->works)
        return widget->parent && is_lit(ui, &ui->widgets.items[widget->parent]);
    return widget->id == (widget->desc.pointer_only ? ui->hover : ui->focus);
}

static bool is_on_control(const tern_ui *ui, const tn_widget *widget)
{
    return widget->works || widget->desc.panel ||
           (widget->parent && is_on_control(ui, &ui->widgets.items[widget->parent]));
}

static painter painter_for(const tern_ui *ui, tern_canvas *canvas, const tn_widget *widget)
{
    const tern_ui_theme *theme = tn_ui_theme_of(ui, widget);
    painter paint = {
        ui,           canvas,       widget, theme, is_lit(ui, widget), tn_ui_text_style(ui, widget),
        theme->faint, theme->accent};
    if (paint.lit)
        paint.text.color = paint.faint = paint.mark = theme->accent_text;
    else if (widget->desc.disabled)
        paint.text.color = paint.faint = paint.mark = theme->disabled;
    if (!TN_UNSET(widget->desc.color))
        paint.text.color = paint.mark = widget->desc.color;
    paint.text.shadow &= !is_on_control(ui, widget);
    paint.text.vertical = TERN_ALIGN_CENTER;
    return paint;
}

static void fill(const painter *paint, tern_rect rect, tern_color color, float radius)
{
    tern_canvas_panel(paint->canvas, rect, &(tern_panel_style){.color = color, .radius = radius});
}

/* Returns the text's width. */
static float write_in(const painter *paint, tern_rect area, tern_align align, tern_color color,
                      const char *text)
{
    tern_text_style style = paint->text;
    style.align = align;
    style.color = color;
    tern_vec2 place = {area.x + area.width * (float)align / TERN_ALIGN_END,
                       area.y + area.height / 2};
    return *text ? tern_canvas_text(paint->canvas, place, &style, "%s", text).x : 0;
}

static void draw_background(const painter *paint)
{
    const tn_widget *widget = paint->widget;
    const tern_ui_theme *theme = paint->theme;
    tern_color lit = widget->desc.disabled ? theme->faint : theme->accent;
    if (widget->works)
        fill(paint, widget->rect, paint->lit ? lit : theme->control, theme->radius);
    else if (widget->desc.panel)
        fill(paint, widget->rect, theme->panel, theme->radius);
    if (widget->desc.selected)
        tern_canvas_panel(
            paint->canvas, widget->rect,
            &(tern_panel_style){.color = tern_color_fade(theme->accent, selected_opacity),
                                .radius = theme->radius,
                                .border = 1,
                                .border_color = paint->lit ? theme->accent_text : theme->accent});
}

static void draw_switch(const painter *paint, tern_rect area)
{
    float em = paint->text.size, middle = area.y + area.height / 2;
    bool on = paint->widget->number != 0;
    tern_vec2 left = {area.x + em / 2, middle}, right = {area.x + area.width - em / 2, middle};
    tern_canvas_line(paint->canvas, left, right, em,
                     tern_color_fade(on ? paint->mark : paint->faint, rail_opacity));
    tern_canvas_circle(paint->canvas, on ? right : left, knob_radius * em,
                       on ? paint->mark : paint->faint);
}

static void draw_slider(const painter *paint, tern_rect area)
{
    const tn_widget *slider = paint->widget;
    float em = paint->text.size, middle = area.y + area.height / 2;
    float share = (slider->number - slider->low) / (slider->high - slider->low);
    tern_vec2 left = {area.x, middle}, knob = {area.x + share * area.width, middle};
    tern_canvas_line(paint->canvas, left, tern_vec2_make(area.x + area.width, middle),
                     rail_width * em, tern_color_fade(paint->faint, rail_opacity));
    tern_canvas_line(paint->canvas, left, knob, rail_width * em, paint->mark);
    tern_canvas_circle(paint->canvas, knob, knob_radius * em, paint->mark);
    tern_rect before = {area.x - 2 * knob_radius * em, area.y, 0, area.height};
    write_in(paint, before, TERN_ALIGN_END, paint->faint, tn_ui_string(paint->ui, slider->detail));
}

static void draw_choice(const painter *paint, tern_rect area)
{
    write_in(paint, area, paint->lit || !paint->widget->label ? TERN_ALIGN_CENTER : TERN_ALIGN_END,
             paint->faint, tn_ui_string(paint->ui, paint->widget->value));
    if (!paint->lit)
        return;
    write_in(paint, area, TERN_ALIGN_START, paint->faint, "‹");
    write_in(paint, area, TERN_ALIGN_END, paint->faint, "›");
}

/* Copies the whole characters within MOST_SHOWN bytes before or after the caret. */
static void copy_near_caret(const tn_ui_editor *editor, bool before, char shown[MOST_SHOWN + 1])
{
    const char *text = (const char *)editor->text.data, *caret = text + editor->caret;
    size_t length = before ? editor->caret : strlen(caret);
    length = length < MOST_SHOWN ? length : MOST_SHOWN;
    while (length > 0 && tn_utf8_continues(before ? *(caret - length) : caret[length]))
        length--;
    memcpy(shown, before ? caret - length : caret, length);
    shown[length] = '\0';
}

static void draw_editor(const painter *paint, tern_rect area)
{
    const tn_ui_editor *editor = &paint->ui->editor;
    char before[MOST_SHOWN + 1], after[MOST_SHOWN + 1];
    copy_near_caret(editor, true, before);
    copy_near_caret(editor, false, after);
    float em = paint->text.size, caret = tern_max(caret_width * em, 1);
    float typed = tern_canvas_measure(paint->canvas, &paint->text, before).x;
    float composed = tern_canvas_measure(paint->canvas, &paint->text, editor->composing).x;
    /* A long text slides left, to keep the caret in sight. */
    tern_rect pen = {area.x + tern_min(area.width - typed - composed - caret, 0),
                     area.y + (area.height - TN_UI_LINE * em) / 2, typed, TN_UI_LINE * em};
    tern_color ink = paint->text.color;
    if (editor->all_selected)
        fill(paint, pen, tern_color_fade(ink, selected_opacity), 0);
    pen.x += write_in(paint, pen, TERN_ALIGN_START, ink, before);
    fill(paint, tern_rect_make(pen.x, pen.y + pen.height - caret, composed, caret), ink, 0);
    pen.x += write_in(paint, pen, TERN_ALIGN_START, ink, editor->composing);
    fill(paint, tern_rect_make(pen.x, pen.y, caret, pen.height), ink, 0);
    write_in(paint, pen, TERN_ALIGN_START, ink, after);
}

static void draw_text_field(const painter *paint, tern_rect area)
{
    const tn_widget *field = paint->widget;
    tern_rect clip = tn_rect_overlap(area, field->clip);
    float below = area.y + (area.height + TN_UI_LINE * paint->text.size) / 2;
    tern_canvas_clip(paint->canvas, &clip);
    fill(paint, tern_rect_make(area.x, below, area.width, 1),
         tern_color_fade(paint->faint, rail_opacity), 0);
    if (paint->ui->editor.id == field->id)
        draw_editor(paint, area);
    else
        write_in(paint, area, TERN_ALIGN_START, field->value ? paint->text.color : paint->faint,
                 tn_ui_string(paint->ui, field->value ? field->value : field->detail));
}

static void draw_bar(const painter *paint, tern_rect area)
{
    fill(paint, area, paint->theme->control, paint->theme->radius);
    area.width *= paint->widget->number;
    fill(paint, area, paint->mark, paint->theme->radius);
}

static void draw_value(const painter *paint)
{
    const tn_widget *widget = paint->widget;
    tern_rect area = tn_ui_value_area(paint->ui, widget);
    const char *waiting =
        widget->id && widget->id == paint->ui->editor.id ? paint->theme->key_waiting : NULL;
    switch (widget->kind) {
    case TN_WIDGET_IMAGE:
        tern_canvas_image(paint->canvas, area, widget->image, &widget->image_style);
        break;
    case TN_WIDGET_BAR:
        draw_bar(paint, area);
        break;
    case TN_WIDGET_TOGGLE:
        draw_switch(paint, area);
        break;
    case TN_WIDGET_SLIDER:
        draw_slider(paint, area);
        break;
    case TN_WIDGET_CHOICE:
        draw_choice(paint, area);
        break;
    case TN_WIDGET_TEXT_FIELD:
        draw_text_field(paint, area);
        break;
    default:
        write_in(paint, area, TERN_ALIGN_END, paint->faint,
                 waiting ? waiting : tn_ui_string(paint->ui, widget->detail));
    }
}

static void draw_scroll_bar(const painter *paint)
{
    const tn_widget *column = paint->widget;
    tern_rect track = tn_ui_scroll_track(column), room = tn_ui_inside(paint->ui, column);
    float length =
        tern_max(room.height * room.height / (room.height + column->overflow), shortest_scroll_bar);
    float share = *tn_ui_scroll_of(paint->ui, column) / column->overflow;
    fill(paint,
         tern_rect_make(track.x + (track.width - scroll_bar_width) / 2,
                        room.y + share * (room.height - length), scroll_bar_width, length),
         paint->theme->faint, scroll_bar_width / 2);
}

static void draw_widget(const tern_ui *ui, tern_canvas *canvas, const tn_widget *widget)
{
    tern_rect seen = tn_rect_overlap(widget->rect, widget->clip);
    if (seen.height < 1 && widget->kind > TN_WIDGET_ROW)
        return;
    painter paint = painter_for(ui, canvas, widget);
    tern_canvas_clip(canvas, &widget->clip);
    draw_background(&paint);
    if (widget->kind > TN_WIDGET_ROW) {
        tern_rect before_value = widget->clip;
        if (widget->label && widget->value_width > 0)
            before_value.width =
                tern_min(before_value.width, tn_ui_value_area(ui, widget).x - before_value.x);
        tern_canvas_clip(canvas, &before_value);
        paint.text.wrap = widget->wrap;
        write_in(&paint, tn_ui_inside(ui, widget), widget->desc.align, paint.text.color,
                 tn_ui_string(ui, widget->label));
        paint.text.wrap = 0;
        tern_canvas_clip(canvas, &widget->clip);
        draw_value(&paint);
    }
    for (tn_widget_index at = widget->first_child; at; at = ui->widgets.items[at].next)
        draw_widget(ui, canvas, &ui->widgets.items[at]);
    if (widget->overflow > 0) {
        tern_canvas_clip(canvas, &widget->clip);
        draw_scroll_bar(&paint);
    }
}

void tn_ui_draw(tern_ui *ui, tern_canvas *canvas)
{
    if (!ui->widgets.count || ui->listing)
        return;
    tn_ui_lay_out(ui, canvas);
    draw_widget(ui, canvas, ui->widgets.items);
    tern_canvas_clip(canvas, NULL);
}
