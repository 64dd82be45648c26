/* What geometries, images and rigs have in common: each is one block, counted by reference, and is
 * encoded as little-endian words. */
#ifndef TN_ASSET_ASSET_H
#define TN_ASSET_ASSET_H

#include "base/codec.h"
#include "base/spelling.h"
#include <stdatomic.h>
#include <tern/texture.h>

/* The file that an asset was read from, which is its name in saves and in the digest. */
typedef struct tn_origin {
    uint32_t part;            /* Of a model, from 1; or 0 for a picture, a rig or a whole model. */
    uint64_t digest;          /* Of the file's bytes. */
    uint64_t version;         /* Of its tn_stamp when it was read. */
    struct tn_origin *source; /* The next of the other files that the model took this from. */
    char path[];              /* Resolved. */
} tn_origin;

/* The first member of each. The count is atomic because worlds on different threads share them. */
typedef struct tn_asset {
    atomic_size_t references;
    tern_allocator allocator;
    size_t size;
    void (*end)(struct tn_asset *asset); /* Optional: frees what is outside its block. */
    tn_origin *origin;                   /* NULL if it was made in code. */
    atomic_uint_least64_t digest;        /* 0 until it is asked for. */
} tn_asset;

/* Names an asset, which nothing else has yet, after a file that held these bytes at this stamp.
 * False without memory. Both libraries have these five. */
bool tn_asset_name(void *asset, const char *path, uint32_t part, uint64_t digest, uint64_t version);
/* Before that, lists the other files that it came from. */
bool tn_asset_name_sources(void *asset, const tn_origin *sources);
bool tn_origin_push(const tern_allocator *allocator, tn_origin **list, const char *path,
                    uint32_t part, uint64_t digest, uint64_t version);
void tn_origin_free(const tern_allocator *allocator, tn_origin *origin);
tern_status tn_file_digest(const char *path, const tern_allocator *allocator, uint64_t *digest,
                           tern_error *error);

static inline const tn_origin *tn_origin_of(const void *asset)
{
    return asset ? ((const tn_asset *)asset)->origin : NULL;
}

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

/* Reports that there is no `what` of a name, unless that is the world's last error already: many
 * parts of a model, or many ticks, may ask for it. */
void tn_report_unknown(tern_world *world, const char *what, tn_spelling *spelling);

tern_status tn_fail_damaged(tern_world *world, const char *what);

#endif
