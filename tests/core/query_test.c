#include "core/fixture.h"

TEST_FIXTURE(open_world, close_world)

enum {
    CROWD = 3000
};

static const tern_data_def hidden_def = {TERN_TAG("hidden")};

static bool chance(tern_random *random, uint32_t percent)
{
    return tern_random_below(random, 100) < percent;
}

static void scatter(tern_random *random, uint32_t odd_percent)
{
    tern_entity last = TERN_NO_ENTITY;
    for (int i = 0; i < CROWD; i++) {
        tern_entity entity = tern_spawn_with(
            world, &(tern_spawn_desc){.kind = chance(random, odd_percent) ? "other" : NULL});
        if (!chance(random, odd_percent))
            TERN_SET(world, entity, Place, .at = {(float)i, 0, 0});
        if (tern_entity_alive(world, last) && chance(random, odd_percent))
            tern_share(world, entity, tern_data_find(world, last, &Count_def));
        else if (!chance(random, odd_percent))
            TERN_SET(world, entity, Count, 0);
        if (chance(random, odd_percent))
            tern_set(world, entity, &hidden_def, NULL);
        tern_entity_set_enabled(world, entity, !chance(random, odd_percent));
        last = entity;
    }
    TERN_EACH_ENTITY (world, entity)
        if (chance(random, 10))
            tern_destroy(world, entity);
    tern_world_sweep(world);
}

static tern_entity next_match(tern_entity entity)
{
    do
        entity = tern_entity_next(world, entity);
    while (!TERN_IS_NULL(entity) &&
           !(tern_entity_enabled(world, entity) && TERN_GET(world, entity, Place) &&
             TERN_GET(world, entity, Count) && !tern_get(world, entity, &hidden_def)));
    return entity;
}

TEST_LOOP(a_query_agrees_with_brute_force, 12)
{
    tern_random random = {(uint64_t)_i};
    bool gaps = _i % 2;
    scatter(&random, (uint32_t)(_i / 2 * _i / 2));
    tern_entity expected = TERN_NO_ENTITY;
    TERN_EACH_BLOCK (world, block, .with = {&Place_def, &Count_def}, .without = {&hidden_def},
                     .gaps = gaps) {
        for (size_t row = 0; row < block.count; row++) {
            tern_entity entity = tern_block_entity(&block, row);
            if (gaps && TERN_IS_NULL(entity))
                continue;
            expected = next_match(expected);
            if (!tern_entity_equal(entity, expected) ||
                TERN_COLUMN(&block, Count) + row != TERN_GET(world, entity, Count) ||
                TERN_COLUMN(&block, Place) + row != TERN_GET(world, entity, Place))
                ck_abort_msg("slot %u, not %u", entity.slot, expected.slot);
        }
    }
    ck_assert(!TERN_IS_NULL(expected) && TERN_IS_NULL(next_match(expected)));
}

static bool matches(tern_entity entity, const tern_data_def *const *with)
{
    for (; *with; with++)
        if (!tern_get(world, entity, *with))
            return false;
    return tern_entity_enabled(world, entity);
}

static tern_entity next_with(tern_entity entity, const tern_data_def *const *with)
{
    do
        entity = tern_entity_next(world, entity);
    while (!TERN_IS_NULL(entity) && !matches(entity, with));
    return entity;
}

static void change_one_soon_after(tern_random *random, tern_entity entity)
{
    for (uint32_t steps = 1 + tern_random_below(random, 8); steps > 0; steps--)
        entity = tern_entity_next(world, entity);
    const uint32_t roll = tern_random_below(random, 5);
    if (roll == 0)
        tern_remove(world, entity, &Place_def);
    else if (roll == 1)
        tern_entity_set_enabled(world, entity, !tern_entity_enabled(world, entity));
    else if (roll == 2)
        TERN_SET_ALL(world, &entity, 1, Place, {1, 2, 3});
    else if (roll == 3)
        tern_destroy(world, entity);
    else
        TERN_SET(world, entity, Place, {1, 2, 3});
}

