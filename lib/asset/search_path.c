#include "asset/loader.h"

#include "base/text.h"
#include "config.h"
#include "os/os.h"

#include <stdlib.h>
#include <tern/world.h>

typedef struct folder {
    struct folder *next;
    size_t length;
    char path[];
} folder;

typedef struct folders {
    folder *first;
} folders;

static void free_folders(tern_world *world, void *service)
{
    for (folder *next, *each = ((folders *)service)->first; each; each = next) {
        next = each->next;
        tern_free(&tern_world_options(world)->allocator, each, sizeof *each + each->length + 1);
    }
}

static const tern_service_def folders_def = {"data folders", sizeof(folders), free_folders};

bool tn_data_folders_add(tern_world *world, const char *file)
{
    folders *list = TERN_SERVICE(world, folders);
    if (!list)
        return false;
    size_t length = tn_folder_length(file);
    folder **link = &list->first;
    while (*link && ((*link)->length != length || memcmp((*link)->path, file, length) != 0))
        link = &(*link)->next;
    folder *added = *link;
    if (added)
        *link = added->next;
    else
        added = tern_allocate(&tern_world_options(world)->allocator, sizeof *added + length + 1);
    if (!added)
        return false;
    memcpy(added->path, file, length);
    added->length = length;
    added->next = list->first;
    list->first = added;
    return true;
}

typedef struct search {
    const char *name;
    tern_file_path *found;
    tn_text tried;
} search;

static bool is_in(search *s, const char *place, const char *subfolder)
{
    if (!place)
        return false;
    tn_text path = tn_text_into(s->found->text, TERN_PATH_SIZE);
    const char *slash = *place && place[strlen(place) - 1] != '/' ? "/" : "";
    tn_text_add(&path, "%s%s%s%s", place, slash, subfolder, s->name);
    if (path.length < path.capacity && tn_file_stamp(path.chars).kind)
        return true;
    tn_text_add(&s->tried, "%s%s", s->tried.length ? ", " : "", path.chars);
    return false;
}

static bool is_anywhere(search *s, const folders *scenes)
{
    if (tn_path_is_absolute(s->name))
        return is_in(s, "", "");
    for (const folder *each = scenes ? scenes->first : NULL; each; each = each->next)
        if (is_in(s, each->path, ""))
            return true;
    if (is_in(s, "", "") || is_in(s, getenv("TERN_DATA_PATH"), ""))
        return true;
    tern_file_path program;
    return (tn_program_folder(&program) &&
            (is_in(s, program.text, "") || is_in(s, program.text, "tern-data/"))) ||
           is_in(s, TERN_DATA_DIR, "");
}

tern_status tern_file_find(tern_world *world, const char *name, tern_file_path *found,
                           tern_error *error)
{
    if (!name || !*name || !found)
        return tern_error_set(error, TERN_ERROR_ARGUMENT, "finding a file needs its name");
    const folders *scenes = world ? TERN_SERVICE(world, folders) : NULL;
    if (world && !scenes)
        return tern_error_set(error, TERN_ERROR_MEMORY, "out of memory finding %s", name);
    tern_file_path path;
    char tried[TERN_ERROR_SIZE];
    search s = {name, &path, tn_text_into(tried, sizeof tried)};
    if (!is_anywhere(&s, scenes))
        return tern_error_set(error, TERN_ERROR_NOT_FOUND, "%s: no such file; tried %s", name,
                              tried);
    *found = path;
    return TERN_OK;
}
