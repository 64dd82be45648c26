/* What keys and gamepads do to the widgets. */
#include "ui/ui.h"

#include <stdio.h>

/* As a keyboard repeats. */
static const float repeat_delay = 0.4f, repeat_interval = 0.09f;

/* A gamepad's parts are here without their prefix, and a stick has a row for each way. */
static const struct {
    const char *name;
    bool pad, negative;
    tn_ui_command command;
} commands[] = {
    {"up", .command = TN_UI_UP},
    {"w", .command = TN_UI_UP},
    {"down", .command = TN_UI_DOWN},
    {"s", .command = TN_UI_DOWN},
    {"left", .command = TN_UI_LEFT},
    {"a", .command = TN_UI_LEFT},
    {"right", .command = TN_UI_RIGHT},
    {"d", .command = TN_UI_RIGHT},
    {"tab", .command = TN_UI_TAB},
    {"enter", .command = TN_UI_CHOOSE},
    {"keypad_enter", .command = TN_UI_CHOOSE},
    {"space", .command = TN_UI_CHOOSE},
    {"escape", .command = TN_UI_BACK},
    {"backspace", .command = TN_UI_BACK},
    {"up", true, false, TN_UI_UP},
    {"down", true, false, TN_UI_DOWN},
    {"left", true, false, TN_UI_LEFT},
    {"right", true, false, TN_UI_RIGHT},
    {"left_y", true, false, TN_UI_UP},
    {"left_y", true, true, TN_UI_DOWN},
    {"left_x", true, true, TN_UI_LEFT},
    {"left_x", true, false, TN_UI_RIGHT},
    {"a", true, false, TN_UI_CHOOSE},
    {"b", true, false, TN_UI_BACK},
};

/* A gamepad's source without its prefix, or NULL for any other. */
static const char *pad_part(const char *source)
{
    const char *colon = strchr(source, ':');
    return colon && strncmp(source, "pad", strlen("pad")) == 0 ? colon + 1 : NULL;
}

static tn_ui_command command_of(const tern_event *event)
{
    const char *part = pad_part(event->source);
    for (size_t i = 0; i < TERN_COUNT(commands); i++)
        if (commands[i].pad == (part != NULL) && commands[i].negative == (event->value < 0) &&
            strcmp(commands[i].name, part ? part : event->source) == 0)
            return commands[i].command;
    return TN_UI_NOTHING;
}

static bool is_direction(tn_ui_command command)
{
    return command >= TN_UI_UP && command <= TN_UI_RIGHT;
}

static void set_number(tern_ui *ui, tn_widget *widget, float number)
{
    if (widget->desc.disabled || number == widget->number)
        return;
    widget->number = number;
    tn_ui_answer(ui, (tn_answer){TN_ANSWER_NUMBER, widget->id, number});
}

void tn_ui_slide(tern_ui *ui, tn_widget *slider, float wanted)
{
    /* In doubles, so that ten steps of 0.1 make 1. */
    double steps = round(((double)wanted - slider->low) / slider->step);
    set_number(ui, slider,
               wanted >= slider->high ? slider->high
                                      : tern_clamp((float)(slider->low + steps * slider->step),
                                                   slider->low, slider->high));
}

bool tn_ui_turn(tern_ui *ui, tn_widget *widget, int steps)
{
    if (widget->kind == TN_WIDGET_SLIDER) {
        tn_ui_slide(ui, widget, widget->number + (float)steps * widget->stride);
    } else if (widget->kind == TN_WIDGET_TOGGLE || widget->kind == TN_WIDGET_CHOICE) {
        int count = (int)widget->high + 1;
        set_number(ui, widget, (float)(((int)widget->number + steps + count) % count));
    } else {
        return false;
    }
    return true;
}

void tn_ui_choose(tern_ui *ui, tn_widget *widget)
{
    if (widget->desc.disabled)
        return;
    if (widget->kind == TN_WIDGET_SLIDER && widget->number == widget->high)
        set_number(ui, widget, widget->low);
    else if (widget->kind == TN_WIDGET_TEXT_FIELD)
        tn_ui_editor_open(ui, widget, true);
    else if (widget->kind == TN_WIDGET_KEY_BINDER)
        ui->editor.id = widget->id;
    else if (!tn_ui_turn(ui, widget, 1))
        tn_ui_answer(ui, (tn_answer){TN_ANSWER_CHOSEN, widget->id});
}

/* Returns whether the interface has a use for it. */
static bool obey(tern_ui *ui, tn_ui_command command, bool shift)
{
    tn_widget *focus = tn_ui_find(ui, ui->focus);
    const tn_widget *edited = tn_ui_find(ui, ui->editor.id);
    if (edited) {
        if (edited->kind == TN_WIDGET_TEXT_FIELD)
            tn_ui_editor_dial(ui, edited, command);
    } else if (command == TN_UI_BACK) {
        if (ui->asks_back)
            tn_ui_answer(ui, (tn_answer){TN_ANSWER_BACK});
        return ui->asks_back;
    } else if (!focus || command == TN_UI_NOTHING) {
        /* A page of text that can be left can also be read. */
        return ui->asks_back && (command == TN_UI_UP || command == TN_UI_DOWN) &&
               tn_ui_scroll_by_key(ui, NULL, command == TN_UI_DOWN);
    } else if (command == TN_UI_CHOOSE) {
        tn_ui_choose(ui, focus);
    } else if (command == TN_UI_TAB) {
        tn_ui_tab(ui, focus, shift);
    } else if (command <= TN_UI_DOWN || tn_ui_has_neighbour(ui, focus) ||
               !tn_ui_turn(ui, focus, command == TN_UI_LEFT ? -1 : 1)) {
        tn_ui_move_focus(ui, focus, command);
    }
    return true;
}

