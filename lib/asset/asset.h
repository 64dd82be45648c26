/* What geometries, images and rigs have in common: each is one block, counted by reference, and is
 * encoded as little-endian words. */
#ifndef TN_ASSET_ASSET_H
#define TN_ASSET_ASSET_H

#include "base/codec.h"
#include <stdatomic.h>
#include <tern/texture.h>

/* The first member of each. The count is atomic because worlds on different threads share them. */
typedef struct tn_asset {
    atomic_size_t references;
    tern_allocator allocator;
    size_t size;
} tn_asset;

/* A zeroed block with one reference. NULL, with an error that names `what`, without memory. */
void *tn_asset_create(const tern_allocator *allocator, size_t size, const char *what,
                      tern_error *error);

/* Each takes a geometry, an image, a rig or NULL. */
void *tn_asset_retain(void *asset);
void tn_asset_release(void *asset);
size_t tn_asset_references(const void *asset);

/* Defines copy_NAME and destroy_NAME for the datum tern_NAME, whose `member` is an asset. */
#define TN_ASSET_HOOKS(name, member)                                   \
    static tern_status copy_##name(tern_world *world, void *value)     \
    {                                                                  \
        (void)world, tn_asset_retain(((tern_##name *)value)->member);  \
        return TERN_OK;                                                \
    }                                                                  \
    static void destroy_##name(tern_world *world, void *value)         \
    {                                                                  \
        (void)world, tn_asset_release(((tern_##name *)value)->member); \
    }

/* Gives a datum's hook or a setter the outcome of making an asset. */
tern_status tn_asset_report(tern_world *world, const void *asset, const tern_error *error);

/* The size of an image's pixels. */
size_t tn_image_bytes(const tern_image_desc *desc);

tern_status tn_fail_damaged(tern_world *world, const char *what);

#endif
