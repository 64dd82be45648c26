/* Where a program keeps its user's files. */
#include "app/app.h"
#include "os/os.h"

#include <errno.h>
#include <string.h>
#include <tern/program.h>
#include <tern/save.h>

/* Makes the folders that lead to a file. It works upwards, since not every start of a path is a
 * folder: "//server" is none. Returns 0 or an errno value. */
static int make_folders(char *path)
{
    char *slash = strrchr(path, '/');
    if (!slash || slash == path)
        return ENOENT;
    *slash = '\0';
    int cause = tn_folder_create(path);
    if (cause == ENOENT && !(cause = make_folders(path)))
        cause = tn_folder_create(path);
    *slash = '/';
    return cause;
}

static bool is_plain(const char *name)
{
    return name && name[0] && name[0] != '.' && !tn_folder_length(name);
}

tern_status tern_config_path(const char *program, const char *file, tern_file_path *path,
                             tern_error *error)
{
    if (!is_plain(program) || !is_plain(file) || !path)
        return tern_error_set(
            error, TERN_ERROR_ARGUMENT,
            "a config path needs a program's and a file's plain names, and a place to put it");
    tern_file_path folder, made;
    if (!tn_config_folder(&folder))
        return tern_error_set(error, TERN_ERROR_NOT_FOUND, "there is no config folder: set %s",
                              tn_config_variables);
    int length = snprintf(made.text, sizeof made.text, "%s%s/%s", folder.text, program, file);
    if (length < 0 || length >= TERN_PATH_SIZE)
        return tern_error_set(error, TERN_ERROR_LIMIT, "the config path is too long");
    int cause = make_folders(made.text);
    if (cause)
        return tn_file_fail(error, "make the folder of", made.text, cause);
    *path = made;
    return TERN_OK;
}

/* Reads into `read`, or writes `written`. */
static tern_status use_file(tern_app *app, const char *program, const char *file, tern_bytes *read,
                            const tern_bytes *written, tern_error *error)
{
    if (read)
        read->size = 0;
    if (!app || !is_plain(program) || !is_plain(file) || (!read && !written))
        return tern_error_set(
            error, TERN_ERROR_ARGUMENT,
            "a config file needs an application, a program's and a file's plain names, and bytes");
    tern_error outcome = {0};
    tern_file_path path;
    if (!app->run.program.replay && !tern_config_path(program, file, &path, &outcome))
        (void)(read ? tern_file_read(path.text, TERN_MAX_SAVE_SIZE, read, &outcome)
                    : tern_file_write(path.text, written->data, written->size, &outcome));
    tn_run_journal_file(app, file, read, &outcome);
    return outcome.status ? tern_error_set(error, outcome.status, "%s", outcome.message) : TERN_OK;
}

tern_status tern_config_read(tern_app *app, const char *program, const char *file,
                             tern_bytes *bytes, tern_error *error)
{
    return use_file(app, program, file, bytes, NULL, error);
}

tern_status tern_config_write(tern_app *app, const char *program, const char *file,
                              const tern_bytes *bytes, tern_error *error)
{
    return use_file(app, program, file, NULL, bytes, error);
}
