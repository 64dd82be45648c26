/* Editing a text field's line, by keyboard or by gamepad. Each change is answered at once. */
#include "ui/ui.h"

#include "base/utf8.h"

static char *text_of(const tn_ui_editor *editor)
{
    return (char *)editor->text.data;
}

static size_t length_of(const tn_ui_editor *editor)
{
    return editor->text.size - 1;
}

static bool fill_with(tern_bytes *bytes, const char *text)
{
    size_t size = strlen(text) + 1;
    bytes->size = 0;
    uint8_t *copy = tern_bytes_extend(bytes, size);
    if (copy)
        memcpy(copy, text, size);
    return copy;
}

void tn_ui_editor_open(tern_ui *ui, const tn_widget *field, bool all_selected)
{
    tn_ui_editor *editor = &ui->editor;
    const char *text = tn_ui_string(ui, field->value);
    editor->id = 0;
    if (!fill_with(&editor->text, text) || !fill_with(&editor->original, text)) {
        tn_ui_lack_memory(ui);
        return;
    }
    *editor = (tn_ui_editor){field->id, editor->text, editor->original, strlen(text), all_selected};
}

void tn_ui_editor_follow(tern_ui *ui, const tn_widget *field)
{
    tn_ui_editor *editor = &ui->editor;
    const char *text = tn_ui_string(ui, field->value);
    if (strcmp(text, text_of(editor)) == 0)
        return;
    /* The caret stays as far from the end. */
    size_t after = length_of(editor) - editor->caret, length = strlen(text);
    editor->caret = after < length ? length - after : 0;
    while (tn_utf8_continues(text[editor->caret]))
        editor->caret++;
    if (!fill_with(&editor->text, text)) {
        editor->id = 0;
        tn_ui_lack_memory(ui);
    }
}

static void answer_text(tern_ui *ui, const tn_widget *field, const tern_bytes *text)
{
    tn_ui_answer(ui, (tn_answer){TN_ANSWER_TEXT, field->id,
                                 .text = tn_reader_of(text->data, text->size - 1)});
}

static void erase(tn_ui_editor *editor, size_t from, size_t to)
{
    if (editor->all_selected) {
        from = 0;
        to = length_of(editor);
    }
    memmove(text_of(editor) + from, text_of(editor) + to, length_of(editor) - to + 1);
    editor->text.size -= to - from;
    editor->caret = from;
    editor->all_selected = false;
}

/* Returns false if there is no room. */
static bool insert(tern_ui *ui, const tn_widget *field, const char *character, size_t size)
{
    tn_ui_editor *editor = &ui->editor;
    size_t rest = editor->text.size - editor->caret;
    if (editor->text.size + size > field->capacity)
        return false;
    if (!tern_bytes_extend(&editor->text, size)) {
        tn_ui_lack_memory(ui);
        return false;
    }
    char *caret = text_of(editor) + editor->caret;
    memmove(caret + size, caret, rest);
    memcpy(caret, character, size);
    editor->caret += size;
    return true;
}

/* Line breaks and tabs become spaces, and bytes that are not UTF-8 are dropped. */
void tn_ui_editor_type(tern_ui *ui, const tn_widget *field, const char *text)
{
    tn_ui_editor *editor = &ui->editor;
    bool skipped = editor->skips_space && strcmp(text, " ") == 0;
    editor->skips_space = false;
    editor->composing[0] = '\0';
    if (skipped || !*text)
        return;
    erase(editor, editor->caret, editor->caret);
    for (bool room = true; room && *text;) {
        uint32_t code;
        size_t size = tn_utf8_read(text, SIZE_MAX, &code);
        if (size && code != '\r')
            room = tn_utf8_is_control(code) ? insert(ui, field, " ", 1)
                                            : insert(ui, field, text, size);
        text += size ? size : 1;
    }
    answer_text(ui, field, &editor->text);
}

static size_t character_before(const tn_ui_editor *editor)
{
    size_t at = editor->caret;
    while (at > 0 && tn_utf8_continues(text_of(editor)[--at]))
        continue;
    return at;
}

