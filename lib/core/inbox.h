/* Filling a step's inbox from the channels that it listens to.
 *
 * Each fill moves the reader's cursor past what it gives. Without memory it gives nothing, leaves
 * the cursor, and marks the world as starved. */
#ifndef TN_CORE_INBOX_H
#define TN_CORE_INBOX_H

#include "core/runner.h"

/* A message that was fetched. They are newest first within each channel, and
 * numbered from 1. */
typedef struct tn_delivery {
    tn_record *record;
    const tn_channel *channel;
    uint32_t row;
    uint32_t next; /* The next for the same row, or 0. */
} tn_delivery;

/* Finds the messages that a batch has yet to read in one page, and keeps them in `fetched`. */
void tn_inbox_open_page(tn_runner *runner, tn_page_inbox *fetched, const tn_batch *batch,
                        uint32_t page);

/* For one component, or a block of them, in the page that is open. */
void tn_inbox_fill(tn_runner *runner, const tn_column *lane, uint32_t slot);

void tn_inbox_fill_block(tn_runner *runner, const tn_column *lane, uint32_t first, uint32_t count);
/* For a system, which reads the messages of every entity. */
void tn_inbox_fill_system(tn_runner *runner, tn_system *system);

void tn_inbox_memory_free(tern_world *world, tn_inbox_memory *memory);

#endif
