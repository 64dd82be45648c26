#include "scene/loader.h"

#include "scene/stage.h"

/* FNV-1a. */
static uint64_t key_for(const tn_loader *loader, const char *file, uint32_t part)
{
    const uint64_t prime = 0x100000001b3U;
    if (!file[0])
        return 0;
    uint64_t key = 0xcbf29ce484222325U ^ ((uint64_t)loader->serial << 32 | part) * prime;
    for (size_t i = 0; i < TERN_FILE_NAME_SIZE && file[i]; i++)
        key = (key ^ (uint8_t)file[i]) * prime;
    return key | 1;
}

/* The render phase may not change state, and what was loaded is not state. */
static void *unfrozen(const void *datum)
{
    return (void *)(uintptr_t)datum;
}

static bool names_a_file(const char *file)
{
    return file[0] && memchr(file, 0, TERN_FILE_NAME_SIZE);
}

static void report(tern_world *world, const void *asset, const char *file, const tern_error *error)
{
    if (!asset)
        tern_world_fail(world, error->status ? error->status : TERN_ERROR_IO,
                        "drawing a placeholder for '%s': %s", file, error->message);
}

tern_geometry *tn_load_mesh(tern_world *world, tn_loader *loader, const tern_mesh *mesh)
{
    uint64_t key = key_for(loader, mesh->file, mesh->part);
    if (key == mesh->loaded_)
        return mesh->geometry;
    tern_mesh *kept = unfrozen(mesh);
    tern_geometry *geometry = NULL;
    if (names_a_file(mesh->file) && loader->callbacks.geometry) {
        tern_error error = {0};
        geometry = loader->callbacks.geometry(loader->callbacks.user, world, mesh->file, mesh->part,
                                              &error);
        report(world, geometry, mesh->file, &error);
    }
    tern_geometry_release(kept->geometry);
    kept->loaded_ = key;
    return kept->geometry = geometry;
}

tern_image *tn_load_texture(tern_world *world, tn_loader *loader, const tern_texture *texture)
{
    uint64_t key = key_for(loader, texture->file, 0);
    if (key != texture->loaded_) {
        tern_texture *kept = unfrozen(texture);
        tern_image *image = NULL;
        if (names_a_file(texture->file) && loader->callbacks.image) {
            tern_error error = {0};
            image = loader->callbacks.image(loader->callbacks.user, world, texture->file, &error);
            report(world, image, texture->file, &error);
        }
        tern_image_release(kept->image);
        kept->loaded_ = key;
        kept->image = image;
    }
    return key && !texture->image ? tn_load_placeholder(world, loader) : texture->image;
}

tern_rig *tn_load_skeleton(tern_world *world, tn_loader *loader, const tern_skeleton *skeleton)
{
    uint64_t key = key_for(loader, skeleton->file, 0);
    if (key == skeleton->loaded_)
        return skeleton->rig;
    tern_skeleton *kept = unfrozen(skeleton);
    tern_rig *rig = NULL;
    if (names_a_file(skeleton->file) && loader->callbacks.rig) {
        tern_error error = {0};
        rig = loader->callbacks.rig(loader->callbacks.user, world, skeleton->file, &error);
        report(world, rig, skeleton->file, &error);
    }
    tern_rig_release(kept->rig);
    kept->loaded_ = key;
    return kept->rig = rig;
}

tern_image *tn_load_placeholder(tern_world *world, tn_loader *loader)
{
    if (!loader->placeholder) {
        tern_error error;
        loader->placeholder =
            tern_image_create_placeholder(&tern_world_options(world)->allocator, &error);
        tn_asset_report(world, loader->placeholder, &error);
    }
    return loader->placeholder;
}

tern_status tern_world_set_loader(tern_world *world, const tern_loader *loader)
{
    tn_stage *stage = tn_stage_of(world);
    if (!stage)
        return tern_world_error(world)->status;
    stage->loader.callbacks = loader ? *loader : (tern_loader){0};
    stage->loader.serial++;
    return TERN_OK;
}
