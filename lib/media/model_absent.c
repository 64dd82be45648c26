/* Model reading, in a build without Assimp. */
#include "media/model.h"

tern_status tn_model_import(tern_model *model, const char *path, tern_error *error)
{
    (void)model;
    (void)path;
    return tern_error_set(
        error, TERN_ERROR_UNAVAILABLE,
        "Tern was built without Assimp: install libassimp-dev and build it again");
}
