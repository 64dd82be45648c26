/* Filling a step's inbox from the channels that it listens to.
 *
 * Each fill moves the reader's cursor past what it gives. Without memory it gives nothing, leaves
 * the cursor, and marks the world as starved. */
#ifndef TN_INBOX_H
#define TN_INBOX_H

#include "core/runner.h"

/* Finds the messages that a batch has yet to read in one page, and keeps them in `mail`. */
void tn_inbox_open_page(tn_runner *runner, tn_mail *mail, const tn_batch *batch, uint32_t page);

/* For one component, or a block of them, in the page that is open. */
void tn_inbox_fill(tn_runner *runner, const tn_column *lane, uint32_t slot);
void tn_inbox_fill_block(tn_runner *runner, const tn_column *lane, uint32_t first, uint32_t count);

/* For a system, which reads the messages of every entity. */
void tn_inbox_fill_system(tn_runner *runner, tn_system *system);

void tn_desk_free(tern_world *world, tn_desk *desk);

#endif
