/* Starting and updating what runs in a tick: batches of components, and systems. */
#ifndef TN_CORE_UPDATE_H
#define TN_CORE_UPDATE_H

#include "core/message.h"
#include "core/value.h"

/* Runs the startups of the enabled components whose generation is no later than `serial`. */
void tn_batches_start(tern_world *world, uint32_t serial);

void tn_batch_update(tern_world *world, tn_batch *batch);

/* Updates a batch's components in the pages from `first` up to `end`, on this thread. */
void tn_batch_update_pages(tern_world *world, const tn_batch *batch, uint32_t first, uint32_t end);

/* Parallel components.
 *
 * A batch is cut into chunks of pages that do not depend on the number of threads. Each chunk runs
 * against a shallow copy of the world, with a generator of its own, and what it sends is held and
 * then sent in chunk order. One thread takes the same path, so the result is always the same. */

void tn_batch_update_parallel(tern_world *world, const tn_batch *batch);

/* Holds a send or a command from a worker's copy of the world. */
tern_status tn_worker_defer(tern_world *copy, const tn_send_request *request,
                            const tern_send_desc *desc);

void tn_workers_free(tern_world *world);

/* Systems, in the tick. */

/* tern_system_add, in any mode. */
tern_status tn_system_add(tern_world *world, tn_system *system, const void *state,
                          tn_value_mode mode);

void tn_systems_start(tern_world *world);
void tn_systems_update(tern_world *world, tern_phase phase);

/* Shuts every system down, last first, and removes it. */
void tn_systems_end(tern_world *world);

#endif
