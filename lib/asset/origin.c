#include "asset/asset.h"
#include "base/hash.h"
#include "os/os.h"

#include <string.h>

bool tn_asset_name(void *asset, const char *path, uint32_t part, uint64_t digest, uint64_t version)
{
    tn_asset *header = asset;
    tern_file_path resolved;
    if (!header || (header->origin && header->origin->part))
        return true;
    path = tn_path_resolve(path, &resolved) ? resolved.text : path;
    size_t size = strlen(path) + 1;
    tn_origin *origin = tern_allocate(&header->allocator, sizeof *origin + size);
    if (!origin)
        return false;
    *origin = (tn_origin){part, digest, version, header->origin};
    memcpy(origin->path, path, size);
    header->origin = origin;
    return true;
}

void tn_origin_free(const tern_allocator *allocator, tn_origin *origin)
{
    for (tn_origin *next; origin; origin = next) {
        next = origin->picture;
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
