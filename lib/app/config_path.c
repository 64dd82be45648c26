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

/* Makes the folders that lead to a file. Returns 0 or an errno value. */
static int make_folders(char *path)
{
    int cause = 0;
    for (char *slash = strchr(path + 1, '/'); slash && !cause; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        cause = make_folder(path);
        *slash = '/';
    }
    return cause;
}

static bool is_plain(const char *name)
{
    return name && name[0] && name[0] != '.' && !strchr(name, '/');
}

tern_status tern_config_path(const char *program, const char *file, tern_file_path *path,
                             tern_error *error)
{
    if (!is_plain(program) || !is_plain(file) || !path)
        return tern_error_set(
            error, TERN_ERROR_ARGUMENT,
            "a config path needs a program's and a file's plain names, and a place to put it");
    const char *config = getenv("XDG_CONFIG_HOME"), *home = getenv("HOME");
    if (!is_absolute(config) && !is_absolute(home))
        return tern_error_set(error, TERN_ERROR_NOT_FOUND,
                              "there is no config folder: set HOME or XDG_CONFIG_HOME");
    tern_file_path made;
    int length =
        is_absolute(config)
            ? snprintf(made.text, sizeof made.text, "%s/%s/%s", config, program, file)
            : snprintf(made.text, sizeof made.text, "%s/.config/%s/%s", home, program, file);
    if (length < 0 || length >= TERN_PATH_SIZE)
        return tern_error_set(error, TERN_ERROR_LIMIT, "the config path is too long");
    int cause = make_folders(made.text);
    if (cause)
        return tern_error_set(error, TERN_ERROR_IO, "cannot make the folder of %s: %s", made.text,
                              strerror(cause));
    *path = made;
    return TERN_OK;
}
