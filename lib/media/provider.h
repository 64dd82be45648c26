/* What the providers of pictures, models, sounds and videos have in common. */
#ifndef TN_MEDIA_PROVIDER_H
#define TN_MEDIA_PROVIDER_H

#include <tern/assets.h>
#include <tern/state.h>
#include <tern/texture.h>
#include <tern/tick.h>

/* As tern_image_read(), from a file that is in memory. `name` is for messages. */
tern_image *tn_image_decode(const void *bytes, size_t size, const char *name,
                            const tern_allocator *allocator, tern_error *error);

bool tn_is_picture_file(const char *name);

/* The height field of a picture that was read from a file. NULL on failure. */
tern_geometry *tn_terrain_of(const tern_image *picture, const tern_allocator *allocator,
                             tern_error *error);

/* Readies SDL2_image. Call it before reading on several threads, which must not race to. */
tern_status tn_image_formats_start(tern_error *error);

/* As tern_model_load(), found for `world`, whose own cache serves if `app` is NULL, and with the
 * cause only in `error`. */
const tern_model *tn_assets_model(tern_app *app, tern_world *world, const char *file,
                                  tern_error *error);

/* The world whose scene files say where the application's assets are, and whose effects its sounds
 * are. That is the top state's, unless a covered one ticks on: online, or again for the
 * determinism check. May be NULL. */
static inline tern_world *tn_top_world(tern_app *app)
{
    const tern_state *covered;
    for (size_t depth = 1; (covered = tern_app_state(app, depth)); depth++)
        if (tern_world_this_tick(covered->world).run != TERN_RUN_FIRST ||
            tern_world_net(covered->world))
            return covered->world;
    const tern_state *top = tern_app_state(app, 0);
    return top ? top->world : NULL;
}

/* Makes an error the application's, and returns its status. */
static inline tern_status tn_app_report(tern_app *app, const tern_error *error)
{
    return tern_app_fail(app, error->status, "%s", error->message);
}

#endif
