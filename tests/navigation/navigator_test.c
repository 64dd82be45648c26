#include "navigation/levels.h"

TEST_FIXTURE(open_world, close_world)

static float distance_between(tern_entity a, tern_entity b)
{
    return tern_vec3_distance(position_of(a), position_of(b));
}

static void assert_stands_at(tern_entity walker, tern_vec3 feet)
{
    assert_at(position_of(walker), V(feet.x, feet.y + 0.9f, feet.z), 0.08f);
}

static void assert_walks_to(tern_entity walker, tern_vec3 feet, int seconds)
{
    ck_assert(walk_to(walker, (tern_go_to){.point = feet}, seconds));
    assert_stands_at(walker, feet);
}

TEST(with_no_colliders_it_walks_straight_and_faces_that_way)
{
    const tern_entity walker = tern_spawn(world, NULL);
    TERN_SET(world, walker, tern_body, .motion = TERN_MOTION_KINEMATIC);
    TERN_ATTACH(world, walker, tern_navigator, .target = add_marker(V(30, 0, 40)), .distance = 5);
    tern_attach(world, walker, &tern_move_2d_def, NULL);
    run(SECOND + 1);
    assert_at(position_of(walker), V(3, 0, 4), 0.01f);
    assert_at(TERN_GET(world, walker, tern_intent)->aim, V(0.6f, 0, 0.8f), 1e-3f);
    run(10 * SECOND);
    assert_at(position_of(walker), V(27, 0, 36), 0.1f);
}

TEST_LOOP(it_climbs_and_descends_stairs_of_boxes_and_of_triangles, 12)
{
    static const struct {
        float rise, tread, radius;
    } flights[] = {{0.18f, 0.28f, 0.3f}, {0.25f, 0.25f, 0.3f}, {0.3f, 0.5f, 0.2f},
                   {0.2f, 0.25f, 0.4f},  {0.17f, 0.3f, 0.5f},  {0.29f, 0.35f, 0.35f}};
    const float rise = flights[_i / 2].rise, tread = flights[_i / 2].tread;
    add_floor();
    add_stairs(10, rise, tread, _i % 2);
    const tern_entity walker = add_walker(V(4, 0, 3), (tern_navigator){0});
    TERN_EDIT(world, walker, tern_collider)->radius = flights[_i / 2].radius;
    assert_walks_to(walker, V(9 * tread + 2, 10 * rise, 0.2f), 4);
    assert_walks_to(walker, V(3, 0, -2.5f), 4);
}

TEST(without_a_step_height_it_gets_no_further_than_the_foot_of_the_stairs)
{
    add_block(V(-2, -1, -1), V(0, 0, 1));
    add_stairs(5, 0.2f, 0.3f, false);
    const tern_entity walker = add_walker(V(-1.5f, 0, 0), (tern_navigator){0});
    tern_remove(world, walker, &tern_character_def);
    ck_assert(!walk_to(walker, (tern_go_to){.point = {3, 1, 0}}, 1));
    assert_stands_at(walker, V(-0.35f, 0, 0));
}

TEST(it_goes_under_a_bridge_and_then_over_it)
{
    add_floor();
    add_bridge();
    const tern_entity walker = add_walker(V(0, 0, -4), (tern_navigator){0});
    assert_walks_to(walker, V(0, 0, 4), 3);
    assert_walks_to(walker, V(0, 0, 0), 2);
    assert_walks_to(walker, V(0, 2.5f, 0), 6);
    assert_walks_to(walker, V(-10, 0, 0), 3);
    assert_walks_to(walker, V(1, 2.5f, 0.5f), 4);
    assert_walks_to(walker, V(1, 0, 0.5f), 6);
}

TEST(it_keeps_to_a_narrow_walkway_round_a_corner)
{
    add_block(V(-4, -0.1f, 0.03f), V(0.63f, 0, 0.63f));
    add_block(V(0.03f, -0.1f, 0.03f), V(0.63f, 0, 4));
    assert_walks_to(add_walker(V(-3.5f, 0, 0.33f), (tern_navigator){0}), V(0.33f, 0, 3.5f), 3);
}

static float hill_with_a_crag(float x, float z)
{
    return rolling_hills(x, z) + (fabsf(x) < 1.5f && fabsf(z) < 3.5f ? 4.0f : 0);
}

TEST(it_crosses_terrain_and_goes_round_what_is_too_steep)
{
    add_terrain(hill_with_a_crag, 20, 20, TERN_FIT_HEIGHT_FIELD);
    const tern_entity walker =
        add_walker(V(-7, rolling_hills(-7, 0) + 0.1f, 0), (tern_navigator){0});
    tern_remove(world, walker, &tern_character_def);
    assert_walks_to(walker, V(7, rolling_hills(7, 1), 1), 5);
}

