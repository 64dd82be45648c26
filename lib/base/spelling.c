#include "base/spelling.h"
#include "base/text.h"

#include <stdio.h>

enum {
    LONGEST_NAME = 64
};

static int fold(char c)
{
    return c == '-' || c == ' ' ? '_' : tn_lower_case(c);
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Insertions, deletions, changes and swaps of neighbours. Both are shorter than a name. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t rows[3][LONGEST_NAME], a_length = strlen(a), b_length = strlen(b);
    for (size_t i = 0; i <= a_length; i++) {
        size_t *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            row[j] = smaller(smaller(above[j], row[j - 1]) + 1,
                             above[j - 1] + (fold(a[i - 1]) != fold(b[j - 1])));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = smaller(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

void tn_spelling_offer(tn_spelling *spelling, const char *name)
{
    tn_text offered = {spelling->offered, sizeof spelling->offered, spelling->offered_length};
    tn_text_add(&offered, "%s%s", offered.length ? ", " : "", name);
    spelling->offered_length = offered.length;
    spelling->crowded |= offered.length >= offered.capacity;
    size_t typed = strlen(spelling->typed), length = strlen(name), slips = (typed + 1) / 3;
    if (typed >= LONGEST_NAME || length >= LONGEST_NAME || typed > length + slips ||
        length > typed + slips)
        return;
    size_t distance = edit_distance(spelling->typed, name);
    if (distance <= slips && (!spelling->nearest || distance < spelling->distance)) {
        spelling->nearest = name;
        spelling->distance = distance;
    }
}

void tn_spelling_offer_all(tn_spelling *spelling, const char *const *names)
{
    while (*names)
        tn_spelling_offer(spelling, *names++);
}

const char *tn_spelling_hint(tn_spelling *spelling)
{
    if (strchr(spelling->typed, ':'))
        return "; a key needs a space after its colon";
    if (spelling->nearest)
        snprintf(spelling->hint, sizeof spelling->hint, "; did you mean \"%s\"?",
                 spelling->nearest);
    else if (*spelling->offered && !spelling->crowded)
        snprintf(spelling->hint, sizeof spelling->hint, "; the choices are %s", spelling->offered);
    return spelling->hint;
}
