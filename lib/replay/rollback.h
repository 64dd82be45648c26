/* What an online session needs of a ring besides its public calls. */
#ifndef TN_REPLAY_ROLLBACK_H
#define TN_REPLAY_ROLLBACK_H

#include <tern/rollback.h>
#include <tern/snapshot.h>
#include <tern/tick.h>

tern_status tn_rollback_tick_with(tern_rollback *ring, const tern_input *input,
                                  const tern_tick_desc *how);

/* The world before the tick that ran `ago` ticks ago, which the ring must hold. */
tern_snapshot *tn_rollback_snapshot(const tern_rollback *ring, uint32_t ago);

#endif
