/* Loading a build of a game, and checking what it offers. */
#include "reload/reload.h"

#include <string.h>

static const size_t max_object_bytes = (size_t)1 << 30;

const tern_state_def *tn_live_code_state(const tern_live_code *code, size_t index)
{
    return index == 0 ? code->program->state : code->states ? code->states[index - 1] : NULL;
}

static tern_status check_states(const tern_live_code *code, tern_error *error)
{
    const tern_state_def *def;
    for (size_t i = 0; (def = tn_live_code_state(code, i)); i++) {
        if (!def->name)
            return tern_error_set(error, TERN_ERROR_ARGUMENT, "one of its states has no name");
        for (size_t earlier = 0; earlier < i; earlier++) {
            const tern_state_def *other = tn_live_code_state(code, earlier);
            if (other != def && strcmp(other->name, def->name) == 0)
                return tern_error_set(error, TERN_ERROR_DUPLICATE,
                                      "two of its states are named \"%s\"", def->name);
        }
    }
    return TERN_OK;
}

static tern_status check_code(const tern_live_code *code, tern_error *error)
{
    if (!code)
        return tern_error_set(error, TERN_ERROR_NOT_FOUND,
                              "it offers no game: add TERN_LIVE_CODE(&program); to its source");
    if (!code->program || !code->program->state)
        return tern_error_set(error, TERN_ERROR_ARGUMENT,
                              "its TERN_LIVE_CODE needs a program with a first state");
    for (const tern_app_system_def *const *def = code->app_systems; def && *def; def++)
        if (!(*def)->name)
            return tern_error_set(error, TERN_ERROR_ARGUMENT, "one of its app systems has no name");
    return check_states(code, error);
}

/* Another copy of the library would have stock types of its own, which no world here knows. */
static tern_status check_library(tn_shared_object *object, tern_error *error)
{
    uintptr_t theirs = tn_shared_object_find(object, "tern_version");
    if (!theirs || tn_module_at(theirs).base == tn_module_at((uintptr_t)tern_version()).base)
        return TERN_OK;
    return tern_error_set(error, TERN_ERROR_UNAVAILABLE,
                          "it uses another copy of Tern than the program does: link both with the "
                          "same shared library");
}

const tern_live_code *tn_live_code_load(const char *path, const tern_allocator *allocator,
                                        tern_error *error)
{
    tern_bytes contents = {.allocator = *allocator};
    tn_shared_object *object = tern_file_read(path, max_object_bytes, &contents, error)
                                   ? NULL
                                   : tn_shared_object_load(path, &contents, error);
    tern_bytes_free(&contents);
    if (!object || check_library(object, error))
        return NULL;
    const tern_live_code *code = (const void *)tn_shared_object_find(object, "tern_live_game");
    return check_code(code, error) ? NULL : code;
}
