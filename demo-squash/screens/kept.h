/* A file of the user's, in their config folder, that is never lost to a mistake. */
#ifndef SQUASH_SCREENS_KEPT_H
#define SQUASH_SCREENS_KEPT_H

#include <tern/settings.h>
#include <tern/tern.h>

typedef struct Kept {
    const char *noun; /* What the player is told that it holds, such as "settings". */
    const tern_settings_def *def;
    void *value;
    tern_file_path path;
    bool writable; /* False if a file is there that could not be read, and must not be replaced. */
} Kept;

/* Reads the file called `name`, or takes the defaults. If it is damaged it is renamed. Any failure
 * leaves the defaults, and `error` has words for the player. */
tern_status kept_load(Kept *kept, const char *name, tern_error *error);

tern_status kept_store(const Kept *kept, tern_error *error);

bool file_exists(const char *path);

#endif
