/* Planning how a type's values are copied, given their defaults and checked, so that each value
 * takes a few operations on words and no walk of the field table.
 *
 * A plan only ever says "good" or "look closer". The walk in value.c has the last word, and makes
 * the error messages. */
#include "core/value.h"

enum {
    WORD = sizeof(uint32_t),
    MOST_WORDS = 64
};

#define SIGN 0x80000000U
#define LARGEST_FLOAT 0x7f7fffffU

/* Adds a rule for `size` bytes, unless they lie awkwardly or there are too many. */
static tn_rule *add_rule(tn_layout *layout, size_t offset, size_t size)
{
    bool whole_words = offset % WORD == 0 && size % WORD == 0;
    if (layout->rule_count == TN_MOST_RULES || !(whole_words || offset % WORD + size <= WORD))
        return NULL;
    tn_rule *rule = &layout->rules[layout->rule_count++];
    *rule = (tn_rule){.offset = (uint8_t)(offset / WORD * WORD),
                      .words = (uint8_t)((size + WORD - 1) / WORD),
                      .highest = UINT32_MAX};
    memset((char *)&rule->mask + offset % WORD, 0xff, size < WORD ? size : WORD);
    return rule;
}

static bool plan_floats(tn_layout *layout, const tern_field *field, size_t offset)
{
    const size_t width = field->size / tn_kind_floats(field->kind);
    /* The word of a double that has its exponent. */
    uint32_t halves[2];
    memcpy(halves, &(double){1}, sizeof halves);
    const size_t top = width > WORD && halves[1] ? 1 : 0;
    for (size_t at = 0; at < field->size * field->count; at += width)
        layout->float_words |= tn_bit((uint32_t)((offset + at) / WORD + top));
    return offset % WORD == 0;
}

static bool plan_field(tn_layout *layout, const tern_field *field, size_t offset, bool exact)
{
    if (tn_kind_floats(field->kind) && !plan_floats(layout, field, offset))
        return false;
    if (field->kind == TERN_FIELD_TEXT) {
        tn_rule *last_byte =
            field->count == 1 ? add_rule(layout, offset + field->size - 1, 1) : NULL;
        if (last_byte)
            last_byte->highest = 0;
        return last_byte && !tn_field_has_default(field);
    }
    bool is_enum =
        field->names && (field->kind == TERN_FIELD_INT || field->kind == TERN_FIELD_UINT);
    if (!is_enum && !tn_field_has_default(field))
        return true;
    tn_rule *rule = field->count == 1 ? add_rule(layout, offset, field->size) : NULL;
    if (!rule)
        return false;
    if (tn_field_has_default(field)) {
        union {
            double aligned;
            char bytes[sizeof rule->initial];
        } initial = {.bytes = {0}};
        tn_element_default(field, initial.bytes);
        memcpy((char *)rule->initial + offset % WORD, initial.bytes, field->size);
        rule->replaces_zero = !exact;
    }
    if (!is_enum)
        return true;
    size_t names = 0;
    while (field->names[names])
        names++;
    if (field->size > WORD || names == 0 || names > INT8_MAX)
        return false;
    rule->highest = 0;
    tn_integer_write(field, (char *)&rule->highest + offset % WORD, names - 1);
    return true;
}

/* NOLINTNEXTLINE(misc-no-recursion): registration bounds nesting by TERN_MAX_NESTING. */
static bool plan_type(tn_layout *layout, const tern_type *type, size_t offset, bool exact)
{
    exact |= type->exact;
    TERN_EACH_FIELD (type, field) {
        if (field->kind != TERN_FIELD_STRUCT &&
            !plan_field(layout, field, offset + field->offset, exact))
            return false;
        for (size_t i = 0; field->kind == TERN_FIELD_STRUCT && i < field->count; i++)
            if ((field->type->hooks && field->type->hooks->check) ||
                !plan_type(layout, field->type, offset + field->offset + i * field->size, exact))
                return false;
    }
    return true;
}

/* Sets a lane to pass a word whose bits in `mask` are from `lowest` to `highest`. */
static void sift(tn_sieve *sieve, size_t lane, uint32_t mask, uint32_t lowest, uint32_t highest)
{
    sieve->mask[lane] = mask;
    sieve->bias[lane] = SIGN - lowest;
    sieve->highest[lane] = (int32_t)((int64_t)(highest - lowest) + INT32_MIN);
}

