/* Drives a world with arbitrary operations, from outside and from inside its callbacks, beside a
 * naive model of what it should do. The first disagreement is printed, and aborts the program.
 * The property tests choose the operations at random, and the fuzzer from its input. */
#ifndef TESTS_CORE_MODEL_H
#define TESTS_CORE_MODEL_H

#include <tern/world.h>

typedef struct model model;

/** Where a model's choices come from. */
typedef struct model_source {
    uint32_t (*choose)(void *user, uint32_t bound); /**< Returns a number below `bound`. */
    void (*meddle)(void *user);                     /**< Optional: called inside some updates. */
    void *user;
} model_source;

/** What a model has seen, so that a test can tell that it exercised something. */
typedef struct model_counts {
    size_t operations, operations_in_callbacks, refusals, out_of_memory;
    size_t updates, deliveries, shutdowns, restores;
} model_counts;

/** Starts to model an empty world, which owns the result. */
model *model_create(tern_world *world, model_source source);

/** Does one operation between ticks. If it fails for lack of memory it must change nothing. */
void model_operate(model *m);

/** Compares everything that can be seen in the world with the model. */
void model_verify(model *m);

/** Call these around each tick of the world. */
void model_before_tick(model *m);
void model_after_tick(model *m);

/** One of: a tick, an operation, a sweep, an update on demand, a snapshot or a restore. */
void model_advance(model *m);

/** Call this before the world is destroyed. The model then checks the shutdowns as it goes. */
model_counts model_finish(model *m);

#endif
