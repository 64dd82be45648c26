#include "base/text.h"
#include "os/os.h"

bool tn_path_has_extension(const char *path, const char *extension)
{
    const char *at = path ? strrchr(path, '.') : NULL;
    for (; at && tn_lower_case(*at) == *extension; at++, extension++)
        if (!*at)
            return true;
    return false;
}
