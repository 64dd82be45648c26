/* Paths to fields, such as "matrix.position.y": a type, a field, and perhaps some of its parts. */
#ifndef TN_SEQUENCE_FIELD_PATH_H
#define TN_SEQUENCE_FIELD_PATH_H

#include "core/catalog.h"

#include <tern/world.h>

enum {
    TN_MOST_PARTS = 4
};

typedef struct tn_field_path {
    const tern_type *type; /* Also the address of its def. */
    tn_sort_of_type sort;
    const tern_field *field;
    size_t offset;  /* Of the field in a value of `type`, through any structs. */
    bool has_parts; /* The path names some. */
    /* The floats that it covers, by their places in the field. None if it cannot be tweened. */
    uint8_t parts[TN_MOST_PARTS], part_count;

    /* On an entity: */
    char *value;
    tern_component component;
} tn_field_path;

/* What a path means in a world. False after setting `error`. */
bool tn_field_path_parse(tern_world *world, const char *text, tn_field_path *path,
                         tern_error *error);
/* The same, and where that is on a living entity. */
bool tn_field_path_find(tern_world *world, tern_entity entity, const char *text,
                        tn_field_path *path, tern_error *error);
/* Before a change: gives the entity its own copy of a shared datum that it has borrowed. */
tern_status tn_field_path_unshare(tern_world *world, tern_entity entity, tn_field_path *path);

/* The field with a name, or with that former name, or NULL. */
const tern_field *tn_field_named(const tern_type *type, const char *name);
/* The letters for a field's parts, or "". */
const char *tn_part_letters(const tern_field *field);
/* The field, or else its named parts, as a field at the start of a value. */
tern_field tn_field_path_field(const tn_field_path *path);

void tn_field_path_read(const tn_field_path *path, float *parts);
void tn_field_path_write(const tn_field_path *path, const float *parts);

#endif
