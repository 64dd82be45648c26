#include "yaml/libyaml.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* libyaml takes a tab for indentation even where nothing follows it but a comment. */
static void blank_harmless_tabs(char *text)
{
    while (*text) {
        size_t indent = strspn(text, " \t");
        if (strchr("#\r\n", text[indent]))
            memset(text, ' ', indent);
        text += strcspn(text, "\r\n");
        text += strspn(text, "\r\n");
    }
}

static uint32_t escaped_unit(const char *text)
{
    char digits[5] = "";
    if (strncmp(text, "\\u", 2) != 0 || tn_text_length(text, 6) < 6)
        return 0;
    memcpy(digits, text + 2, 4);
    return strspn(digits, "0123456789abcdefABCDEF") == 4 ? (uint32_t)strtoul(digits, NULL, 16) : 0;
}

/* JSON escapes a character past U+FFFF as two halves, which libyaml refuses. */
static void join_json_escapes(tn_source *source)
{
    enum {
        HALF = 6,
        WHOLE = 10
    };
    const char *from = source->text + strspn(source->text, " \t\r\n");
    if (from[0] != '{' || from[1 + strspn(from + 1, " \t\r\n")] != '"')
        return;
    const char *end = source->text + source->size;
    char *to = source->text;
    for (from = to; from < end;) {
        uint32_t high = escaped_unit(from);
        uint32_t code = high ? tn_surrogates_join(high, escaped_unit(from + HALF)) : 0;
        if (code) {
            to += snprintf(to, WHOLE + 1, "\\U%08X", code);
            from += 2 * HALF;
            continue;
        }
        if (*from == '\\' && from + 1 < end)
            *to++ = *from++;
        *to++ = *from++;
    }
    *to = '\0';
    source->size = (size_t)(to - source->text);
}

/* libyaml compares each %TAG with all before it, before it gives any event. */
static bool check_directives(tn_text_reader *reader, const tn_source *source)
{
    enum {
        MAX_DIRECTIVES = 1000
    };
    int count = 0;
    for (size_t at = 0; at < source->size; at++)
        if (source->text[at] == '%' && !strncmp(source->text + at, "%TAG", 4) &&
            ++count > MAX_DIRECTIVES)
            return tn_source_fail(reader, source, at, "too many %TAG directives");
    return true;
}

bool tn_libyaml_prepare(tn_text_reader *reader, tn_source *source)
{
    blank_harmless_tabs(source->text);
    join_json_escapes(source);
    return check_directives(reader, source);
}

static const char *line_at(const char *text, size_t line)
{
    for (; line > 0 && *text; text++)
        line -= *text == '\n' || (*text == '\r' && text[1] != '\n');
    return text;
}

static bool has_bare_color(const char *line)
{
    const char *found = strstr(line, ": #");
    return found && found < line + strcspn(line, "\r\n");
}

const char *tn_libyaml_likely_cause(const tn_source *source, const yaml_parser_t *parser)
{
    const char *line = line_at(source->text, parser->problem_mark.line);
    size_t indent = strspn(line, " ");
    if (line[indent] == '\t')
        return "a tab as indentation; use spaces: ";
    if (!strncmp(line + indent, "//", 2))
        return "a comment starts with #, not //: ";
    if (!strncmp(line + indent, "```", 3))
        return "remove the Markdown fence: ";
    if (!strncmp(line + indent, "<<<<<<<", 7) || strstr(source->text, "\n<<<<<<< "))
        return "the file holds a merge conflict: ";
    size_t before = parser->problem_mark.line ? parser->problem_mark.line - 1 : 0;
    if (parser->context && strstr(parser->context, "flow") &&
        (has_bare_color(line_at(source->text, before)) || has_bare_color(line)))
        return "an unquoted # starts a comment, so quote a colour: ";
    if (strstr(parser->problem, "mapping values") || strstr(parser->problem, "expected key"))
        return "check the indentation, and that each key has a colon and a space: ";
    return "";
}
