#include "physics/rig.h"

TEST_FIXTURE(open_world, close_world)

TEST(a_child_moves_and_collides_in_world_space)
{
    without_gravity();
    tern_entity parent = tern_spawn(world, "parent");
    TERN_SET(world, parent, tern_matrix, .position = {10, 0, 0}, .scale = {2, 2, 2});
    turn(parent, TERN_UP, 90);
    tern_entity ball = add_body(V(0, 0, 0.5f), sphere(0.25f),
                                (tern_body){.velocity = {0, 0, 60}, .spin = {6, 0, 0}});
    tern_entity_set_parent(world, ball, parent);
    add_static(V(11, 0, 2), box(1, 1, 1));
    run(10);
    assert_at(nth(&tern_contact_def, ball, 0)->contact.point, V(11, 0, 1.5f), 1e-4f);
    assert_at(position_of(ball), V(11, 0, 1), 1e-4f);
    assert_at(tern_entity_transform(world, ball).y, V(0, 2 * cosf(1), 2 * sinf(1)), 1e-4f);
}

TEST(a_child_at_one_under_a_parent_at_ten_is_at_eleven_at_once)
{
    tern_entity parent = tern_spawn(world, "parent");
    TERN_SET(world, parent, tern_matrix, .position = {10, 0, 0});
    tern_entity post = add_static(V(1, 0, 0), sphere(0.1f));
    tern_entity_set_parent(world, post, parent);
    assert_at(tern_space_ray(tern_space_capture(world), V(11, 5, 0), V(11, 0, 0), NULL).point,
              V(11, 0.1f, 0), 1e-4f);
    tern_entity ball = add_body(V(11, 1, 0), sphere(0.1f), (tern_body){.velocity = {0, -99, 0}});
    run(1);
    assert_same(nth(&tern_contact_def, ball, 0)->contact.other, post);
}

TEST(a_collider_rides_on_a_kinematic_parent_that_has_none)
{
    without_gravity();
    tern_entity cart = tern_spawn(world, "cart");
    tern_set(world, cart, &tern_matrix_def, NULL);
    TERN_SET(world, cart, tern_body, .motion = TERN_MOTION_KINEMATIC, .velocity = {120, 0, 0});
    tern_entity bumper = add_static(V(0, 1, 0), sphere(0.1f));
    tern_entity_set_parent(world, bumper, cart);
    tern_entity ball = add_body(V(1, 1, 0), sphere(0.1f), (tern_body){0});
    run(1);
    assert_at(position_of(bumper), V(2, 1, 0), 1e-5f);
    assert_at(position_of(ball), V(2.2f, 1, 0), 1e-4f);
}

TEST(static_and_disabled_bodies_stay_put)
{
    tern_entity fixed = add_body(V(0, 1, 0), sphere(1), (tern_body){.motion = TERN_MOTION_STATIC});
    tern_entity hidden = add_body(V(5, 1, 0), sphere(1), (tern_body){0});
    tern_entity_set_enabled(world, hidden, false);
    run(10);
    assert_at(position_of(fixed), V(0, 1, 0), 0);
    assert_at(position_of(hidden), V(5, 1, 0), 0);
}

static void build_busy_scene(void)
{
    tern_random random = {3};
    for (int side = -1; side <= 1; side += 2) {
        float in = (float)side;
        add_static(V(-3 * in, 0, 0), plane(in, 0, 0));
        add_static(V(0, -3 * in, 0), plane(0, in, 0));
        add_static(V(0, 0, -3 * in), plane(0, 0, in));
    }
    add_static(V(0, 0, 0), as_trigger(sphere(2)));
    for (int i = 0; i < 80; i++) {
        tern_body body = {.velocity = random_point(&random, 10)};
        add_body(random_point(&random, 2.5f), bouncy(sphere(0.2f), 1), body);
    }
}

TEST(a_restored_world_runs_the_same_and_then_allocates_nothing)
{
    build_busy_scene();
    run(20);
    tern_snapshot *snapshot = tern_snapshot_create(world);
    run(100);
    uint64_t hash = tern_world_hash(world);
    tern_snapshot_restore(snapshot);
    ck_assert_uint_ne(tern_world_hash(world), hash);
    run(100);
    ck_assert_uint_eq(tern_world_hash(world), hash);
    tern_snapshot_destroy(snapshot);
    run(100);
    size_t allocations = memory.allocations;
    run(100);
    ck_assert_uint_eq(memory.allocations, allocations);
}

