/* The files of a scene. The recursion is bounded by TERN_MAX_SCENE_INCLUDE_DEPTH. */
#include "base/spelling.h"
#include "scenefile/plan.h"
#include "yaml/value_read.h"

#include <string.h>

#if TERN_MAX_SCENE_BYTES != TN_MAX_YAML_BYTES
#error "one file may hold a whole scene"
#endif

/* A plan's `sources` have a blob for each time that a file was asked for: its text, or nothing if
 * it was included already. With `kept`, the text comes from those and not from the disk. */
static bool read_file(tn_plan *plan, tn_reader *kept, const char *path, const tn_yaml *asked_at,
                      int depth);

static bool check_sections(tn_text_reader *reader, const tn_yaml *root)
{
    const char *const *sections =
        TERN_NAMES("version", "include", "systems", TN_SHARED_GROUP, TN_PREFAB_GROUP, "entities");
    if (root->kind != TN_MAPPING)
        return true;
    TN_EACH_YAML (root, section) {
        tn_spelling spelling = {.typed = section->key->text};
        tn_spelling_offer_all(&spelling, sections);
        if (!spelling.nearest || strcmp(spelling.nearest, spelling.typed) != 0)
            return tn_yaml_fail(reader, section->key, "unknown section \"%.80s\"%s", spelling.typed,
                                tn_spelling_hint(&spelling));
    }
    return true;
}

/* A later version may have other sections, and a mistyped "version" is an unknown one. */
static bool check_outline(tn_text_reader *reader, const tn_yaml *root)
{
    uint32_t version;
    if (!tn_yaml_at(root, "version") && !check_sections(reader, root))
        return false;
    return tn_read_version(reader, root, TERN_SCENE_VERSION, &version) &&
           check_sections(reader, root);
}

static bool include(tn_plan *plan, tn_reader *kept, const tn_plan_file *from, const tn_yaml *name,
                    int depth)
{
    tn_text_reader *reader = &plan->reader;
    if (name->kind != TN_SCALAR || !*name->text)
        return tn_yaml_expected(reader, name, "the name of a file");
    if (!from->path)
        return tn_yaml_fail(reader, name, "a scene that is not in a file cannot include one");
    if (depth > TERN_MAX_SCENE_INCLUDE_DEPTH)
        return tn_yaml_exceeds(reader, name, TERN_MAX_SCENE_INCLUDE_DEPTH, "levels of includes");
    size_t folder = tn_path_is_absolute(name->text) ? 0 : tn_folder_length(from->path);
    size_t size = strlen(name->text) + 1;
    char *path = tn_reader_allocate(reader, folder + size);
    if (!path)
        return false;
    memcpy(path, from->path, folder);
    memcpy(path + folder, name->text, size);
    for (char *c = path + folder; (c = strchr(c, '\\'));)
        *c = '/';
    return read_file(plan, kept, path, name, depth);
}

static bool parse_file(tn_plan *plan, tn_reader *kept, tn_plan_file *file, tn_source *source,
                       int depth)
{
    file->root = tn_yaml_parse(&plan->reader, source);
    if (!file->root || !check_outline(&plan->reader, file->root))
        return false;
    const tn_yaml *includes = tn_yaml_at(file->root, "include");
    if (includes && includes->kind == TN_SEQUENCE) {
        TN_EACH_YAML (includes, name)
            if (!include(plan, kept, file, name, depth + 1))
                return false;
    } else if (includes && includes->kind != TN_NULL &&
               !include(plan, kept, file, includes, depth + 1)) {
        return false;
    }
    file->finished = true;
    *(plan->last_finished ? &plan->last_finished->next_finished : &plan->first_finished) = file;
    plan->last_finished = file;
    return true;
}

