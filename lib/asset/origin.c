#include "asset/asset.h"
#include "base/hash.h"
#include "os/os.h"

#include <string.h>

bool tn_origin_push(const tern_allocator *allocator, tn_origin **list, const char *path,
                    uint32_t part, uint64_t digest, uint64_t version)
{
    tern_file_path resolved;
    path = tn_path_resolve(path, &resolved) ? resolved.text : path;
    size_t size = strlen(path) + 1;
    tn_origin *origin = tern_allocate(allocator, sizeof *origin + size);
    if (!origin)
        return false;
    *origin = (tn_origin){part, digest, version, *list};
    memcpy(origin->path, path, size);
    *list = origin;
    return true;
}

/* Parts may share it, and the first names it. */
static bool is_named(const tn_asset *asset)
{
    return !asset || (asset->origin && asset->origin->part);
}

bool tn_asset_name(void *asset, const char *path, uint32_t part, uint64_t digest, uint64_t version)
{
    tn_asset *header = asset;
    return is_named(header) ||
           tn_origin_push(&header->allocator, &header->origin, path, part, digest, version);
}

bool tn_asset_name_sources(void *asset, const tn_origin *sources)
{
    bool named = true;
    for (; sources && named; sources = sources->source)
        named = tn_asset_name(asset, sources->path, 0, sources->digest, sources->version);
    return named;
}

void tn_origin_free(const tern_allocator *allocator, tn_origin *origin)
{
    for (tn_origin *next; origin; origin = next) {
        next = origin->source;
        tern_free(allocator, origin, sizeof *origin + strlen(origin->path) + 1);
    }
}

tern_status tn_file_digest(const char *path, const tern_allocator *allocator, uint64_t *digest,
                           tern_error *error)
{
    tern_bytes file = {.allocator = *allocator};
    tern_status status = tern_file_read(path, INT32_MAX, &file, error);
    *digest = status ? 0 : tn_hash_bytes(0, file.data, file.size);
    tern_bytes_free(&file);
    return status;
}
