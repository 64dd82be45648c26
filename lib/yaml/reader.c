#include "yaml/reader.h"
#include "base/hash.h"

#include <string.h>

enum {
    CHUNK_BYTES = 16 << 10,
    MAX_BYTES_HELD = 1 << 30,
    FIRST_NAME_CAPACITY = 64
};

typedef struct tn_chunk {
    struct tn_chunk *next;
    size_t size, used;
    max_align_t bytes[];
} tn_chunk;

typedef struct tn_name_entry {
    const void *scope;
    const char *name;
    void *thing;
} tn_name_entry;

static void *take(tn_text_reader *reader, size_t size)
{
    if (size > MAX_BYTES_HELD - reader->bytes_held) {
        tern_error_set(&reader->error, TERN_ERROR_LIMIT,
                       "reading it needs more than the limit of %d MiB", MAX_BYTES_HELD >> 20);
        return NULL;
    }
    void *block = tern_allocate(&reader->allocator, size);
    if (block)
        reader->bytes_held += size;
    else
        tern_error_set(&reader->error, TERN_ERROR_MEMORY, "out of memory");
    return block;
}

static tn_chunk *add_chunk(tn_text_reader *reader, size_t needed)
{
    bool alone = needed > CHUNK_BYTES / 4;
    size_t size = alone ? needed : CHUNK_BYTES;
    tn_chunk *chunk = take(reader, sizeof *chunk + size);
    if (!chunk)
        return NULL;
    /* A chunk for one large block goes second, so that the first is still filled. */
    tn_chunk **link = alone && reader->chunks ? &reader->chunks->next : &reader->chunks;
    chunk->size = size;
    chunk->next = *link;
    return *link = chunk;
}

void *tn_reader_allocate(tn_text_reader *reader, size_t size)
{
    size_t unit = _Alignof(max_align_t);
    size = size > MAX_BYTES_HELD ? MAX_BYTES_HELD : (size + unit - 1) / unit * unit;
    tn_chunk *chunk = reader->chunks;
    if (!chunk || chunk->size - chunk->used < size)
        chunk = add_chunk(reader, size);
    if (!chunk)
        return NULL;
    chunk->used += size;
    return (char *)chunk->bytes + chunk->used - size;
}

void *tn_reader_copy(tn_text_reader *reader, const void *bytes, size_t size)
{
    void *copy = tn_reader_allocate(reader, size + 1);
    return copy && size ? memcpy(copy, bytes, size) : copy;
}

void tn_reader_free(tn_text_reader *reader)
{
    while (reader->chunks) {
        tn_chunk *chunk = reader->chunks;
        reader->chunks = chunk->next;
        tern_free(&reader->allocator, chunk, sizeof *chunk + chunk->size);
    }
    tern_free(&reader->allocator, reader->names, reader->name_capacity * sizeof *reader->names);
    reader->names = NULL;
    reader->bytes_held = reader->name_count = reader->name_capacity = 0;
}

tern_status tn_reader_finish(tn_text_reader *reader, bool done, tern_error *error)
{
    tn_reader_free(reader);
    if (!done && error)
        *error = reader->error;
    return done ? TERN_OK : reader->error.status;
}

/* The entry for a name, or the empty one where it belongs. The table's order depends on addresses,
 * and nothing ever sees it. */
static tn_name_entry *entry_for(const tn_text_reader *reader, const void *scope, const char *name)
{
    for (size_t at = (size_t)tn_hash_text((uintptr_t)scope, name);; at++) {
        tn_name_entry *entry = &reader->names[at & (reader->name_capacity - 1)];
        if (!entry->name || (entry->scope == scope && !strcmp(entry->name, name)))
            return entry;
    }
}

static bool grow_names(tn_text_reader *reader)
{
    tn_name_entry *old = reader->names;
    size_t old_capacity = reader->name_capacity;
    size_t capacity = old ? 2 * old_capacity : FIRST_NAME_CAPACITY;
    tn_name_entry *names = take(reader, capacity * sizeof *names);
    if (!names)
        return false;
    reader->names = names;
    reader->name_capacity = capacity;
    for (size_t i = 0; i < old_capacity; i++)
        if (old[i].name)
            *entry_for(reader, old[i].scope, old[i].name) = old[i];
    tern_free(&reader->allocator, old, old_capacity * sizeof *old);
    reader->bytes_held -= old_capacity * sizeof *old;
    return true;
}

bool tn_reader_remember(tn_text_reader *reader, const void *scope, const char *name, void *thing)
{
    if (reader->name_count >= reader->name_capacity / 4 * 3 && !grow_names(reader))
        return false;
    tn_name_entry *entry = entry_for(reader, scope, name);
    reader->name_count += !entry->name;
    *entry = (tn_name_entry){scope, name, thing};
    return true;
}

void *tn_reader_recall(const tn_text_reader *reader, const void *scope, const char *name)
{
    return reader->names ? entry_for(reader, scope, name)->thing : NULL;
}
