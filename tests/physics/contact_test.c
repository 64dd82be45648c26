#include "physics/rig.h"

TEST_FIXTURE(open_world, close_world)

TEST(both_sides_hear_of_a_contact)
{
    without_gravity();
    tern_collider wall_shape = box(0.01f, 4, 4);
    wall_shape.surface = 7;
    tern_entity wall = add_static(V(1.105f, 0, 0), wall_shape);
    tern_entity ball =
        add_body(V(0, 0, 0), bouncy(sphere(0.1f), 0.5f), (tern_body){.velocity = {120, 12, 0}});
    run(1);
    tern_contact own = nth(&tern_contact_def, ball, 0)->contact;
    assert_same(own.other, wall);
    ck_assert_uint_eq(own.surface, 7);
    assert_at(own.point, V(1.1f, 0.1f, 0), 1e-4f);
    assert_at(own.position, V(1, 0.1f, 0), 1e-4f);
    assert_at(own.normal, V(-1, 0, 0), 1e-5f);
    assert_near(own.speed, 120, 1e-3f);
    assert_near(own.time, DT / 2, 1e-6f);
    tern_contact other = nth(&tern_contact_def, wall, 0)->contact;
    assert_same(other.other, ball);
    assert_at(other.normal, V(1, 0, 0), 1e-5f);
    assert_at(position_of(ball), V(0.5f, 0.2f, 0), 1e-4f);
    assert_at(body_of(ball)->velocity, V(-60, 12, 0), 1e-3f);
}

TEST(a_dropped_ball_bounces_lower_and_comes_to_a_silent_rest)
{
    tern_entity floor = add_floor();
    tern_entity ball = add_body(V(0, 2.1f, 0), bouncy(sphere(0.1f), 0.5f), (tern_body){0});
    run(40);
    ck_assert(!body_of(ball)->grounded);
    float peak = 0;
    for (int tick = 0; tick < 300; tick++) {
        run(1);
        peak = tern_max(peak, position_of(ball).y);
    }
    assert_near(peak, 0.6f, 0.003f);
    message_count = 0;
    run(100);
    assert_at(position_of(ball), V(0, 0.1f, 0), 2e-4f);
    ck_assert_uint_eq(message_count, 0);
    ck_assert(body_of(ball)->grounded);
    assert_same(body_of(ball)->ground, floor);
}

TEST(a_sliding_ball_ends_up_rolling_at_five_sevenths_of_its_speed)
{
    add_floor();
    tern_entity ball = add_body(V(0, 0.1f, 0), (tern_collider){.radius = 0.1f, .friction = 0.5f},
                                (tern_body){.velocity = {7, 0, 0}});
    run(60);
    assert_at(body_of(ball)->velocity, V(5, 0, 0), 1e-3f);
    assert_at(body_of(ball)->spin, V(0, 0, -50), 1e-2f);
    body_of(ball)->spin_drag = 10;
    run(300);
    assert_at(body_of(ball)->velocity, V(0, 0, 0), 1e-3f);
}

TEST(friction_stops_a_box_where_coulomb_says)
{
    add_floor();
    tern_collider crate = box(1, 1, 1);
    crate.friction = 0.5f;
    tern_entity entity = add_body(V(0, 0.5f, 0), crate, (tern_body){.velocity = {5, 0, 0}});
    run(120);
    assert_at(position_of(entity), V(25 / 9.81f, 0.5f, 0), 0.002f);
}

TEST(friction_holds_a_box_on_a_gentle_slope)
{
    add_static(V(0, 0, 0), plane(0.3f, 1, 0));
    tern_collider crate = box(1, 1, 1);
    crate.friction = 0.5f;
    tern_entity entity = add_body(V(0, 0.7f, 0), crate, (tern_body){0});
    run(60);
    tern_vec3 rest = position_of(entity);
    run(600);
    assert_at(position_of(entity), rest, 1e-3f);
}

TEST(spin_throws_a_ball_sideways_off_a_wall)
{
    without_gravity();
    add_floor();
    tern_entity ball =
        add_body(V(0, 0.2f, 0), (tern_collider){.radius = 0.1f, .restitution = 1, .friction = 1},
                 (tern_body){.velocity = {0, -10, 0}, .spin = {0, 0, -70}});
    run(1);
    assert_at(body_of(ball)->velocity, V(2, 10, 0), 1e-3f);
}

static void by_surface(tern_world *owner, const tern_contact *contact, tern_bounce *bounce)
{
    ck_assert_ptr_nonnull(TERN_GET(owner, contact->entity, tern_body));
    assert_near(bounce->restitution, 0.25f, 1e-6f);
    bounce->restitution = contact->surface == 1 ? 0.75f : NAN;
}

