#include <tern/api.h>

#define QUOTE(number) #number
#define TEXT(number) QUOTE(number)

const char *tern_version(void)
{
    return TEXT(TERN_VERSION_MAJOR) "." TEXT(TERN_VERSION_MINOR) "." TEXT(TERN_VERSION_PATCH);
}
