#include "core/fixture.h"

TEST_FIXTURE(open_world, close_world)

static void ping_self(const tern_step *step)
{
    TERN_SEND(world, step->entity, Ping, 1);
}

TEST(each_component_gets_a_message_once_at_its_next_update)
{
    tern_entity entity = tern_spawn(world, NULL);
    probe(entity, "before", 1);
    probe(entity, "sender", 2)->on_next_update = ping_self;
    probe(entity, "beside", 2);
    probe(entity, "after", 3);
    ck_assert_str_eq(tick(), "before sender beside after:1");
    ck_assert_str_eq(tick(), "before:1 sender beside:1 after");
    ck_assert_str_eq(tick(), "before sender beside after");
}

static void ping_the_other(const tern_step *step)
{
    TERN_SEND(world, find(tern_entity_equal(step->entity, find("A")) ? "B" : "A"), Ping, 1);
}

TEST_LOOP(the_delay_follows_priority_and_not_creation_order, 6)
{
    static const struct {
        int a_priority;
        const char *first[2];
        const char *second[2];
    } cases[] = {
        {4, {"A B:1", "A B:1"}, {"A:1 B", "A:1 B"}},
        {5, {"A B", "B A"}, {"A:1 B:1", "B:1 A:1"}},
        {6, {"B A:1", "B A:1"}, {"B:1 A", "B:1 A"}},
    };
    int swapped = _i % 2;
    tern_spawn(world, swapped ? "B" : "A");
    tern_spawn(world, swapped ? "A" : "B");
    probe(find("A"), "A", cases[_i / 2].a_priority)->on_next_update = ping_the_other;
    probe(find("B"), "B", 5)->on_next_update = ping_the_other;
    ck_assert_str_eq(tick(), cases[_i / 2].first[swapped]);
    ck_assert_str_eq(tick(), cases[_i / 2].second[swapped]);
    ck_assert_ptr_null(strchr(tick(), ':'));
}

TEST(an_inbox_is_by_priority_and_then_send_order)
{
    tern_entity entity = tern_spawn(world, NULL);
    probe(entity, "a", 0);
    TERN_SEND(world, entity, Ping, 1);
    TERN_BROADCAST(world, Ping, 2);
    TERN_SEND(world, entity, Alarm, 3);
    TERN_SEND(world, entity, Ping, 4);
    TERN_BROADCAST(world, Alarm, 5);
    ck_assert_str_eq(tick(), "a:3:5:1:2:4");
}

static void spawn_and_greet(const tern_step *step)
{
    (void)step;
    tern_entity child = tern_spawn(world, NULL);
    TERN_SEND(world, child, Ping, 1);
    TERN_BROADCAST(world, Ping, 2);
    probe(child, "child", 9);
    TERN_SEND(world, child, Ping, 3);
}

TEST(a_component_gets_what_was_sent_after_it_was_attached)
{
    probe(tern_spawn(world, NULL), "a", 0)->on_next_update = spawn_and_greet;
    probe(tern_spawn(world, NULL), "old", 9);
    ck_assert_str_eq(tick(), "a old:2");
    ck_assert_str_eq(tick(), "a old child:3");
}

TEST(the_dead_and_the_disabled_get_nothing)
{
    tern_entity entity = tern_spawn(world, "door");
    probe(entity, "a", 0);
    TERN_SEND(world, entity, Ping, 1);
    tern_entity_set_enabled(world, entity, false);
    assert_fails(TERN_SEND(world, entity, Ping, 2), TERN_ERROR_DISABLED, "\"door\"");
    TERN_BROADCAST(world, Ping, 3);
    tern_entity_set_enabled(world, entity, true);
    ck_assert_str_eq(tick(), "a");
    tern_destroy(world, entity);
    assert_fails(TERN_SEND(world, entity, Ping, 4), TERN_ERROR_HANDLE, "stale");
}