TEST(it_chases_a_target_that_moves_and_stops_before_they_touch)
{
    add_floor();
    add_wall_with_door(8, 3, 4);
    const tern_entity hero = add_person(V(3, 0, 0), 0);
    const tern_entity guard = add_walker(V(-3, 0, 0), (tern_navigator){hero});
    body_of(hero)->walk = V(0, 0, -2);
    run(3 * SECOND);
    body_of(hero)->walk = V(0, 0, 0);
    run(2 * SECOND);
    assert_near(distance_between(guard, hero), 0.64f, 0.04f);
    ck_assert_float_eq(speed_of(guard), 0);

    tern_teleport(world, hero, V(-3, 0.9f, -3));
    run(6 * SECOND);
    assert_near(distance_between(guard, hero), 0.64f, 0.04f);
    tern_entity_set_enabled(world, hero, false);
    tern_teleport(world, hero, V(-9, 0.9f, -3));
    run(SECOND);
    ck_assert_float_eq(speed_of(guard), 0);
}

TEST(being_near_through_a_wall_is_not_near_enough)
{
    add_floor();
    add_wall_with_door(8, 3, 4);
    const tern_entity guard =
        add_walker(V(-0.5f, 0, 0), (tern_navigator){add_marker(V(0.5f, 0, 0)), .distance = 1.5f});
    run(3 * SECOND);
    assert_at(position_of(guard), V(0.45f, 0.9f, 1.5f), 0.15f);
}

TEST(a_guard_notices_only_within_range_and_goes_to_where_it_last_did)
{
    add_floor();
    const tern_entity hero = add_marker(V(6, 0, 0));
    const tern_entity guard = add_walker(V(0, 0, 0), (tern_navigator){hero, .range = 5});
    run(SECOND);
    assert_stands_at(guard, V(0, 0, 0));
    tern_teleport(world, hero, V(4, 0, 0));
    run(5);
    tern_teleport(world, hero, V(0, 0, 20));
    run(3 * SECOND);
    assert_stands_at(guard, V(4, 0, 0));
}

TEST(it_finds_another_way_when_a_door_shuts_and_goes_on_when_one_opens)
{
    add_block(V(-6, -1, -5), V(6, 0, 5));
    add_wall_with_door(3, -0.5f, 0.5f);
    const tern_entity guard = add_walker(V(-3, 0, 0), (tern_navigator){add_marker(V(3, 0, 0))});
    run(10);
    add_block(V(-0.1f, 0, -1), V(0.1f, 3, 1));
    run(4 * SECOND);
    assert_stands_at(guard, V(3, 0, 0));

    const tern_entity gate = add_block(V(1, 0, -6), V(1.2f, 3, 6));
    navigator_of(guard)->target = add_marker(V(-3, 0, 0));
    run(2 * SECOND);
    assert_near(position_of(guard).x, 1.6f, 0.15f);
    tern_destroy(world, gate);
    run(4 * SECOND);
    assert_stands_at(guard, V(-3, 0, 0));
}

TEST(it_gets_round_a_body_that_its_route_knows_nothing_of)
{
    add_floor();
    add_body(V(0, 1, 0), box(1, 2, 1), (tern_body){TERN_MOTION_KINEMATIC});
    assert_walks_to(add_walker(V(-2, 0, 0), (tern_navigator){0}), V(2, 0, 0), 8);
}

TEST_LOOP(a_crowd_gets_through_a_doorway, 3)
{
    add_floor();
    const float half = 0.35f + 0.15f * (float)_i;
    add_wall_with_door(20, -half, half);
    const tern_entity hero = add_marker(V(8, 0, 0));
    tern_entity crowd[8];
    for (int i = 0; i < 8; i++)
        crowd[i] = add_walker(V(i < 4 ? -2 : -3, 0, (float)(i % 4) - 1.5f),
                              (tern_navigator){hero, .distance = 3});
    for (int i = 0, ticks = 0; i < 8; i++)
        for (; position_of(crowd[i]).x < 1; run(1))
            ck_assert_int_lt(ticks++, 8 * SECOND);
}

TEST(two_that_meet_head_on_in_a_passage_both_get_through)
{
    add_floor();
    add_block(V(-1, 0, -20), V(1, 3, -0.4f));
    add_block(V(-1, 0, 0.4f), V(1, 3, 20));
    const tern_entity other = add_walker(V(2, 0, 0), (tern_navigator){add_marker(V(-4, 0, 0))});
    assert_walks_to(add_walker(V(-2, 0, 0), (tern_navigator){0}), V(4, 0, 0), 12);
    run(2 * SECOND);
    assert_stands_at(other, V(-4, 0, 0));
}

TEST(a_very_slow_walker_is_not_taken_to_be_stuck)
{
    add_floor();
    const tern_entity walker = add_walker(V(0, 0, 0), (tern_navigator){add_marker(V(1, 0, 0))});
    TERN_COMPONENT(world, walker, tern_move_2d)->speed = 0.05f;
    run(2 * SECOND + 1);
    assert_at(position_of(walker), V(0.1f, 0.9f, 0), 0.002f);
}

TEST(a_limited_search_still_gets_far_in_stages)
{
    add_floor();
    assert_walks_to(add_walker(V(0, 0, 0), (tern_navigator){.search_limit = 20}), V(20, 0, 0), 6);
}

