#include "os/system.h"

#include "os/files.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

double tn_clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool tn_entropy(void *bytes, size_t size)
{
    return getentropy(bytes, size) == 0;
}

bool tn_program_folder(tern_file_path *folder)
{
    ssize_t length = readlink("/proc/self/exe", folder->text, sizeof folder->text - 1);
    folder->text[length > 0 ? length : 0] = '\0';
    folder->text[tn_folder_length(folder->text)] = '\0';
    return length > 0;
}

/* By the XDG base directory rules. */
bool tn_config_folder(tern_file_path *folder)
{
    const char *config = getenv("XDG_CONFIG_HOME"), *home = getenv("HOME");
    if (tn_path_is_absolute(config))
        return snprintf(folder->text, sizeof folder->text, "%s/", config) > 0;
    return tn_path_is_absolute(home) &&
           snprintf(folder->text, sizeof folder->text, "%s/.config/", home) > 0;
}
