#include "base/sort.h"

typedef struct array {
    char *items;
    size_t size;
    bool (*before)(const void *a, const void *b);
} array;

static bool precedes(const array *sorting, size_t a, size_t b)
{
    return sorting->before(sorting->items + a * sorting->size, sorting->items + b * sorting->size);
}

static void swap(const array *sorting, size_t a, size_t b)
{
    char *restrict one = sorting->items + a * sorting->size;
    char *restrict other = sorting->items + b * sorting->size;
    for (size_t i = 0, size = sorting->size; i < size; i++) {
        char kept = one[i];
        one[i] = other[i];
        other[i] = kept;
    }
}

static void sift_down(const array *sorting, size_t at, size_t count)
{
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        if (child + 1 < count && precedes(sorting, child, child + 1))
            child++;
        if (!precedes(sorting, at, child))
            return;
        swap(sorting, at, child);
    }
}

void tn_sift_down(void *items, size_t count, size_t size, size_t at,
                  bool (*before)(const void *a, const void *b))
{
    sift_down(&(array){items, size, before}, at, count);
}

void tn_sort(void *items, size_t count, size_t size, bool (*before)(const void *a, const void *b))
{
    const array sorting = {items, size, before};
    size_t sorted = 1;
    while (sorted < count && !precedes(&sorting, sorted, sorted - 1))
        sorted++;
    if (sorted >= count)
        return;

    for (size_t at = count / 2; at-- > 0;)
        sift_down(&sorting, at, count);
    while (--count > 0) {
        swap(&sorting, 0, count);
        sift_down(&sorting, 0, count);
    }
}

bool tn_is_lower_key(const void *a, const void *b)
{
    return *(const uint64_t *)a < *(const uint64_t *)b;
}
