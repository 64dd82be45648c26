#include "physics/rig.h"

TEST_FIXTURE(open_world, close_world)

#define BALL_RADIUS 0.02f
#define BALL_DRAG 0.015708f

static const tern_vec3 court_low = {-3.2f, 0, 0};
static const tern_vec3 court_high = {3.2f, 5.64f, 9.75f};

static void build_court_of_planes(void)
{
    for (int side = -1; side <= 1; side += 2) {
        tern_vec3 corner = side > 0 ? court_low : court_high;
        add_static(corner, plane((float)side, 0, 0));
        add_static(corner, plane(0, (float)side, 0));
        add_static(corner, plane(0, 0, (float)side));
    }
}

/* Walls 1 cm thick that only just meet, under a parent that can be turned. */
static void build_court_of_boxes(tern_entity parent)
{
    tern_vec3 middle = tern_vec3_lerp(court_low, court_high, 0.5f);
    tern_vec3 size = tern_vec3_subtract(court_high, court_low);
    for (int side = -1; side <= 1; side += 2) {
        tern_vec3 out = tern_vec3_add_scaled(middle, tern_vec3_add(size, V(0.01f, 0.01f, 0.01f)),
                                             (float)side / 2);
        tern_entity_set_parent(
            world, add_static(V(out.x, middle.y, middle.z), box(0.01f, size.y, size.z)), parent);
        tern_entity_set_parent(
            world, add_static(V(middle.x, out.y, middle.z), box(size.x, 0.01f, size.z)), parent);
        tern_entity_set_parent(
            world, add_static(V(middle.x, middle.y, out.z), box(size.x, size.y, 0.01f)), parent);
    }
}

/* Integrated by RK4 at 1 ms. */
static const struct {
    tern_vec3 start, velocity;
    float time;
    tern_vec3 contact;
    float speed;
} flights[] = {
    {{2.5f, 0.6f, 7.5f}, {0, 6, -40}, 0.1985f, {2.5f, 1.536f, 0.02f}, 35.704f},
    {{-2, 0.4f, 2.5f}, {3, 11, -7}, 0.3668f, {-0.937f, 3.652f, 0.02f}, 9.853f},
    {{2, 0.6f, 3}, {0.5f, 2.2f, -8}, 0.3815f, {2.186f, 0.717f, 0.02f}, 7.802f},
    {{0, 1.5f, 0.1f}, {0, 1, 10}, 0.6679f, {0, 0.02f, 6.445f}, 10.464f},
    {{0, 2.56f, 5}, {0, 0, 0}, 0.7244f, {0, 0.02f, 5}, 6.921f},
};

TEST_LOOP(a_squash_ball_matches_the_reference_flights, TERN_COUNT(flights))
{
    build_court_of_planes();
    tern_entity ball = add_body(flights[_i].start, sphere(BALL_RADIUS),
                                (tern_body){.velocity = flights[_i].velocity, .drag = BALL_DRAG});
    run(60);
    const logged *first = nth(&tern_contact_def, ball, 0);
    assert_at(first->contact.position, flights[_i].contact, 0.002f);
    assert_near((float)first->tick * DT + first->contact.time, flights[_i].time, 0.0003f);
    assert_near(tern_vec3_length(first->contact.velocity), flights[_i].speed, 0.005f);
}

static float pick(tern_random *random, float low, float high, bool at_an_end)
{
    float share = at_an_end ? (float)tern_random_below(random, 2) : tern_random_range(random, 0, 1);
    return tern_lerp(low + BALL_RADIUS, high - BALL_RADIUS, share);
}

/* A place for the ball's centre that touches `walls` surfaces: three is a corner. */
static tern_vec3 place_in_court(tern_random *random, uint32_t walls)
{
    uint32_t first = tern_random_below(random, 3);
    tern_vec3 place;
    place.x = pick(random, court_low.x, court_high.x, first % 3 < walls);
    place.y = pick(random, court_low.y, court_high.y, (first + 1) % 3 < walls);
    place.z = pick(random, court_low.z, court_high.z, (first + 2) % 3 < walls);
    return place;
}

static void shoot(tern_entity ball, tern_random *random, tern_transform court)
{
    tern_vec3 from = place_in_court(random, tern_random_below(random, 8) == 0);
    tern_vec3 to = place_in_court(random, 1 + tern_random_below(random, 3));
    float speed = tern_min(tern_random_range(random, 40, 120), 100);
    tern_vec3 direction =
        tern_vec3_normalize(tern_transform_direction(court, tern_vec3_subtract(to, from)));
    TERN_EDIT(world, ball, tern_matrix)->position = tern_transform_point(court, from);
    body_of(ball)->velocity = tern_vec3_scale(direction, speed);
    body_of(ball)->gravity_scale = (float)tern_random_below(random, 2);
    TERN_EDIT(world, ball, tern_collider)->restitution = (float)tern_random_below(random, 4) / 3;
}

