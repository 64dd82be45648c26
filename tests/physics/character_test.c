#include "physics/rig.h"

TEST_FIXTURE(open_world, close_world)

/* Its origin is at its feet. */
static tern_entity add_walker(tern_vec3 feet, tern_vec3 walk)
{
    tern_collider shape = capsule(0.3f, 1.8f);
    shape.offset.y = 0.9f;
    return add_body(feet, shape, (tern_body){.motion = TERN_MOTION_CHARACTER, .walk = walk});
}

static void run_grounded(tern_entity entity, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        run(1);
        if (!body_of(entity)->grounded)
            ck_abort_msg("in the air at tick %d", tick);
    }
}

/* A character, then a dynamic sphere, capsule and box. */
TEST_LOOP(it_rests_and_then_slides_across_flush_tiles_without_a_snag, 4)
{
    for (int x = 0; x < 14; x++)
        for (int z = 0; z < 6; z++)
            add_static(V((float)x, -0.25f, (float)z), box(1, 0.5f, 1));
    const tern_collider shapes[] = {capsule(0.3f, 1), sphere(0.5f), capsule(0.3f, 1), box(1, 1, 1)};
    tern_entity slider =
        add_body(V(0.5f, 0.5f, 0.2f), shapes[_i],
                 (tern_body){.motion = _i == 0 ? TERN_MOTION_CHARACTER : TERN_MOTION_DYNAMIC});
    run_grounded(slider, 600);
    assert_at(position_of(slider), V(0.5f, 0.5f, 0.2f), 1e-6f);
    body_of(slider)->walk = body_of(slider)->velocity = V(3, 0, 1);
    for (int tick = 0; tick < 240; tick++) {
        run_grounded(slider, 1);
        assert_near(position_of(slider).y, 0.5f, 1e-5f);
    }
    assert_at(position_of(slider), V(12.5f, 0.5f, 4.2f), 1e-3f);
    ck_assert_uint_eq(message_count, 0);
}

TEST(it_slides_along_a_wall_and_stops_in_a_corner)
{
    add_floor();
    add_static(V(1.5f, 1, 0), box(1, 2, 20));
    add_static(V(0, 1, 5.5f), box(20, 2, 1));
    tern_entity walker = add_walker(V(0, 0, 0), V(3, 0, 3));
    run_grounded(walker, 61);
    assert_at(position_of(walker), V(0.7f, 0, 3), 1e-3f);
    assert_at(body_of(walker)->velocity, V(0, 0, 3), 1e-3f);
    run_grounded(walker, 60);
    assert_at(position_of(walker), V(0.7f, 0, 4.7f), 1e-3f);
    assert_at(body_of(walker)->velocity, V(0, 0, 0), 1e-3f);
}

TEST(it_keeps_its_feet_and_its_pace_over_a_ridge)
{
    add_floor();
    turn(add_static(V(6, -3, 0), box(6, 6, 4)), V(0, 0, 1), 45);
    tern_entity walker = add_walker(V(0, 0, 0), V(4, 0, 0));
    float peak = 0;
    for (int tick = 0; tick < 181; tick++) {
        run_grounded(walker, 1);
        peak = tern_max(peak, position_of(walker).y);
    }
    assert_near(peak, sqrtf(18) - 3, 0.01f);
    assert_at(position_of(walker), V(12, 0, 0), 2e-3f);
}

TEST(it_stands_still_on_a_slope)
{
    add_static(V(0, 0, 0), plane(0.5f, 1, 0));
    tern_entity walker = add_walker(V(0, 0.5f, 0), V(0, 0, 0));
    run(60);
    tern_vec3 rest = position_of(walker);
    run_grounded(walker, 600);
    assert_near(rest.x, 0, 1e-5f);
    assert_at(position_of(walker), rest, 1e-4f);
}

TEST(it_cannot_climb_a_slope_that_is_too_steep)
{
    add_floor();
    add_static(V(2, 0, 0), plane(-2, 1, 0));
    tern_entity walker = add_walker(V(0, 0, 0), V(5, 0, 1));
    run_grounded(walker, 121);
    assert_near(position_of(walker).y, 0, 1e-3f);
    assert_near(position_of(walker).z, 2, 1e-2f);
}

TEST(it_falls_off_a_ledge)
{
    add_floor();
    add_static(V(0, 1, 0), box(2, 2, 2));
    tern_entity walker = add_walker(V(0, 2, 0), V(3, 0, 0));
    run(40);
    ck_assert(!body_of(walker)->grounded);
    ck_assert(TERN_IS_NULL(body_of(walker)->ground));
    run(60);
    ck_assert(body_of(walker)->grounded);
    assert_near(position_of(walker).y, 0, 1e-3f);
}

TEST(an_impulse_throws_it_and_it_lands_and_walks_on)
{
    add_floor();
    tern_entity walker = add_walker(V(0, 0, 0), V(1, 0, 0));
    run(10);
    TERN_SEND(world, walker, tern_impulse, .momentum = {0, 4.905f, 3});
    run(30);
    ck_assert(!body_of(walker)->grounded);
    assert_at(body_of(walker)->velocity, V(1, 0, 3), 1e-3f);
    run(40);
    ck_assert(body_of(walker)->grounded);
    assert_at(body_of(walker)->velocity, V(1, 0, 0), 1e-4f);
    ck_assert_uint_eq(count_of(&tern_contact_def, walker), 1);
}

