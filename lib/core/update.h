/* Starting and updating the components of a batch. */
#ifndef TN_CORE_UPDATE_H
#define TN_CORE_UPDATE_H

#include "core/slot_access.h"

/* Runs the startups of the enabled components whose generation is no later than `serial`. */
void tn_batches_start(tern_world *world, uint32_t serial);

void tn_batch_update(tern_world *world, const tn_batch *batch);

/* Updates a batch's components in the pages from `first` up to `end`, on this thread. */
void tn_batch_update_pages(tern_world *world, const tn_batch *batch, uint32_t first, uint32_t end);

#endif
