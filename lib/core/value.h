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
    } else if (size > 16 && size <= 64) {
        const size_t second = size > 32 ? 16 : 0;
        memcpy(to, from, 16);
        memcpy(to + second, from + second, 16);
        memcpy(to + size - 16 - second, from + size - 16 - second, 16);
        memcpy(to + size - 16, from + size - 16, 16);
    } else if (size == 4) {
        memcpy(to, from, 4);
    } else if (size == 1) {
        *to = *from;
    } else if (size) {
        memcpy(to, from, size);
    }
}

/* The next two copy a value if it is surely good, and say so. They may write `target` either way,
 * and leave the rest to tn_value_prepare. */

/* For a value that is being passed in, whose type may have a plan. */
bool tn_value_copy_planned(const tn_layout *layout, void *target, const void *source,
                           tn_value_mode mode);

static inline tn_signed_words tn_sieve_catches(const tn_sieve *sieve, tn_words words)
{
    return (tn_signed_words)((words & sieve->mask) + sieve->bias) > sieve->highest;
}

/* The common case, with no call. A small value is read a word at a time, since it has often just
 * been written so, and a wider load would wait for those stores. */
static TN_ALWAYS_INLINE bool tn_value_copy_plain(const tn_layout *layout, void *target,
                                                 const void *source)
{
    if (TN_UNLIKELY(!layout->plain) || TN_UNLIKELY(!source))
        return false;
    const size_t size = layout->size, word = sizeof(uint32_t);
    const tn_sieve *sieve = layout->sieves;
    const char *from = source;
    char *to = target;
    tn_words words;
    tn_signed_words caught = {0};
    if (size - 2 * word <= 2 * word) {
        uint32_t parts[4];
        memcpy(&parts[0], from, word);
        memcpy(&parts[1], from + word, word);
        memcpy(&parts[2], from + size - 2 * word, word);
        memcpy(&parts[3], from + size - word, word);
        words = (tn_words){parts[0], parts[1], parts[2], parts[3]};
        memcpy(to, &words, 2 * word);
        memcpy(to + size - 2 * word, (char *)&words + 2 * word, 2 * word);
    } else if (size > sizeof words) {
        for (size_t at = 0; at < size - sizeof words; at += sizeof words) {
            memcpy(&words, from + at, sizeof words);
            memcpy(to + at, &words, sizeof words);
            caught |= tn_sieve_catches(sieve++, words);
        }
        memcpy(&words, from + size - sizeof words, sizeof words);
        memcpy(to + size - sizeof words, &words, sizeof words);
    } else if (size == word) {
        uint32_t only;
        memcpy(&only, from, word);
        memcpy(to, &only, word);
        words = (tn_words){only, only, only, only};
    } else {
        /* Such a type has nothing to check. The barrier keeps this from becoming a call. */
        for (size_t at = 0; at < size; at++)
            ((volatile char *)to)[at] = from[at];
        return true;
    }
    caught |= tn_sieve_catches(sieve, words);
    uint64_t halves[2];
    memcpy(halves, &caught, sizeof halves);
    return TN_LIKELY(!(halves[0] | halves[1]));
}

#endif
