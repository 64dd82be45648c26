/* Builds the tree from libyaml's events. Its own loader would take any depth, alias cycles and
 * duplicate keys. */
#include "yaml/tree.h"

#include "base/text.h"
#include "yaml/libyaml.h"

#include <stdio.h>
#include <string.h>

/* With aliases expanded, counting one for each node and each byte of text. */
enum {
    MAX_WEIGHT = 2 * TN_MAX_YAML_BYTES
};

#define NO_BREAK_SPACE "\xc2\xa0"

typedef struct anchor {
    const tn_yaml *node; /* NULL until it has ended. */
    size_t weight;
    int height;
} anchor;

/* A collection that has begun and not ended. */
typedef struct level {
    tn_yaml *node, *last;
    const tn_yaml *key; /* Waiting for its value. */
    anchor *anchor;
    size_t weight_before;
    int height;
    const tn_yaml *glued; /* Digits that follow digits and a comma, with no space. */
    bool spaced;          /* Other items do have a space before them. */
} level;

typedef struct builder {
    tn_text_reader *reader;
    const tn_source *source;
    const tn_yaml *root;
    size_t weight;
    yaml_mark_t scalar_end;
    int depth;
    level levels[TN_YAML_MAX_DEPTH];
} builder;

static tn_yaml *new_node(builder *b, const yaml_event_t *event, tn_yaml_kind kind)
{
    tn_yaml node = {.file = b->source->file,
                    .text = "",
                    .line = (uint32_t)event->start_mark.line + 1,
                    .column = (uint32_t)event->start_mark.column + 1,
                    .kind = kind};
    tn_yaml *copy = TN_NEW(b->reader, tn_yaml);
    if (copy)
        *copy = node;
    return copy;
}

static bool add_key(builder *b, level *mapping, tn_yaml *key)
{
    if (key->kind == TN_SEQUENCE || key->kind == TN_MAPPING)
        return tn_yaml_expected(b->reader, key, "a name as the key");
    const tn_yaml *twin = tn_reader_recall(b->reader, mapping->node, key->text);
    if (twin)
        return tn_yaml_fail(b->reader, key, "duplicate key \"%.80s\"; the first is on line %u",
                            key->text, twin->line);
    mapping->key = key;
    return tn_reader_remember(b->reader, mapping->node, key->text, key);
}

/* Puts a finished node in its place. */
static bool add_node(builder *b, tn_yaml *node, size_t weight, int height)
{
    b->weight += weight;
    if (b->weight > MAX_WEIGHT)
        return tn_yaml_exceeds(b->reader, node, MAX_WEIGHT >> 20, "MiB once aliases are expanded");
    if (b->depth + height > TN_YAML_MAX_DEPTH)
        return tn_yaml_exceeds(b->reader, node, TN_YAML_MAX_DEPTH, "levels of nesting");
    if (b->depth == 0) {
        if (b->root && node->kind != TN_NULL)
            return tn_yaml_fail(b->reader, node, "a second document; a file holds only one");
        b->root = b->root ? b->root : node;
        return true;
    }
    level *parent = &b->levels[b->depth - 1];
    if (parent->height <= height)
        parent->height = height + 1;
    if (parent->node->kind == TN_MAPPING && !parent->key)
        return add_key(b, parent, node);
    node->key = parent->key;
    parent->key = NULL;
    *(parent->last ? &parent->last->next : &parent->node->first) = node;
    parent->last = node;
    parent->node->count++;
    return true;
}

static bool begin_anchor(builder *b, const yaml_char_t *name, anchor **made)
{
    if (!name)
        return true;
    const char *copy = tn_reader_copy(b->reader, name, strlen((const char *)name));
    *made = copy ? TN_NEW(b->reader, anchor) : NULL;
    return *made && tn_reader_remember(b->reader, b->source->text, copy, *made);
}

static bool check_tag(builder *b, const tn_yaml *node, const yaml_char_t *tag)
{
    if (!tag || !strcmp((const char *)tag, YAML_STR_TAG))
        return true;
    return tn_yaml_fail(b->reader, node, "YAML's tags are not supported; quote a leading !");
}

/* To YAML, `[1,5, 2]` has three items and `{x: 1,5}` has two keys. */
static void note_commas(builder *b, const tn_yaml *node, yaml_mark_t start)
{
    level *parent = b->depth ? &b->levels[b->depth - 1] : NULL;
    if (!parent || !parent->last || parent->key || start.line != b->scalar_end.line)
        return;
    const char *before = parent->last->text;
    if (start.column > b->scalar_end.column + 1)
        parent->spaced = true;
    else if (*before && tn_is_digit(before[strlen(before) - 1]) && tn_is_digit(*node->text) &&
             !strchr(before, '.') && !strchr(node->text, '.'))
        parent->glued = parent->last;
}

static bool check_unquoted(builder *b, const tn_yaml *node)
{
    const char *text = node->text;
    if (!strcmp(text, "<<"))
        return tn_yaml_fail(b->reader, node, "YAML's << is not supported; use a prefab");
    if (!strncmp(text, "//", 2) || strstr(text, " //"))
        return tn_yaml_fail(b->reader, node, "a comment starts with #, not //; if text, quote it");
    if (!strncmp(text, NO_BREAK_SPACE, 2) || strstr(text, ":" NO_BREAK_SPACE))
        return tn_yaml_fail(b->reader, node, "a no-break space; use an ordinary one");
    return true;
}

static bool spells_null(const char *text)
{
    return !*text || !strcmp(text, "~") || !strcmp(text, "null") || !strcmp(text, "Null") ||
           !strcmp(text, "NULL");
}

