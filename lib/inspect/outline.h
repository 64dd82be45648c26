/* What an entity holds, as rows of text: the one description behind the dump and the overlay. */
#ifndef TN_INSPECT_OUTLINE_H
#define TN_INSPECT_OUTLINE_H

#include "inspect/line.h"

#include <tern/reflect.h>

/* A field of a component's state or of a datum, by handle, so that it is safe to keep. */
typedef struct tn_field_ref {
    const tern_field *field;
    size_t base; /* Where the struct that holds the field begins, within the value. */
    const tern_component_def *component_def; /* NULL for a datum. */
    tern_component component;
    const tern_data_def *data_def;
    tern_data data;
} tn_field_ref;

/* A heading for a component or a datum, or, when `ref.field` is set, one of its fields. */
typedef struct tn_row {
    tn_line label;
    tn_line detail;
    tn_field_ref ref;
} tn_row;

typedef struct tn_outline {
    tern_world *world;
    /* Finding a datum's holders is a search, so data with more references than this skip it. */
    size_t most_references_searched;
    void (*emit)(void *user, const tn_row *row);
    void *user;
} tn_outline;

/* Emits the entity's components in run order, then its data. Fails only without memory. */
tern_status tn_outline_entity(const tn_outline *outline, tern_entity entity);

#endif