/* False if one range cannot say what the word needs. */
static bool plan_lane(const tn_layout *layout, size_t offset, tn_sieve *sieve, size_t lane)
{
    const bool is_float = tn_has_bit(layout->float_words, (uint32_t)(offset / WORD));
    const tn_rule *found = NULL;
    for (const tn_rule *rule = layout->rules; rule < layout->rules + layout->rule_count; rule++) {
        if (rule->offset != offset || (!rule->replaces_zero && rule->highest == UINT32_MAX))
            continue;
        if (found || rule->words > 1)
            return false;
        found = rule;
    }
    if (is_float)
        sift(sieve, lane, ~SIGN, found != NULL, LARGEST_FLOAT);
    else if (!found)
        sift(sieve, lane, 0, 0, 0);
    else if (found->replaces_zero && !found->highest)
        return false;
    else
        sift(sieve, lane, found->mask, found->replaces_zero, found->highest);
    return true;
}

static bool plan_sieves(tn_layout *layout)
{
    const size_t size = layout->size, width = sizeof(tn_words);
    const size_t ends[] = {0, WORD, size - 2 * (size_t)WORD, size - WORD};
    bool fits = size <= TN_MOST_SIEVES * width;
    for (size_t at = 0; fits && at < size; at += width)
        for (size_t lane = 0; lane < width / WORD; lane++) {
            const size_t offset = size > width
                                      ? (at + width < size ? at : size - width) + lane * WORD
                                  : size > WORD ? ends[lane]
                                                : 0;
            fits &= plan_lane(layout, offset, &layout->sieves[at / width], lane);
        }
    return fits;
}

void tn_layout_plan(tn_layout *layout)
{
    const tern_type *type = layout->type;
    layout->planned = !layout->owns_memory && type->size / WORD <= MOST_WORDS &&
                      plan_type(layout, type, 0, false) &&
                      (type->size % WORD == 0 || !(layout->rule_count || layout->float_words));
    layout->plain = layout->planned && !(type->hooks && type->hooks->check) && plan_sieves(layout);
    layout->unchecked = layout->plain && !layout->float_words && !layout->rule_count;
}

static inline uint32_t word_at(const char *bytes, size_t index)
{
    uint32_t word;
    memcpy(&word, bytes + index * WORD, WORD);
    return word;
}

/* For a field that is all zeros. */
static inline void give_default(const tn_rule *rule, char *field)
{
    for (size_t i = 0; i < rule->words; i++)
        memcpy(field + i * WORD, &(uint32_t){word_at(field, i) | rule->initial[i]}, WORD);
}

void tn_value_planned_defaults(const tn_layout *layout, void *value)
{
    memset(value, 0, layout->size);
    for (const tn_rule *rule = layout->rules; rule < layout->rules + layout->rule_count; rule++)
        give_default(rule, (char *)value + rule->offset);
}

static bool floats_are_finite(const tn_layout *layout, const char *value)
{
    TN_EACH_BIT (layout->float_words, index)
        if ((word_at(value, index) & ~SIGN) > LARGEST_FLOAT)
            return false;
    return true;
}

bool tn_value_copy_planned(const tn_layout *layout, void *target, const void *source,
                           tn_value_mode mode)
{
    if (!layout->planned || !source || !floats_are_finite(layout, source))
        return false;
    tn_copy_bytes(target, source, layout->size);
    for (const tn_rule *rule = layout->rules; rule < layout->rules + layout->rule_count; rule++) {
        char *field = (char *)target + rule->offset;
        if (rule->replaces_zero && mode == TN_VALUE_ARGUMENT) {
            uint32_t bits = 0;
            for (size_t i = 0; i < rule->words; i++) {
                if (TN_UNLIKELY(word_at(field, i) == SIGN))
                    return false;
                bits |= word_at(field, i);
            }
            if (!(bits & rule->mask))
                give_default(rule, field);
        }
        if ((word_at(field, 0) & rule->mask) > rule->highest)
            return false;
    }
    const tern_hooks *hooks = layout->type->hooks;
    return !hooks || !hooks->check || !hooks->check(target);
}
