/* Model reading, in a build without Assimp. */
#include "media/model.h"

tern_status tn_assimp_import(tern_model *model, const char *path, bool as_1_0, tern_error *error)
{
    (void)model;
    (void)path;
    (void)as_1_0;
    return tern_error_set(
        error, TERN_ERROR_UNAVAILABLE,
        "Tern was built without Assimp: install libassimp-dev and build it again");
}
