/* Filling a step's inbox from the channels that it listens to. */
#ifndef TN_INBOX_H
#define TN_INBOX_H

#include "core/runner.h"

/* Appends a component's unread messages, marked with `row`, and moves its cursor past them. Without
 * memory it appends none, leaves the cursor and marks the world as starved. */
void tn_inbox_gather(tn_runner *runner, const tn_column *lane, uint32_t slot, uint32_t row);

/* The same for a system, which reads the messages of every entity. */
void tn_inbox_gather_all(tn_runner *runner, tn_system *system);

#endif
