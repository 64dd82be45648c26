/* The numbers, text and envelopes that saves and replays are made of. All are little-endian.
 *
 * A writer or reader remembers its first failure and does nothing after it, so a caller may look
 * just once, at the end. */
#ifndef TN_WIRE_H
#define TN_WIRE_H

#include <tern/bytes.h>
#include <tern/type.h>

#define TN_CHECKSUM_SIZE 4
#define TN_HASH_SIZE 8

typedef struct tn_writer {
    tern_bytes *bytes;
    bool failed; /* For want of memory. */
} tn_writer;

void tn_write_raw(tn_writer *writer, const void *data, size_t size);
void tn_write_fixed(tn_writer *writer, uint64_t number, size_t size);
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

uint64_t tn_read_fixed(tn_reader *reader, size_t size);
/* A number that must be at most `limit`. */
uint64_t tn_read_number(tn_reader *reader, uint64_t limit);
uint32_t tn_read_u32(tn_reader *reader);
/* A number of things that each take a byte or more, so that memory is in proportion to the file. */
uint32_t tn_read_count(tn_reader *reader);
/* A reader of just the blob's bytes. */
tn_reader tn_read_blob(tn_reader *reader);
void tn_read_name(tn_reader *reader, char name[TERN_NAME_SIZE]);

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

/* Signed numbers as 0, -1, 1, -2..., so that small ones are short. */
static inline uint64_t tn_fold_sign(uint64_t number)
{
    return number << 1 ^ (0 - (number >> 63));
}

static inline uint64_t tn_unfold_sign(uint64_t folded)
{
    return folded >> 1 ^ (0 - (folded & 1));
}

/* CRC-32, going on from `checksum`, which is 0 at first. It notices every change to one byte. */
uint32_t tn_checksum(uint32_t checksum, const uint8_t *data, size_t size);

/* An envelope is a signature, a version, its size, its contents and the checksum of all those.
 * Every later version keeps that much, so that a damaged file is never taken for a newer one. */
typedef struct tn_envelope {
    char signature[9];
    uint32_t version;
    const char *noun; /* For messages. */
} tn_envelope;

/* An envelope is written from the start of the writer's bytes. */
void tn_envelope_begin(tn_writer *writer, const tn_envelope *format);
void tn_envelope_seal(tn_writer *writer);

/* Checks the envelope that `file` begins with, moves past it, and gives a reader of its contents.
 */
tern_status tn_envelope_open(tn_reader *file, const tn_envelope *format, tn_reader *contents,
                             tern_error *error);

#endif
