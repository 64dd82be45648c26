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

/* Reading a text file, however an editor saved it. */

/* The most text in a file, which is also the limit of a scene. */
#define TN_MAX_YAML_BYTES (32 << 20)

/* Text in a reader's memory, with a zero after it. */
typedef struct tn_source {
    const char *file; /* What errors call it. */
    char *text;
    size_t size;
} tn_source;

/* Reads `source->file`. */
bool tn_source_read(tn_text_reader *reader, tn_source *source);
/* Takes a copy of text that is in memory. */
bool tn_source_copy(tn_text_reader *reader, tn_source *source, const char *text, size_t size);
/* Leaves the text as UTF-8 with no byte-order mark. */
bool tn_source_decode(tn_text_reader *reader, tn_source *source);
/* Sets an error at a byte of the text, and returns false. */
bool tn_source_fail(tn_text_reader *reader, const tn_source *source, size_t offset,
                    const char *cause);

/* The code point that a UTF-16 surrogate pair stands for, or zero if they are not a pair. */
static inline uint32_t tn_surrogates_join(uint32_t high, uint32_t low)
{
    if ((high & 0xfc00) != 0xd800 || (low & 0xfc00) != 0xdc00)
        return 0;
    return 0x10000 + ((high & 0x3ff) << 10 | (low & 0x3ff));
}

#endif
