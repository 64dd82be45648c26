#include "core/fixture.h"
#include <stdio.h>
#include <string.h>

TEST_FIXTURE(open_world, close_world)

TEST(a_destroyed_entity_is_dead_at_once_and_never_another)
{
    tern_entity first = tern_spawn(world, "first");
    assert_ok(tern_destroy(world, first));
    ck_assert(!tern_entity_alive(world, first));
    ck_assert_uint_eq(tern_entity_count(world), 0);
    tick();
    tern_entity second = tern_spawn(world, NULL);
    ck_assert_uint_eq(second.slot, first.slot);
    ck_assert_str_eq(tern_entity_name(world, second), "");
    assert_fails(tern_destroy(world, first), TERN_ERROR_HANDLE, "stale");
    assert_fails(tern_destroy(world, TERN_NO_ENTITY), TERN_ERROR_HANDLE, "null");
    ck_assert(tern_entity_alive(world, second));
}

TEST(the_lowest_free_slot_is_used_first)
{
    tern_entity entities[200];
    for (size_t i = 0; i < TERN_COUNT(entities); i++)
        entities[i] = tern_spawn(world, NULL);
    tern_destroy(world, entities[150]);
    tern_destroy(world, entities[7]);
    tick();
    ck_assert_uint_eq(tern_spawn(world, NULL).slot, entities[7].slot);
    ck_assert_uint_eq(tern_spawn(world, NULL).slot, entities[150].slot);
}

TEST(entities_of_one_kind_are_neighbours)
{
    const tern_spawn_desc rock = {.kind = "rock"};
    tern_entity first = tern_spawn_with(world, &rock);
    tern_spawn(world, NULL);
    tern_spawn_with(world, &(tern_spawn_desc){.kind = "tree"});
    ck_assert_uint_eq(tern_spawn_with(world, &rock).slot, first.slot + 1);
}

TEST(bad_names_are_refused_and_the_old_one_stays)
{
    char long_name[TERN_NAME_SIZE + 1] = "";
    memset(long_name, 'n', TERN_NAME_SIZE);
    tern_entity entity = tern_spawn(world, "old");
    assert_fails(tern_entity_set_name(world, entity, long_name), TERN_ERROR_LIMIT,
                 "longer than 63");
    assert_fails(tern_entity_set_name(world, entity, "a/b"), TERN_ERROR_ARGUMENT, "'/'");
    assert_null(tern_spawn(world, "a/b"), TERN_ERROR_ARGUMENT, "'/'");
    ck_assert_str_eq(tern_entity_name(world, entity), "old");
    assert_ok(tern_entity_set_name(world, entity, long_name + 1));
    assert_same(find(long_name + 1), entity);
    ck_assert(TERN_IS_NULL(find("old")));
}

TEST(names_that_come_and_go_take_no_more_memory)
{
    size_t warm = 0;
    for (int round = 0; round < 10; round++) {
        char name[16];
        for (int i = 0; i < 100; i++) {
            snprintf(name, sizeof name, "%d-%d", round, i);
            tern_spawn(world, name);
        }
        ck_assert_str_eq(tern_entity_name(world, find(name)), name);
        TERN_EACH_ENTITY (world, entity)
            tern_destroy(world, entity);
        tick();
        warm = warm ? warm : memory.allocations;
    }
    ck_assert_uint_eq(memory.allocations, warm);
}

static void spawn_without_end(const tern_step *step)
{
    while (!TERN_IS_NULL(tern_spawn(step->world, NULL)))
        continue;
}

TEST(spawning_without_end_meets_the_limit)
{
    reopen_world((tern_world_desc){.max_entities = 1000});
    probe(tern_spawn(world, NULL), "a", 0)->on_next_update = spawn_without_end;
    tick();
    ck_assert_uint_eq(tern_entity_count(world), 1000);
    assert_error(TERN_ERROR_LIMIT, "max_entities");
}
