#include "base/hash.h"
#include "base/text.h"
#include "core/world.h"
#include <string.h>

enum {
    CHUNK_NAMES = 32,
    FIRST_BUCKET_COUNT = 32
};

tn_name *tn_name_at(const tern_world *world, uint32_t id)
{
    return &world->state.names.chunks[id / CHUNK_NAMES][id % CHUNK_NAMES];
}

const char *tn_name_text(const tern_world *world, uint32_t id)
{
    return id ? tn_name_at(world, id)->text : "";
}

static uint32_t *bucket_for(const tn_names *names, const char *text, size_t length)
{
    return &names->buckets[tn_hash_bytes(0, text, length) & (names->bucket_count - 1)];
}

uint32_t tn_name_find(const tern_world *world, const char *text, size_t length)
{
    if (!world->state.names.bucket_count || length >= TERN_NAME_SIZE)
        return 0;
    uint32_t id = *bucket_for(&world->state.names, text, length);
    for (; id; id = tn_name_at(world, id)->next) {
        const char *known = tn_name_at(world, id)->text;
        if (memcmp(known, text, length) == 0 && !known[length])
            break;
    }
    return id;
}

static void file_name(tern_world *world, uint32_t id)
{
    tn_name *name = tn_name_at(world, id);
    uint32_t *bucket = bucket_for(&world->state.names, name->text, strlen(name->text));
    name->next = *bucket;
    *bucket = id;
}

static tern_status rehash(tern_world *world, uint32_t last)
{
    tn_names *names = &world->state.names;
    uint32_t count = FIRST_BUCKET_COUNT;
    while (count < last)
        count *= 2;
    uint32_t *buckets = tn_heap_allocate(world, count * sizeof *buckets);
    if (!buckets)
        return TERN_ERROR_MEMORY;
    tn_heap_free(world, names->buckets);
    names->buckets = buckets;
    names->bucket_count = count;
    for (uint32_t id = 1; id <= names->last; id++)
        if (tn_name_at(world, id)->references)
            file_name(world, id);
    return TERN_OK;
}

static tern_status add_free_id(tern_world *world)
{
    tn_names *names = &world->state.names;
    uint32_t id = names->last + 1;
    if (id > names->bucket_count && rehash(world, id))
        return TERN_ERROR_MEMORY;
    uint32_t chunk = id / CHUNK_NAMES;
    if (!TN_HEAP_RESERVE(world, names->chunks, chunk + 1))
        return TERN_ERROR_MEMORY;
    tn_name **chunks = names->chunks;
    if (!chunks[chunk] && !(chunks[chunk] = tn_heap_allocate(world, CHUNK_NAMES * sizeof(tn_name))))
        return TERN_ERROR_MEMORY;
    tn_name_at(world, id)->next = 0;
    names->first_free = names->last = id;
    return TERN_OK;
}

tern_status tn_name_intern(tern_world *world, const char *text, uint32_t *id)
{
    *id = 0;
    if (!text || !text[0])
        return TERN_OK;
    size_t length = tn_text_length(text, TERN_NAME_SIZE);
    if (length == TERN_NAME_SIZE)
        return tern_world_fail(world, TERN_ERROR_LIMIT,
                               "the name \"%.*s...\" is longer than %d bytes", TERN_NAME_SIZE / 2,
                               text, TERN_NAME_SIZE - 1);

    *id = tn_name_find(world, text, length);
    if (!*id) {
        tn_names *names = &world->state.names;
        if (!names->first_free && add_free_id(world))
            return TERN_ERROR_MEMORY;
        *id = names->first_free;
        tn_name *name = tn_name_at(world, *id);
        names->first_free = name->next;
        names->peak = *id > names->peak ? *id : names->peak;
        memmove(name->text, text, length + 1);
        file_name(world, *id);
    }
    tn_name_retain(world, *id);
    return TERN_OK;
}

void tn_name_retain(tern_world *world, uint32_t id)
{
    if (id)
        tn_name_at(world, id)->references++;
}

void tn_name_release(tern_world *world, uint32_t id)
{
    tn_name *name = id ? tn_name_at(world, id) : NULL;
    if (!name || --name->references > 0)
        return;
    tn_names *names = &world->state.names;
    uint32_t *link = bucket_for(names, name->text, strlen(name->text));
    while (*link != id)
        link = &tn_name_at(world, *link)->next;
    *link = name->next;
    name->next = names->first_free;
    names->first_free = id;
}

/* The free ids are put in ascending order, so that the high ones fall out of use. */
void tn_names_trim(tern_world *world)
{
    tn_names *names = &world->state.names;
    uint32_t last = names->last;
    if (!names->first_free || !tn_worth_trimming(last * sizeof(tn_name), 0))
        return;
    while (last > names->peak && !tn_name_at(world, last)->references)
        last--;
    if (tn_worth_trimming((names->last - last) * sizeof(tn_name), 0)) {
        for (uint32_t chunk = last / CHUNK_NAMES + 1; chunk <= names->last / CHUNK_NAMES; chunk++) {
            tn_heap_free(world, names->chunks[chunk]);
            names->chunks[chunk] = NULL;
        }
        names->last = last;
        (void)rehash(world, last);
    }
    names->first_free = names->peak = 0;
    for (uint32_t id = names->last; id > 0; id--)
        if (!tn_name_at(world, id)->references) {
            tn_name_at(world, id)->next = names->first_free;
            names->first_free = id;
        }
}