static size_t character_after(const tn_ui_editor *editor)
{
    size_t at = editor->caret;
    while (text_of(editor)[at] && tn_utf8_continues(text_of(editor)[++at]))
        continue;
    return at;
}

static void move_caret(tn_ui_editor *editor, size_t to)
{
    editor->caret = to;
    editor->all_selected = false;
}

static void remove_between(tern_ui *ui, const tn_widget *field, size_t from, size_t to)
{
    erase(&ui->editor, from, to);
    answer_text(ui, field, &ui->editor.text);
}

static void finish(tern_ui *ui, const tn_widget *field, bool entered)
{
    tn_ui_editor *editor = &ui->editor;
    editor->id = 0;
    if (entered)
        tn_ui_answer(ui, (tn_answer){TN_ANSWER_CHOSEN, field->id});
    else if (strcmp(text_of(editor), (const char *)editor->original.data) != 0)
        answer_text(ui, field, &editor->original);
    /* The field must hear its text before it is opened again. */
    ui->settled = true;
}

void tn_ui_editor_press(tern_ui *ui, const tn_widget *field, const tern_event *event)
{
    tn_ui_editor *editor = &ui->editor;
    const char *key = event->source;
    bool enter = strcmp(key, "enter") == 0 || strcmp(key, "keypad_enter") == 0;
    editor->skips_space &= event->repeat;
    /* Until an input method has finished, the keys are its own. */
    if (editor->composing[0] || (enter && event->repeat))
        return;
    if (enter || strcmp(key, "escape") == 0) {
        finish(ui, field, enter);
    } else if (strcmp(key, "backspace") == 0) {
        remove_between(ui, field, character_before(editor), editor->caret);
    } else if (strcmp(key, "delete") == 0) {
        remove_between(ui, field, editor->caret, character_after(editor));
    } else if (strcmp(key, "home") == 0 || (strcmp(key, "left") == 0 && editor->all_selected)) {
        move_caret(editor, 0);
    } else if (strcmp(key, "left") == 0) {
        move_caret(editor, character_before(editor));
    } else if (strcmp(key, "right") == 0) {
        move_caret(editor, character_after(editor));
    } else if (strcmp(key, "end") == 0) {
        move_caret(editor, length_of(editor));
    } else if (event->control && strcmp(tern_bindings_label(ui->bindings, key).text, "A") == 0) {
        editor->caret = length_of(editor);
        editor->all_selected = true;
    } else if (!field->desc.pointer_only && strcmp(key, "tab") == 0) {
        editor->id = 0;
        tn_ui_tab(ui, field, event->shift);
    } else if (!field->desc.pointer_only && (strcmp(key, "up") == 0 || strcmp(key, "down") == 0)) {
        editor->id = 0;
        tn_ui_move_focus(ui, field, key[0] == 'u' ? TN_UI_UP : TN_UI_DOWN);
    }
}

/* Up and down turn the last letter, right adds one and left takes one off. Each word begins with a
 * capital. */
void tn_ui_editor_dial(tern_ui *ui, const tn_widget *field, tn_ui_command command)
{
    static const char small[] = "abcdefghijklmnopqrstuvwxyz 0123456789.-:";
    static const char capital[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ 0123456789.-:";
    const size_t letters = strlen(small);
    tn_ui_editor *editor = &ui->editor;
    if (command >= TN_UI_CHOOSE) {
        finish(ui, field, command == TN_UI_CHOOSE);
        return;
    }
    move_caret(editor, length_of(editor));
    size_t place = 0, last = character_before(editor);
    if (command <= TN_UI_DOWN && last < editor->caret) {
        while (place < letters && small[place] != text_of(editor)[last] &&
               capital[place] != text_of(editor)[last])
            place++;
        place = (place + (command == TN_UI_UP ? 1 : letters - 1)) % letters;
    }
    if (command != TN_UI_RIGHT)
        erase(editor, last, editor->caret);
    bool begins_word = editor->caret == 0 || text_of(editor)[editor->caret - 1] == ' ';
    if (command != TN_UI_LEFT)
        insert(ui, field, (begins_word ? capital : small) + place, 1);
    answer_text(ui, field, &editor->text);
}
