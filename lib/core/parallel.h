/* Parallel components.
 *
 * A batch is cut into chunks of pages that do not depend on the number of threads. Each chunk runs
 * against a shallow copy of the world, with a generator of its own, and what it sends is held and
 * then sent in chunk order. One thread takes the same path, so the result is always the same. */
#ifndef TN_CORE_PARALLEL_H
#define TN_CORE_PARALLEL_H

#include "core/message.h"

void tn_batch_update_parallel(tern_world *world, const tn_batch *batch);

/* Holds a send or a command from a worker's copy of the world. */
tern_status tn_worker_defer(tern_world *copy, const tn_send_request *request);

void tn_workers_free(tern_world *world);

#endif