/* There is a search for each small number of types, and a loop may also step by itself. */
TEST_LOOP(each_block_sees_the_changes_made_before_it, 12)
{
    static const tern_data_def tag_def = {TERN_TAG("tag")};
    const tern_data_def *with[] = {&Place_def, &tag_def, &hidden_def, &Count_def, NULL};
    with[1 + _i % 4] = NULL;
    tern_random random = {(uint64_t)_i};
    scatter(&random, (uint32_t)(_i / 4 * 15));
    TERN_EACH_ENTITY (world, entity)
        if (chance(&random, 90) && tern_set(world, entity, &tag_def, NULL))
            tern_set(world, entity, &hidden_def, NULL);
    tern_entity last = TERN_NO_ENTITY;
    TERN_EACH_BLOCK (
        world, block,
        .with = {with[0], with[1], with[1] ? with[2] : NULL, with[1] && with[2] ? with[3] : NULL}) {
        do {
            for (size_t row = 0; row < block.count; row++) {
                last = next_with(last, with);
                if (!tern_entity_equal(tern_block_entity(&block, row), last) ||
                    TERN_COLUMN(&block, Place) + row != TERN_GET(world, last, Place))
                    ck_abort_msg("slot %u is not next", last.slot);
            }
            if (chance(&random, 30))
                change_one_soon_after(&random, last);
        } while (chance(&random, 10) && tern_query_next(&block));
    }
    ck_assert(!TERN_IS_NULL(last) && TERN_IS_NULL(next_with(last, with)));
}

TEST(gaps_keep_blocks_long_and_touch_no_one_elses_data)
{
    for (int i = 0; i < CROWD; i++)
        TERN_SET(world, tern_spawn(world, NULL), Count, 0);
    tern_entity disabled = tern_entity_next(world, (tern_entity){500, 0});
    tern_entity_set_enabled(world, disabled, false);
    tern_data kept =
        tern_data_find(world, tern_entity_next(world, (tern_entity){699, 0}), &Count_def);
    tern_data_retain(world, kept);
    TERN_EACH_ENTITY (world, entity)
        if (entity.slot % 10 == 0)
            tern_destroy(world, entity);
    tern_world_sweep(world);

    int blocks = 0;
    TERN_EACH_BLOCK (world, block, .with = {&Count_def}, .gaps = true) {
        blocks++;
        for (size_t row = 0; row < block.count; row++)
            TERN_COLUMN(&block, Count)[row].value++;
    }
    ck_assert_int_lt(blocks, CROWD / 64);
    ck_assert_int_eq(TERN_DATA_GET(world, kept, Count)->value, 0);
    TERN_EACH_ENTITY (world, entity)
        if (TERN_GET(world, entity, Count)->value != !tern_entity_equal(entity, disabled))
            ck_abort_msg("slot %u", entity.slot);
}

TEST(a_query_of_an_unused_type_is_empty_and_of_none_is_an_error)
{
    TERN_SET(world, tern_spawn(world, NULL), Count, 1);
    TERN_EACH_BLOCK (world, block, .with = {&Count_def, &Place_def})
        ck_abort();
    TERN_EACH_BLOCK (world, block, .without = {&Count_def})
        ck_abort();
    assert_error(TERN_ERROR_ARGUMENT, "at least one");
}

TEST(a_type_first_used_in_the_loop_hides_later_blocks)
{
    tern_entity later = tern_spawn_with(world, &(tern_spawn_desc){.kind = "later"});
    TERN_SET(world, tern_spawn(world, NULL), Count, 1);
    TERN_SET(world, later, Count, 2);
    TERN_EACH_BLOCK (world, block, .with = {&Count_def}, .without = {&hidden_def}) {
        trace("%d", TERN_COLUMN(&block, Count)->value);
        tern_set(world, later, &hidden_def, NULL);
    }
    ck_assert_str_eq(take_trace(), "1");
}