TEST(a_subtree_is_its_enabled_entities)
{
    tern_entity root = spawn_under(tern_spawn(world, "outside"), "root");
    tern_entity off = spawn_under(root, "off");
    probe(find("outside"), "out", 0);
    probe(root, "root", 0);
    probe(spawn_under(off, NULL), "hidden", 0);
    probe(spawn_under(spawn_under(root, NULL), NULL), "deep", 0);
    tern_entity_set_enabled(world, off, false);
    tern_send_with(world, &Ping_def, &(Ping){1},
                   &(tern_send_desc){.receiver = root, .audience = TERN_TO_SUBTREE});
    tern_entity_set_enabled(world, off, true);
    ck_assert_str_eq(tick(), "out root:1 hidden deep:1");
}

static void reply_a_lot(const tern_step *step)
{
    ck_assert(tern_step_received(step, &Ping_def) && !tern_step_received(step, &Alarm_def));
    TERN_EACH_MESSAGE (step, Ping, ping) {
        for (int i = 0; i < 1000; i++)
            TERN_SEND(world, find("quiet"), Ping, -1);
        trace("%d-from-%s", ping->value, tern_entity_name(world, TERN_ENVELOPE(ping)->sender));
    }
}

TEST(a_payload_and_its_sender_stay_readable_while_more_are_sent)
{
    tern_spawn(world, "quiet");
    probe(tern_spawn(world, "A"), "A", 1)->on_next_update = ping_the_other;
    probe(tern_spawn(world, "B"), "B", 2)->on_next_update = reply_a_lot;
    ck_assert_str_eq(tick(), "A B:1 1-from-A");
}

static tern_timer ping_later(tern_entity receiver, int value, float ticks)
{
    tern_timer timer;
    assert_ok(tern_send_with(
        world, &Ping_def, &(Ping){value},
        &(tern_send_desc){.receiver = receiver, .delay = ticks / 60, .timer = &timer}));
    return timer;
}

TEST(delayed_messages_come_when_due_unless_cancelled)
{
    tern_entity entity = tern_spawn(world, NULL);
    tern_entity doomed = tern_spawn(world, NULL);
    probe(entity, "a", 0);
    ping_later(entity, 1, 3);
    tern_timer cancelled = ping_later(entity, 2, 2);
    tern_timer fired = ping_later(entity, 3, 0.01F);
    ping_later(entity, 4, 3);
    ping_later(doomed, 5, 1);
    tern_destroy(world, doomed);
    assert_ok(tern_timer_cancel(world, cancelled));
    ping_later(entity, 6, 2);
    ck_assert(tern_timer_alive(world, fired) && !tern_timer_alive(world, cancelled));
    const char *const expected[] = {"a", "a:3", "a:6", "a:1:4", "a"};
    for (size_t i = 0; i < TERN_COUNT(expected); i++)
        ck_assert_str_eq(tick(), expected[i]);
    assert_fails(tern_timer_cancel(world, fired), TERN_ERROR_HANDLE, "timer");
}

static void set_alarms(const tern_step *step)
{
    tern_send_with(world, &Ping_def, &(Ping){1},
                   &(tern_send_desc){.receiver = step->entity, .delay = step->dt});
    tern_send_with(world, &Ping_def, &(Ping){2},
                   &(tern_send_desc){.receiver = step->entity, .delay = step->dt, .echo = true});
}

TEST(a_sender_hears_itself_only_by_echo)
{
    probe(tern_spawn(world, NULL), "a", 0)->on_next_update = set_alarms;
    tick();
    ck_assert_str_eq(tick(), "a:2");
}

TEST(bad_sends_are_refused)
{
    tern_entity entity = tern_spawn(world, NULL);
    const float delays[] = {-1, NAN, INFINITY};
    for (size_t i = 0; i < TERN_COUNT(delays); i++)
        assert_fails(tern_send_with(world, &Ping_def, NULL,
                                    &(tern_send_desc){.receiver = entity, .delay = delays[i]}),
                     TERN_ERROR_ARGUMENT, "delay");
    assert_fails(
        tern_send_with(world, &Ping_def, NULL, &(tern_send_desc){.audience = (tern_audience)9}),
        TERN_ERROR_ARGUMENT, "audience");
    assert_fails(tern_send(world, entity, NULL, NULL), TERN_ERROR_ARGUMENT, "NULL");
    assert_fails(TERN_QUEUE(world, Ping, 1), TERN_ERROR_ARGUMENT, "apply");
}

