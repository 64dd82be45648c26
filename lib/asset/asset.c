#include "asset/asset.h"

#include <string.h>

void *tn_asset_create(const tern_allocator *allocator, size_t size, const char *what,
                      tern_error *error)
{
    tn_asset *asset = tern_allocate(allocator, size);
    if (!asset) {
        tern_error_set(error, TERN_ERROR_MEMORY, "out of memory for %s of %zu bytes", what, size);
        return NULL;
    }
    atomic_init(&asset->references, 1);
    atomic_init(&asset->digest, 0);
    asset->allocator = allocator ? *allocator : (tern_allocator){0};
    asset->size = size;
    return asset;
}

void *tn_asset_retain(void *asset)
{
    tn_asset *header = asset;
    if (header)
        atomic_fetch_add_explicit(&header->references, 1, memory_order_relaxed);
    return asset;
}

void tn_asset_release(void *asset)
{
    tn_asset *header = asset;
    if (header && atomic_fetch_sub(&header->references, 1) == 1) {
        tern_allocator allocator = header->allocator;
        if (header->end)
            header->end(header);
        tn_origin_free(&allocator, header->origin);
        tern_free(&allocator, header, header->size);
    }
}

size_t tn_asset_references(const void *asset)
{
    const tn_asset *header = asset;
    return header ? atomic_load(&header->references) : 0;
}

tern_status tn_asset_report(tern_world *world, const void *asset, const tern_error *error)
{
    return asset ? TERN_OK : tern_world_fail(world, error->status, "%s", error->message);
}

tern_status tn_fail_damaged(tern_world *world, const char *what)
{
    return tern_world_fail(world, TERN_ERROR_FORMAT, "the stored %s is damaged", what);
}

void tn_report_unknown(tern_world *world, const char *what, tn_spelling *spelling)
{
    const char *name = spelling->typed;
    tern_error error;
    spelling->typed = ""; /* A colon in it is no slip. */
    tern_error_set(&error, TERN_ERROR_NOT_FOUND, "there is no %s named \"%s\"%s", what, name,
                   tn_spelling_hint(spelling));
    if (strcmp(error.message, tern_world_error(world)->message) != 0)
        tern_world_fail(world, error.status, "%s", error.message);
}
