/* Answers, kept as the bytes that a recording holds. Those may be damaged, so a widget checks what
 * it is given. */
#include "ui/ui.h"

void tn_ui_answer(tern_ui *ui, tn_answer answer)
{
    size_t before = ui->answers.size;
    tn_writer out = {&ui->answers};
    tn_write_number(&out, answer.kind);
    tn_write_fixed(&out, answer.id, sizeof answer.id);
    tn_write_words(&out, &answer.number, sizeof answer.number);
    tn_write_blob(&out, answer.text.at, answer.text.at ? tn_reader_left(&answer.text) : 0);
    if (out.failed) {
        ui->answers.size = before;
        tn_ui_lack_memory(ui);
    }
    ui->settled |= answer.kind >= TN_ANSWER_CHOSEN && !out.failed;
}

bool tn_ui_next_answer(tn_reader *answers, tn_answer *answer)
{
    *answer = (tn_answer){(tn_answer_kind)tn_read_number(answers, TN_ANSWER_BACK)};
    answer->id = tn_read_fixed(answers, sizeof answer->id);
    tn_read_words(answers, &answer->number, sizeof answer->number);
    answer->text = tn_read_blob(answers);
    return !answers->failed && isfinite(answer->number);
}

bool tn_ui_answered(const tern_ui *ui, const tn_widget *widget, tn_answer_kind kind,
                    tn_answer *answer)
{
    bool found = false;
    tn_reader answers = tn_reader_of(ui->answers.data, ui->answers.size);
    for (tn_answer next; widget && !widget->desc.disabled && tn_ui_next_answer(&answers, &next);) {
        if (next.kind == kind && next.id == widget->id) {
            *answer = next;
            found = true;
        }
    }
    return found;
}
