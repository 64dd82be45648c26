#include "store/data_folders.h"

#include "config.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tern/world.h>
#include <unistd.h>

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

size_t tn_folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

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
    char tried[TERN_ERROR_SIZE];
} search;

static bool is_in(search *s, const char *place)
{
    if (!place)
        return false;
    const char *slash = *place && place[strlen(place) - 1] != '/' ? "/" : "";
    int length = snprintf(s->found->text, TERN_PATH_SIZE, "%s%s%s", place, slash, s->name);
    if (length < TERN_PATH_SIZE && access(s->found->text, F_OK) == 0)
        return true;
    size_t used = strlen(s->tried);
    snprintf(s->tried + used, sizeof s->tried - used, "%s%s", used ? ", " : "", s->found->text);
    return false;
}

static bool is_beside_program(search *s)
{
    char program[TERN_PATH_SIZE] = "";
    if (readlink("/proc/self/exe", program, sizeof program - 1) <= 0)
        return false;
    program[tn_folder_length(program)] = '\0';
    return is_in(s, program);
}

static bool is_anywhere(search *s, const folders *scenes)
{
    if (*s->name == '/')
        return is_in(s, "");
    for (const folder *each = scenes ? scenes->first : NULL; each; each = each->next)
        if (is_in(s, each->path))
            return true;
    return is_in(s, "") || is_in(s, getenv("TERN_DATA_PATH")) || is_beside_program(s) ||
           is_in(s, TERN_DATA_DIR) || is_in(s, TERN_SOURCE_DIR);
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
    search s = {name, &path, ""};
    if (!is_anywhere(&s, scenes))
        return tern_error_set(error, TERN_ERROR_NOT_FOUND, "%s: no such file; tried %s", name,
                              s.tried);
    *found = path;
    return TERN_OK;
}