static tn_plan_file *add_file(tn_plan *plan, const char *path, tn_stamp stamp)
{
    tn_plan_file *file = TN_NEW(&plan->reader, tn_plan_file);
    if (!file)
        return NULL;
    *file = (tn_plan_file){.next = plan->files, .path = path, .stamp = stamp};
    plan->file_count++;
    return plan->files = file;
}

static bool check_include(tn_plan *plan, const tn_plan_file *file, const tn_yaml *name)
{
    tn_text_reader *reader = &plan->reader;
    if (file->stamp.kind == TN_FILE_OTHER)
        return tn_yaml_fail(reader, name, "%s is not an ordinary file", file->path);
    if (plan->file_count > TERN_MAX_SCENE_FILES)
        return tn_yaml_exceeds(reader, name, TERN_MAX_SCENE_FILES, "files");
    if (plan->text_size + file->stamp.size > TERN_MAX_SCENE_BYTES)
        return tn_yaml_exceeds(reader, name, TERN_MAX_SCENE_BYTES >> 20, "MiB of text");
    return true;
}

static bool keep_source(tn_plan *plan, const char *text, size_t size)
{
    tn_writer out = {&plan->sources};
    if (plan->watched)
        tn_write_blob(&out, text, size);
    return !out.failed || tn_plan_out_of_memory(plan);
}

static bool read_kept_file(tn_plan *plan, tn_reader *kept, const char *path, int depth)
{
    tn_reader text = tn_read_blob(kept);
    size_t size = tn_reader_left(&text);
    if (depth > 0 && !size)
        return keep_source(plan, "", 0);
    tn_source source = {.file = path};
    tn_plan_file *file = add_file(plan, path, (tn_stamp){0});
    return file && tn_source_copy(&plan->reader, &source, (const char *)text.at, size) &&
           keep_source(plan, source.text, source.size) &&
           parse_file(plan, kept, file, &source, depth);
}

static bool read_file(tn_plan *plan, tn_reader *kept, const char *path, const tn_yaml *asked_at,
                      int depth)
{
    if (kept)
        return read_kept_file(plan, kept, path, depth);
    tn_text_reader *reader = &plan->reader;
    /* The stamp comes first, so that a write during the read is seen as a change. */
    tn_stamp stamp = tn_file_stamp(path);
    for (const tn_plan_file *known = plan->files; known; known = known->next)
        if (stamp.kind && known->stamp.identity == stamp.identity)
            return known->finished
                       ? keep_source(plan, "", 0)
                       : tn_yaml_fail(reader, asked_at, "a cycle: %s includes itself", known->path);

    tn_plan_file *file = add_file(plan, path, stamp);
    if (!file || (asked_at && !check_include(plan, file, asked_at)))
        return false;
    tn_source source = {.file = path};
    if (!tn_source_read(reader, &source))
        return asked_at && tn_yaml_blame(reader, asked_at, reader->error.status);
    plan->text_size += source.size;
    return keep_source(plan, source.text, source.size) &&
           parse_file(plan, NULL, file, &source, depth);
}

bool tn_plan_read(tn_plan *plan, const char *path, const char *text, size_t size)
{
    if (path) {
        path = tn_reader_copy(&plan->reader, path, strlen(path));
        return path && read_file(plan, NULL, path, NULL, 0);
    }
    tn_source source = {.file = "<text>"};
    tn_plan_file *file = add_file(plan, NULL, (tn_stamp){0});
    return file && tn_source_copy(&plan->reader, &source, text, size) &&
           parse_file(plan, NULL, file, &source, 0);
}

bool tn_plan_read_sources(tn_plan *plan, const char *path, tn_reader sources)
{
    path = tn_reader_copy(&plan->reader, path, strlen(path));
    return path && read_kept_file(plan, &sources, path, 0);
}

bool tn_plan_is_outdated(const tn_plan *plan)
{
    for (const tn_plan_file *file = plan->files; file; file = file->next)
        if (tn_file_stamp(file->path).version != file->stamp.version)
            return true;
    return false;
}
