#include "arena.h"

#include "sim/forecast.h"

static tern_entity ball;

static void open_court(void)
{
    arena_open(two_people(ASSIST_OFF));
    arena_stand(0, -2.8f, 9.3f);
    arena_stand(1, -2.8f, 8.5f);
    ball = tern_entity_find(arena.world, TERN_NO_ENTITY, "ball");
}

TEST_FIXTURE(open_court, arena_close)

static void throw(tern_vec3 from, tern_vec3 velocity)
{
    TERN_BROADCAST(arena.world, Feed, .from = from, .velocity = velocity);
    arena_run(1);
}

/* The share of 2.54 m that the ball comes back up. */
static float drop_test(Grade grade, float warmth)
{
    TERN_SET(arena.world, ball, Ball, .grade = grade, .warmth = warmth);
    throw(tern_vec3_make(0, 2.54f + BALL_RADIUS, 5), (tern_vec3){0});
    arena_await_bounce(SURFACE_FLOOR);
    while (arena.now.ball_velocity.y > 0)
        arena_run(1);
    return (arena.now.ball_position.y - BALL_RADIUS) / 2.54f;
}

TEST(a_cold_double_yellow_rebounds_twelve_percent)
{
    ck_assert_float_eq_tol(drop_test(GRADE_DOUBLE_YELLOW, 23), 0.12f, 0.005f);
}

TEST(a_warm_double_yellow_rebounds_twenty_five_to_thirty_percent)
{
    ck_assert_float_eq_tol(drop_test(GRADE_DOUBLE_YELLOW, 45), 0.275f, 0.025f);
}

TEST(each_grade_is_livelier_than_the_last)
{
    float last = 0;
    for (Grade grade = 0; grade < GRADE_COUNT; grade++) {
        float rebound = drop_test(grade, 45);
        ck_assert_float_gt(rebound, last + 0.02f);
        last = rebound;
    }
}

TEST(a_hard_drive_comes_back_at_about_a_third_of_its_speed)
{
    TERN_SET(arena.world, ball, Ball, .warmth = 45);
    throw(tern_vec3_make(0, 1, 1), tern_vec3_make(0, 0, -36));
    Bounce bounce = arena_await_bounce(SURFACE_FRONT);
    ck_assert_float_eq_tol(arena.now.ball_velocity.z / bounce.speed, 0.35f, 0.01f);
}

static const struct {
    tern_vec3 start, velocity, contact;
} flights[] = {
    {{2.5f, 0.6f, 7.5f}, {0, 6, -40}, {2.5f, 1.536f, 0.02f}},
    {{-2, 0.4f, 2.5f}, {3, 11, -7}, {-0.937f, 3.652f, 0.02f}},
    {{2, 0.6f, 3}, {0.5f, 2.2f, -8}, {2.186f, 0.717f, 0.02f}},
    {{0, 1.5f, 0.1f}, {0, 1, 10}, {0, 0.02f, 6.445f}},
};

TEST_LOOP(the_ball_follows_the_reference_flights, TERN_COUNT(flights))
{
    throw(flights[_i].start, flights[_i].velocity);
    Bounce bounce = arena_await(EVENT_BOUNCE).bounce;
    ck_assert_float_lt(tern_vec3_distance(bounce.position, flights[_i].contact), 0.02f);
}

TEST(a_glancing_wall_spins_the_ball)
{
    throw(tern_vec3_make(2.5f, 1.5f, 7), tern_vec3_make(10, 0, -15));
    arena_await_bounce(SURFACE_RIGHT);
    ck_assert_float_gt(fabsf(TERN_GET(arena.world, ball, tern_body)->spin.y), 100);
}

TEST(a_ball_dies_in_the_nick_and_not_beside_it)
{
    throw(tern_vec3_make(3.07f, 0.12f, 4), tern_vec3_make(5, -5, 2));
    ck_assert(arena_await_bounce(SURFACE_FLOOR).nick);
    ck_assert_float_lt(arena.now.ball_velocity.y, 0.8f);
    throw(tern_vec3_make(2.7f, 0.12f, 4), tern_vec3_make(5, -5, 2));
    ck_assert(!arena_await_bounce(SURFACE_FLOOR).nick);
    ck_assert_float_gt(arena.now.ball_velocity.y, 2);
}

TEST(hitting_warms_the_ball_and_waiting_cools_it)
{
    TERN_SET(arena.world, ball, Ball, .warmth = 30);
    arena_hit(0, SHOT_DRIVE, tern_vec3_make(0, 1, 5), tern_vec3_make(0, 3, -40));
    float warmed = arena.now.ball->warmth;
    ck_assert_float_gt(warmed, 30.5f);
    arena_run(30 * SECOND);
    ck_assert_float_lt(arena.now.ball->warmth, warmed - 1);
}

TEST(the_forecast_is_the_flight_up_to_the_second_bounce)
{
    arena_hit(0, SHOT_BOAST, tern_vec3_make(2, 0.6f, 7), tern_vec3_make(16, 7, -20));
    const Forecast *forecast = TERN_GET(arena.world, ball, Forecast);
    ck_assert(forecast->good && !forecast->direct);
    for (int i = 0; i < forecast->count; i++) {
        ck_assert_float_lt(tern_vec3_distance(arena.now.ball_position, forecast->points[i]),
                           0.001f);
        ck_assert_int_eq(arena.now.rally->phase, PHASE_RALLY);
        arena_run(1);
    }
    ck_assert_int_eq(arena.now.rally->ruling.cause, CAUSE_SECOND_BOUNCE);
}
