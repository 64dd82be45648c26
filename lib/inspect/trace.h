/* A world's observer: its latest messages, and the time that each type takes. */
#ifndef TN_INSPECT_TRACE_H
#define TN_INSPECT_TRACE_H

#include "inspect/line.h"

#include <tern/inspect.h>
#include <tern/message.h>

enum {
    TN_TRACED_PAYLOAD_SIZE = 128,
    TN_MAX_TIMINGS = 512,
    TN_MAX_NESTED_RUNS = 16
};

/* One end of a message. The name is copied, since the entity may die before anyone looks. */
typedef struct tn_endpoint {
    tern_entity entity;
    char name[TERN_NAME_SIZE];
} tn_endpoint;

typedef struct tn_traced {
    uint64_t tick;
    const tern_message_def *def;
    const tern_type *from; /* The component or system that sent it, or NULL. */
    tn_endpoint sender, receiver;
    _Alignas(max_align_t) unsigned char payload[TN_TRACED_PAYLOAD_SIZE];
} tn_traced;

typedef struct tn_timing {
    const tern_type *type;
    uint64_t tick;  /* The last in which it ran. */
    double seconds; /* So far in that tick. */
    double average; /* Of the ticks before, favouring recent ones. */
} tn_timing;

typedef struct tn_trace {
    tern_world *world;
    size_t starts;
    tn_traced *ring;
    size_t next, count;
    tn_timing timings[TN_MAX_TIMINGS]; /* In the order in which they first ran. */
    size_t timing_count;
    double began[TN_MAX_NESTED_RUNS];
    size_t nesting;
} tn_trace;

/* The world's trace, or NULL if none is running. */
tn_trace *tn_trace_find(tern_world *world);

/* A message by its age: 0 is the newest. */
const tn_traced *tn_trace_message(const tn_trace *trace, size_t age);

/* Forgets the messages of `tick` and later, which a rewind has undone. */
void tn_trace_forget_from(tn_trace *trace, uint64_t tick);

bool tn_traced_involves(const tn_traced *message, tern_entity entity);

/* Adds "boost from pad #2 (trigger) to top #1". */
void tn_traced_add_route(const tn_traced *message, tn_line *line);

/* Adds " {factor: 2}", or nothing for a message with no fields. */
void tn_traced_add_payload(const tn_traced *message, tern_world *world, tn_line *line);

#endif