static void hold(tern_ui *ui, const tern_event *event, float delay)
{
    ui->held = command_of(event);
    ui->held_seconds = -delay;
    snprintf(ui->held_source, sizeof ui->held_source, "%s", event->source);
}

static bool bind_source(tern_ui *ui, const tn_widget *binder, const tern_event *event)
{
    tn_source_kind kind = tn_source_kind_of(tn_source_find(event->source, strlen(event->source)));
    if (kind >= TN_SOURCE_MOTION || fabsf(event->value) <= TN_PRESS_LEVEL)
        return false;
    if (event->repeat)
        return true;
    char source[sizeof ui->bound];
    snprintf(source, sizeof source, "%s%s", event->value < 0 ? "-" : "", event->source);
    const char *part = pad_part(event->source);
    ui->editor.id = 0;
    if (kind == TN_SOURCE_STICK)
        hold(ui, event, INFINITY);
    if (strcmp(part ? part : source, part ? "start" : "escape") != 0)
        tn_ui_answer(ui, (tn_answer){TN_ANSWER_CHOSEN, binder->id,
                                     .text = tn_reader_of(source, strlen(source))});
    return true;
}

static bool use_pad(tern_ui *ui, const tern_event *event)
{
    tn_ui_command command = command_of(event);
    bool was_held = ui->held && strcmp(ui->held_source, event->source) == 0;
    if (was_held && command == ui->held && fabsf(event->value) > TN_RELEASE_LEVEL)
        return true;
    if (was_held)
        ui->held = TN_UI_NOTHING;
    /* A stick that is pushed askew keeps to the way that it went first. */
    bool askew = ui->held && fabsf(event->value) < 1 && is_direction(command);
    if (!command || fabsf(event->value) <= TN_PRESS_LEVEL || askew || !obey(ui, command, false))
        return askew;
    if (is_direction(command))
        hold(ui, event, repeat_delay);
    return true;
}

static bool use_key(tern_ui *ui, const tern_event *event)
{
    const tn_widget *field = tn_ui_find(ui, ui->editor.id);
    tn_ui_command command = command_of(event);
    if (event->value == 0)
        return false;
    if (field) {
        tn_ui_editor_press(ui, field, event);
        return true;
    }
    /* Or holding Enter would go on through screen after screen. */
    if (event->repeat && command >= TN_UI_CHOOSE)
        return false;
    bool used = obey(ui, command, event->shift);
    ui->editor.skips_space = strcmp(event->source, "space") == 0;
    return used;
}

bool tn_ui_handle(tern_ui *ui, const tern_event *event)
{
    const tn_widget *edited = tn_ui_find(ui, ui->editor.id);
    bool typing = edited && edited->kind == TN_WIDGET_TEXT_FIELD;
    if (!ui->widgets.count || ui->listing)
        return false;
    if (event->kind == TERN_EVENT_TEXT && typing)
        tn_ui_editor_type(ui, edited, event->text);
    if (event->kind == TERN_EVENT_COMPOSING && typing)
        snprintf(ui->editor.composing, sizeof ui->editor.composing, "%s", event->text);
    if (event->kind == TERN_EVENT_TEXT || event->kind == TERN_EVENT_COMPOSING)
        return typing;
    if (event->kind == TERN_EVENT_SOURCE && edited && !typing && bind_source(ui, edited, event))
        return true;
    if (event->kind == TERN_EVENT_POINTER || tn_source_is_mouse(event->source))
        return tn_ui_point(ui, event);
    if (pad_part(event->source))
        return use_pad(ui, event);
    return !strchr(event->source, ':') && (typing || !edited) && use_key(ui, event);
}

void tn_ui_advance(tern_ui *ui, float seconds)
{
    ui->held_seconds += ui->held ? seconds : 0;
    if (ui->held && ui->held_seconds >= 0 && !ui->settled) {
        ui->held_seconds = -repeat_interval;
        obey(ui, ui->held, false);
    }
}

void tn_ui_let_go(tern_ui *ui)
{
    ui->held = TN_UI_NOTHING;
    ui->dragged = 0;
}

/* Text is turned on as soon as a field has the focus, since a window takes a frame to do that. */
void tn_ui_adjust_mode(const tern_ui *ui, tern_input_mode *mode)
{
    const tn_widget *field = tn_ui_find(ui, ui->editor.id ? ui->editor.id : ui->focus);
    if (!field || field->kind != TN_WIDGET_TEXT_FIELD || field->desc.disabled)
        return;
    tern_rect area = tn_ui_value_area(ui, field);
    mode->typing = true;
    mode->caret = tern_vec2_make(area.x / ui->screen.x, (area.y + area.height) / ui->screen.y);
}
