/* Loading code, on the platforms where Tern does not. */
#include "os/shared_object.h"

tn_shared_object *tn_shared_object_load(const char *path, const tern_bytes *contents,
                                        tern_error *error)
{
    (void)path, (void)contents;
    tern_error_set(error, TERN_ERROR_UNAVAILABLE, "live code is not available on this platform");
    return NULL;
}

uintptr_t tn_shared_object_find(tn_shared_object *object, const char *name)
{
    (void)object, (void)name;
    return 0;
}

tn_module tn_module_at(uintptr_t address)
{
    (void)address;
    return (tn_module){0};
}
