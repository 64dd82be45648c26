/* Physics keeps caches, and none of them may change a result. */
#include "physics/rig.h"
#include "physics/yard.h"

#include <string.h>

enum {
    TICKS = 600
};

static uint64_t hashes[TICKS + 1];

static void tick(tern_world *yard)
{
    if (tern_world_tick(yard))
        ck_abort_msg("%s", tern_world_error(yard)->message);
}

/* Runs a yard straight through, and returns how many sleepers it had, summed over its ticks. */
static size_t record(uint64_t seed, bool with_input)
{
    tern_world *yard = yard_create(NULL);
    yard_furnish(yard, seed);
    size_t sleepers = 0;
    for (int i = 0; i <= TICKS; i++) {
        hashes[i] = tern_world_digest(yard);
        ck_assert(!with_input || !tern_input_feed(yard, NULL));
        tick(yard);
        TERN_EACH_BLOCK (yard, block, .with = {&tern_rigid_body_def})
            for (size_t row = 0; row < block.count; row++)
                sleepers += TERN_COLUMN(&block, tern_rigid_body)[row].asleep;
    }
    tern_world_destroy(yard);
    return sleepers;
}

static void check_tick(tern_world *yard)
{
    if (tern_world_digest(yard) != hashes[tern_world_ticks(yard)])
        ck_abort_msg("tick %d differs", (int)tern_world_ticks(yard));
}

TEST_LOOP(rewinds_queries_and_drawing_change_no_tick, 6)
{
    ck_assert_uint_gt(record((uint64_t)_i, true), 50);
    tern_world *yard = yard_create(NULL);
    yard_furnish(yard, (uint64_t)_i);
    tern_rollback *ring = tern_rollback_create(yard, 64);
    tern_random dice = {(uint64_t)_i};
    while (tern_world_ticks(yard) < TICKS) {
        const uint32_t deed = tern_random_below(&dice, 80);
        if (deed < 2)
            ck_assert(!tern_rollback_rewind(ring, 1 + tern_random_below(&dice, deed ? 60 : 3)));
        else if (deed < 10)
            ck_assert(tern_world_space(yard));
        else if (deed < 12)
            tern_draw_colliders(yard);
        else
            ck_assert(!tern_rollback_tick(ring, NULL));
        check_tick(yard);
    }
    tern_world_destroy(yard);
}

TEST_LOOP(a_save_goes_on_the_same_in_a_new_world, 6)
{
    record(10 + (uint64_t)_i, false);
    tern_world *yard = yard_create(NULL);
    yard_furnish(yard, 10 + (uint64_t)_i);
    tern_bytes save = {0};
    for (int i = 1; i <= TICKS; i++) {
        tick(yard);
        check_tick(yard);
        if (i % 13 != 0)
            continue;
        ck_assert_msg(!tern_world_save_bytes(yard, &save), "%s", tern_world_error(yard)->message);
        if (i % 3 != 0) {
            tern_world_destroy(yard);
            yard = yard_create(NULL);
        }
        ck_assert_msg(!tern_world_load_bytes(yard, save.data, save.size), "%s",
                      tern_world_error(yard)->message);
    }
    tern_bytes_free(&save);
    tern_world_destroy(yard);
}

/* Each tick is tried with each of its allocations failing, and then undone. */
TEST(running_out_of_memory_leaks_nothing_and_spoils_no_later_tick)
{
    record(3, false);
    test_allocator_init(&memory);
    tern_world *yard = yard_create(&memory.allocator);
    yard_furnish(yard, 3);
    tern_snapshot *before = tern_snapshot_create(yard);
    while (tern_world_ticks(yard) < TICKS / 2) {
        ck_assert(!tern_snapshot_retake(before));
        for (size_t successes = 0;; successes++) {
            const size_t failures = memory.failures;
            test_allocator_fail_after(&memory, successes);
            (void)tern_world_tick(yard);
            test_allocator_never_fail(&memory);
            if (memory.failures == failures)
                break;
            ck_assert(!tern_snapshot_restore(before));
        }
        check_tick(yard);
    }
    ck_assert_uint_gt(memory.failures, 50);
    tern_world_destroy(yard);
    ck_assert_uint_eq(memory.live_blocks, 0);
}

/* Writes a value over one float of a datum, wherever in it that lies. */
static void spoil(tern_world *yard, tern_entity entity, tern_random *dice)
{
    static const float values[] = {NAN, INFINITY, -3e38f, 1e20f, -9e8f, 1e-30f, 0};
    const struct {
        const tern_data_def *def;
        size_t from, to;
    } spans[] = {
        {&tern_matrix_def, 0, sizeof(tern_matrix)},
        {&tern_body_def, offsetof(tern_body, velocity), offsetof(tern_body, grounded)},
        {&tern_collider_def, offsetof(tern_collider, radius), offsetof(tern_collider, layers)},
        {&tern_mesh_def, offsetof(tern_mesh, size), offsetof(tern_mesh, file)},
        {&tern_rigid_body_def, offsetof(tern_rigid_body, still_seconds),
         offsetof(tern_rigid_body, contacts)},
        {&tern_body_joint_def, offsetof(tern_body_joint, anchor),
         offsetof(tern_body_joint, collide)},
        {&tern_body_joint_def, offsetof(tern_body_joint, hold),
         offsetof(tern_body_joint, reserved)},
    };
    const uint32_t which = tern_random_below(dice, TERN_COUNT(spans));
    const size_t at = tern_random_below(dice, (uint32_t)(spans[which].to - spans[which].from) / 4);
    char *value = tern_edit(yard, entity, spans[which].def);
    if (value)
        memcpy(value + spans[which].from + 4 * at,
               &values[tern_random_below(dice, TERN_COUNT(values))], 4);
}

TEST_LOOP(a_spoilt_value_never_spreads_nan_to_another_body, 12)
{
    tern_world *yard = yard_create(NULL);
    yard_furnish(yard, (uint64_t)_i);
    tern_random dice = {(uint64_t)_i};
    for (int i = 0; i < TICKS / 2; i++) {
        tick(yard);
        TERN_EACH_BLOCK (yard, block, .with = {&tern_matrix_def, &tern_body_def}) {
            for (size_t row = 0; row < block.count; row++) {
                const tern_entity entity = tern_block_entity(&block, row);
                const tern_body *body = &TERN_COLUMN(&block, tern_body)[row];
                const tern_transform at = tern_entity_transform(yard, entity);
                if (entity.slot % 2 && i > 60 && tern_random_below(&dice, 20) == 0)
                    spoil(yard, entity, &dice);
                else if (entity.slot % 2 == 0 &&
                         !(tern_vec3_is_finite(at.position) && tern_vec3_is_finite(at.x) &&
                           tern_vec3_is_finite(body->velocity) && tern_vec3_is_finite(body->spin)))
                    ck_abort_msg("slot %u at tick %d", entity.slot, i);
            }
        }
    }
    ck_assert_int_ne(tern_world_error(yard)->status, TERN_OK);
    tern_world_destroy(yard);
}
