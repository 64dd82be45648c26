/* The one hash of numbers and of text. Replays hold its results, so they can never change. */
#ifndef TN_BASE_HASH_H
#define TN_BASE_HASH_H

#include <string.h>
#include <tern/api.h>

/* 2^64 over the golden ratio: a product with it has every bit of the other factor in its top. */
#define TN_GOLDEN_RATIO 0x9e3779b97f4a7c15U

/* For one `hash` no two numbers give the same result, and for one number no two hashes do. So
 * sequences that differ in a single number never collide. */
static inline uint64_t tn_hash_number(uint64_t hash, uint64_t number)
{
    hash = (hash ^ number) * TN_GOLDEN_RATIO;
    hash = (hash ^ hash >> 32) * TN_GOLDEN_RATIO;
    return (hash ^ hash >> 29) + 1;
}

static inline uint64_t tn_hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    hash = tn_hash_number(hash, size);
    for (size_t at = 0; at < size;) {
        uint64_t word = 0;
        for (int shift = 0; shift < 64 && at < size; shift += 8)
            word |= (uint64_t)((const uint8_t *)bytes)[at++] << shift;
        hash = tn_hash_number(hash, word);
    }
    return hash;
}

static inline uint64_t tn_hash_text(uint64_t hash, const char *text)
{
    return tn_hash_bytes(hash, text, strlen(text));
}

#endif
