/* The form of a replay: an envelope with the start, then an entry for each tick, then an end.
 *
 * Each entry ends with a checksum that goes on from the one before. So a file can be trusted up to
 * any point where it stops, and no entry can be dropped, repeated or moved. */
#ifndef TN_REPLAY_JOURNAL_H
#define TN_REPLAY_JOURNAL_H

#include "save/save.h"
#include <tern/replay.h>

/* What a replay begins with. The readers are of the bytes themselves. */
typedef struct tn_journal_start {
    char rules[TERN_NAME_SIZE];
    tn_reader setup;
    uint64_t hash;
    tn_reader save;
} tn_journal_start;

/* An entry, with all that is needed to write or read the next. */
typedef struct tn_journal_entry {
    tern_input input;
    uint64_t hash; /* Of the world after the tick, or 0 for none. */
    bool is_end;   /* It is no tick. Its hash is that of the tick before. */
    uint32_t checksum;
} tn_journal_entry;

/* The most bytes in an entry. */
#define TN_MAX_ENTRY_SIZE 256

/* These two give the entry that the first tick follows. */
void tn_journal_write_start(tn_writer *out, const tn_journal_start *start, tn_journal_entry *entry);
tern_status tn_journal_read_start(tn_reader *in, tn_journal_start *start, tn_journal_entry *entry,
                                  tern_error *error);

/* Writes the entry after `entry`, and makes `entry` that one. A NULL `input` writes the end. */
void tn_journal_write(tn_writer *out, tn_journal_entry *entry, const tern_input *input,
                      uint64_t hash);

/* Makes `entry` the next one. False, changing nothing, if that is missing or damaged. */
bool tn_journal_read(tn_reader *in, tn_journal_entry *entry);

#endif
