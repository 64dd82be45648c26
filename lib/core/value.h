/* Values of described types: defaults, checks, and the memory that they own. */
#ifndef TN_CORE_VALUE_H
#define TN_CORE_VALUE_H

#include "base/bits.h"
#include "core/layout.h"
#include <string.h>

typedef enum tn_value_mode {
    TN_VALUE_ARGUMENT, /* As the public API takes values: zero fields get their defaults. */
    TN_VALUE_EXACT,    /* Zero means zero. It is still checked. */
    TN_VALUE_CLONE,    /* A value that is already in the world: copied unchecked. */
    TN_VALUE_MOVE,     /* A value that is checked, and whose memory the world takes over. */
} tn_value_mode;

static inline tn_value_mode tn_argument_mode(bool exact)
{
    return exact ? TN_VALUE_EXACT : TN_VALUE_ARGUMENT;
}

/* Makes a value that is ready to store from `source`, or the defaults for NULL: checked, and owning
 * its lists and outside memory. Returns the world's scratch value, which lasts until the next
 * call, or NULL after reporting the error. Move it into place, or tn_value_drop it. */
void *tn_value_prepare(tern_world *world, const tn_layout *layout, const void *source,
                       tn_value_mode mode);

/* What becomes of a TERN_ZERO, once it has kept a field from its default. */
typedef enum tn_zero_sign {
    TN_DROP_SIGN,
    TN_KEEP_SIGN
} tn_zero_sign;

/* Gives each field that is all zeros its default, except in types whose zeros are real. */
void tn_value_fill_defaults(const tern_type *type, void *value, tn_zero_sign sign);

/* Reports a float that is not finite, unterminated text, an unnamed enum value, or whatever the
 * type's `check` hook objects to. */
tern_status tn_value_check(tern_world *world, const tern_type *type, const void *value);

/* What saving and loading both ask of a value: tn_value_check, but for a type's defaults, which the
 * world makes without asking its `check` hook. */
tern_status tn_stored_value_check(tern_world *world, const tern_type *type, const void *value);

/* Fills in and checks a value that a function takes and no world stores. */
static inline tern_status tn_value_complete(tern_world *world, const tern_type *type, void *value)
{
    tn_value_fill_defaults(type, value, TN_KEEP_SIGN);
    return tn_value_check(world, type, value);
}

/* Run one of a type's hooks, if it has that one, with the world locked against changes. */
tern_status tn_value_call_copy(tern_world *world, const tern_type *type, void *value);
void tn_value_call_destroy(tern_world *world, const tern_type *type, void *value);

/* Runs the destructor and frees the lists. */
void tn_value_drop(tern_world *world, const tn_layout *layout, void *value);

/* Calls `visit` on each element of each field, going into structs and lists. */
void tn_value_visit(const tern_type *type, void *value,
                    void (*visit)(const tern_field *field, void *element, void *user), void *user);

/* Whether two values, members or elements are the same, but for padding and transient fields. */
bool tn_values_equal(const tern_type *type, const void *a, const void *b);
bool tn_members_equal(const tern_field *field, const void *a, const void *b);
bool tn_elements_equal(const tern_field *field, const void *a, const void *b);

/* Integer fields, whatever their size. Signed ones are sign-extended. */
uint64_t tn_integer_read(const tern_field *field, const void *element);
void tn_integer_write(const tern_field *field, void *element, uint64_t number);

/* Writes the default of one element of a field that has one. */
void tn_element_default(const tern_field *field, char *element);

/* tern_type_defaults, by the plan if there is one. */
void tn_value_planned_defaults(const tn_layout *layout, void *value);
static inline void tn_value_defaults(const tn_layout *layout, void *value)
{
    if (!layout->planned)
        tern_type_defaults(layout->type, value);
    else if (layout->size)
        tn_value_planned_defaults(layout, value);
}

/* memcpy, with no call for the sizes that most values have. */
static inline void tn_copy_bytes(void *restrict target, const void *restrict source, size_t size)
{
    char *to = target;
    const char *from = source;
    if (size >= 8 && size <= 16) {
        memcpy(to, from, 8);
        memcpy(to + size - 8, from + size - 8, 8);
    } else if (size == 4) {
        memcpy(to, from, 4);
    } else if (size) {
        memcpy(to, from, size);
    }
}

/* The next three copy a value if it is surely good, and say so. They may write `target` either way,
 * and leave the rest to tn_value_prepare. */

/* For a value that is being passed in, whose type may have a plan. */
bool tn_value_copy_planned(const tn_layout *layout, void *target, const void *source,
                           tn_value_mode mode);

/* For a planned type. It only checks the floats. */
static inline bool tn_value_copy_words(const tn_layout *layout, void *target, const void *source)
{
    for (size_t left = layout->size; left > 0; left -= sizeof(uint32_t)) {
        const size_t at = left - sizeof(uint32_t);
        uint32_t word;
        memcpy(&word, (const char *)source + at, sizeof word);
        memcpy((char *)target + at, &word, sizeof word);
        /* With its sign shifted out, a float or a double that is not finite begins with eight ones.
         */
        if (TN_UNLIKELY(word << 1 >= 0xff000000) &&
            tn_has_bit(layout->float_words, (uint32_t)(at / sizeof word)))
            return false;
    }
    return true;
}

/* The common case, with no call. */
static inline bool tn_value_copy_plain(const tn_layout *layout, void *target, const void *source)
{
    return TN_LIKELY(layout->plain) && TN_LIKELY(source) &&
           tn_value_copy_words(layout, target, source);
}

#endif
