/* Components that wake on a message. The model test has them among all other changes. */
#include "core/fixture.h"

TEST_FIXTURE(open_world, close_world)

static void hear(const tern_step *step, void *state)
{
    trace("%d", ((Count *)state)->value);
    TERN_EACH_MESSAGE (step, Ping, ping)
        trace(":%d", ping->value);
}

static void hear_block(const tern_step *step, void *states, size_t count)
{
    trace("%d+%zu/%zu", ((Count *)states)->value, count, step->inbox_count);
}

static void count_wakings(const tern_step *step, void *state)
{
    ((Count *)state)->value += (int)step->inbox_count * 100 + 1;
}

#define SLEEPER                                                                                    \
    TERN_TYPE(Count, "sleeper", TERN_FIELD(Count, value)), .priority = 10, .listens = {&Ping_def}, \
                                                           .wakes_on_message = true

static const tern_component_def sleeper = {SLEEPER, .update = hear};
static const tern_component_def block_sleeper = {SLEEPER, .update_block = hear_block};
static const tern_component_def parallel_sleeper = {SLEEPER, .update = count_wakings,
                                                    .parallel = true};

enum {
    MANY = 5000
};

static tern_entity crowd[MANY];

static void spawn_sleepers(const tern_component_def *def, int count)
{
    for (int i = 0; i < count; i++)
        tern_attach(world, crowd[i] = tern_spawn(world, NULL), def, &(Count){i});
}

TEST(only_those_with_messages_update_once_and_in_slot_order)
{
    spawn_sleepers(&sleeper, MANY);
    ck_assert_str_eq(tick(), "");
    TERN_SEND(world, crowd[4999], Ping, 1);
    TERN_SEND(world, crowd[3], Ping, 2);
    TERN_SEND(world, crowd[4999], Ping, 3);
    TERN_SEND(world, crowd[70], Alarm, 4);
    ck_assert_str_eq(tick(), "3:2 4999:1:3");
    ck_assert_str_eq(tick(), "");
}

static void ping_the_first(const tern_step *step)
{
    TERN_SEND(step->world, crowd[0], Ping, 7);
}

TEST(a_sleeper_keeps_its_turn)
{
    spawn_sleepers(&sleeper, 1);
    probe(tern_spawn(world, NULL), "early", 5)->on_next_update = ping_the_first;
    probe(tern_spawn(world, NULL), "late", 15)->on_next_update = ping_the_first;
    ck_assert_str_eq(tick(), "early 0:7 late");
    ck_assert_str_eq(tick(), "early 0:7 late");
    ck_assert_str_eq(tick(), "early late");
}

static void spawn_and_ping(const tern_step *step)
{
    spawn_sleepers(&sleeper, 1);
    ping_the_first(step);
}

TEST(a_message_waits_for_a_sleeper_that_has_yet_to_start)
{
    tern_attach(world, tern_spawn(world, NULL), &sleeper, NULL);
    probe(tern_spawn(world, NULL), "early", 5)->on_next_update = spawn_and_ping;
    ck_assert_str_eq(tick(), "early");
    ck_assert_str_eq(tick(), "early 0:7");
}

TEST(a_broadcast_wakes_everyone_once)
{
    spawn_sleepers(&sleeper, 2);
    TERN_BROADCAST(world, Ping, 9);
    ck_assert_str_eq(tick(), "0:9 1:9");
    tern_attach(world, tern_spawn(world, NULL), &sleeper, NULL);
    ck_assert_str_eq(tick(), "");
}

TEST(a_block_holds_only_neighbours_with_messages)
{
    spawn_sleepers(&block_sleeper, 8);
    TERN_SEND_ALL(world, crowd + 1, 3, Ping, 1);
    TERN_SEND_ALL(world, crowd + 5, 1, Ping, 1);
    ck_assert_str_eq(tick(), "1+3/3 5+1/1");
}

TEST(a_parallel_component_wakes_too)
{
    spawn_sleepers(&parallel_sleeper, MANY);
    TERN_SEND(world, crowd[4000], Ping, 1);
    for (int i = 0; i < 3; i++)
        tick();
    for (int i = 0; i < MANY; i++) {
        const Count *count = tern_component_state(
            world, tern_component_find(world, crowd[i], &parallel_sleeper), &parallel_sleeper);
        ck_assert_int_eq(count->value, i == 4000 ? i + 101 : i);
    }
}

TEST(a_sleeper_must_listen_for_something)
{
    static const tern_component_def deaf = {TERN_TAG("deaf"), .wakes_on_message = true};
    assert_null(tern_attach(world, tern_spawn(world, NULL), &deaf, NULL), TERN_ERROR_ARGUMENT,
                "listens for none");
}

TEST(copies_of_a_prefab_sleep_and_wake)
{
    static const char scene[] = "version: 1\nprefabs:\n  guard:\n    sleeper: {value: 4}\n";
    tern_world_register(world, &(tern_types){.components = TERN_COMPONENT_DEFS(&sleeper)});
    assert_ok(tern_scene_load_text(world, scene, sizeof scene - 1, NULL));
    assert_ok(tern_spawn_many(
        world, &(tern_spawn_desc){.prototype = tern_prefab_find(world, "guard")}, crowd, 100));
    ck_assert_str_eq(tick(), "");
    TERN_SEND(world, crowd[80], Ping, 2);
    ck_assert_str_eq(tick(), "4:2");
}
