#include "screens/kept.h"

#include <stdio.h>

bool file_exists(const char *path)
{
    tern_bytes none = {0};
    bool exists = tern_file_read(path, 0, &none, NULL) != TERN_ERROR_NOT_FOUND;
    tern_bytes_free(&none);
    return exists;
}

/* Renames a file to the first free name of PATH.damaged-1, PATH.damaged-2 and so on. */
static bool set_aside(const char *path, char aside[TERN_PATH_SIZE])
{
    const int most = 1000;
    for (int number = 1; number <= most; number++) {
        snprintf(aside, TERN_PATH_SIZE, "%s.damaged-%d", path, number);
        if (!file_exists(aside))
            return rename(path, aside) == 0;
    }
    return false;
}

tern_status kept_load(Kept *kept, const char *name, tern_error *error)
{
    tern_error cause;
    char aside[TERN_PATH_SIZE];
    tern_type_defaults(&kept->def->type, kept->value);
    kept->writable = !tern_config_path("tern-squash", name, &kept->path, &cause);
    if (!kept->writable)
        return tern_error_set(error, cause.status,
                              "Settings, records and matches cannot be kept: %s", cause.message);
    tern_status status = tern_settings_load(kept->path.text, kept->def, kept->value, &cause);
    if (status == TERN_OK || status == TERN_ERROR_NOT_FOUND)
        return TERN_OK;
    if (status == TERN_ERROR_FORMAT && set_aside(kept->path.text, aside))
        return tern_error_set(error, status, "Your %s were damaged, and are kept as %s. %s",
                              kept->noun, aside, cause.message);
    kept->writable = false;
    return tern_error_set(error, status, "Your %s could not be read, and are left alone. %s",
                          kept->noun, cause.message);
}

tern_status kept_store(const Kept *kept, tern_error *error)
{
    tern_error cause;
    if (!kept->writable)
        return tern_error_set(error, TERN_ERROR_IO,
                              "Your %s cannot be kept, and last only until you quit.", kept->noun);
    if (tern_settings_save(kept->path.text, kept->def, kept->value, &cause))
        return tern_error_set(error, cause.status, "Your %s could not be kept: %s", kept->noun,
                              cause.message);
    return TERN_OK;
}
