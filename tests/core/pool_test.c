#include "core/fixture.h"

TEST_FIXTURE(open_world, close_world)

typedef struct Links {
    tern_entity inside;
    tern_entity outside;
    tern_component part;
    tern_data count;
} Links;

static const tern_data_def Links_def = {
    TERN_TYPE(Links, "links", TERN_FIELD(Links, inside), TERN_FIELD(Links, outside),
              TERN_FIELD(Links, part), TERN_FIELD(Links, count))};
static const tern_data_def look_def = {TERN_TYPE(Count, "look", TERN_FIELD(Count, value)),
                                       .shared = true};

static tern_entity make_rocket(void)
{
    tern_entity rocket = tern_spawn(world, "rocket");
    tern_entity flame = spawn_under(rocket, "flame");
    tern_entity_set_enabled(world, spawn_under(rocket, "smoke"), false);
    TERN_SET(world, rocket, Count, 3);
    tern_set(world, rocket, &look_def, NULL);
    tern_share(world, flame, tern_data_find(world, rocket, &Count_def));
    probe(flame, "f", 4)->traces_life = true;
    TERN_SET(world, rocket, Links, flame, tern_spawn(world, "base"),
             tern_component_named(world, flame, "f"), tern_data_find(world, rocket, &Count_def));
    return rocket;
}

static tern_entity make_pool(uint32_t capacity, tern_pool_policy when_full)
{
    return tern_pool_spawn(world, "rockets", &(tern_pool){make_rocket(), capacity, when_full});
}

TEST(a_copy_points_within_itself_and_shares_what_is_shared)
{
    tern_entity rocket = make_rocket();
    tern_entity copy = tern_spawn_with(
        world, &(tern_spawn_desc){.name = "copy", .prototype = rocket, .parent = rocket});
    tern_entity flame = find("rocket/copy/flame");
    const Links *links = TERN_GET(world, copy, Links);
    assert_same(links->inside, flame);
    assert_same(links->outside, find("base"));
    ck_assert(tern_component_equal(links->part, tern_component_named(world, flame, "f")));
    ck_assert_ptr_eq(TERN_DATA_GET(world, links->count, Count), TERN_GET(world, flame, Count));
    ck_assert_ptr_eq(TERN_GET(world, copy, Count), TERN_GET(world, flame, Count));
    ck_assert_ptr_ne(TERN_GET(world, copy, Count), TERN_GET(world, rocket, Count));
    ck_assert_ptr_eq(tern_get(world, copy, &look_def), tern_get(world, rocket, &look_def));
    ck_assert(tern_entity_enabled(world, flame) && !tern_entity_enabled(world, find("copy/smoke")));
}

TEST(a_copy_that_cannot_be_made_leaves_nothing)
{
    tern_entity rocket = make_rocket();
    TERN_SET(world, find("smoke"), Mortal, 1);
    assert_null(tern_spawn_with(world, &(tern_spawn_desc){.prototype = rocket}), TERN_ERROR_STATE,
                "no copy hook");
    ck_assert_uint_eq(tern_entity_count(world), 4);
    ck_assert_uint_eq(tern_spawn(world, NULL).slot, 5);
}

TEST(each_entity_comes_back_as_new)
{
    tern_entity pool = make_pool(1, TERN_POOL_REFUSE);
    tern_entity first = tern_pool_take(world, pool);
    ck_assert_str_eq(tick(), "+f f");
    TERN_EDIT(world, first, Count)->value = 0;
    TERN_SET(world, first, Place, .at = {1, 1, 1});
    assert_null(tern_pool_take(world, pool), TERN_ERROR_LIMIT, "full");
    tern_destroy(world, first);
    ck_assert_str_eq(tick(), "-f");

    tern_entity second = tern_pool_take(world, pool);
    ck_assert(second.slot == first.slot && !tern_entity_alive(world, first));
    ck_assert_int_eq(TERN_GET(world, second, Count)->value, 3);
    ck_assert_ptr_null(TERN_GET(world, second, Place));
    ck_assert_str_eq(tick(), "+f f");
}

TEST(a_full_pool_can_reuse_its_oldest)
{
    tern_entity pool = make_pool(2, TERN_POOL_REUSE);
    tern_entity taken[4];
    for (int i = 0; i < 4; i++)
        taken[i] = tern_pool_take(world, pool);
    for (int i = 0; i < 4; i++)
        ck_assert(tern_entity_alive(world, taken[i]) == (i >= 2));
}

TEST(a_full_pool_can_grow)
{
    tern_entity pool = make_pool(2, TERN_POOL_GROW);
    for (int i = 0; i < 100; i++)
        tern_pool_take(world, pool);
    ck_assert_uint_eq(tern_entity_child_count(world, pool), 100);
    ck_assert_uint_eq(TERN_GET(world, pool, tern_pool)->capacity, 128);
}

TEST(a_pool_allocates_nothing_from_its_first_take)
{
    tern_entity pool = make_pool(500, TERN_POOL_REFUSE);
    size_t made = memory.allocations;
    for (int round = 0; round < 3; round++) {
        while (!TERN_IS_NULL(tern_pool_take(world, pool)))
            continue;
        ck_assert_uint_eq(tern_entity_child_count(world, pool), 500);
        tick();
        while (tern_entity_child_count(world, pool))
            tern_destroy(world, tern_entity_first_child(world, pool));
        tick();
    }
    ck_assert_uint_eq(memory.allocations, made);
}

TEST(bad_pools_are_refused)
{
    assert_null(tern_pool_spawn(world, NULL, NULL), TERN_ERROR_HANDLE, "prototype");
    assert_null(make_pool(UINT32_MAX, TERN_POOL_GROW), TERN_ERROR_LIMIT, "max_entities");
    assert_null(tern_pool_take(world, find("base")), TERN_ERROR_ARGUMENT, "not a pool");
    ck_assert_uint_eq(tern_entity_count(world), 4);
    ck_assert(tern_entity_enabled(world, find("rocket")));
}
