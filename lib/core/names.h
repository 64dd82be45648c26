/* Names of entities, components and kinds, stored once each and counted. Id 0 is "". */
#ifndef TN_CORE_NAMES_H
#define TN_CORE_NAMES_H

#include <tern/type.h>

typedef struct tn_name {
    char text[TERN_NAME_SIZE];
    uint32_t references;
    uint32_t next; /* In its bucket, or in the free list. */
    uint32_t kind; /* The kind with this name, or 0. */
} tn_name;

typedef struct tn_names {
    tn_name **chunks; /* So that text never moves. */
    uint32_t *buckets;
    uint32_t bucket_count;
    uint32_t last; /* The highest id given out. */
    uint32_t first_free;
    uint32_t peak; /* The highest id interned since the last trim. */
} tn_names;

/* Gives the id of `text`, with a reference. NULL and "" give 0. */
tern_status tn_name_intern(tern_world *world, const char *text, uint32_t *id);
void tn_name_retain(tern_world *world, uint32_t id);
void tn_name_release(tern_world *world, uint32_t id);

/* Gives back what a burst of names left. */
void tn_names_trim(tern_world *world);

/* The id of a name that is in use, or 0. */
uint32_t tn_name_find(const tern_world *world, const char *text, size_t length);
const char *tn_name_text(const tern_world *world, uint32_t id);
tn_name *tn_name_at(const tern_world *world, uint32_t id);

#endif
