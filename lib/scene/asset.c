#include "scene/asset.h"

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

void tn_encode_bytes(tn_encoder *encoder, const void *bytes, size_t size)
{
    if (size && encoder->size + size <= encoder->capacity)
        memcpy(encoder->bytes + encoder->size, bytes, size);
    encoder->size += size;
}

void tn_encode_words(tn_encoder *encoder, const void *words, size_t size)
{
    if (encoder->size + size <= encoder->capacity) {
        for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
            uint32_t word;
            memcpy(&word, (const char *)words + at, sizeof word);
            for (size_t i = 0; i < sizeof word; i++)
                encoder->bytes[encoder->size + at + i] = (uint8_t)(word >> 8 * i);
        }
    }
    encoder->size += size;
}

bool tn_decode_bytes(tn_decoder *decoder, void *bytes, size_t size)
{
    if (size > decoder->size)
        return false;
    if (size)
        memcpy(bytes, decoder->bytes, size);
    decoder->bytes += size;
    decoder->size -= size;
    return true;
}

bool tn_decode_words(tn_decoder *decoder, void *words, size_t size)
{
    if (!tn_decode_bytes(decoder, words, size))
        return false;
    for (uint8_t *at = words; size > 0; at += sizeof(uint32_t), size -= sizeof(uint32_t)) {
        uint32_t word = at[0] | at[1] << 8 | at[2] << 16 | (uint32_t)at[3] << 24;
        memcpy(at, &word, sizeof word);
    }
    return true;
}

tern_status tn_fail_damaged(tern_world *world, const char *what)
{
    return tern_world_fail(world, TERN_ERROR_FORMAT, "the stored %s is damaged", what);
}
