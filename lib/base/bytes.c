/* A growing run of bytes. */
#include "base/array.h"

#include <tern/bytes.h>

uint8_t *tern_bytes_extend(tern_bytes *bytes, size_t size)
{
    if (!bytes || size > SIZE_MAX / 4 - bytes->size)
        return NULL;
    if ((!bytes->data || bytes->size + size > bytes->capacity) &&
        !tn_array_grow(&bytes->allocator, &bytes->data, &bytes->capacity, 1, bytes->size + size))
        return NULL;
    bytes->size += size;
    return bytes->data + bytes->size - size;
}

void tern_bytes_free(tern_bytes *bytes)
{
    if (!bytes)
        return;
    tern_free(&bytes->allocator, bytes->data, bytes->capacity);
    *bytes = (tern_bytes){.allocator = bytes->allocator};
}
