/* Places in a world's state, down to one number of one field, and their words for messages. */
#ifndef TN_SAVE_PLACE_H
#define TN_SAVE_PLACE_H

#include "base/text.h"
#include "core/records.h"

/* One level of the way from a value to an item in it. */
typedef struct tn_field_step {
    const tern_field *field;
    size_t element;
    size_t item; /* In a list; TN_NO_ITEM for its count. */
} tn_field_step;

#define TN_NO_ITEM SIZE_MAX

/* An item, and what holds it. */
typedef struct tn_place {
    uint32_t slot;         /* Or 0. */
    const char *noun;      /* Such as "component", or NULL. */
    const tern_type *type; /* Of that. */
    const char *name;      /* A component's own name, or NULL. */
    const char *aspect;    /* What the item is, unless it is a field's value. */
    uint64_t number;       /* The item, if it is a number. */
    const char *text;      /* The item, if it is text. */
    size_t length;         /* Of that. */
    size_t part;           /* In a vector, a colour or a handle, which number the item is. */
    uint32_t depth;
    tn_field_step path[TERN_MAX_NESTING + 1];
} tn_place;

/* Such as `legs[2].foot.y`, or "" outside a field. */
void tn_place_field(const tn_place *place, tn_text *text);

/* Such as `entity 3 "ball", component "spin", field speed`. */
void tn_place_describe(tern_world *world, const tn_place *place, tn_text *text);

/* The item's value. */
void tn_place_value(const tn_place *place, tn_text *text);

#endif