static void apply_order(tern_world *owner, const void *command);
typedef Count Order;
static const tern_message_def Order_def = {TERN_TYPE(Order, "order", TERN_FIELD(Order, value)),
                                           .apply = apply_order};

static void apply_order(tern_world *owner, const void *command)
{
    const Order *order = command;
    if (order->value == 1)
        TERN_QUEUE(owner, Order, 9);
    trace("order%d", order->value);
}

static void queue_order(const tern_step *step)
{
    TERN_QUEUE(step->world, Order, 2);
}

TEST(commands_apply_in_order_after_the_components)
{
    probe(tern_spawn(world, NULL), "a", 0)->on_next_update = queue_order;
    probe(tern_spawn(world, NULL), "b", 1);
    TERN_QUEUE(world, Order, 1);
    ck_assert_str_eq(tick(), "a b order1 order2");
    ck_assert_str_eq(tick(), "a b order9");
}

TEST(a_flood_meets_the_limit)
{
    reopen_world((tern_world_desc){.max_messages = 3});
    tern_entity entity = tern_spawn(world, NULL);
    probe(entity, "a", 0);
    for (int i = 0; i < 3; i++) {
        assert_ok(TERN_SEND(world, entity, Ping, i));
        assert_ok(TERN_QUEUE(world, Order, 0));
        ping_later(entity, 7, 9);
    }
    assert_fails(TERN_SEND(world, entity, Ping, 3), TERN_ERROR_LIMIT, "max_messages");
    assert_fails(TERN_QUEUE(world, Order, 0), TERN_ERROR_LIMIT, "max_messages");
    assert_fails(
        tern_send_with(world, &Ping_def, NULL, &(tern_send_desc){.receiver = entity, .delay = 1}),
        TERN_ERROR_LIMIT, "max_messages");
    ck_assert_str_eq(tick(), "a:0:1:2 order0 order0 order0");
    assert_ok(TERN_SEND(world, entity, Ping, 4));
}

enum {
    DELAYS = 600
};

static uint64_t last_heard;
static int heard_count;

/* Each Ping holds the tick at which it is due, and then its place among those that were started. */
static void expect_on_time(const tern_step *step, void *state)
{
    (void)state;
    TERN_EACH_MESSAGE (step, Ping, ping) {
        ck_assert_uint_eq(ping->value / DELAYS, step->tick);
        ck_assert_uint_gt(ping->value, last_heard);
        last_heard = (uint64_t)ping->value;
        heard_count++;
    }
}

TEST(delays_of_every_length_arrive_on_time_and_in_the_order_of_their_starts)
{
    static const tern_component_def punctual = {TERN_TAG("punctual"), .listens = {&Ping_def},
                                                .update = expect_on_time};
    static const int dues[] = {700, 4095, 4096, 4097, 4160, 8192, 9000};
    tern_entity entity = tern_spawn(world, NULL);
    tern_timer timers[DELAYS];
    tern_attach(world, entity, &punctual, NULL);
    last_heard = 0;
    heard_count = 0;
    for (int now = 0; now <= 9000; now++) {
        const int due = now % 2 ? now + 1 + now % 67 : dues[(size_t)now % TERN_COUNT(dues)];
        const tern_send_desc desc = {entity, .delay = (float)(due - now) / 60,
                                     .timer = &timers[now % DELAYS]};
        if (now < DELAYS)
            assert_ok(tern_send_with(world, &Ping_def, &(Ping){due * DELAYS + now}, &desc));
        if (now >= DELAYS && now < DELAYS + 50)
            assert_ok(tern_timer_cancel(world, timers[(size_t)(now - DELAYS) * 10]));
        tern_world_tick(world);
    }
    ck_assert_int_eq(heard_count, DELAYS - 50);
}
