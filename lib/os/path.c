#include "base/text.h"
#include "os/os.h"

size_t tn_folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

bool tn_path_is_absolute(const char *path)
{
    return path && path[0] == '/';
}

bool tn_path_has_extension(const char *path, const char *extension)
{
    const char *at = path ? strrchr(path, '.') : NULL;
    for (; at && tn_lower_case(*at) == *extension; at++, extension++)
        if (!*at)
            return true;
    return false;
}
