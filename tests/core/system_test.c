#include "core/fixture.h"
#include <stdio.h>

TEST_FIXTURE(open_world, close_world)

typedef struct Named {
    char name[8];
} Named;

static void start(const tern_step *step, void *state)
{
    (void)step;
    trace("+%s", ((Named *)state)->name);
}

static void update(const tern_step *step, void *state)
{
    trace("%s", ((Named *)state)->name);
    TERN_EACH_MESSAGE (step, Ping, ping)
        trace(":%d>%u", ping->value, TERN_ENVELOPE(ping)->receiver.slot);
}

static void stop(const tern_step *step, void *state)
{
    (void)step;
    trace("-%s", ((Named *)state)->name);
}

#define NAMED(label)                                                                            \
    TERN_TYPE(Named, label, TERN_FIELD(Named, name)), .listens = {&Ping_def}, .startup = start, \
                                                      .update = update, .shutdown = stop

static const tern_system_def systems[] = {
    {NAMED("render"), .phase = TERN_PHASE_RENDER},
    {NAMED("late"), .phase = TERN_PHASE_LATE},
    {NAMED("third"), .priority = 1},
    {NAMED("first")},
    {NAMED("second")},
    {NAMED("physics"), .phase = TERN_PHASE_PHYSICS},
    {NAMED("input"), .phase = TERN_PHASE_INPUT},
};

static void add(const tern_system_def *def)
{
    Named state;
    snprintf(state.name, sizeof state.name, "%s", def->type.name);
    assert_ok(tern_system_add(world, def, &state));
}

TEST(systems_start_and_run_in_order_and_stop_in_reverse)
{
    for (size_t i = 0; i < TERN_COUNT(systems); i++)
        add(&systems[i]);
    probe(tern_spawn(world, NULL), "a", 0)->traces_life = true;
    ck_assert_str_eq(tick(), "+input +physics +first +second +third +late +render +a input physics "
                             "first second third a late render");
    const tern_system_def *first;
    ck_assert_uint_eq(tern_world_systems(world, &first, 1), TERN_COUNT(systems));
    ck_assert_str_eq(first->type.name, "input");
    close_world();
    ck_assert_str_eq(take_trace(), "-a -render -late -third -second -first -physics -input");
}

static void ping_self(const tern_step *step)
{
    TERN_SEND(world, step->entity, Ping, 5);
}

TEST(a_system_gets_everyones_messages_once)
{
    add(&systems[1]);
    add(&systems[5]);
    tick();
    probe(tern_spawn(world, NULL), "a", 0)->on_next_update = ping_self;
    ck_assert_str_eq(tick(), "physics a late:5>1");
    ck_assert_str_eq(tick(), "physics:5>1 a late");
    ck_assert_str_eq(tick(), "physics a late");
}

TEST(a_system_is_added_once_and_can_be_removed)
{
    const tern_system_def *def = &systems[3];
    add(def);
    assert_fails(tern_system_add(world, def, NULL), TERN_ERROR_DUPLICATE, "\"first\"");
    ck_assert_str_eq(((Named *)tern_system_state(world, def))->name, "first");
    tick();
    assert_ok(tern_system_remove(world, def));
    ck_assert_str_eq(tick(), "-first");
    ck_assert_ptr_null(tern_system_state(world, def));
    assert_fails(tern_system_remove(world, def), TERN_ERROR_NOT_FOUND, "\"first\"");
}

static void trace_sent(void *user, const tern_message *message, const tern_type *from)
{
    (void)user;
    trace("%s-sent-%s", from->name, message->def->type.name);
}

static void trace_edge(void *user, const tern_type *type)
{
    (void)user;
    trace("|%s", type->name);
}

TEST(an_observer_sees_batches_and_sends)
{
    add(&systems[6]);
    probe(tern_spawn(world, NULL), "a", 0)->on_next_update = ping_self;
    tern_world_set_observer(
        world, &(tern_observer){.sent = trace_sent, .begin = trace_edge, .end = trace_edge});
    ck_assert_str_eq(tick(), "+input |input input |input |probe a probe-sent-ping |probe");
}
