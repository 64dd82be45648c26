/* The runner: the step that is being handed to callbacks, and what lies behind it. */
#ifndef TN_CORE_RUNNER_H
#define TN_CORE_RUNNER_H

#include "core/slot_access.h"
#include <string.h>

/* Where one of a run's data is for row 0, and how far on it is for each row: 0 if it is shared. */
typedef struct tn_binding {
    char *values;
    size_t stride;
} tn_binding;

static inline void *tn_bound_datum(tn_binding binding, size_t row)
{
    return binding.values + row * binding.stride;
}

typedef struct tn_runner {
    tern_step step;                /* First, so that a step leads back here. */
    const tn_component_type *type; /* NULL for a system. */
    const tn_system *system;
    const tn_column *lane; /* The running component's, unless it is a block. */
    const tn_page *page;   /* Its page there. */
    uint64_t run;   /* The rows of the page that the step is bound for, or 0 to end the run. */
    uint64_t taken; /* Those of them that an update took on itself. */
    bool shares;    /* Some of the run's data is shared. */
    uint32_t block_first; /* The slot in a block's first row. */
    uint32_t block_count;
    uint32_t read_limit; /* Messages from this order on wait for the next update. */
    bool has_messages;   /* Some channel that it listens to holds messages. */
    bool reads_messages; /* It listens, and this is no redraw. */
    struct tn_page_inbox *inbox;
    tn_binding bindings[TERN_MAX_NEEDS];
    struct tn_runner *outer;
} tn_runner;

/* Makes `runner` the world's innermost, for one of `type` and `system`. There must be depth left.
 */
void tn_runner_enter(tern_world *world, tn_runner *runner, const tn_component_type *type,
                     const tn_system *system);
void tn_runner_leave(tn_runner *runner);

/* Begins a run with as many of `rows` as have their data where the first does: in the page that
 * begins at `base`, or in the same home. Returns them. */
uint64_t tn_runner_bind_run(tn_runner *runner, uint32_t base, uint64_t rows);

/* The run's datum for a row, by its place among the component's needs. */
static inline void *tn_runner_datum(const tn_runner *runner, uint32_t need, size_t row)
{
    return tn_bound_datum(runner->bindings[need], row);
}

/* Points the step at one row's data. With none shared, setting `row_` does as well. */
static inline void tn_runner_bind_row(tn_runner *runner, size_t row)
{
    for (uint32_t i = 0, count = runner->type->need_count; i < count; i++)
        runner->step.columns_[i] = tn_runner_datum(runner, i, row);
}

/* In one store, since an update that reads the handle whole would otherwise wait for both halves.
 */
static inline void tn_step_set_entity(tern_step *step, tern_entity entity)
{
    typedef union {
        tern_entity entity;
        uint64_t bits;
    } whole;
    const uint64_t bits = entity.slot * (whole){{.slot = 1}}.bits |
                          entity.generation * (whole){{.generation = 1}}.bits;
    memcpy(&step->entity, &bits, sizeof bits);
}

/* Lets an update of Tern's own, with no messages and no state, do the rest of its run at once.
 * Returns its own row and those, for which it will not be called. */
uint64_t tn_runner_take_run(tn_runner *runner);

/* Calls a startup or a shutdown, which may be NULL. */
void tn_runner_call(tern_world *world, const tn_column *lane, uint32_t slot,
                    void (*callback)(const tern_step *step, void *state));

/* Makes running components on an entity look its data up again, since it is being replaced. */
void tn_runners_unbind(tern_world *world, uint32_t slot);

/* Tells the observer that a batch or a system is about to `begin`, or has come to its `end`. */
#define TN_OBSERVE(world, event, type) \
    ((world)->observer.event ? (world)->observer.event((world)->observer.user, type) : (void)0)

/* The generation of the component or system that is running, without the salt, or 0. */
static inline uint32_t tn_runner_generation(const tn_runner *runner)
{
    const uint32_t salt = runner->step.world->salt;
    if (runner->lane)
        return runner->page->cells[runner->step.entity.slot % TN_PAGE_SLOTS].generation - salt;
    return runner->system ? runner->system->generation - salt : 0;
}

#endif
