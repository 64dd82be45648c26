/** @file
 * Assets: pictures and models, read once and shared, now or in the background.
 *
 * The providers are an app system that starts at its first use. Files are found as by
 * tern_file_find(), for the top state's world. Failures are in tern_app_error(). */
#ifndef TERN_ASSETS_H
#define TERN_ASSETS_H

#include <tern/app.h>
#include <tern/model.h>
#include <tern/texture.h>

TERN_BEGIN_DECLS

/** Reads a PNG or JPEG file, with no application, cache or display, into an image for the caller to
 * release. `allocator` may be NULL. Returns NULL, naming the cause, on failure. */
TERN_API tern_image *tern_image_read(const char *path, const tern_allocator *allocator,
                                     tern_error *error);

/** Writes an RGBA image as a PNG file. Fails for another format, or if it cannot be written. */
TERN_API tern_status tern_image_write(const tern_image *image, const char *path, tern_error *error);

/** The picture in a PNG or JPEG file, read when it is first asked for, with a reference for the
 * caller to release. One that is missing or broken is reported, and gives a placeholder. NULL only
 * for a NULL argument or without memory. */
TERN_API tern_image *tern_image_load(tern_app *app, const char *file);

/** The model in a glTF, GLB or OBJ file, read when it is first asked for. The application owns it,
 * until tern_assets_forget(). Returns NULL, with the paths tried or the cause, on failure. */
TERN_API const tern_model *tern_model_load(tern_app *app, const char *file);

/** Starts to read a picture or a model on the task manager, whose threads use the allocator.
 * Loading it then waits, if need be, and does not read it again. Fails at once if the file is
 * missing. One that is broken is reported when it has been read. */
TERN_API tern_status tern_assets_preload(tern_app *app, const char *file);

/** How far background loading has got. */
typedef struct tern_progress {
    size_t total;    /**< Files begun since there was last nothing to do. */
    size_t finished; /**< Those of them that have been read, or have failed. */
    size_t failed;   /**< Those that have failed. */
    float fraction;  /**< Finished over total, or 1 if there were none. */
    TERN_RESERVED;   /**< Zero. */
} tern_progress;

/** Reads the progress, which moves as frames begin. */
TERN_API tern_progress tern_assets_progress(const tern_app *app);

/** Empties the cache, as between levels, after waiting for background loads. What is still in use
 * is freed with its last reference, and is read again if it is asked for. */
TERN_API void tern_assets_forget(tern_app *app);

/** Makes the providers the loader of a world, which must not outlive the application, so that the
 * `file` of its meshes, textures and skeletons is read. A window does this for each state's world.
 * Fails without memory. */
TERN_API tern_status tern_assets_serve(tern_app *app, tern_world *world);

/** The loader that reads files, with no window. It keeps them in the cache of a world's
 * application, or else in one that ends with the world. A save finds its content again through it.
 */
TERN_API extern const tern_loader tern_file_loader;

TERN_END_DECLS
#endif
