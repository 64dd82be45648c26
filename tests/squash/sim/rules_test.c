#include "arena.h"

#include "sim/rules.h"

#define HAIR 0.002f

static const Score right_box = {.server = 0};
static const Rally outbound = {.phase = PHASE_RALLY, .striker = 0, .next = 1};
static const Rally returning = {
    .phase = PHASE_RALLY, .striker = 0, .next = 1, .reached_front = true};

#define assert_ruling(ruling, a_call, a_cause, a_winner) \
    do {                                                 \
        Ruling ruled = (ruling);                         \
        ck_assert_int_eq(ruled.call, a_call);            \
        ck_assert_int_eq(ruled.cause, a_cause);          \
        ck_assert_int_eq(ruled.winner, a_winner);        \
    } while (0)

typedef struct Line {
    const Rally *rally;
    bool serve;
    SurfaceKind surface;
    tern_vec3 grazing; /* The centre of a ball whose edge is on the line's. */
    tern_vec3 inwards;
    Call call;
    Cause cause;
} Line;

static const Line lines[] = {
    {&outbound, false, SURFACE_FRONT, {0, 4.55f, 0.02f}, {0, -1, 0}, CALL_OUT, CAUSE_OUT},
    {&outbound, false, SURFACE_LEFT, {-3.18f, 3.33f, 4.875f}, {0, -1, 0}, CALL_OUT, CAUSE_OUT},
    {&returning, false, SURFACE_RIGHT, {3.18f, 2.354f, 8.775f}, {0, -1, 0}, CALL_OUT, CAUSE_OUT},
    {&returning, false, SURFACE_BACK, {0, 2.11f, 9.73f}, {0, -1, 0}, CALL_OUT, CAUSE_OUT},
    {&outbound, true, SURFACE_FRONT, {0, 4.55f, 0.02f}, {0, -1, 0}, CALL_OUT, CAUSE_OUT},
    {&outbound, true, SURFACE_FRONT, {0, 1.85f, 0.02f}, {0, 1, 0}, CALL_FAULT, CAUSE_SERVE_LOW},
    {&returning,
     true,
     SURFACE_FLOOR,
     {-2, 0.02f, 5.51f},
     {0, 0, 1},
     CALL_FAULT,
     CAUSE_SERVE_QUARTER},
    {&returning,
     true,
     SURFACE_FLOOR,
     {-0.045f, 0.02f, 8},
     {-1, 0, 0},
     CALL_FAULT,
     CAUSE_SERVE_QUARTER},
};

static Ruling rule_near(const Line *line, float inside)
{
    Bounce bounce = {line->surface, tern_vec3_add_scaled(line->grazing, line->inwards, inside)};
    return rule_on_bounce(line->rally, &right_box, line->serve, &bounce);
}

TEST_LOOP(a_ball_that_touches_a_line_loses_and_one_a_hair_inside_is_good, TERN_COUNT(lines))
{
    assert_ruling(rule_near(&lines[_i], -HAIR), lines[_i].call, lines[_i].cause, 1);
    ck_assert_int_eq(rule_near(&lines[_i], HAIR).call, CALL_NONE);
}

TEST(a_ball_is_out_even_after_its_first_bounce)
{
    Rally bounced = returning;
    bounced.bounces = 1;
    Bounce high = {SURFACE_BACK, {0, 2.3f, 9.73f}};
    assert_ruling(rule_on_bounce(&bounced, &right_box, false, &high), CALL_OUT, CAUSE_OUT, 1);
}

TEST(a_striker_whom_the_ball_touches_on_its_way_out_loses)
{
    Forecast good = {.good = true, .direct = true};
    assert_ruling(rule_on_touch(&outbound, &good, 0), CALL_NOT_UP, CAUSE_TOUCHED, 1);
}

TEST(an_appeal_is_judged_on_what_the_opponent_did)
{
    Appeal appeal = {.side = 1, .blocked = 0.5f, .in_swing = true};
    assert_ruling(rule_on_appeal(&appeal), CALL_NO_LET, CAUSE_NO_RETURN, 0);
    appeal = (Appeal){.side = 1, .could_return = true, .blocked = 0.05f};
    assert_ruling(rule_on_appeal(&appeal), CALL_NO_LET, CAUSE_MINIMAL, 0);
    appeal.blocked = 0.3f;
    assert_ruling(rule_on_appeal(&appeal), CALL_LET, CAUSE_PATH_BLOCKED, NOBODY);
    appeal.idle = true;
    assert_ruling(rule_on_appeal(&appeal), CALL_STROKE, CAUSE_NO_EFFORT, 1);
    appeal = (Appeal){.side = 1, .could_return = true, .in_line = true};
    assert_ruling(rule_on_appeal(&appeal), CALL_STROKE, CAUSE_FRONT_WALL_BLOCKED, 1);
    appeal.in_swing = true;
    assert_ruling(rule_on_appeal(&appeal), CALL_STROKE, CAUSE_SWING_PREVENTED, 1);
}
