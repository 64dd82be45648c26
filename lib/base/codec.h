/* The one byte codec: the numbers and text that saves, replays and encoded assets are made of. All
 * are little-endian.
 *
 * A writer or reader remembers its first failure and does nothing after it, so a caller may look
 * just once, at the end. */
#ifndef TN_BASE_CODEC_H
#define TN_BASE_CODEC_H

#include <tern/bytes.h>

typedef struct tn_writer {
    tern_bytes *bytes;
    bool failed; /* For want of memory. */
    bool fixed;  /* The bytes cannot grow. Their `size` counts what does not fit too. */
} tn_writer;

/* A writer for an `encode` hook, which then returns `counter->size`. */
static inline tn_writer tn_writer_into(tern_bytes *counter, uint8_t *memory, size_t capacity)
{
    counter->data = memory;
    counter->capacity = capacity;
    return (tn_writer){counter, .fixed = true};
}

void tn_write_raw(tn_writer *writer, const void *data, size_t size);
void tn_write_fixed(tn_writer *writer, uint64_t number, size_t size);
/* For anything made of 32-bit numbers. */
void tn_write_words(tn_writer *writer, const void *words, size_t size);
/* Seven bits to a byte, lowest first. */
void tn_write_number(tn_writer *writer, uint64_t number);
/* The size, then the bytes. */
void tn_write_blob(tn_writer *writer, const void *data, size_t size);
void tn_write_name(tn_writer *writer, const char *name);

typedef struct tn_reader {
    const uint8_t *at;
    const uint8_t *end;
    bool failed; /* It ran out, or met something out of range. Reads then give zero. */
} tn_reader;

/* These two leave their target alone if too little is left. */
void tn_read_raw(tn_reader *reader, void *data, size_t size);
void tn_read_words(tn_reader *reader, void *words, size_t size);
uint64_t tn_read_fixed(tn_reader *reader, size_t size);
/* A number that must be at most `limit`. */
uint64_t tn_read_number(tn_reader *reader, uint64_t limit);
uint32_t tn_read_u32(tn_reader *reader);
/* A number of things that each take a byte or more, so that memory is in proportion to the file. */
uint32_t tn_read_count(tn_reader *reader);
/* A reader of just the blob's bytes. */
tn_reader tn_read_blob(tn_reader *reader);
void tn_read_name(tn_reader *reader, char *name, size_t capacity);

/* `data` may be NULL if `size` is 0. */
static inline tn_reader tn_reader_of(const void *data, size_t size)
{
    const uint8_t *bytes = data ? data : "";
    return (tn_reader){bytes, bytes + size, false};
}

static inline size_t tn_reader_left(const tn_reader *reader)
{
    return (size_t)(reader->end - reader->at);
}

static inline void tn_store_fixed(uint8_t *bytes, uint64_t number, size_t size)
{
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(number >> (8 * i));
}

/* Signed numbers as 0, -1, 1, -2..., so that small ones are short. */
static inline uint64_t tn_fold_sign(uint64_t number)
{
    return number << 1 ^ (0 - (number >> 63));
}

static inline uint64_t tn_unfold_sign(uint64_t folded)
{
    return folded >> 1 ^ (0 - (folded & 1));
}

#endif
