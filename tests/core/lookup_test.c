/* TERN_GET looks into the world without a call, and must give what tern_get does. */
#include "core/fixture.h"
#include <stdio.h>

TEST_FIXTURE(open_world, close_world)

enum {
    TYPES = 100, /* More than can each have a shortcut. */
    CROWD = 700
};

static tern_data_def defs[TYPES];
static tern_entity crowd[CROWD];

#define Any_def defs[type]
typedef Count Any;

static void make_types(void)
{
    static char names[TYPES][16];
    for (int type = 0; type < TYPES; type++) {
        snprintf(names[type], sizeof names[type], "t%d", type);
        defs[type] = Count_def;
        defs[type].type.name = names[type];
    }
}

/* Returns how many data it found. */
static int compare_lookups(int count)
{
    int found = 0;
    for (int i = 0; i < count; i++)
        for (int type = 0; type < TYPES; type++) {
            const Any *datum = TERN_GET(world, crowd[i], Any);
            if (datum != tern_get(world, crowd[i], &defs[type]) ||
                (datum && datum->value != i + type))
                ck_abort_msg("entity %d, type %d", i, type);
            found += datum != NULL;
        }
    return found;
}

static void grow(int from, int to)
{
    for (int i = from; i < to; i++) {
        crowd[i] = tern_spawn(world, NULL);
        for (int type = i % 10; type < TYPES; type += 10)
            TERN_SET(world, crowd[i], Any, i + type);
    }
}

TEST(lookups_follow_growth_a_restore_and_a_load)
{
    make_types();
    grow(0, 50);
    tern_snapshot *snapshot = tern_snapshot_create(world);
    grow(50, CROWD);
    ck_assert_int_eq(compare_lookups(CROWD), CROWD * TYPES / 10);
    tern_bytes save = {0};
    assert_ok(tern_world_save_bytes(world, &save));
    assert_ok(tern_snapshot_restore(snapshot));
    ck_assert_int_eq(compare_lookups(CROWD), 50 * TYPES / 10);
    assert_ok(tern_world_load_bytes(world, save.data, save.size));
    ck_assert_int_eq(compare_lookups(CROWD), CROWD * TYPES / 10);
    tern_bytes_free(&save);
}

TEST_LOOP(lookups_stay_right_when_growth_runs_out_of_memory, 4)
{
    make_types();
    grow(0, 1);
    for (int i = 1; i < CROWD; i++) {
        test_allocator_fail_after(&memory, (size_t)_i);
        grow(i, i + 1);
        test_allocator_never_fail(&memory);
        ck_assert_int_eq(compare_lookups(1), TYPES / 10);
        if (TERN_IS_NULL(crowd[i]))
            grow(i, i + 1);
    }
    ck_assert_uint_gt(memory.failures, 0);
    compare_lookups(CROWD);
}

TEST(a_handle_that_is_not_alive_finds_nothing)
{
    const tern_entity entity = tern_spawn(world, NULL);
    TERN_SET(world, entity, Count, 1);
    tern_destroy(world, entity);
    const tern_entity wrong[] = {
        entity, {entity.slot, entity.generation + 1}, {UINT32_MAX, 1}, TERN_NO_ENTITY};
    for (size_t i = 0; i < TERN_COUNT(wrong); i++) {
        tern_world_fail(world, TERN_ERROR_STATE, "forgotten");
        ck_assert_ptr_null(TERN_GET(world, wrong[i], Count));
        ck_assert_int_eq(tern_world_error(world)->status, TERN_ERROR_HANDLE);
    }
    ck_assert_ptr_null(TERN_GET(NULL, entity, Count));
}
