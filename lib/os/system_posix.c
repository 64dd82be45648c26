/* The time, chance and the user's folder, on POSIX. */
#include "os/os.h"

#include <stdlib.h>
#include <sys/random.h>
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

const char tn_config_variables[] = "HOME or XDG_CONFIG_HOME";

/* By the XDG base directory rules. */
bool tn_config_folder(tern_file_path *folder)
{
    const char *config = getenv("XDG_CONFIG_HOME"), *home = getenv("HOME");
    if (tn_path_is_absolute(config))
        return snprintf(folder->text, sizeof folder->text, "%s/", config) > 0;
    return tn_path_is_absolute(home) &&
           snprintf(folder->text, sizeof folder->text, "%s/.config/", home) > 0;
}
