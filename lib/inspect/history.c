/* The last few seconds of a world, a snapshot for each frame in which it ticked. */
#include "inspect/inspector.h"

#include <string.h>
#include <tern/entity.h>
#include <tern/world.h>

/* Entities in all snapshots together: a large world gets a short history, not all the memory. */
enum {
    ENTITY_BUDGET = 500000,
    FEWEST_FRAMES = 2
};

static size_t frames_to_keep(const tern_world *world)
{
    size_t frames = FEWEST_FRAMES + ENTITY_BUDGET / (tern_entity_count(world) + 1);
    return frames < TN_HISTORY_FRAMES ? frames : TN_HISTORY_FRAMES;
}

static void forget_oldest(tn_history *history)
{
    tn_checkpoint oldest = history->checkpoints[0];
    history->count--;
    memmove(history->checkpoints, history->checkpoints + 1, history->count * sizeof oldest);
    history->checkpoints[history->count] = oldest;
}

void tn_history_record(tn_history *history, tern_world *world)
{
    /* The game may rewind by itself. */
    uint64_t now = tern_world_ticks(world);
    while (history->count > 0 && history->checkpoints[history->count - 1].tick > now)
        history->count--;
    if (history->impossible ||
        (history->count > 0 && history->checkpoints[history->count - 1].tick == now))
        return;

    while (history->count >= frames_to_keep(world))
        forget_oldest(history);
    tn_checkpoint *checkpoint = &history->checkpoints[history->count];
    if (checkpoint->snapshot) {
        history->impossible = tern_snapshot_retake(checkpoint->snapshot) != TERN_OK;
    } else {
        checkpoint->snapshot = tern_snapshot_create(world);
        history->impossible = !checkpoint->snapshot;
    }
    checkpoint->tick = now;
    history->count += !history->impossible;
}

bool tn_history_rewind(tn_history *history, tern_world *world, uint64_t ticks)
{
    uint64_t now = tern_world_ticks(world);
    size_t count = history->count;
    while (count > 1 && history->checkpoints[count - 1].tick + ticks > now)
        count--;
    if (count == 0 || history->checkpoints[count - 1].tick >= now ||
        tern_snapshot_restore(history->checkpoints[count - 1].snapshot))
        return false;
    history->count = count;
    return true;
}

void tn_history_clear(tn_history *history)
{
    for (size_t i = 0; i < TN_HISTORY_FRAMES; i++)
        tern_snapshot_destroy(history->checkpoints[i].snapshot);
    *history = (tn_history){0};
}