TEST(the_material_hook_decides_each_bounce)
{
    without_gravity();
    add_static(V(1, 0, 0),
               (tern_collider){.shape = TERN_SHAPE_PLANE, .normal = {-1, 0, 0}, .surface = 1});
    add_static(V(-1, 0, 0), plane(1, 0, 0));
    tern_entity ball =
        add_body(V(0, 0, 0), bouncy(sphere(0.1f), 0.25f), (tern_body){.velocity = {60, 0, 0}});
    tern_physics_set_material_hook(world, by_surface);
    run(1);
    assert_at(body_of(ball)->velocity, V(-45, 0, 0), 1e-3f);
    run(5);
    assert_at(body_of(ball)->velocity, V(0, 0, 0), 1e-3f);
}

TEST(fast_bodies_meet_in_the_middle_and_keep_their_momentum)
{
    without_gravity();
    tern_entity light =
        add_body(V(-1.1f, 0, 0), bouncy(sphere(0.1f), 1), (tern_body){.velocity = {100, 0, 0}});
    tern_entity heavy =
        add_body(V(1.1f, 0, 0), capsule(0.1f, 1), (tern_body){.velocity = {-100, 0, 0}, .mass = 3});
    run(1);
    assert_at(nth(&tern_contact_def, light, 0)->contact.point, V(0, 0, 0), 1e-4f);
    assert_at(body_of(light)->velocity, V(-200, 0, 0), 1e-2f);
    assert_at(body_of(heavy)->velocity, V(0, 0, 0), 1e-2f);
}

TEST(bodies_that_cross_the_same_place_at_different_times_do_not_meet)
{
    without_gravity();
    add_body(V(-0.4f, 0, 0), sphere(0.1f), (tern_body){.velocity = {120, 0, 0}});
    add_body(V(0, 0, -1.6f), sphere(0.1f), (tern_body){.velocity = {0, 0, 120}});
    add_body(V(-0.7f, 0, 0), sphere(0.1f), (tern_body){.velocity = {120, 0, 0}});
    run(1);
    ck_assert_uint_eq(message_count, 0);
}

TEST(a_hit_passes_down_a_row_of_balls_within_one_tick)
{
    without_gravity();
    tern_entity balls[5];
    for (int i = 4; i >= 0; i--)
        balls[i] = add_body(V((float)i * 0.3f, 0, 0), bouncy(sphere(0.1f), 1), (tern_body){0});
    body_of(balls[0])->velocity.x = 60;
    run(1);
    for (int i = 0; i < 5; i++)
        assert_at(body_of(balls[i])->velocity, V(i == 4 ? 60 : 0, 0, 0), 1e-3f);
}

TEST_LOOP(any_shape_stops_on_the_edge_of_a_turned_box, 3)
{
    const tern_collider shapes[] = {sphere(0.25f), capsule(0.25f, 3), box(0.5f, 0.5f, 0.5f)};
    without_gravity();
    turn(add_static(V(5, 0, 0), box(2, 1, 2)), TERN_UP, 45);
    tern_entity mover = add_body(V(0, 0, 0), shapes[_i], (tern_body){.velocity = {600, 0, 0}});
    run(1);
    tern_contact contact = nth(&tern_contact_def, mover, 0)->contact;
    assert_at(contact.position, V(4.75f - sqrtf(2), 0, 0), 1e-3f);
    assert_at(contact.normal, V(-1, 0, 0), 1e-3f);
}

TEST(crossed_capsules_meet_side_to_side)
{
    without_gravity();
    turn(add_static(V(3, 0.5f, 0.5f), capsule(0.2f, 3)), TERN_RIGHT, 90);
    tern_entity mover =
        add_body(V(0, 0, 0), capsule(0.3f, 2), (tern_body){.velocity = {600, 0, 0}});
    run(1);
    assert_at(nth(&tern_contact_def, mover, 0)->contact.point, V(2.8f, 0.5f, 0), 1e-3f);
}

TEST(a_kinematic_paddle_bats_a_ball_and_keeps_going)
{
    without_gravity();
    add_static(V(1.9f, 0, 0), box(0.1f, 0.1f, 0.1f));
    tern_entity paddle =
        add_body(V(0, 0, 0), box(0.1f, 2, 2),
                 (tern_body){.motion = TERN_MOTION_KINEMATIC, .velocity = {120, 0, 0}});
    tern_entity ball = add_body(V(1, 0.5f, 0), bouncy(sphere(0.1f), 1), (tern_body){0});
    run(1);
    assert_at(position_of(paddle), V(2, 0, 0), 1e-4f);
    assert_at(body_of(ball)->velocity, V(240, 0, 0), 1e-2f);
}

