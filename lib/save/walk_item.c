/* Where the walk's items go: into the hash, or into bytes. */
#include "save/walk.h"

#include <string.h>

/* If the item that was just written is the one being sought, gives its place to be completed. */
static tn_place *found_here(tn_walk *walk, const char *aspect, uint64_t number)
{
    tn_place *found = walk->found;
    if (!found || walk->out.bytes->size <= walk->sought)
        return NULL;
    walk->found = NULL;
    *found = walk->place;
    found->aspect = aspect;
    found->number = number;
    return found;
}

void tn_put_sized_bytes(tn_walk *walk, const char *aspect, uint64_t number, size_t size)
{
    if (size)
        tn_write_fixed(&walk->out, number, size);
    else
        tn_write_number(&walk->out, number);
    found_here(walk, aspect, number);
}

static void put_bytes(tn_walk *walk, const void *data, size_t size)
{
    if (walk->out.bytes)
        tn_write_blob(&walk->out, data, size);
    else
        walk->hash = tn_hash_bytes(walk->hash, data, size);
}

void tn_put_blob(tn_walk *walk, const char *aspect, const void *data, size_t size)
{
    put_bytes(walk, data, size);
    if (walk->found)
        found_here(walk, aspect, tn_hash_bytes(0, data, size));
}

static void name_item(tn_place *found, const char *text, size_t length)
{
    if (found) {
        found->text = text;
        found->length = length;
    }
}

void tn_put_text(tn_walk *walk, const char *aspect, const char *text, size_t capacity)
{
    size_t length = tn_text_length(text, capacity);
    put_bytes(walk, text, length);
    name_item(found_here(walk, aspect, 0), text, length);
}

/* In a save, tags index its table of types. Otherwise they must compare between worlds. */
static uint64_t tag_of(tn_walk *walk, tn_sort_of_type sort, const tern_type *type)
{
    tn_walk_memory *memory = walk->memory;
    uint64_t *tag = &memory->tags.items[tn_type_index(walk->world, type)];
    if (*tag)
        return *tag;
    memory->used.items[memory->used.count++] = (tn_used_type){type, sort};
    *tag = walk->saving ? memory->used.count : tn_hash_text(0, type->name) | 1;
    return *tag;
}

static void put_tag(tn_walk *walk, tn_sort_of_type sort, const tern_type *type, uint64_t tag)
{
    tn_place *sought = walk->found;
    walk->place.noun = tn_sort_noun(sort);
    walk->place.type = type;
    walk->place.name = NULL;
    tn_put_number(walk, "presence", tag);
    if (sought && !walk->found) {
        const char *name = type ? type->name : "";
        name_item(sought, name, strlen(name));
    }
}

void tn_put_type(tn_walk *walk, tn_sort_of_type sort, const tern_type *type)
{
    put_tag(walk, sort, type, tag_of(walk, sort, type));
}

void tn_put_end(tn_walk *walk, tn_sort_of_type sort)
{
    put_tag(walk, sort, NULL, TN_END_OF_LIST);
}

void tn_walk_fail(tn_walk *walk, tern_status status, const char *cause)
{
    if (walk->status)
        return;
    char where[TERN_ERROR_SIZE];
    tn_text text = tn_text_into(where, sizeof where);
    tn_place_describe(walk->world, &walk->place, &text);
    walk->status = tern_world_fail(walk->world, status, "cannot save %s: %s", where, cause);
}
