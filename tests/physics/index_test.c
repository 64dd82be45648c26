/* The index that physics keeps from tick to tick, and shares with queries. */
#include "physics/rig.h"

TEST_FIXTURE(open_world, close_world)

static float height_at(float x)
{
    return tern_space_ray(tern_world_space(world), V(x, 50, 0), V(x, -50, 0), NULL).point.y;
}

static tern_entity add_fixed(float x)
{
    tern_entity block = add_static(V(x, 0, 0), box(1, 2, 1));
    tern_set(world, block, &tern_fixed_def, NULL);
    return block;
}

TEST(every_kind_of_write_to_a_settled_collider_is_noticed)
{
    tern_entity blocks[300], parent = tern_spawn(world, NULL);
    for (int i = 0; i < 300; i++)
        blocks[i] = add_static(V(2 * (float)i, 0, 0), box(1, 2, 1));
    tern_matrix *above = tern_set(world, parent, &tern_matrix_def, NULL);
    tern_matrix *matrix = TERN_EDIT(world, blocks[1], tern_matrix);
    tern_collider *collider = TERN_EDIT(world, blocks[2], tern_collider);
    tern_entity_set_parent(world, blocks[3], parent);
    tern_share(world, blocks[4], tern_data_find(world, blocks[2], &tern_collider_def));
    run(10);
    matrix->position.y = 1;
    collider->size.y = 6;
    above->position.y = 4;
    tern_entity_set_parent(world, blocks[5], parent);
    tern_entity_set_enabled(world, blocks[6], false);
    tern_destroy(world, blocks[7]);
    tern_remove(world, blocks[8], &tern_collider_def);
    TERN_SET(world, blocks[9], tern_body, .motion = TERN_MOTION_KINEMATIC, .velocity = {0, 60, 0});
    run(1);
    const float expected[] = {1, 2, 3, 5, 3, 5, 0, 0, 0, 2, 1};
    for (size_t i = 0; i < TERN_COUNT(expected); i++)
        assert_near(height_at(2 * (float)i), expected[i], 0.001f);
}

TEST(a_fixed_collider_can_still_be_disabled_replaced_freed_and_restored)
{
    tern_entity blocks[] = {add_fixed(0), add_fixed(2), add_fixed(4), add_fixed(6)};
    run(5);
    tern_snapshot *before = tern_snapshot_create(world);
    tern_entity_set_enabled(world, blocks[0], false);
    run(5);
    assert_near(height_at(0), 0, 0.001f);
    tern_destroy(world, blocks[1]);
    tern_world_sweep(world);
    TERN_EDIT(world, add_fixed(2), tern_collider)->size.y = 8;
    run(5);
    assert_near(height_at(2), 4, 0.001f);
    tern_remove(world, blocks[2], &tern_fixed_def);
    tern_teleport(world, blocks[2], V(4, 5, 0));
    tern_set(world, blocks[2], &tern_fixed_def, NULL);
    run(5);
    assert_near(height_at(4), 6, 0.001f);
    tern_snapshot_restore(before);
    for (int i = 0; i < 4; i++)
        assert_near(height_at(2 * (float)i), 1, 0.001f);
}

TEST(a_component_may_still_shape_a_fixed_collider_as_it_starts)
{
    tern_entity block = add_fixed(0);
    TERN_ATTACH(world, block, tern_size, .size = {1, 5, 1});
    assert_near(height_at(0), 1, 0.001f);
    run(20);
    assert_near(height_at(0), 5, 0.001f);
}

TEST(a_fixed_collider_that_changes_is_reported)
{
    tern_entity block = add_fixed(0);
    tern_entity_set_name(world, block, "wall");
    run(5);
    TERN_EDIT(world, block, tern_matrix)->position.y = 3;
    run(5);
    expect_error("\"wall\"");
    assert_contains(tern_world_error(world)->message, "remove `fixed` first");
}

TEST(a_capture_keeps_its_moment_while_the_shared_index_moves_on)
{
    tern_entity block = add_static(V(0, 0, 0), box(1, 2, 1));
    const tern_space *then = tern_space_capture(world);
    tern_teleport(world, block, V(0, 5, 0));
    run(3);
    assert_near(height_at(0), 6, 0.001f);
    assert_near(tern_space_ray(then, V(0, 50, 0), V(0, -50, 0), NULL).point.y, 1, 0.001f);
}

typedef struct {
    float height;
} Gauge;

static void measure(const tern_step *step, void *state)
{
    const tern_space *space = tern_world_space(step->world);
    ((Gauge *)state)->height = tern_space_ray(space, V(0, 50, 0), V(0, -50, 0), NULL).point.y;
}

static const tern_component_def Gauge_def = {TERN_TYPE(Gauge, "gauge", TERN_FIELD(Gauge, height)),
                                             .update = measure, .parallel = true};

TEST_LOOP(a_parallel_component_sees_bodies_where_physics_left_them, 3)
{
    tern_entity thing = _i == 2
                            ? add_rigid(V(0, 9, 0), box(2, 2, 2), 1)
                            : add_body(V(0, 9, 0), _i ? box(2, 2, 2) : sphere(1), (tern_body){0});
    const tern_component gauge = tern_attach(world, tern_spawn(world, NULL), &Gauge_def, NULL);
    run(40);
    const size_t allocations = memory.allocations;
    run(1);
    assert_near(((const Gauge *)tern_component_state(world, gauge, &Gauge_def))->height,
                position_of(thing).y + 1, 0.001f);
    ck_assert_uint_eq(memory.allocations, allocations);
}

TEST(a_ray_stops_at_the_first_of_many_in_either_tree)
{
    tern_entity first = TERN_NO_ENTITY;
    for (int i = 0; i < 500; i++)
        first = add_static(V(0, (float)i / 20, 0), box(1, 0.02f, 1));
    run(5);
    assert_same(tern_space_ray(tern_world_space(world), V(0, 50, 0), V(0, -50, 0), NULL).entity,
                first);
    add_static(V(0, 3.01f, 0), sphere(0.1f));
    assert_same(tern_space_ray(tern_world_space(world), V(0, 50, 0), V(0, -50, 0), NULL).entity,
                first);
    first = add_static(V(0, 30, 0), sphere(0.1f));
    assert_same(tern_space_ray(tern_world_space(world), V(0, 50, 0), V(0, -50, 0), NULL).entity,
                first);
}