TEST(a_squeezed_ball_is_not_forced_through_a_wall)
{
    without_gravity();
    add_static(V(1.005f, 0, 0), box(0.01f, 4, 4));
    add_body(V(-1, 0, 0), box(2, 2, 2),
             (tern_body){.motion = TERN_MOTION_KINEMATIC, .velocity = {3, 0, 0}});
    tern_entity ball = add_body(V(0.5f, 0, 0), bouncy(sphere(0.1f), 0.5f), (tern_body){0});
    for (int tick = 0; tick < 90; tick++) {
        run(1);
        ck_assert_float_le(position_of(ball).x, 0.901f);
    }
}

TEST(a_ball_that_starts_sunk_in_a_corner_is_eased_out_and_gains_no_speed)
{
    without_gravity();
    add_floor();
    add_static(V(0, 0, 0), plane(1, 0, 0));
    add_static(V(0, 0, 0), plane(0, 0, 1));
    tern_entity ball = add_body(V(0.1f, 0.2f, -0.3f), sphere(0.5f), (tern_body){0});
    run(30);
    assert_at(position_of(ball), V(0.5f, 0.5f, 0.5f), 2e-3f);
    assert_at(body_of(ball)->velocity, V(0, 0, 0), 1e-4f);
}

TEST(layers_and_masks_must_agree_both_ways)
{
    add_static(V(0, 0, 0), (tern_collider){.shape = TERN_SHAPE_PLANE, .layers = 2, .mask = 1 | 4});
    tern_entity met = add_body(V(0, 1, 0), (tern_collider){.radius = 0.5f, .layers = 4, .mask = 2},
                               (tern_body){0});
    tern_entity unseen =
        add_body(V(2, 1, 0), (tern_collider){.radius = 0.5f, .layers = 8}, (tern_body){0});
    tern_entity blind =
        add_body(V(4, 1, 0), (tern_collider){.radius = 0.5f, .mask = 1}, (tern_body){0});
    run(60);
    assert_near(position_of(met).y, 0.5f, 1e-3f);
    assert_near(position_of(unseen).y, 1 - 9.81f / 2, 1e-3f);
    assert_near(position_of(blind).y, 1 - 9.81f / 2, 1e-3f);
}

TEST(an_impulse_acts_once_and_by_mass)
{
    without_gravity();
    tern_entity heavy = add_body(V(0, 0, 0), sphere(1), (tern_body){.mass = 4});
    tern_entity driven =
        add_body(V(0, 9, 0), sphere(1), (tern_body){.motion = TERN_MOTION_KINEMATIC});
    TERN_SEND(world, heavy, tern_impulse, .momentum = {8, 0, 0});
    TERN_BROADCAST(world, tern_impulse, .momentum = {0, 0, 4});
    run(3);
    assert_at(body_of(heavy)->velocity, V(2, 0, 1), 1e-6f);
    assert_at(body_of(driven)->velocity, V(0, 0, 0), 0);
}

TEST(a_pile_of_mixed_shapes_stays_in_its_bin_and_apart)
{
    enum {
        COUNT = 90
    };
    tern_random random = {5};
    add_floor();
    for (int side = -1; side <= 1; side += 2) {
        add_static(V((float)side, 5, 0), box(0.01f, 10, 2));
        add_static(V(0, 5, (float)side), box(2, 10, 0.01f));
    }
    tern_entity things[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const tern_collider shapes[] = {sphere(0.2f), capsule(0.2f, 0.5f), box(0.4f, 0.4f, 0.4f)};
        int row = i / 3 % 3, layer = i / 9;
        things[i] = add_body(
            V((float)(i % 3 - 1) * 0.6f, 0.5f + (float)layer * 0.6f, (float)(row - 1) * 0.6f),
            bouncy(shapes[layer % 3], 0.3f), (tern_body){.velocity = random_point(&random, 4)});
    }
    run(180);
    for (int i = 0; i < COUNT; i++) {
        tern_vec3 at = position_of(things[i]);
        ck_assert(fabsf(at.x) < 0.8f && fabsf(at.z) < 0.8f && at.y > 0.199f && at.y < 4);
        for (int j = 0; j < i; j++)
            if (tern_vec3_distance(at, position_of(things[j])) < 0.398f)
                ck_abort_msg("%d is inside %d", i, j);
    }
}
