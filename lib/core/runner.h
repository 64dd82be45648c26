/* The runner: the step that is being handed to callbacks, and what lies behind it. */
#ifndef TN_CORE_RUNNER_H
#define TN_CORE_RUNNER_H

#include "core/slot_access.h"

/* The unread messages for the page that is being updated: see inbox.c. */
typedef struct tn_page_inbox {
    uint32_t count;
    uint32_t broadcast_count;
    bool lost;                          /* There was no memory for them. */
    uint32_t oldest[TN_PAGE_SLOTS + 1]; /* The first delivery for each row, then for everyone. */
} tn_page_inbox;

typedef struct tn_runner {
    tern_step step;                /* First, so that a step leads back here. */
    const tn_component_type *type; /* NULL for a system. */
    const tn_system *system;
    const tn_column *lane; /* The running component's, unless it is a block. */
    uint32_t end_slot;     /* Where this run of neighbours ends, or 0 if it was interrupted. */
    uint32_t block_first;  /* The slot in a block's first row. */
    uint32_t block_count;
    uint32_t read_limit; /* Messages from this order on wait for the next update. */
    bool has_messages;   /* Some channel that it listens to holds messages. */
    bool reads_messages; /* It listens, and this is no redraw. */
    tn_page_inbox *fetched;
    struct tn_runner *outer;
} tn_runner;

/* Makes `runner` the world's innermost, for one of `type` and `system`. There must be depth left.
 */
void tn_runner_enter(tern_world *world, tn_runner *runner, const tn_component_type *type,
                     const tn_system *system);
void tn_runner_leave(tn_runner *runner);

/* Points the step at the start of a page, in each column that it needs. Returns the rows for which
 * that will not do, since their data is linked. */
uint64_t tn_runner_bind_page(tn_runner *runner, uint32_t page);

/* Points the step at one entity's data, wherever it is stored. */
void tn_runner_bind_slot(tn_runner *runner, uint32_t slot);

/* Calls a startup or a shutdown, which may be NULL. */
void tn_runner_call(tern_world *world, const tn_column *lane, uint32_t slot,
                    void (*callback)(const tern_step *step, void *state));

/* Makes running components on an entity look its data up again, since it is being replaced. */
void tn_runners_unbind(tern_world *world, uint32_t slot);

/* Tells the observer that a batch or a system is about to `begin`, or has come to its `end`. */
#define TN_OBSERVE(world, event, type) \
    ((world)->observer.event ? (world)->observer.event((world)->observer.user, type) : (void)0)

/* The generation of the component or system that is running, or 0. */
static inline uint32_t tn_runner_generation(const tn_runner *runner)
{
    if (runner->lane)
        return tn_cell_of(runner->lane, runner->step.entity.slot)->generation;
    return runner->system ? runner->system->generation : 0;
}

#endif
