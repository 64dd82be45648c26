/* From values to YAML that reads back as the same bits. */
#ifndef TN_STORE_VALUE_WRITE_H
#define TN_STORE_VALUE_WRITE_H

#include <tern/allocator.h>
#include <tern/type.h>

/* Counts all that is written, and keeps what fits. */
typedef struct tn_text_writer {
    char *text;
    size_t capacity, length;
    /* Writes a handle that is not null. Without it every handle is written as null. */
    void (*write_handle)(struct tn_text_writer *writer, const tern_field *field,
                         const void *handle);
    void *user;
    const char *bad_field; /* One whose value would not read back, such as a NaN. */
    int depth;
} tn_text_writer;

tn_text_writer tn_writer_into(char *text, size_t capacity);

void tn_write(tn_text_writer *writer, const char *format, ...) TERN_PRINTF(2, 3);
/* Text of up to `size` bytes, quoted if YAML could take it for anything else. */
void tn_write_text(tn_text_writer *writer, const char *text, size_t size);
/* One field, on one line. What equals `base`, a member like it or NULL, may be left out. */
void tn_write_field(tn_text_writer *writer, const tern_field *field, const void *member,
                    const void *base);
/* `name: value` for each field that differs from `base`, with `first` before the first and
 * `between` before the others. Returns how many there were. */
size_t tn_write_fields(tn_text_writer *writer, const tern_type *type, const void *value,
                       const void *base, const char *first, const char *between);

/* Whether two values, members or elements are the same, but for padding and transient fields. */
bool tn_values_equal(const tern_type *type, const void *a, const void *b);
bool tn_members_equal(const tern_field *field, const void *a, const void *b);
bool tn_elements_equal(const tern_field *field, const void *a, const void *b);

#endif
