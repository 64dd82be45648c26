/* "Did you mean": offer it each name that would have been right, and it keeps the nearest. */
#ifndef TN_BASE_SPELLING_H
#define TN_BASE_SPELLING_H

#include <tern/api.h>

typedef struct tn_spelling {
    const char *typed;
    const char *nearest;
    size_t distance;
    char offered[160]; /* The names so far, unless `crowded`. */
    size_t offered_length;
    bool crowded;
    char hint[192];
} tn_spelling;

void tn_spelling_offer(tn_spelling *spelling, const char *name);
/* Offers a list that ends with NULL. */
void tn_spelling_offer_all(tn_spelling *spelling, const char *const *names);
/* The end of an error message: the nearest name, all of them if they are few, or "". */
const char *tn_spelling_hint(tn_spelling *spelling);

#endif