static bool on_scalar(builder *b, const yaml_event_t *event)
{
    size_t length = event->data.scalar.length;
    tn_yaml *node = new_node(b, event, TN_SCALAR);
    anchor *named = NULL;
    if (!node || !(node->text = tn_reader_copy(b->reader, event->data.scalar.value, length)) ||
        !check_tag(b, node, event->data.scalar.tag) ||
        !begin_anchor(b, event->data.scalar.anchor, &named))
        return false;
    if (strlen(node->text) != length)
        return tn_yaml_fail(b->reader, node, "text cannot hold a zero character");
    if (event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE && !event->data.scalar.tag) {
        if (!check_unquoted(b, node))
            return false;
        node->kind = spells_null(node->text) ? TN_NULL : TN_SCALAR;
        note_commas(b, node, event->start_mark);
    }
    b->scalar_end = event->end_mark;
    if (named)
        *named = (anchor){node, 1 + length, 0};
    return add_node(b, node, 1 + length, 0);
}

static bool on_alias(builder *b, const yaml_event_t *event)
{
    const char *name = (const char *)event->data.alias.anchor;
    const anchor *named = tn_reader_recall(b->reader, b->source->text, name);
    tn_yaml *node = new_node(b, event, TN_NULL);
    if (!node)
        return false;
    if (!named)
        return tn_yaml_fail(b->reader, node, "no anchor &%.80s comes before this alias", name);
    if (!named->node)
        return tn_yaml_fail(b->reader, node, "a cycle: the alias *%.80s is inside itself", name);
    node->kind = named->node->kind;
    node->text = named->node->text;
    node->first = named->node->first;
    node->count = named->node->count;
    return add_node(b, node, named->weight, named->height);
}

static bool on_begin(builder *b, const yaml_event_t *event, tn_yaml_kind kind,
                     const yaml_char_t *anchor_name, const yaml_char_t *tag)
{
    tn_yaml *node = new_node(b, event, kind);
    if (!node || !check_tag(b, node, tag))
        return false;
    if (b->depth == TN_YAML_MAX_DEPTH)
        return tn_yaml_exceeds(b->reader, node, TN_YAML_MAX_DEPTH, "levels of nesting");
    level *begun = &b->levels[b->depth++];
    *begun = (level){.node = node, .weight_before = b->weight, .height = 1};
    return begin_anchor(b, anchor_name, &begun->anchor);
}

static bool on_end(builder *b)
{
    const level *ended = &b->levels[--b->depth];
    if (ended->glued && (ended->spaced || ended->node->kind == TN_MAPPING))
        return tn_yaml_fail(b->reader, ended->glued,
                            "this looks like a decimal comma; use a point, or else put a space "
                            "after each comma");
    if (ended->anchor)
        *ended->anchor = (anchor){ended->node, 1 + b->weight - ended->weight_before, ended->height};
    return add_node(b, ended->node, 1, ended->height);
}

static bool on_event(builder *b, const yaml_event_t *event)
{
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return on_scalar(b, event);
    case YAML_ALIAS_EVENT:
        return on_alias(b, event);
    case YAML_SEQUENCE_START_EVENT:
        return on_begin(b, event, TN_SEQUENCE, event->data.sequence_start.anchor,
                        event->data.sequence_start.tag);
    case YAML_MAPPING_START_EVENT:
        return on_begin(b, event, TN_MAPPING, event->data.mapping_start.anchor,
                        event->data.mapping_start.tag);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        return on_end(b);
    case YAML_STREAM_END_EVENT:
        return b->root || (b->root = new_node(b, event, TN_NULL));
    default:
        return true;
    }
}

static bool fail_to_parse(builder *b, const yaml_parser_t *parser)
{
    if (parser->error == YAML_MEMORY_ERROR || !parser->problem) {
        tern_error_set(&b->reader->error, TERN_ERROR_MEMORY, "out of memory");
        return false;
    }
    char detail[160] = "";
    if (parser->error == YAML_READER_ERROR) {
        snprintf(detail, sizeof detail, "%s; save it as plain text in UTF-8", parser->problem);
        return tn_source_fail(b->reader, b->source, parser->problem_offset, detail);
    }
    if (parser->context)
        snprintf(detail, sizeof detail, " %s from line %zu", parser->context,
                 parser->context_mark.line + 1);
    tn_yaml place = {.file = b->source->file,
                     .line = (uint32_t)parser->problem_mark.line + 1,
                     .column = (uint32_t)parser->problem_mark.column + 1};
    return tn_yaml_fail(b->reader, &place, "%s%s%s", tn_libyaml_likely_cause(b->source, parser),
                        parser->problem, detail);
}

static bool read_events(builder *b, yaml_parser_t *parser)
{
    for (bool ended = false; !ended;) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event))
            return fail_to_parse(b, parser);
        bool taken = on_event(b, &event);
        ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
        if (!taken)
            return false;
    }
    return true;
}

const tn_yaml *tn_yaml_parse(tn_text_reader *reader, tn_source *source)
{
    if (!tn_source_decode(reader, source) || !tn_libyaml_prepare(reader, source))
        return NULL;

    builder b = {.reader = reader, .source = source};
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser)) {
        fail_to_parse(&b, &parser);
        return NULL;
    }
    yaml_parser_set_encoding(&parser, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&parser, (const unsigned char *)source->text, source->size);
    bool parsed = read_events(&b, &parser);
    yaml_parser_delete(&parser);
    return parsed ? b.root : NULL;
}
