#include "physics/rig.h"

TEST_FIXTURE(open_world, close_world)

static tern_entity add_runner(tern_bounds_action action)
{
    tern_entity entity =
        add_body(V(0, 0, 0), sphere(0.1f),
                 (tern_body){.motion = TERN_MOTION_KINEMATIC, .velocity = {90, 0, -6}});
    TERN_ATTACH(world, entity, tern_bounds, .min = {-1, 0, -1}, .max = {1, 0, 1}, .action = action);
    return entity;
}

TEST(clamping_stops_it_on_the_edge)
{
    tern_entity entity = add_runner(TERN_BOUNDS_CLAMP);
    run(1);
    assert_at(position_of(entity), V(1, 0, -0.1f), 1e-6f);
    assert_at(body_of(entity)->velocity, V(0, 0, -6), 0);
}

TEST(bouncing_mirrors_it_in_the_edge)
{
    tern_entity entity = add_runner(TERN_BOUNDS_BOUNCE);
    run(1);
    assert_at(position_of(entity), V(0.5f, 0, -0.1f), 1e-6f);
    assert_at(body_of(entity)->velocity, V(-90, 0, -6), 0);
}

TEST(recycling_gives_it_back_to_its_pool)
{
    tern_entity pool = tern_pool_spawn(
        world, "pool", &(tern_pool){add_runner(TERN_BOUNDS_RECYCLE), 1, TERN_POOL_REFUSE});
    tern_entity first = tern_pool_take(world, pool);
    run(1);
    ck_assert(!tern_entity_alive(world, first));
    assert_at(position_of(tern_pool_take(world, pool)), V(0, 0, 0), 0);
}

TEST(inverted_and_empty_bounds_are_refused)
{
    tern_entity entity = tern_spawn(world, NULL);
    ck_assert(
        TERN_IS_NULL(TERN_ATTACH(world, entity, tern_bounds, .min = {0, 2, 0}, .max = {1, 1, 1})));
    expect_error("inverted");
    ck_assert(TERN_IS_NULL(TERN_ATTACH(world, entity, tern_bounds, .action = TERN_BOUNDS_BOUNCE)));
    expect_error("no size");
}