static bool is_in_court(tern_vec3 at)
{
    float margin = BALL_RADIUS - 0.001f;
    return at.x >= court_low.x + margin && at.x <= court_high.x - margin &&
           at.y >= court_low.y + margin && at.y <= court_high.y - margin &&
           at.z >= court_low.z + margin && at.z <= court_high.z - margin;
}

/* A quarter each: planes, thin boxes, and thin boxes turned two ways. */
TEST_LOOP(a_hundred_thousand_shots_never_leave_a_closed_court, 4)
{
    enum {
        BALLS = 10,
        VOLLEYS = 2500,
        TICKS = 20
    };
    tern_random random = {(uint64_t)_i};
    tern_entity court = tern_spawn(world, "court");
    TERN_SET(world, court, tern_matrix,
             .rotation = tern_quat_axis_angle(V(1, 2, 3), _i < 2 ? 0 : (float)_i));
    if (_i == 0)
        build_court_of_planes();
    else
        build_court_of_boxes(court);
    tern_transform out = tern_entity_transform(world, court);
    tern_transform in = tern_transform_inverse(out);
    tern_entity balls[BALLS];
    for (int i = 0; i < BALLS; i++)
        balls[i] = add_body(V(0, 1, 1),
                            (tern_collider){.radius = BALL_RADIUS, .friction = (float)(i % 2) / 2},
                            (tern_body){.drag = BALL_DRAG});
    for (int volley = 0; volley < VOLLEYS; volley++) {
        for (int i = 0; i < BALLS; i++)
            shoot(balls[i], &random, out);
        for (int tick = 0; tick < TICKS; tick++) {
            run(1);
            for (int i = 0; i < BALLS; i++)
                if (!is_in_court(tern_transform_point(in, position_of(balls[i]))))
                    ck_abort_msg("ball %d of volley %d is in a wall at tick %d", i, volley, tick);
        }
    }
    ck_assert_uint_eq(message_count, LOG_SIZE);
}

TEST(a_shot_into_a_corner_comes_straight_back)
{
    without_gravity();
    build_court_of_planes();
    tern_entity ball = add_body(V(-2.2f, 1, 1), bouncy(sphere(BALL_RADIUS), 1),
                                (tern_body){.velocity = {-50, -50, -50}});
    run(2);
    assert_at(body_of(ball)->velocity, V(50, 50, 50), 1e-3f);
    ck_assert_uint_eq(count_of(&tern_contact_def, ball), 3);
}

static void deaden_with_speed(tern_world *owner, const tern_contact *contact, tern_bounce *bounce)
{
    (void)owner;
    bounce->restitution = 0.9f - contact->speed / 100;
    bounce->friction = 0.3f;
}

TEST_LOOP(look_ahead_gives_the_very_path_that_the_ball_then_takes, 8)
{
    tern_random random = {(uint64_t)_i};
    build_court_of_boxes(TERN_NO_ENTITY);
    tern_physics_set_material_hook(world, deaden_with_speed);
    tern_entity ball =
        add_body(V(0, 1, 5), sphere(BALL_RADIUS),
                 (tern_body){.velocity = random_point(&random, 30), .drag = BALL_DRAG});
    tern_path path = tern_path_begin(tern_space_capture(world), ball);
    size_t contacts = 0;
    for (int tick = 0; tick < 600; tick++) {
        ck_assert(tern_path_step(&path));
        run(1);
        assert_at(path.position, position_of(ball), 0);
        assert_at(path.body.spin, body_of(ball)->spin, 0);
        for (size_t i = 0; i < path.contact_count; i++)
            assert_at(path.contacts[i].point,
                      nth(&tern_contact_def, ball, contacts++)->contact.point, 0);
    }
    ck_assert_uint_gt(contacts, 3);
    ck_assert_uint_eq(contacts, count_of(&tern_contact_def, ball));
}

TEST(look_ahead_asks_what_if_and_changes_nothing)
{
    build_court_of_planes();
    tern_entity ball = add_body(V(0, 3, 3), sphere(BALL_RADIUS), (tern_body){.drag = BALL_DRAG});
    uint64_t hash = tern_world_hash(world);
    tern_path path = tern_path_begin(tern_space_capture(world), ball);
    size_t allocations = memory.allocations;
    path.position = flights[1].start;
    path.body.velocity = flights[1].velocity;
    while (path.contact_count == 0 && path.time < 1)
        tern_path_step(&path);
    assert_at(path.contacts[0].position, flights[1].contact, 0.002f);
    assert_near(path.contacts[0].time, flights[1].time, 0.0003f);
    ck_assert_uint_eq(memory.allocations, allocations);
    ck_assert_uint_eq(tern_world_hash(world), hash);
    run(1);
    ck_assert_uint_eq(message_count, 0);
}
