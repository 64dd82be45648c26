/* Runs an example with no window, and presses its keys.
 *
 * A test file includes its example's main file, with `main` renamed, to reach its `program`. */
#ifndef TESTS_EXAMPLES_FIXTURE_H
#define TESTS_EXAMPLES_FIXTURE_H

#include "support/allocator.h"
#include "support/test.h"

#include <tern/sdl.h>

enum {
    TICKS_A_SECOND = 60
};

/* What the running example allocates from. */
extern test_allocator example_memory;

/* Enters the program's first state and runs one tick. From then on, any error that it logs fails
 * the test, but for a missing optional library. */
void example_start(const tern_program *program);

/* Stops it, and fails the test if it leaked. */
void example_stop(void);

void example_run(int ticks);
void example_hold(const char *key, bool down);

/* Holds a key for one tick. */
void example_tap(const char *key);

/* Whether the example was told that this package is not in the build. */
bool example_lacks(const char *package);

/* The top state. */
tern_state *example_state(void);
tern_world *example_world(void);

/* The entity with this name or path, which must exist. */
tern_entity example_find(const char *path);
tern_vec3 example_position(const char *path);

#endif
