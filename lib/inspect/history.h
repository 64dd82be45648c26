/* The last few seconds of a world, a snapshot for each frame in which it ticked. */
#ifndef TN_INSPECT_HISTORY_H
#define TN_INSPECT_HISTORY_H

#include <tern/snapshot.h>

enum {
    TN_HISTORY_FRAMES = 240
};

typedef struct tn_checkpoint {
    tern_snapshot *snapshot;
    uint64_t tick;
} tn_checkpoint;

/* The first `count` checkpoints are the past, oldest first. Later snapshots are kept for reuse. */
typedef struct tn_history {
    tn_checkpoint checkpoints[TN_HISTORY_FRAMES];
    size_t count;
    bool impossible; /* The world refused a snapshot, so do not ask again. */
} tn_history;

/* Remembers the present, unless it is remembered already. */
void tn_history_record(tn_history *history, tern_world *world);

/* Goes back to the latest moment that is at least `ticks` ago, or else the oldest. Returns false
 * if there is no past, or the world refused. */
bool tn_history_rewind(tn_history *history, tern_world *world, uint64_t ticks);

void tn_history_clear(tn_history *history);

#endif
