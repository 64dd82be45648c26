#include "core/fixture.h"

TEST_FIXTURE(open_world, close_world)

enum {
    CROWD = 3000
};

typedef struct Gossip {
    tern_entity listener;
} Gossip;

/* Mixes in each number so that their order shows. */
static void mix(Count *count, int value)
{
    count->value = (int)(((unsigned)count->value * 31 + (unsigned)value) % 1000003);
}

static void apply_tally(tern_world *owner, const void *command)
{
    mix(TERN_EDIT(owner, tern_entity_next(owner, TERN_NO_ENTITY), Count),
        ((const Count *)command)->value);
}

typedef Count Tally;
static const tern_message_def Tally_def = {TERN_TYPE(Tally, "tally", TERN_FIELD(Tally, value)),
                                           .apply = apply_tally};

static void gossip(const tern_step *step, void *state)
{
    Count *count = TERN_WRITE(step, Count);
    TERN_EACH_MESSAGE (step, Ping, ping)
        mix(count, ping->value);
    mix(count, (int)tern_random_below(tern_world_random(step->world), 1000));
    TERN_SEND(step->world, ((Gossip *)state)->listener, Ping, count->value);
    if (count->value % 16 == 0)
        TERN_QUEUE(step->world, Tally, count->value);
}

static const tern_component_def Gossip_def = {
    TERN_TYPE(Gossip, "gossip", TERN_FIELD(Gossip, listener)), .needs = {TERN_WRITES(Count)},
    .listens = {&Ping_def}, .parallel = true, .update = gossip};

static uint64_t hash_after_gossip(unsigned threads, bool sharing)
{
    tern_tasks *tasks =
        threads ? tern_tasks_create(&(tern_tasks_desc){.threads = threads}, NULL) : NULL;
    reopen_world((tern_world_desc){.seed = 5, .tasks = tasks});
    static tern_entity entities[CROWD];
    for (int i = 0; i < CROWD; i++)
        entities[i] = tern_spawn(world, NULL);
    for (int i = 0; i < CROWD; i++) {
        TERN_ATTACH(world, entities[i], Gossip, entities[i * 37 % 500]);
        if (sharing && i % 100 == 99)
            tern_share(world, entities[i], tern_data_find(world, entities[1], &Count_def));
    }
    for (int i = 0; i < 8; i++)
        tick();
    assert_ok(tern_world_error(world)->status);
    ck_assert_int_ne(TERN_GET(world, entities[CROWD - 2], Count)->value, 0);
    uint64_t hash = tern_world_hash(world);
    close_world();
    tern_tasks_destroy(tasks);
    return hash;
}

TEST_LOOP(the_hash_is_the_same_for_any_number_of_threads, 2)
{
    uint64_t alone = hash_after_gossip(0, _i);
    for (unsigned threads = 1; threads <= 4; threads++)
        ck_assert_uint_eq(hash_after_gossip(threads, _i), alone);
}

static void overreach(const tern_step *step, void *state)
{
    (void)state;
    tern_world *copy = step->world;
    bool refused = TERN_IS_NULL(tern_spawn(copy, NULL)) && !TERN_EDIT(copy, step->entity, Place) &&
                   !TERN_SET(copy, step->entity, Place, .at = {0, 0, 0}) &&
                   tern_remove(copy, step->entity, &Place_def) && tern_world_tick(copy) &&
                   tern_destroy(copy, step->entity);
    TERN_WRITE(step, Count)->value = refused ? (int)TERN_GET(copy, step->entity, Place)->at.x : -1;
}

TEST(a_parallel_component_may_read_but_not_change_the_world)
{
    static const tern_component_def def = {TERN_TAG("overreach"), .needs = {TERN_WRITES(Count)},
                                           .parallel = true, .update = overreach};
    tern_entity entity = tern_spawn(world, NULL);
    TERN_SET(world, entity, Place, .at = {6, 0, 0});
    tern_attach(world, entity, &def, NULL);
    tick();
    ck_assert_int_eq(TERN_GET(world, entity, Count)->value, 6);
    assert_error(TERN_ERROR_STATE, "queue a command");
}
