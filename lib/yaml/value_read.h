/* From YAML nodes to the values that field tables describe. Each function changes only what its
 * node mentions. */
#ifndef TN_YAML_VALUE_READ_H
#define TN_YAML_VALUE_READ_H

#include "yaml/tree.h"

#include <tern/api.h>
#include <tern/type.h>

typedef struct tn_value_reader {
    tn_text_reader *reader;
    /* Turns a name into a handle of the field's kind. Without it only null is taken. */
    bool (*read_handle)(void *user, const tern_field *field, const tn_yaml *name, void *handle);
    void *user;
    bool lists;        /* Lists are allowed, and their items are in the reader's memory. */
    bool skip_unknown; /* Fields that the type lacks are passed over. */
    tern_world *world; /* For a type with a notation of its own that names other types. */
} tn_value_reader;

/* Reads a mapping of fields, but for the entry `except`, which may be NULL. */
bool tn_read_struct(const tn_value_reader *with, const tern_type *type, const tn_yaml *node,
                    const tn_yaml *except, void *value);
/* The same, by the field table even if the type has a notation of its own. */
bool tn_read_fields(const tn_value_reader *with, const tern_type *type, const tn_yaml *node,
                    const tn_yaml *except, void *value);
/* Reads one field, array or not, into its member. */
bool tn_read_field(const tn_value_reader *with, const tern_field *field, const tn_yaml *node,
                   void *member);
/* Reads the `version` of a file, which may not be later than `latest`. */
bool tn_read_version(tn_text_reader *reader, const tn_yaml *root, uint32_t latest,
                     uint32_t *version);

bool tn_read_bool(tn_text_reader *reader, const tn_yaml *node, bool *value);
bool tn_read_integer(tn_text_reader *reader, const tn_yaml *node, const tern_field *field,
                     void *value);
bool tn_read_double(tn_text_reader *reader, const tn_yaml *node, tern_unit measures, double *value);
bool tn_read_float(tn_text_reader *reader, const tn_yaml *node, tern_unit measures, float *value);
/* An angle that is in degrees unless it has a unit. */
bool tn_read_degrees(tn_text_reader *reader, const tn_yaml *node, float *radians);
bool tn_read_vector(tn_text_reader *reader, const tn_yaml *node, tern_unit unit, size_t count,
                    float *parts);
bool tn_read_rotation(tn_text_reader *reader, const tn_yaml *node, tern_quat *rotation);
bool tn_read_color(tn_text_reader *reader, const tn_yaml *node, tern_color *color);

/* Whether a quaternion is near enough to length 1 to be read as it is. */
static inline bool tn_quat_is_unit(tern_quat q)
{
    return fabsf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) < 1e-3f;
}

/* Decimal numbers as text. The C library never sees a decimal point, so its locale is no matter. */

typedef struct tn_digits {
    char text[40];
} tn_digits;

/* Reads the number that `text` starts with, and returns what follows it, or NULL if it has none. */
const char *tn_number_scan(const char *text, double *number);

/* A number rounded to at most 17 significant digits, with no zeros at the end. */
tn_digits tn_number_rounded(double number, int significant);

/* A short text that reads back as exactly this float, if `single`, or double. */
tn_digits tn_number_exact(double number, bool single);

#endif
