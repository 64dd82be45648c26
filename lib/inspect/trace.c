#include "inspect/trace.h"
#include "os/os.h"

#include <string.h>
#include <tern/entity.h>
#include <tern/reflect.h>

#define RING_BYTES (TERN_TRACE_LENGTH * sizeof(tn_traced))

/* How much of an average is the latest tick: about a third of a second's memory at 60 Hz. */
static const double LATEST_TICK_WEIGHT = 0.05;

static void free_ring(tern_world *world, void *service)
{
    tn_trace *trace = service;
    tern_world_set_observer(world, NULL);
    tern_free(&tern_world_options(world)->allocator, trace->ring, RING_BYTES);
    *trace = (tn_trace){0};
}

static const tern_service_def tn_trace_def = {
    .name = "trace", .size = sizeof(tn_trace), .destroy = free_ring};

static tn_endpoint endpoint_of(tern_world *world, tern_entity entity)
{
    tn_endpoint endpoint = {entity};
    if (tern_entity_alive(world, entity))
        strncpy(endpoint.name, tern_entity_name(world, entity), sizeof endpoint.name - 1);
    return endpoint;
}

static void record_message(void *user, const tern_message *message, const tern_type *from)
{
    tn_trace *trace = user;
    tn_traced *traced = &trace->ring[trace->next];
    *traced = (tn_traced){.tick = tern_world_ticks(trace->world),
                          .def = message->def,
                          .from = from,
                          .sender = endpoint_of(trace->world, message->sender),
                          .receiver = endpoint_of(trace->world, message->receiver)};
    size_t size = message->def->type.size;
    if (size > 0)
        memcpy(traced->payload, message->payload,
               size < sizeof traced->payload ? size : sizeof traced->payload);
    trace->next = (trace->next + 1) % TERN_TRACE_LENGTH;
    trace->count += trace->count < TERN_TRACE_LENGTH;
}

static void add_time(tn_trace *trace, const tern_type *type, double seconds)
{
    uint64_t tick = tern_world_ticks(trace->world);
    tn_timing *timing = trace->timings, *end = trace->timings + trace->timing_count;
    while (timing < end && timing->type != type)
        timing++;
    if (timing == end) {
        if (trace->timing_count < TN_MAX_TIMINGS)
            trace->timings[trace->timing_count++] = (tn_timing){type, tick, seconds, seconds};
        return;
    }
    if (timing->tick != tick) {
        timing->average += (timing->seconds - timing->average) * LATEST_TICK_WEIGHT;
        timing->seconds = 0;
        timing->tick = tick;
    }
    timing->seconds += seconds;
}

static void begin_run(void *user, const tern_type *type)
{
    (void)type;
    tn_trace *trace = user;
    if (trace->nesting < TN_MAX_NESTED_RUNS)
        trace->began[trace->nesting] = tn_clock_seconds();
    trace->nesting++;
}

/* A trace started from inside a callback sees an end with no beginning. */
static void end_run(void *user, const tern_type *type)
{
    tn_trace *trace = user;
    if (trace->nesting > 0 && --trace->nesting < TN_MAX_NESTED_RUNS)
        add_time(trace, type, tn_clock_seconds() - trace->began[trace->nesting]);
}

tn_trace *tn_trace_find(tern_world *world)
{
    tn_trace *trace = TERN_SERVICE(world, tn_trace);
    return trace && trace->starts > 0 ? trace : NULL;
}

tern_status tern_trace_start(tern_world *world)
{
    if (!world)
        return TERN_ERROR_ARGUMENT;
    tn_trace *trace = TERN_SERVICE(world, tn_trace);
    if (trace && !trace->ring)
        trace->ring = tern_allocate(&tern_world_options(world)->allocator, RING_BYTES);
    if (!trace || !trace->ring)
        return tern_world_fail(world, TERN_ERROR_MEMORY, "no memory for a trace");

    trace->world = world;
    trace->starts++;
    tern_world_set_observer(world, &(tern_observer){record_message, begin_run, end_run, trace});
    return TERN_OK;
}

tern_status tern_trace_stop(tern_world *world)
{
    if (!world)
        return TERN_ERROR_ARGUMENT;
    tn_trace *trace = tn_trace_find(world);
    if (!trace)
        return tern_world_fail(world, TERN_ERROR_STATE, "no trace to stop");
    if (--trace->starts == 0)
        free_ring(world, trace);
    return TERN_OK;
}

const tn_traced *tn_trace_message(const tn_trace *trace, size_t age)
{
    return &trace->ring[(trace->next + TERN_TRACE_LENGTH - 1 - age) % TERN_TRACE_LENGTH];
}

void tn_trace_forget_from(tn_trace *trace, uint64_t tick)
{
    while (trace->count > 0 && tn_trace_message(trace, 0)->tick >= tick) {
        trace->next = (trace->next + TERN_TRACE_LENGTH - 1) % TERN_TRACE_LENGTH;
        trace->count--;
    }
}

bool tn_traced_involves(const tn_traced *message, tern_entity entity)
{
    return TERN_IS_NULL(message->receiver.entity) ||
           tern_entity_equal(message->receiver.entity, entity) ||
           tern_entity_equal(message->sender.entity, entity);
}

void tn_traced_add_route(const tn_traced *message, tn_line *line)
{
    tn_line_add(line, "%s from ", message->def->type.name);
    if (TERN_IS_NULL(message->sender.entity)) {
        tn_line_add(line, "%s", message->from ? message->from->name : "outside");
    } else {
        tn_line_add_entity(line, message->sender.name, message->sender.entity);
        if (message->from)
            tn_line_add(line, " (%s)", message->from->name);
    }
    tn_line_add(line, " to ");
    if (TERN_IS_NULL(message->receiver.entity))
        tn_line_add(line, "everyone");
    else
        tn_line_add_entity(line, message->receiver.name, message->receiver.entity);
}

void tn_traced_add_payload(const tn_traced *message, tern_world *world, tn_line *line)
{
    bool first = true;
    TERN_EACH_FIELD (&message->def->type, field) {
        tn_line_add(line, "%s%s: ", first ? " {" : ", ", field->name);
        if (field->offset + field->size * field->count <= sizeof message->payload)
            tn_line_add_field(line, world, NULL, field, message->payload);
        else
            tn_line_add(line, "...");
        first = false;
    }
    if (!first)
        tn_line_add(line, "}");
}
