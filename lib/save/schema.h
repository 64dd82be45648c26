/* The field tables that a save was written with, matched by name to those that the game has now. */
#ifndef TN_SAVE_SCHEMA_H
#define TN_SAVE_SCHEMA_H

#include "base/codec.h"
#include "core/catalog.h"
#include "core/scratch.h"

/* Fields are in one array, each followed by those of its struct or its list's items. */
typedef struct tn_saved_field {
    char name[TERN_NAME_SIZE];
    tern_field_kind kind;
    bool is_double;
    uint32_t count;
    uint32_t inner;          /* How many of the fields after it are inside it. */
    const tern_field *field; /* Where it goes now, or NULL to drop it. */
} tn_saved_field;

typedef struct tn_saved_type {
    tn_sort_of_type sort;
    const tern_type *type;
    bool encoded; /* Outside memory follows its fields. */
    uint32_t first_field;
    uint32_t end_field;
} tn_saved_type;

typedef struct tn_schema {
    TN_ARRAY(tn_saved_type) types; /* By tag less one. */
    TN_ARRAY(tn_saved_field) fields;
} tn_schema;

/* Reads a save's types, and finds them among the world's. Sets `error`, or else marks the reader,
 * on failure. Free the schema either way. */
tern_status tn_schema_read(tern_world *world, tn_reader *in, tn_schema *schema, tern_error *error);
void tn_schema_free(tern_world *world, tn_schema *schema);

#endif
