/* What geometries, images and rigs have in common: each is one block, counted by reference, and is
 * encoded as little-endian words. */
#ifndef TN_ASSET_H
#define TN_ASSET_H

#include <stdatomic.h>
#include <tern/loader.h>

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

/* Gives a datum's hook or a setter the outcome of making an asset. */
tern_status tn_asset_report(tern_world *world, const void *asset, const tern_error *error);

/* Counts what an `encode` hook writes, and stores it while it fits. */
typedef struct tn_encoder {
    uint8_t *bytes;
    size_t capacity;
    size_t size;
} tn_encoder;

void tn_encode_bytes(tn_encoder *encoder, const void *bytes, size_t size);
/* For anything made of 32-bit numbers. */
void tn_encode_words(tn_encoder *encoder, const void *words, size_t size);

typedef struct tn_decoder {
    const uint8_t *bytes;
    size_t size; /* Bytes left. */
} tn_decoder;

/* Each returns false, having read nothing, if too little is left. */
bool tn_decode_bytes(tn_decoder *decoder, void *bytes, size_t size);
bool tn_decode_words(tn_decoder *decoder, void *words, size_t size);

tern_status tn_fail_damaged(tern_world *world, const char *what);

#endif
