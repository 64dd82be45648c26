/* The cache of pictures and models. */
#ifndef TN_MEDIA_ASSETS_H
#define TN_MEDIA_ASSETS_H

#include <tern/assets.h>

/* As tern_model_load(), found for `world`, and with the cause only in `error`. */
const tern_model *tn_assets_model(tern_app *app, tern_world *world, const char *file,
                                  tern_error *error);

#endif
