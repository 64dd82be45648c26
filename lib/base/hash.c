#include "base/hash.h"

#include <string.h>

uint64_t tn_hash_bytes(uint64_t hash, const void *bytes, size_t size)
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

uint64_t tn_hash_text(uint64_t hash, const char *text)
{
    return tn_hash_bytes(hash, text, strlen(text));
}
