/* A type's field table, checked once and summed up for the paths that copy values. */
#ifndef TN_CORE_LAYOUT_H
#define TN_CORE_LAYOUT_H

#include <tern/type.h>

typedef struct tn_layout {
    const tern_type *type;
    size_t size;
    bool plain;           /* Whole words with no defaults, whose only check is `float_words`. */
    uint64_t float_words; /* For a plain type, which of its 32-bit words are floats. */
    bool has_lists;
    bool has_handles;
    bool needs_drop; /* It has lists or a destructor. */
} tn_layout;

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
