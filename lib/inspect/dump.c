/* The world and its trace, written to a file. */
#include "inspect/outline.h"
#include "inspect/trace.h"

#include <tern/inspect.h>
#include <tern/tree.h>

/* These keep the text, and the time to write it, in proportion to the number of entities. */
enum {
    DEEPEST_INDENT = 32,
    MOST_REFERENCES_SEARCHED = 32
};

enum {
    INDENT_SPACES = 2
};

typedef struct printer {
    FILE *file;
    int indent;
} printer;

static void print_row(void *user, const tn_row *row)
{
    const printer *out = user;
    if (row->ref.field)
        fprintf(out->file, "%*s%s: %s\n", out->indent + 2 * INDENT_SPACES, "", row->label.text,
                row->detail.text);
    else
        fprintf(out->file, "%*s%s (%s)\n", out->indent + INDENT_SPACES, "", row->label.text,
                row->detail.text);
}

static void print_heading(const printer *out, const tn_tree_cursor *cursor)
{
    tn_line line = {0};
    tn_line_add_entity(&line, tern_entity_name(cursor->world, cursor->entity), cursor->entity);
    if (cursor->depth > DEEPEST_INDENT)
        tn_line_add(&line, " (depth %zu)", cursor->depth);
    if (!tern_entity_enabled(cursor->world, cursor->entity))
        tn_line_add(&line, " (disabled)");
    fprintf(out->file, "%*sentity %s\n", out->indent, "", line.text);
}

static tern_status finish_writing(tern_world *world, FILE *file)
{
    if (fflush(file) != 0 || ferror(file))
        return tern_world_fail(world, TERN_ERROR_IO, "cannot write the dump to its file");
    return TERN_OK;
}

tern_status tern_world_dump(tern_world *world, tern_entity root, FILE *file)
{
    if (!world || !file)
        return tern_world_fail(world, TERN_ERROR_ARGUMENT, "a dump needs a file");
    if (!TERN_IS_NULL(root) && !tern_entity_alive(world, root))
        return tern_world_fail(world, TERN_ERROR_HANDLE, "cannot dump a stale entity");

    printer out = {file};
    tn_path_index paths = {0};
    tn_outline outline = {world, MOST_REFERENCES_SEARCHED, print_row, &out, &paths};
    tern_status status = TERN_OK;
    for (tn_tree_cursor cursor = tn_tree_cursor_begin(world, root);
         !status && !TERN_IS_NULL(cursor.entity); tn_tree_cursor_next(&cursor, true)) {
        out.indent =
            INDENT_SPACES * (cursor.depth < DEEPEST_INDENT ? (int)cursor.depth : DEEPEST_INDENT);
        print_heading(&out, &cursor);
        status = tn_outline_entity(&outline, cursor.entity);
    }
    tn_path_index_free(world, &paths);
    return status ? status : finish_writing(world, file);
}

tern_status tern_trace_dump(tern_world *world, tern_entity entity, FILE *file)
{
    if (!world || !file)
        return tern_world_fail(world, TERN_ERROR_ARGUMENT, "a dump needs a file");
    const tn_trace *trace = tn_trace_find(world);
    if (!trace)
        return tern_world_fail(world, TERN_ERROR_STATE, "no trace to dump: call tern_trace_start");

    for (size_t age = trace->count; age-- > 0;) {
        const tn_traced *message = tn_trace_message(trace, age);
        if (!TERN_IS_NULL(entity) && !tn_traced_involves(message, entity))
            continue;
        tn_line line = {0};
        tn_traced_add_route(message, &line);
        tn_traced_add_payload(message, world, &line);
        fprintf(file, "tick %llu: %s\n", (unsigned long long)message->tick, line.text);
    }
    return finish_writing(world, file);
}