TEST(it_speeds_up_as_told_on_the_ground_and_in_the_air)
{
    add_floor();
    tern_entity walker = add_walker(V(0, 0, 0), V(10, 0, 0));
    run(1);
    body_of(walker)->acceleration = 6;
    body_of(walker)->air_acceleration = 3;
    run(30);
    assert_near(body_of(walker)->velocity.x, 3, 1e-3f);
    body_of(walker)->velocity.y = 5;
    run(20);
    assert_near(body_of(walker)->velocity.x, 4, 1e-3f);
}

TEST(a_platform_carries_it)
{
    add_body(V(0, -0.5f, 0), box(2, 1, 2),
             (tern_body){.motion = TERN_MOTION_KINEMATIC, .velocity = {2, 1, 0}});
    tern_entity walker = add_walker(V(0, 0, 0), V(0, 0, 0));
    run_grounded(walker, 121);
    assert_at(position_of(walker), V(4, 121 * DT, 0), 2e-3f);
}

/* Whichever of them has the lower slot. */
TEST_LOOP(it_neither_passes_nor_shoves_another, 2)
{
    add_floor();
    tern_entity pair[2];
    for (int i = 0; i < 2; i++)
        pair[i] = add_walker(V(i == _i ? 0 : 2, 0, 0), V(i == _i ? 5 : 0, 0, 0));
    run(60);
    assert_at(position_of(pair[_i]), V(1.4f, 0, 0), 1e-3f);
    assert_at(position_of(pair[!_i]), V(2, 0, 0), 1e-4f);
    body_of(pair[!_i])->walk.x = 1;
    run(60);
    assert_at(position_of(pair[_i]), V(2.4f, 0, 0), 2e-3f);
}

TEST(two_that_start_in_one_place_come_apart)
{
    add_floor();
    tern_entity a = add_walker(V(0, 0, 0), V(0, 0, 0));
    tern_entity b = add_walker(V(0, 0, 0), V(0, 0, 0));
    run(30);
    assert_near(tern_vec3_distance(position_of(a), position_of(b)), 0.6f, 0.07f);
    ck_assert_float_ge(tern_vec3_distance(position_of(a), position_of(b)), 0.599f);
}

TEST(it_pushes_a_crate_until_a_wall_stops_both)
{
    add_floor();
    add_static(V(4, 0, 0), plane(-1, 0, 0));
    tern_entity crate = add_body(V(1.5f, 0.5f, 0), box(1, 1, 1), (tern_body){0});
    tern_entity walker = add_walker(V(0, 0, 0), V(2, 0, 0));
    run(180);
    assert_at(position_of(crate), V(3.5f, 0.5f, 0), 2e-3f);
    assert_at(position_of(walker), V(2.7f, 0, 0), 2e-3f);
}

TEST(it_stands_on_a_crate)
{
    add_floor();
    add_body(V(0, 0.5f, 0), box(1, 1, 1), (tern_body){0});
    tern_entity walker = add_walker(V(0, 1.5f, 0), V(0, 0, 0));
    run(60);
    run_grounded(walker, 60);
    assert_at(position_of(walker), V(0, 1, 0), 2e-3f);
}

TEST(with_no_weight_it_goes_wherever_it_walks)
{
    tern_entity walker = add_walker(V(0, 0, 0), V(1, 2, 3));
    body_of(walker)->gravity_scale = 0;
    run(60);
    assert_at(position_of(walker), V(1, 2, 3), 1e-4f);
}

TEST_LOOP(a_crowd_pressing_inwards_never_overlaps, 3)
{
    enum {
        COUNT = 25
    };
    tern_random random = {(uint64_t)_i};
    add_floor();
    tern_entity crowd[COUNT];
    for (int i = 0; i < COUNT; i++) {
        int row = i / 5;
        crowd[i] = add_walker(V((float)(i % 5 - 2), 0, (float)(row - 2)), V(0, 0, 0));
    }
    for (int tick = 0; tick < 200; tick++) {
        for (int i = 0; i < COUNT; i++)
            body_of(crowd[i])->walk =
                tern_vec3_add_scaled(random_point(&random, 3), position_of(crowd[i]), -3);
        run(1);
        for (int i = 0; i < COUNT; i++)
            for (int j = 0; j < i; j++)
                if (tern_vec3_distance(position_of(crowd[i]), position_of(crowd[j])) < 0.598f ||
                    fabsf(position_of(crowd[i]).y) > 1e-3f)
                    ck_abort_msg("%d is inside or on top of %d at tick %d", i, j, tick);
    }
}

TEST_LOOP(it_lands_and_walks_and_a_ball_settles_at_any_tick_rate, 4)
{
    static const int rates[] = {10, 30, 240, 2000};
    tern_world_destroy(world);
    world = tern_world_create(&(tern_world_desc){.tick_rate = (uint32_t)rates[_i]}, NULL);
    tern_system_add(world, &tern_physics_def, NULL);
    for (int x = 0; x < 8; x++)
        add_static(V((float)x, -0.5f, 0), box(1, 1, 8));
    tern_entity ball = add_body(V(0, 1, 2), bouncy(sphere(0.1f), 0.5f), (tern_body){0});
    tern_entity walker = add_walker(V(0, 0.5f, 0), V(0, 0, 0));
    run(rates[_i]);
    body_of(walker)->walk.x = 2;
    run_grounded(walker, 3 * rates[_i]);
    assert_at(position_of(walker), V(6, 0, 0), 2e-3f);
    assert_at(position_of(ball), V(0, 0.1f, 2), 1e-3f);
    ck_assert(body_of(ball)->grounded);
}
