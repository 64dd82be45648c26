/* What the providers of pictures, models, sounds and videos have in common. */
#ifndef TN_MEDIA_PROVIDER_H
#define TN_MEDIA_PROVIDER_H

#include <tern/state.h>
#include <tern/texture.h>

/* The world whose scene files say where the application's assets are. May be NULL. */
static inline tern_world *tn_top_world(tern_app *app)
{
    const tern_state *top = tern_app_state(app, 0);
    return top ? top->world : NULL;
}

/* Makes an error the application's, and returns its status. */
static inline tern_status tn_app_report(tern_app *app, const tern_error *error)
{
    return tern_app_fail(app, error->status, "%s", error->message);
}

/* Gives an entity the texture of magenta checks. */
static inline void tn_show_placeholder(tern_world *world, tern_entity entity)
{
    tern_image *checks = tern_image_create_placeholder(&tern_world_options(world)->allocator, NULL);
    TERN_SET(world, entity, tern_texture, .image = checks);
    tern_image_release(checks);
}

#endif
