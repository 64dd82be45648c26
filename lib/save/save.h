/* What writing and reading a save agree on, and what replays use of them.
 *
 * A save is an envelope that holds the walk, the types that it uses with their fields, the order
 * of the component types, and last the size of those two tables. */
#ifndef TN_SAVE_SAVE_H
#define TN_SAVE_SAVE_H

#include "base/codec.h"
#include <tern/save.h>

/* What marks a file as whole, and says which format it is in. */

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

#define TN_TABLES_SIZE_SIZE 4

extern const tn_envelope tn_save_envelope;

/* Refuses NULL with a size, and more than TERN_MAX_SAVE_SIZE. */
tern_status tn_require_file_bytes(tern_world *world, const void *data, size_t size);

/* tern_world_load_bytes, for an idle world. `what` names the source in errors. Unless `hash` is 0,
 * a world that would have another is refused. */
tern_status tn_world_load(tern_world *world, tn_reader file, const char *what, uint64_t hash);

#endif
