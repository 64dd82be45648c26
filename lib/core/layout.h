/* A type's field table, checked once and summed up for the paths that copy values. */
#ifndef TN_CORE_LAYOUT_H
#define TN_CORE_LAYOUT_H

#include <tern/type.h>

#define TN_MOST_RULES 12
#define TN_MOST_SIEVES 4

/* What a value's copy does for one field with a default or a limit: see plan.c. */
typedef struct tn_rule {
    uint8_t offset; /* Of the word in which the field begins. */
    uint8_t words;
    bool replaces_zero;
    uint32_t mask;    /* The field's bits in each word. */
    uint32_t highest; /* Those of the first word may be no more. */
    uint32_t initial[4];
} tn_rule;

typedef uint32_t tn_words __attribute__((vector_size(16), aligned(4)));
typedef int32_t tn_signed_words __attribute__((vector_size(16), aligned(4)));

/* A test that four words need no default and break no limit. Each passes if its bits in `mask`,
 * plus `bias`, are at most `highest` as a signed number. */
typedef struct tn_sieve {
    tn_words mask;
    tn_words bias;
    tn_signed_words highest;
} tn_sieve;

typedef struct tn_layout {
    const tern_type *type;
    size_t size;
    uint64_t float_words; /* If planned: which of its 32-bit words hold a float's exponent. */
    bool planned;         /* Those, the rules and its `check` hook are all that a value needs. */
    bool plain;           /* A value that passes the sieves needs nothing more. */
    bool unchecked;       /* It is plain, and every value passes. */
    bool has_lists;
    bool has_handles;
    bool needs_drop;  /* It has lists or a destructor. */
    bool owns_memory; /* It has those, or a copy hook. */
    uint8_t rule_count;
    /* For each 16 bytes, and the last 16. In a smaller value, for its first and last two words. */
    tn_sieve sieves[TN_MOST_SIEVES];
    tn_rule rules[TN_MOST_RULES];
} tn_layout;

/* Works out `planned` and what goes with it, for a layout whose table has been checked. */
void tn_layout_plan(tn_layout *layout);

/* Fills `layout`, or reports what is wrong with `type`. */
tern_status tn_layout_init(tern_world *world, tn_layout *layout, const tern_type *type);

/* Warns, once for each type, of members that a checked table leaves out: see unlisted.c. */
void tn_warn_of_unlisted(tern_world *world, const tern_type *type);

/* How many floats or doubles are in each element of a field of this kind. */
static inline size_t tn_kind_floats(tern_field_kind kind)
{
    static const uint8_t parts[TERN_FIELD_LIST + 1] = {[TERN_FIELD_FLOAT] = 1, 2, 3, 4, 4};
    return (unsigned)kind < TERN_COUNT(parts) ? parts[kind] : 0;
}

bool tn_field_has_default(const tern_field *field);

#endif