TEST(a_save_carries_on_the_same_in_a_fresh_world)
{
    build_busy_scene();
    run(20);
    tern_bytes save = {0};
    ck_assert_int_eq(tern_world_save_bytes(world, &save), TERN_OK);
    message_count = 0;
    run(1);
    size_t sent = message_count;
    run(50);
    uint64_t hash = tern_world_hash(world);
    close_world();
    open_world();
    tern_world_register(world, &tern_stock_types);
    ck_assert_int_eq(tern_world_load_bytes(world, save.data, save.size), TERN_OK);
    run(1);
    ck_assert_uint_eq(message_count, sent);
    run(50);
    ck_assert_uint_eq(tern_world_hash(world), hash);
    tern_bytes_free(&save);
}

TEST(without_memory_every_body_moves_or_none_does)
{
    for (size_t successes = 0;; successes++) {
        build_busy_scene();
        tern_entity first = add_body(V(0, 2.8f, 0), sphere(0.01f), (tern_body){0});
        tern_entity last = add_body(V(1, 2.8f, 0), sphere(0.01f), (tern_body){0});
        test_allocator_fail_after(&memory, successes);
        tern_world_tick(world);
        tern_space_capture(world);
        test_allocator_never_fail(&memory);
        if (memory.failures == 0) {
            ck_assert_uint_gt(successes, 15);
            return;
        }
        expect_error("memory");
        ck_assert_float_eq(position_of(first).y, position_of(last).y);
        run(1);
        ck_assert_float_lt(position_of(first).y, 2.8f);
        close_world();
        open_world();
    }
}

/* A user's own physics: it lifts every body by a metre and reports a contact. */
static void lift(const tern_step *step, void *state)
{
    (void)state;
    TERN_EACH_BLOCK (step->world, block, .with = {&tern_matrix_def, &tern_body_def}) {
        for (size_t row = 0; row < block.count; row++) {
            TERN_COLUMN(&block, tern_matrix)[row].position.y += 1;
            TERN_SEND(step->world, tern_block_entity(&block, row), tern_contact, .speed = 42);
        }
    }
}

TEST(a_users_system_can_take_the_place_of_physics)
{
    static const tern_system_def lift_def = {TERN_TAG("lift"), .phase = TERN_PHASE_PHYSICS,
                                             .update = lift};
    tern_entity ball = add_body(V(0, 0, 0), sphere(0.5f), (tern_body){0});
    TERN_ATTACH(world, ball, tern_bounds, .max = {0, 2.5f, 0});
    ck_assert_int_eq(tern_system_remove(world, &tern_physics_def), TERN_OK);
    ck_assert_int_eq(tern_system_add(world, &lift_def, NULL), TERN_OK);
    run(3);
    assert_at(position_of(ball), V(0, 2.5f, 0), 0);
    ck_assert_float_eq(nth(&tern_contact_def, ball, 2)->contact.speed, 42);
    assert_near(tern_space_ray(tern_space_capture(world), V(0, 9, 0), V(0, 0, 0), NULL).distance, 6,
                1e-4f);
}

TEST(one_call_outlines_every_collider)
{
    add_static(V(5, 0, 0), box(2, 4, 6));
    run(1);
    tern_draw_colliders(world);
    const tern_draw_list *list = tern_world_draw_list(world, NULL);
    ck_assert_uint_eq(list->line_count, 12);
    for (size_t i = 0; i < 24; i++) {
        tern_vec3 end = list->lines[i].position;
        assert_at(V(fabsf(end.x - 5), fabsf(end.y), fabsf(end.z)), V(1, 2, 3), 1e-5f);
    }
    const tern_collider others[] = {as_trigger(sphere(1)), capsule(1, 3), plane(0, 1, 0)};
    size_t lines = 12;
    for (size_t i = 0; i < TERN_COUNT(others); i++) {
        add_static(V(0, 0, 0), others[i]);
        run(1);
        tern_draw_colliders(world);
        list = tern_world_draw_list(world, NULL);
        ck_assert_uint_gt(list->line_count, lines);
        lines = list->line_count;
    }
}
