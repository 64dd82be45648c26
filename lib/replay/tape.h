/* A journal that has been read: the ticks that were never undone. */
#ifndef TN_REPLAY_TAPE_H
#define TN_REPLAY_TAPE_H

#include "base/array.h"
#include "replay/journal.h"

typedef struct tn_tape_tick {
    uint64_t hash;  /* Or 0. */
    uint32_t input; /* In `inputs`. */
    uint32_t aside; /* In `asides`, from 1, or 0. */
    bool marked;
} tn_tape_tick;

typedef struct tn_tape_file {
    size_t ticks; /* That came before it. */
    tn_reader entry;
} tn_tape_file;

typedef struct tn_tape {
    tern_bytes file; /* For the caller to fill. */
    tn_journal_start start;
    TN_ARRAY(tn_tape_tick) ticks;
    TN_ARRAY(tern_input) inputs;
    TN_ARRAY(tn_reader) asides;
    TN_ARRAY(tn_tape_file) files;
    tern_bytes notes; /* One after another. */
    bool whole;
} tn_tape;

/* Reads as much of the file as is good. Free the tape either way. */
tern_status tn_tape_read(tn_tape *tape, const tn_envelope *format, tern_error *error);
/* Checks its fingerprint against a world. `path` is the file's, or NULL. */
tern_status tn_tape_check(const tn_tape *tape, tern_world *world, const char *path,
                          tern_error *error);
void tn_tape_free(tn_tape *tape);

#endif
