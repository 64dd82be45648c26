/* A world for each test, a trace of what happened in it, and types that write to the trace. */
#ifndef TESTS_CORE_FIXTURE_H
#define TESTS_CORE_FIXTURE_H

#include "support/allocator.h"
#include "support/test.h"
#include <tern/tern.h>

extern tern_world *world;
extern test_allocator memory;

/* For TEST_FIXTURE. Closing asserts that nothing leaked. */
void open_world(void);
void close_world(void);
void reopen_world(tern_world_desc desc);

/* Appends a word to the trace. */
void trace(const char *format, ...) TERN_PRINTF(1, 2);
/* The words since it was last called, with spaces between. */
const char *take_trace(void);
/* Runs a tick, which must succeed, and takes the trace. */
const char *tick(void);

#define assert_ok(call) ck_assert_int_eq(call, TERN_OK)
#define assert_same(a, b) ck_assert(tern_entity_equal(a, b))
#define assert_error(expected, part)                                 \
    do {                                                             \
        ck_assert_int_eq(tern_world_error(world)->status, expected); \
        assert_contains(tern_world_error(world)->message, part);     \
    } while (0)
#define assert_fails(call, expected, part) \
    do {                                   \
        ck_assert_int_eq(call, expected);  \
        assert_error(expected, part);      \
    } while (0)
#define assert_null(handle, expected, part) \
    do {                                    \
        ck_assert(TERN_IS_NULL(handle));    \
        assert_error(expected, part);       \
    } while (0)

typedef struct Count {
    int value;
} Count;
typedef struct Place {
    tern_vec3 at;
} Place;
/* Traces "~" and its value when it is destroyed. It cannot be copied. */
typedef Count Mortal;
extern const tern_data_def Count_def, Place_def, Mortal_def;

typedef Count Ping;
typedef Count Alarm; /* Comes before a Ping in an inbox. */
extern const tern_message_def Ping_def, Alarm_def;

typedef void probe_action(const tern_step *step);

/* Traces its label at each update, then ":" and the value of each message. It writes a Count. */
typedef struct Probe {
    char label[8];
    bool traces_life; /* Also traces "+label" at startup and "-label" at shutdown. */
    probe_action *on_startup;
    probe_action *on_next_update;
    probe_action *on_shutdown;
} Probe;
extern const tern_component_def Probe_def;

/* Attaches a Probe named for its label, and returns its state. */
Probe *probe(tern_entity entity, const char *label, int priority);

tern_entity spawn_under(tern_entity parent, const char *name);
tern_entity find(const char *path);

#endif