TEST(it_follows_a_route_with_more_corners_than_it_keeps)
{
    add_block(V(-1, -1, -1), V(13, 0, 1));
    for (int i = 0; i < 12; i++)
        add_static(V((float)i + 0.5f, 1, i % 2 ? 1 : -1), box(0.2f, 2, 2.2f));
    ck_assert_uint_gt(find_route(V(0, 0, 0), V(12.5f, 0, 0), PERSON).count, 16);
    assert_walks_to(add_walker(V(0, 0, 0), (tern_navigator){0}), V(12.5f, 0, 0), 6);
}

TEST(an_order_interrupts_a_chase_and_is_answered_once_to_each)
{
    add_floor();
    const tern_entity guard = add_walker(V(0, 0, 0), (tern_navigator){add_marker(V(5, 0, 0))});
    const dispatcher *own = listen_to(guard);
    run(10);
    assert_walks_to(guard, V(0, 0, 3), 2);
    run(3 * SECOND);
    assert_stands_at(guard, V(5, 0, 0));
    ck_assert(own->reached == 1 && own->failed == 0);
}

TEST(an_entity_that_orders_itself_hears_once)
{
    add_floor();
    const tern_entity walker = add_walker(V(0, 0, 0), (tern_navigator){0});
    dispatcher *own = listen_to(walker);
    *own = (dispatcher){walker, {.point = {0, 0, 0}}};
    run(SECOND);
    ck_assert(own->reached == 1 && own->failed == 0);
}

TEST(an_order_stops_at_its_distance_or_beside_a_solid_target)
{
    add_floor();
    const tern_entity walker = add_walker(V(0, 0, 0), (tern_navigator){0});
    ck_assert(walk_to(walker, (tern_go_to){.point = {5, 0, 0}, .distance = 2}, 2));
    assert_stands_at(walker, V(3, 0, 0));
    ck_assert(walk_to(walker, (tern_go_to){add_block(V(7, 0, -0.5f), V(8, 1, 0.5f))}, 2));
    assert_near(position_of(walker).x, 6.55f, 0.15f);
}

TEST_LOOP(an_order_that_is_cut_short_is_answered_once, 5)
{
    add_floor();
    const tern_entity walker = add_walker(V(0, 0, 0), (tern_navigator){0});
    const tern_entity target = add_marker(V(20, 0, 0));
    dispatcher *sender = listen_to(tern_spawn(world, NULL));
    *sender = (dispatcher){walker, {target}};
    run(10);
    if (_i == 0)
        tern_destroy(world, target);
    else if (_i == 1)
        tern_entity_set_enabled(world, target, false);
    else if (_i == 2)
        tern_destroy(world, walker);
    else if (_i == 3)
        tern_detach(world, tern_component_find(world, walker, &tern_navigator_def));
    else
        TERN_SEND(world, walker, tern_go_to, .point = {1, 0, 0});
    run(SECOND);
    ck_assert(sender->reached == 0 && sender->failed == 1);
}

TEST(a_copy_of_a_walker_does_not_answer_its_order)
{
    add_floor();
    const tern_entity walker = add_walker(V(0, 0, 0), (tern_navigator){0});
    dispatcher *sender = listen_to(tern_spawn(world, NULL));
    *sender = (dispatcher){walker, {.point = {3, 0, 0}, .distance = 1}};
    run(10);
    const tern_entity copy = tern_spawn_with(world, &(tern_spawn_desc){.prototype = walker});
    tern_teleport(world, copy, V(3, 0.9f, 3));
    run(SECOND);
    ck_assert(sender->reached == 1 && sender->failed == 0);
}

TEST(a_walker_that_falls_off_the_level_gives_up)
{
    const tern_entity walker = add_walker(V(0, 0, 0), (tern_navigator){0});
    body_of(walker)->velocity.x = -1;
    ck_assert(!walk_to(walker, (tern_go_to){.point = {3, 0, 0}}, 4));
}

TEST(a_disabled_walker_keeps_its_order)
{
    add_floor();
    const tern_entity walker = add_walker(V(0, 0, 0), (tern_navigator){0});
    dispatcher *sender = listen_to(tern_spawn(world, NULL));
    *sender = (dispatcher){walker, {.point = {3, 0, 0}}};
    run(10);
    tern_entity_set_enabled(world, walker, false);
    run(SECOND);
    ck_assert(sender->reached == 0 && sender->failed == 0);
    tern_entity_set_enabled(world, walker, true);
    run(SECOND);
    ck_assert(sender->reached == 1 && sender->failed == 0);
}

TEST(it_gives_up_an_order_when_a_body_blocks_the_only_way)
{
    add_floor();
    add_wall_with_door(20, -0.5f, 0.5f);
    add_body(V(0, 1, 0), box(0.2f, 2, 1), (tern_body){TERN_MOTION_KINEMATIC});
    const tern_entity walker = add_walker(V(-2, 0, 0), (tern_navigator){0});
    ck_assert(!walk_to(walker, (tern_go_to){.point = {3, 0, 0}}, 30));
}
