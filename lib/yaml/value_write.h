/* From values to YAML that reads back as the same bits. */
#ifndef TN_YAML_VALUE_WRITE_H
#define TN_YAML_VALUE_WRITE_H

#include "base/text.h"
#include "yaml/tree.h"

#include <tern/type.h>

typedef struct tn_yaml_writer {
    tn_text text;
    /* Writes a handle that is not null. Without it every handle is written as null. */
    void (*write_handle)(struct tn_yaml_writer *writer, const tern_field *field,
                         const void *handle);
    void *user;
    const char *bad_field; /* One whose value would not read back, such as a NaN. */
    int depth;
} tn_yaml_writer;

/* Text of up to `size` bytes, quoted if YAML could take it for anything else. */
void tn_write_text(tn_yaml_writer *writer, const char *text, size_t size);
/* A node that has been read as some field, so that its keys are plain, on one line. */
void tn_write_node(tn_yaml_writer *writer, const tn_yaml *node);
/* One field, on one line. What equals `base`, a member like it or NULL, may be left out. */
void tn_write_field(tn_yaml_writer *writer, const tern_field *field, const void *member,
                    const void *base);
/* `name: value` for each field that differs from `base`, with `first` before the first and
 * `between` before the others. Returns how many there were. */
size_t tn_write_fields(tn_yaml_writer *writer, const tern_type *type, const void *value,
                       const void *base, const char *first, const char *between);

#endif
