/* A growing run of bytes. */
#include <string.h>
#include <tern/bytes.h>

enum {
    FIRST_CAPACITY = 256
};

static bool grow(tern_bytes *bytes, size_t needed)
{
    size_t capacity = bytes->capacity ? bytes->capacity * 2 : FIRST_CAPACITY;
    if (capacity < needed)
        capacity = needed;
    uint8_t *data = tern_allocate(&bytes->allocator, capacity);
    if (!data)
        return false;
    if (bytes->data)
        memcpy(data, bytes->data, bytes->size);
    tern_free(&bytes->allocator, bytes->data, bytes->capacity);
    bytes->data = data;
    bytes->capacity = capacity;
    return true;
}

uint8_t *tern_bytes_extend(tern_bytes *bytes, size_t size)
{
    if (!bytes || size > SIZE_MAX / 4 - bytes->size)
        return NULL;
    if ((!bytes->data || bytes->size + size > bytes->capacity) && !grow(bytes, bytes->size + size))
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
