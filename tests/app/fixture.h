/* An application that counts its memory, and a journal of what its hooks did. */
#ifndef TESTS_APP_FIXTURE_H
#define TESTS_APP_FIXTURE_H

#include "support/allocator.h"
#include "support/test.h"

#include <tern/entity.h>
#include <tern/state.h>

enum {
    PAUSE,
    FIRE
}; /* Bound to escape and space. */

#define TICK_SECONDS (1.0 / 60)

extern tern_app *app;
extern test_allocator app_memory;
extern const tern_binding app_bindings[];

void create_app(void);

/* Destroys the application, and checks that nothing leaked. */
void destroy_app(void);

/* Adds a word to the journal. */
void note(const char *format, ...) TERN_PRINTF(1, 2);

/* The words since the last call, separated by spaces. */
const char *journal(void);

void tap(const char *key);

/* Runs frames of one tick each, which must succeed. */
void run_frames(int count);

#endif
