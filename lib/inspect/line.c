#include "inspect/line.h"

#include "base/text.h"
#include "base/utf8.h"
#include "yaml/field_text.h"

static void cut_short(tn_line *line)
{
    static const char ellipsis[] = "...";
    size_t end = TN_LINE_SIZE - sizeof ellipsis;
    while (end > 0 && tn_utf8_continues(line->text[end]))
        end--;
    memcpy(line->text + end, ellipsis, sizeof ellipsis);
    line->length = TN_LINE_SIZE;
}

static void accept(tn_line *line, size_t added)
{
    for (char *c = line->text + line->length; *c;) {
        size_t printable = tn_utf8_printable(c);
        if (!printable)
            *c++ = '?';
        c += printable;
    }
    line->length += added;
    if (line->length >= TN_LINE_SIZE)
        cut_short(line);
}

void tn_line_add(tn_line *line, const char *format, ...)
{
    if (line->length == TN_LINE_SIZE)
        return;
    tn_text rest = tn_text_into(line->text + line->length, TN_LINE_SIZE - line->length);
    va_list arguments;
    va_start(arguments, format);
    tn_text_add_list(&rest, format, arguments);
    va_end(arguments);
    accept(line, rest.length);
}

void tn_line_add_entity(tn_line *line, const char *name, tern_entity entity)
{
    tn_line_add(line, "%s%s#%u", name, *name ? " " : "", (unsigned)entity.slot);
}

void tn_line_add_field(tn_line *line, tern_world *world, tn_path_index *paths,
                       const tern_field *field, const void *value)
{
    if (line->length < TN_LINE_SIZE)
        accept(line, tn_field_format(
                         world, paths, field, value,
                         tn_text_into(line->text + line->length, TN_LINE_SIZE - line->length)));
}
