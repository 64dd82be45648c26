/* Loading code. Only live reload uses this, so a static program that does not reload links none of
 * it. */
#ifndef TN_OS_SHARED_OBJECT_H
#define TN_OS_SHARED_OBJECT_H

#include <tern/bytes.h>

typedef struct tn_shared_object tn_shared_object;

/* Loads `contents`, which were read from `path`, as new code that shares no variable with an
 * earlier load and that no later write to the file can disturb. It is never unloaded. NULL if it is
 * cut short, is no shared object, or needs a symbol that is missing. */
tn_shared_object *tn_shared_object_load(const char *path, const tern_bytes *contents,
                                        tern_error *error);

/* The address of what the object, or a library that it needs, exports under a name; or 0. */
uintptr_t tn_shared_object_find(tn_shared_object *object, const char *name);

/* Tells apart the program, each library and each loaded object. */
typedef struct tn_module {
    uintptr_t base;
} tn_module;

/* The module that holds a function or a constant. Zero for any other address. */
tn_module tn_module_at(uintptr_t address);

#endif
