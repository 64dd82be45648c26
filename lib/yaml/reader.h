/* The working memory and the error of one reading of YAML. Functions that take a reader return
 * false or NULL once they have set its error. */
#ifndef TN_YAML_READER_H
#define TN_YAML_READER_H

#include <tern/allocator.h>
#include <tern/error.h>

typedef struct tn_text_reader {
    tern_allocator allocator;
    tern_error error;
    struct tn_chunk *chunks;
    size_t bytes_held;
    struct tn_name_entry *names;
    size_t name_count, name_capacity;
} tn_text_reader;

/* Zeroed memory that lasts until tn_reader_free(). */
void *tn_reader_allocate(tn_text_reader *reader, size_t size);
/* A copy of `size` bytes, with a zero after them. */
void *tn_reader_copy(tn_text_reader *reader, const void *bytes, size_t size);
void tn_reader_free(tn_text_reader *reader);
/* Frees the reader, and unless `done` hands its error on. */
tern_status tn_reader_finish(tn_text_reader *reader, bool done, tern_error *error);

#define TN_NEW(reader, T) ((T *)tn_reader_allocate(reader, sizeof(T)))

/* Files `thing` under a name, which must last, within a scope. Any address will do as a scope. */
bool tn_reader_remember(tn_text_reader *reader, const void *scope, const char *name, void *thing);
/* What was last filed under a name, or NULL. */
void *tn_reader_recall(const tn_text_reader *reader, const void *scope, const char *name);

#endif
