/* The only choice is which items of the longer row to skip. A table holds the best total likeness
 * for the first `i` items of the shorter row with up to `skipped` skips. */
#include "scenefile/align.h"

#include <string.h>

enum {
    /* Beyond this, rows are paired from their starts. */
    MOST_TABLE_CELLS = 1 << 22
};

bool tn_things_add(tn_text_reader *memory, tn_things *things, void *thing)
{
    if (things->count == things->capacity) {
        size_t capacity = 2 * things->capacity + 1;
        void **items = (void **)tn_reader_allocate(memory, capacity * sizeof *items);
        if (!items)
            return false;
        if (things->count)
            memcpy((void *)items, (void *)things->items, things->count * sizeof *items);
        *things = (tn_things){items, things->count, capacity};
    }
    things->items[things->count++] = thing;
    return true;
}

typedef struct table {
    tn_things left, right;
    size_t pairs, width;
    size_t *best; /* NULL if nothing is skipped. */
} table;

static void *item_of(const table *t, tn_things row, size_t pair, size_t skipped)
{
    return row.items[pair + (row.count > t->pairs ? skipped : 0)];
}

static void fill(const table *t, const tn_aligner *aligner)
{
    for (size_t i = 0; i < t->pairs; i++)
        for (size_t skipped = 0; skipped < t->width; skipped++) {
            size_t at = i * t->width + skipped;
            size_t total = (i ? t->best[at - t->width] : 0) +
                           aligner->likeness(aligner->user, item_of(t, t->left, i, skipped),
                                             item_of(t, t->right, i, skipped));
            t->best[at] = skipped && t->best[at - 1] > total ? t->best[at - 1] : total;
        }
}

bool tn_align(tn_text_reader *memory, tn_things left, tn_things right, const tn_aligner *aligner)
{
    table t = {left, right, left.count < right.count ? left.count : right.count};
    t.width = left.count + right.count - 2 * t.pairs + 1;
    if (t.pairs && t.width > 1 && t.width <= MOST_TABLE_CELLS / t.pairs) {
        if (!(t.best = tn_reader_allocate(memory, t.pairs * t.width * sizeof *t.best)))
            return false;
        fill(&t, aligner);
    }
    size_t skipped = t.best ? t.width - 1 : 0;
    for (size_t i = t.pairs; i-- > 0;) {
        while (skipped && t.best[i * t.width + skipped - 1] == t.best[i * t.width + skipped])
            skipped--;
        aligner->pair(aligner->user, item_of(&t, left, i, skipped), item_of(&t, right, i, skipped));
    }
    return true;
}
