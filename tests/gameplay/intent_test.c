#include "physics/rig.h"

TEST_FIXTURE(open_world, close_world)

static tern_entity add_ship(tern_vec3 position)
{
    tern_entity ship =
        add_body(position, sphere(0.1f), (tern_body){.motion = TERN_MOTION_KINEMATIC});
    tern_attach(world, ship, &tern_move_2d_def, NULL);
    tern_attach(world, ship, &tern_aim_2d_def, NULL);
    return ship;
}

static tern_vec3 forward_of(tern_entity entity)
{
    return tern_transform_direction(tern_entity_transform(world, entity), TERN_FORWARD);
}

static tern_intent *intent_of(tern_entity entity)
{
    return TERN_EDIT(world, entity, tern_intent);
}

TEST(one_stick_moves_a_ship_and_the_other_aims_it)
{
    tern_entity ship = add_ship(V(0, 0, 0));
    TERN_ATTACH(world, ship, tern_twin_stick, .first_axis = 1, .fire_when_aiming = true);
    tern_input input = {0};
    tern_controls_set_axis(&input.players[0], 1, 1);
    tern_controls_set_axis(&input.players[0], 2, 1);
    tern_controls_set_axis(&input.players[0], 3, -1);
    tern_input_feed(world, &input);
    run(61);
    assert_at(position_of(ship), V(5 / sqrtf(2), 0, -5 / sqrtf(2)), 1e-3f);
    assert_at(forward_of(ship), V(-1, 0, 0), 1e-5f);
    ck_assert(intent_of(ship)->fire);
    tern_input_feed(world, NULL);
    run(1);
    ck_assert(!intent_of(ship)->fire);
    assert_at(body_of(ship)->velocity, V(0, 0, 0), 0);
    assert_at(forward_of(ship), V(-1, 0, 0), 1e-5f);
}

TEST(a_tap_between_two_ticks_fires)
{
    tern_entity ship = add_ship(V(0, 0, 0));
    TERN_ATTACH(world, ship, tern_twin_stick, .fire_action = 3);
    tern_input input = {0};
    tern_controls_hold(&input.players[0], 3, true);
    tern_controls_hold(&input.players[0], 3, false);
    tern_input_feed(world, &input);
    run(1);
    ck_assert(intent_of(ship)->fire);
}

TEST(sticks_and_buttons_that_do_not_exist_are_refused)
{
    tern_entity ship = add_ship(V(0, 0, 0));
    ck_assert(TERN_IS_NULL(TERN_ATTACH(world, ship, tern_twin_stick, .first_axis = 5)));
    expect_error("first_axis");
    ck_assert(TERN_IS_NULL(TERN_ATTACH(world, ship, tern_twin_stick, .fire_action = -1)));
    expect_error("fire_action");
}

TEST(speed_and_heading_change_no_faster_than_told)
{
    tern_entity ship = add_ship(V(0, 0, 0));
    TERN_COMPONENT(world, ship, tern_move_2d)->acceleration = 6;
    TERN_COMPONENT(world, ship, tern_aim_2d)->turn_rate = TERN_DEGREES(90);
    intent_of(ship)->move = V(1, 0, 0);
    run(30);
    assert_at(body_of(ship)->velocity, V(3, 0, 0), 1e-4f);
    assert_at(forward_of(ship), tern_vec3_normalize(V(1, 0, -1)), 1e-4f);
    run(60);
    assert_at(body_of(ship)->velocity, V(5, 0, 0), 0);
    assert_at(forward_of(ship), V(1, 0, 0), 1e-5f);
}

TEST(a_character_is_driven_through_its_walk)
{
    add_floor();
    add_static(V(2, 0, 0), plane(-1, 0, 0));
    tern_entity ship = add_ship(V(0, 0.1f, 0));
    body_of(ship)->motion = TERN_MOTION_CHARACTER;
    intent_of(ship)->move = V(0.5f, 0, 0);
    run(60);
    assert_at(body_of(ship)->walk, V(2.5f, 0, 0), 0);
    assert_at(position_of(ship), V(1.9f, 0.1f, 0), 1e-3f);
}

TEST(a_turret_aims_in_world_space)
{
    tern_entity tank = add_static(V(0, 0, 0), sphere(1));
    tern_entity turret = add_ship(V(0, 2, 0));
    tern_entity_set_parent(world, turret, tank);
    turn(tank, TERN_UP, 70);
    intent_of(turret)->aim = V(0, 0, 3);
    run(1);
    assert_at(forward_of(turret), V(0, 0, 1), 1e-5f);
}

TEST(chase_is_swapped_for_flee_and_each_keeps_its_distance)
{
    tern_entity target = add_static(V(10, 3, 0), sphere(0.1f));
    tern_entity enemy = add_ship(V(0, 0, 0));
    tern_component chase = TERN_ATTACH(world, enemy, tern_chase, .target = target, .distance = 2);
    run(120);
    assert_at(position_of(enemy), V(8, 0, 0), 0.1f);
    ck_assert(TERN_IS_NULL(TERN_ATTACH(world, enemy, tern_flee, .target = target)));
    expect_error("chase");
    tern_detach(world, chase);
    TERN_ATTACH(world, enemy, tern_flee, .target = target, .distance = 6);
    run(120);
    assert_at(position_of(enemy), V(4, 0, 0), 0.1f);
    assert_at(forward_of(enemy), V(-1, 0, 0), 1e-5f);
}

TEST(with_the_target_gone_both_stand_still)
{
    tern_entity target = add_static(V(0, 0, 0), sphere(0.1f));
    tern_entity hunter = add_ship(V(9, 0, 0)), prey = add_ship(V(0, 0, 0));
    TERN_ATTACH(world, hunter, tern_chase, .target = target);
    TERN_ATTACH(world, prey, tern_flee, .target = target);
    run(5);
    assert_near(tern_vec3_length(body_of(prey)->velocity), 5, 1e-4f);
    tern_destroy(world, target);
    run(1);
    assert_at(body_of(hunter)->velocity, V(0, 0, 0), 0);
    assert_at(body_of(prey)->velocity, V(0, 0, 0), 0);
}
