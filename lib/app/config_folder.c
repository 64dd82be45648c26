/* Where a program keeps its user's settings, by the XDG base directory rules. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <tern/program.h>

static bool is_absolute(const char *path)
{
    return path && path[0] == '/';
}

static int make_folder(const char *path)
{
    struct stat found;
    if (stat(path, &found) == 0)
        return S_ISDIR(found.st_mode) ? 0 : ENOTDIR;
    return mkdir(path, S_IRWXU) == 0 || errno == EEXIST ? 0 : errno;
}

/* Returns 0 or an errno value. */
static int make_folders(char *path)
{
    int cause = 0;
    for (char *slash = strchr(path + 1, '/'); slash && !cause; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        cause = make_folder(path);
        *slash = '/';
    }
    return cause ? cause : make_folder(path);
}

tern_status tern_config_folder(const char *name, char *path, size_t size, tern_error *error)
{
    if (!name || !name[0] || name[0] == '.' || strchr(name, '/') || !path || size == 0)
        return tern_error_set(error, TERN_ERROR_ARGUMENT,
                              "a config folder needs a plain name, and room for its path");
    path[0] = '\0';
    const char *config = getenv("XDG_CONFIG_HOME"), *home = getenv("HOME");
    if (!is_absolute(config) && !is_absolute(home))
        return tern_error_set(error, TERN_ERROR_NOT_FOUND,
                              "there is no config folder: set HOME or XDG_CONFIG_HOME");
    int length = is_absolute(config) ? snprintf(path, size, "%s/%s", config, name)
                                     : snprintf(path, size, "%s/.config/%s", home, name);
    if (length < 0 || (size_t)length >= size) {
        path[0] = '\0';
        return tern_error_set(error, TERN_ERROR_LIMIT, "the config folder's path is too long");
    }
    int cause = make_folders(path);
    if (cause)
        return tern_error_set(error, TERN_ERROR_IO, "cannot make %s: %s", path, strerror(cause));
    return TERN_OK;
}
