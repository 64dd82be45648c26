/* Effects that start once, however often their tick runs.
 *
 * A ring remembers the latest, each by a key made of its name and its entity. A jump back in time
 * puts those that it undid in doubt. A tick that is run again confirms the nearest one with the
 * same key, in place of starting it, so an event that a correction moves by a tick or two is not
 * heard twice. Those still in doubt when a new tick runs are cancelled. */
#include "base/hash.h"
#include "core/runner.h"
#include "core/timeline.h"

enum {
    REMEMBERED = 1024
};

typedef enum standing {
    STARTED,
    IN_DOUBT,
    CANCELLED
} standing;

typedef struct entry {
    uint64_t key, tick;
    standing standing;
} entry;

typedef struct tn_effects {
    uint64_t last; /* The effect in slot `n` is at `n % REMEMBERED`. */
    bool has_doubts;
    entry entries[REMEMBERED];
} tn_effects;

static uint64_t oldest_of(const tn_effects *log)
{
    return log->last < REMEMBERED ? 1 : log->last - REMEMBERED + 1;
}

static uint64_t distance(uint64_t a, uint64_t b)
{
    return a > b ? a - b : b - a;
}

static bool confirm(tn_effects *log, uint64_t key, uint64_t tick)
{
    entry *nearest = NULL;
    for (uint64_t slot = oldest_of(log); log->has_doubts && slot <= log->last; slot++) {
        entry *each = &log->entries[slot % REMEMBERED];
        if (each->standing == IN_DOUBT && each->key == key &&
            (!nearest || distance(each->tick, tick) < distance(nearest->tick, tick)))
            nearest = each;
    }
    if (nearest)
        *nearest = (entry){key, tick, STARTED};
    return nearest;
}

tern_effect tern_effect_begin(tern_world *world, const char *name)
{
    /* No log holds it, so it is never cancelled. */
    const tern_effect unlogged = {UINT64_MAX};
    if (!world || !name) {
        tern_world_fail(world, TERN_ERROR_ARGUMENT, "the effect's name is NULL");
        return (tern_effect){0};
    }
    if ((world->lock == TN_PARALLEL && tn_require_changeable(world, "start an effect")) ||
        world->this_tick.run == TERN_RUN_PASSING)
        return (tern_effect){0};
    /* With no snapshot, no tick can come again. Nor does what happens between ticks. */
    if (!world->dependents || !world->busy || world->redrawing ||
        (!world->effect_log && !(world->effect_log = tn_world_allocate(world, sizeof(tn_effects)))))
        return unlogged;

    tn_effects *log = world->effect_log;
    uint64_t key = tn_hash_text(world->runner ? world->runner->step.entity.slot : 0, name);
    if (confirm(log, key, world->state.ticks))
        return (tern_effect){0};
    log->entries[++log->last % REMEMBERED] = (entry){key, world->state.ticks, STARTED};
    return (tern_effect){log->last};
}

bool tern_effect_cancelled(tern_world *world, tern_effect effect)
{
    const tn_effects *log = world ? world->effect_log : NULL;
    return log && effect.slot >= oldest_of(log) && effect.slot <= log->last &&
           log->entries[effect.slot % REMEMBERED].standing == CANCELLED;
}

void tn_effects_doubt(tern_world *world)
{
    tn_effects *log = world->effect_log;
    for (uint64_t slot = log ? oldest_of(log) : 0; log && slot <= log->last; slot++) {
        entry *each = &log->entries[slot % REMEMBERED];
        if (each->standing == STARTED && each->tick >= world->state.ticks) {
            each->standing = IN_DOUBT;
            log->has_doubts = true;
        }
    }
}

void tn_effects_cancel_doubtful(tern_world *world)
{
    tn_effects *log = world->effect_log;
    if (!log || !log->has_doubts)
        return;
    for (entry *each = log->entries; each < log->entries + REMEMBERED; each++)
        each->standing = each->standing == IN_DOUBT ? CANCELLED : each->standing;
    log->has_doubts = false;
}

void tn_effects_free(tern_world *world)
{
    tern_free(&world->options.allocator, world->effect_log, sizeof(tn_effects));
}
