/* The calls again, from real flights on the real court. */
#include "arena.h"

static void open_court(void)
{
    arena_open(two_people(ASSIST_OFF));
}

TEST_FIXTURE(open_court, arena_close)

typedef struct Case {
    ShotKind kind;
    tern_vec3 from, velocity;
    tern_vec2 opponent;
    Ruling ruling;
} Case;

#define CLEAR    \
    {            \
        -2.8f, 4 \
    }
#define HAND              \
    {                     \
        1.5f, 1.15f, 5.6f \
    }

static const Case cases[] = {
    {SHOT_DRIVE, {0, 0.6f, 5}, {0, 5, -30}, CLEAR, {CALL_NOT_UP, CAUSE_SECOND_BOUNCE, 0}},
    {SHOT_DRIVE, {0, 0.4f, 5}, {0, 0, -30}, CLEAR, {CALL_DOWN, CAUSE_TIN, 1}},
    {SHOT_DRIVE, {0, 0.495f, 0.1f}, {0, 0, -30}, CLEAR, {CALL_DOWN, CAUSE_TIN, 1}},
    {SHOT_DRIVE, {0, 0.505f, 0.1f}, {0, 0, -30}, CLEAR, {CALL_NOT_UP, CAUSE_SECOND_BOUNCE, 0}},
    {SHOT_DRIVE, {0, 0.4f, 5}, {0, 0, -8}, CLEAR, {CALL_DOWN, CAUSE_FLOOR_FIRST, 1}},
    {SHOT_DRIVE, {0, 1, 5}, {0, 24, -30}, CLEAR, {CALL_OUT, CAUSE_OUT, 1}},
    {SHOT_DRIVE, {0, 1, 5}, {0, 20, -5}, CLEAR, {CALL_OUT, CAUSE_OUT, 1}},
    {SHOT_BOAST, {2.5f, 0.6f, 4}, {14, 5, -16}, CLEAR, {CALL_NOT_UP, CAUSE_SECOND_BOUNCE, 0}},
    {SHOT_SERVE, HAND, {-7, 9, -26}, CLEAR, {CALL_NOT_UP, CAUSE_SECOND_BOUNCE, 0}},
    {SHOT_SERVE, HAND, {-7, 2, -26}, CLEAR, {CALL_FAULT, CAUSE_SERVE_LOW, 1}},
    {SHOT_SERVE, HAND, {12, 8, -22}, CLEAR, {CALL_FAULT, CAUSE_SERVE_WALL_FIRST, 1}},
    {SHOT_SERVE, HAND, {-1, 9, -26}, CLEAR, {CALL_FAULT, CAUSE_SERVE_QUARTER, 1}},
    {SHOT_DRIVE, {0, 0.6f, 5}, {0, 5, -30}, {0, 3}, {CALL_STROKE, CAUSE_HIT_DIRECT, 0}},
    {SHOT_DRIVE, {0, 0.9f, 5}, {0, -3, -30}, {0, 4}, {CALL_DOWN, CAUSE_HIT_NOT_GOOD, 1}},
    {SHOT_BOAST, {0, 0.6f, 6}, {20, 5, -20}, {1.5f, 4.5f}, {CALL_LET, CAUSE_HIT_INDIRECT, NOBODY}},
    {SHOT_DRIVE, {0, 1, 2}, {0, 2, -30}, {0, 3}, {CALL_NOT_UP, CAUSE_TOUCHED, 0}},
    {SHOT_DRIVE, {2.05f, 1, 2}, {0, 5, -45}, CLEAR, {CALL_NOT_UP, CAUSE_TOUCHED, 1}},
};

static void assert_called(Ruling expected)
{
    Ruling ruling = arena_await(EVENT_RULING).ruling;
    ck_assert_int_eq(ruling.cause, expected.cause);
    ck_assert_int_eq(ruling.call, expected.call);
    ck_assert_int_eq(ruling.winner, expected.winner);
    for (int side = 0; side < SIDES; side++)
        ck_assert_int_eq(arena.now.score->points[side], side == expected.winner);
}

TEST_LOOP(each_flight_gets_its_call, TERN_COUNT(cases))
{
    const Case *staged = &cases[_i];
    arena_stand(1, staged->opponent.x, staged->opponent.y);
    arena_hit(0, staged->kind, staged->from, staged->velocity);
    assert_called(staged->ruling);
}

static void tap(int side, Action action)
{
    arena_hold(side, action, true);
    arena_hold(side, action, false);
}

TEST(serving_from_outside_the_box_is_a_foot_fault)
{
    arena_stand(0, 1, 6);
    tap(0, ACTION_DRIVE);
    assert_called((Ruling){CALL_FAULT, CAUSE_FOOT_FAULT, 1});
}

TEST(hitting_ones_own_shot_again_is_not_up)
{
    arena_stand(0, 1, 1.5f);
    arena_hit(0, SHOT_DROP, tern_vec3_make(0, 1, 1.5f), tern_vec3_make(0, 3, -4));
    tap(0, ACTION_DRIVE);
    assert_called((Ruling){CALL_NOT_UP, CAUSE_DOUBLE_HIT, 1});
}

/* An easy ball for side 1, which they can play at about (-1.5, 6). */
static void send_sitter(void)
{
    arena_stand(1, -0.7f, 6.2f);
    arena_hit(0, SHOT_DRIVE, tern_vec3_make(-1.5f, 2, 1), tern_vec3_make(0, 3, -13));
    while (arena.now.players[1].chance->seconds > 0.1f || !arena.now.players[1].chance->open)
        arena_run(1);
}

TEST(an_appeal_with_room_to_play_is_no_let)
{
    send_sitter();
    tap(1, ACTION_APPEAL);
    assert_called((Ruling){CALL_NO_LET, CAUSE_MINIMAL, 0});
}

TEST(an_opponent_in_front_of_the_ball_gives_away_a_stroke)
{
    send_sitter();
    arena_stand(0, -1.5f, 2);
    tap(1, ACTION_APPEAL);
    assert_called((Ruling){CALL_STROKE, CAUSE_FRONT_WALL_BLOCKED, 1});
}

TEST(an_opponent_beside_the_ball_gives_away_a_stroke)
{
    send_sitter();
    arena_stand(0, -1.9f, arena.now.players[1].chance->ball.z);
    tap(1, ACTION_APPEAL);
    assert_called((Ruling){CALL_STROKE, CAUSE_SWING_PREVENTED, 1});
}

TEST_LOOP(a_blocked_run_is_a_let_or_a_stroke_if_the_opponent_just_stands_there, 2)
{
    bool trying = _i;
    arena_stand(0, 0, 4.4f);
    arena_stand(1, 0, 5);
    arena_hit(0, SHOT_DROP, tern_vec3_make(0, 2, 1), tern_vec3_make(0, 3, -4));
    arena_push(1, 0, 1);
    arena_push(0, 0, trying ? -0.5f : 0);
    arena_run(SECOND / 3);
    tap(1, ACTION_APPEAL);
    assert_called(trying ? (Ruling){CALL_LET, CAUSE_PATH_BLOCKED, NOBODY}
                         : (Ruling){CALL_STROKE, CAUSE_NO_EFFORT, 1});
}

TEST(the_server_chooses_a_box_by_walking_over_and_the_receiver_follows)
{
    arena_push(0, -1, 0);
    arena_run(SECOND);
    arena_push(0, 0, 0);
    arena_run(2 * SECOND);
    ck_assert(arena.now.score->left_box);
    ck_assert_float_gt(arena.now.players[1].position.x, 0);
}
