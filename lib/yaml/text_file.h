/* Reading a text file, however an editor saved it. */
#ifndef TN_YAML_TEXT_FILE_H
#define TN_YAML_TEXT_FILE_H

#include "yaml/reader.h"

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
