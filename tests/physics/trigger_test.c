#include "physics/rig.h"

TEST_FIXTURE(open_world, close_world)

TEST(a_hundred_metres_in_a_tick_is_enter_exit_stop)
{
    without_gravity();
    tern_entity near = add_static(V(10, 0, 0), as_trigger(box(0.01f, 5, 5)));
    add_static(V(50, 0, 0), box(0.01f, 5, 5));
    tern_entity far = add_static(V(80, 0, 0), as_trigger(box(0.01f, 5, 5)));
    tern_entity ball = add_body(V(0, 0, 0), sphere(0.095f), (tern_body){.velocity = {6000, 0, 0}});
    run(2);
    const logged *enter = nth(&tern_trigger_enter_def, ball, 0);
    const logged *leave = nth(&tern_trigger_exit_def, ball, 0);
    ck_assert(enter < leave && leave < nth(&tern_contact_def, ball, 0));
    assert_same(enter->crossing.trigger, near);
    assert_same(nth(&tern_trigger_exit_def, near, 0)->crossing.visitor, ball);
    assert_near(enter->crossing.time * 6000, 9.9f, 1e-3f);
    assert_near(leave->crossing.time * 6000, 10.1f, 1e-3f);
    assert_at(position_of(ball), V(49.9f, 0, 0), 1e-3f);
    ck_assert_uint_eq(count_of(&tern_trigger_enter_def, far), 0);
    ck_assert_uint_eq(message_count, 6);
}

enum {
    DESTROY,
    DISABLE,
    TELEPORT_FAR,
    TELEPORT_NEAR,
    LOSE_COLLIDER,
    CHANGE_LAYER,
    REPLACE,
    WAYS_OUT
};

TEST_LOOP(however_a_visit_ends_there_is_exactly_one_exit, WAYS_OUT)
{
    without_gravity();
    tern_entity zone = add_static(V(0, 0, 0), as_trigger(sphere(2)));
    tern_entity visitor = add_body(V(0, 0, 0), sphere(0.1f), (tern_body){0});
    add_body(V(1, 0, 0), sphere(0.1f), (tern_body){0});
    run(5);
    ck_assert_uint_eq(count_of(&tern_trigger_enter_def, zone), 2);
    if (_i == DESTROY || _i == REPLACE)
        tern_destroy(world, visitor);
    else if (_i == DISABLE)
        tern_entity_set_enabled(world, visitor, false);
    else if (_i == LOSE_COLLIDER)
        tern_remove(world, visitor, &tern_collider_def);
    else if (_i == CHANGE_LAYER)
        TERN_EDIT(world, visitor, tern_collider)->mask = 2;
    else
        tern_teleport(world, visitor, _i == TELEPORT_FAR ? V(50, 0, 0) : V(1.9f, 1.9f, 0));
    if (_i == REPLACE) {
        tern_world_sweep(world);
        ck_assert_uint_eq(add_body(V(0, 0, 0), sphere(0.1f), (tern_body){0}).slot, visitor.slot);
    }
    run(5);
    ck_assert_uint_eq(count_of(&tern_trigger_exit_def, zone), 1);
    assert_same(nth(&tern_trigger_exit_def, zone, 0)->crossing.visitor, visitor);
    ck_assert_uint_eq(count_of(&tern_trigger_enter_def, zone), _i == REPLACE ? 3 : 2);
}

TEST(a_visitor_hears_when_the_trigger_is_destroyed)
{
    without_gravity();
    tern_entity zone = add_static(V(0, 0, 0), as_trigger(sphere(2)));
    tern_entity visitor = add_body(V(0, 0, 0), sphere(0.1f), (tern_body){0});
    run(1);
    tern_destroy(world, zone);
    run(3);
    ck_assert_uint_eq(count_of(&tern_trigger_exit_def, visitor), 1);
}

TEST(a_teleport_across_a_trigger_does_not_touch_it)
{
    without_gravity();
    add_static(V(0, 0, 0), as_trigger(sphere(2)));
    tern_entity visitor = add_body(V(-5, 0, 0), sphere(0.1f), (tern_body){0});
    run(1);
    tern_teleport(world, visitor, V(5, 0, 0));
    run(1);
    ck_assert_uint_eq(message_count, 0);
}

TEST(a_bounce_crosses_a_trigger_twice_in_one_tick)
{
    without_gravity();
    tern_entity zone = add_static(V(1, 0, 0), as_trigger(box(0.1f, 1, 1)));
    add_static(V(2, 0, 0), plane(-1, 0, 0));
    add_body(V(0, 0, 0), bouncy(sphere(0.1f), 1), (tern_body){.velocity = {240, 0, 0}});
    run(1);
    ck_assert_uint_eq(count_of(&tern_trigger_enter_def, zone), 2);
    ck_assert_uint_eq(count_of(&tern_trigger_exit_def, zone), 2);
    ck_assert(nth(&tern_trigger_exit_def, zone, 0) < nth(&tern_trigger_enter_def, zone, 1));
}

TEST(a_moving_trigger_notices_static_things_and_a_static_one_does_not)
{
    tern_entity post = add_static(V(5, 0, 0), box(0.1f, 1, 1));
    tern_entity zone = add_static(V(5, 0, 0), as_trigger(sphere(2)));
    tern_entity bullet =
        add_body(V(0, 0, 0), as_trigger(sphere(0.1f)),
                 (tern_body){.motion = TERN_MOTION_KINEMATIC, .velocity = {600, 0, 0}});
    run(1);
    assert_same(nth(&tern_trigger_enter_def, bullet, 0)->crossing.visitor, post);
    ck_assert_uint_eq(count_of(&tern_trigger_enter_def, bullet), 1);
    ck_assert_uint_eq(count_of(&tern_trigger_enter_def, zone), 0);
    assert_at(position_of(bullet), V(10, 0, 0), 1e-4f);
}

TEST(a_sensor_on_a_body_ignores_that_body)
{
    without_gravity();
    tern_entity post = add_static(V(5, 1, 0), sphere(0.1f));
    tern_entity guard = add_body(V(0, 0, 0), sphere(0.5f), (tern_body){.velocity = {5, 0, 0}});
    tern_entity sensor = add_static(V(0, 0, 0), as_trigger(sphere(2)));
    tern_entity_set_parent(world, sensor, guard);
    run(60);
    ck_assert_uint_eq(count_of(&tern_trigger_enter_def, sensor), 1);
    assert_same(nth(&tern_trigger_enter_def, sensor, 0)->crossing.visitor, post);
}
