/* Pairing two rows of things that have one name, in order. */
#ifndef TN_SCENEFILE_ALIGN_H
#define TN_SCENEFILE_ALIGN_H

#include "yaml/reader.h"

/* Things in a reader's memory. Empty when zero. */
typedef struct tn_things {
    void **items;
    size_t count, capacity;
} tn_things;

bool tn_things_add(tn_text_reader *memory, tn_things *things, void *thing);

typedef struct tn_aligner {
    size_t (*likeness)(void *user, const void *left, const void *right); /* Higher is more alike. */
    void (*pair)(void *user, void *left, void *right);
    void *user;
} tn_aligner;

/* Pairs each of the shorter row with one of the longer, keeping the order of both, so that the
 * pairs are as alike as they can be. False without memory. */
bool tn_align(tn_text_reader *memory, tn_things left, tn_things right, const tn_aligner *aligner);

#endif
