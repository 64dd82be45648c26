/* What marks a file as whole, and says which format it is in. */
#ifndef TN_SAVE_ENVELOPE_H
#define TN_SAVE_ENVELOPE_H

#include "base/codec.h"

#define TN_CHECKSUM_SIZE 4
#define TN_HASH_SIZE 8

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
