/* Handles as text: the path of an entity, and then the name of a component or a type of data. */
#ifndef TN_YAML_REFERENCE_H
#define TN_YAML_REFERENCE_H

#include "yaml/tree.h"

#include <tern/type.h>

/* What a handle is a handle to. */
typedef struct tn_referent {
    tern_entity entity; /* Null if the handle is stale, or is of a datum that no entity has. */
    const char *member; /* What follows the entity's path, or NULL. */
} tn_referent;

tn_referent tn_referent_of(tern_world *world, const tern_field *field, const void *handle);

/* Splits a field's text into an entity's path and, or NULL, what follows it. */
bool tn_reference_split(tn_text_reader *reader, const tern_field *field, const char *text,
                        const char **path, const char **member);

/* Makes the handle for a target whose entity is alive, or fails at `node`. */
bool tn_referent_handle(tn_text_reader *reader, tern_world *world, const tern_field *field,
                        const tn_yaml *node, tn_referent target, void *handle);

#endif
