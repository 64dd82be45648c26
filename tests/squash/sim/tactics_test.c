/* What rules 2 rewards. These are small samples: `make balance` measures it in full. */
#include "arena.h"

#include "sim/clearing.h"
#include "sim/control.h"
#include "squash/balance/goal.h"
#include "squash/balance/scripts.h"

TEST_FIXTURE(arena_close, arena_close)

static float share(const char *script, Entrant opponent, int points)
{
    Trial trial = trial_against(STOCK_FILES, script_named(script), opponent, 1, points);
    Result result = trial_run(&trial);
    return result_share(&result);
}

TEST(playing_by_position_takes_more_from_pro_than_always_driving)
{
    Entrant pro = entrant_bot(LEVEL_PRO, STYLE_ALLROUNDER);
    float drive = share("drive", pro, 60);
    ck_assert_float_le(drive, 35);
    ck_assert_float_ge(share("tactical", pro, 60), drive + 10);
}

TEST_LOOP(standing_still_blocking_and_always_dropping_lose_to_club, 3)
{
    static const char *const names[] = {"still", "block", "drop"};
    ck_assert_float_lt(share(names[_i], entrant_bot(LEVEL_CLUB, STYLE_ALLROUNDER), 40), 35);
}

TEST(mashing_loses_on_the_second_rung)
{
    ck_assert_float_lt(share("mash", ladder_opponent(1), 40), 50);
}

/* The limit is far above the first share, just above it, just below it or far below it. */
TEST_LOOP(a_pairing_plays_on_only_if_its_share_is_near_a_limit_on_either_side, 4)
{
    static const float room[] = {60, 1, -1, -60};
    Trial trial = trial_against(STOCK_FILES, script_named("mash"), ladder_opponent(1), 1, 11);
    Result first = trial_run(&trial);
    Pairing pairing = {trial};
    Goal goal = {&pairing, NULL, -INFINITY, result_share(&first) + room[_i]};
    goals_settle(&goal, 1);
    bool near = fabsf(room[_i]) == 1;
    ck_assert_int_eq(result_points(&pairing.result) > result_points(&first), near);
    ck_assert(near || goal_met(&goal) == (room[_i] > 0));

    /* It is as if the trial had been that long from the start. */
    trial.points = result_points(&pairing.result);
    ck_assert_int_eq(trial_run(&trial).shots, pairing.result.shots);
}

/* How far to the side of the ball the bot waits, on average, against a script. */
static float lean_against(const char *script)
{
    Setup setup = setup_default();
    setup.sides[1] = entrant_bot(LEVEL_PRO, STYLE_ALLROUNDER);
    arena_open(setup);
    Pilot pilot = {script_named(script)};
    float total = 0, count = 0;
    for (int tick = 0; tick < 120 * SECOND; tick++) {
        pilot_play(&pilot, &arena.now, &arena.input.players[0]);
        arena_run(1);
        const Chance *chance = arena.now.players[0].chance;
        const Home *home = TERN_GET(arena.world, arena.now.players[1].entity, Home);
        if (tick > 40 * SECOND && chance->open) {
            total += chance->ball.x < 0 ? -home->from_the_t.x : home->from_the_t.x;
            count++;
        }
    }
    return total / count;
}

TEST(a_bot_learns_to_wait_for_a_shot_that_is_repeated)
{
    ck_assert_float_gt(lean_against("drive"), 0.5f);
    ck_assert_float_lt(lean_against("cross"), -0.5f);
}

static Launch launch_of(Attempt attempt)
{
    tern_entity player = arena.now.players[0].entity;
    return control_launch(attempt, &TERN_GET(arena.world, player, Craft)->control,
                          TERN_GET(arena.world, player, Tuning), arena.now.ball);
}

static tern_vec3 landing_of(Attempt attempt)
{
    arena_open(two_people(ASSIST_OFF));
    arena_stand(0, -1, 9);
    arena_hit(0, SHOT_DRIVE, attempt.from, launch_of(attempt).velocity);
    return arena_await_bounce(SURFACE_FLOOR).position;
}

TEST(tight_length_takes_both_aim_and_a_good_hit)
{
    Attempt earned = {STROKE_DRIVE, .from = {2.4f, 0.6f, 7}, .power = 0.9f, .aim = 1, .quality = 1};
    Attempt unaimed = earned, poor = earned;
    unaimed.aim = 0;
    poor.quality = 0.5f;
    tern_vec3 tight = landing_of(earned), loose = landing_of(poor);
    ck_assert_float_gt(tight.x, landing_of(unaimed).x + 0.5f);
    ck_assert_float_gt(tight.x, loose.x + 0.5f);
    ck_assert_float_gt(tight.z, loose.z + 1);
}

TEST(a_drop_strays_more_from_the_back)
{
    arena_open(two_people(ASSIST_OFF));
    Attempt front = {STROKE_DROP, .from = {2, 0.6f, 3}, .quality = 1}, back = front;
    back.from.z = 8;
    ck_assert_float_gt(launch_of(back).spread, 1.3f * launch_of(front).spread);
}

TEST_LOOP(a_high_serve_meets_the_side_wall_only_when_aimed_at_it, 2)
{
    arena_open(two_people(ASSIST_NORMAL));
    Attempt serve = {STROKE_LOB, true, arena.now.ball_position, 0.5f, _i ? -1 : 0, 1};
    arena_hit(0, SHOT_SERVE, serve.from, launch_of(serve).velocity);
    arena_await_bounce(SURFACE_FRONT);
    ck_assert_int_eq(arena_await(EVENT_BOUNCE).bounce.surface, _i ? SURFACE_LEFT : SURFACE_FLOOR);
    ck_assert_int_eq(arena_await(EVENT_RULING).ruling.cause, CAUSE_SECOND_BOUNCE);
}

TEST_LOOP(tapping_quickly_still_serves, 3)
{
    arena_open(two_people(ASSIST_NORMAL));
    for (int tick = 0; tick < SECOND; tick++) {
        arena_hold(0, ACTION_DRIVE, tick % (4 + 4 * _i) == 0);
        arena_run(1);
    }
    ck_assert_int_eq(arena.now.statistics->sides[0].shots[SHOT_SERVE], 1);
}

TEST_LOOP(holding_the_early_key_makes_a_high_ball_a_volley, 2)
{
    arena_open(two_people(ASSIST_NORMAL));
    arena_stand(0, 2.5f, 8);
    arena_stand(1, -0.7f, 5.5f);
    arena_hold(1, ACTION_EARLY, _i);
    arena_hit(0, SHOT_DRIVE, tern_vec3_make(-1.5f, 2.6f, 1), tern_vec3_make(0, 3, -15));
    arena_run(SECOND / 4);
    ck_assert_int_eq(arena.now.players[1].chance->volley, _i);
}

/* Side 0 is well off the T, and side 1 runs into them on the way to a drop. */
TEST_LOOP(moving_into_the_way_is_no_effort_to_clear, 2)
{
    arena_open(two_people(ASSIST_OFF));
    arena_stand(0, 0, 7.8f);
    arena_stand(1, 0, 9);
    arena_hit(0, SHOT_DRIVE, tern_vec3_make(0, 2.5f, 1), tern_vec3_make(0, 5, -6));
    arena_push(1, 0, 1);
    arena_push(0, 0, _i ? 0.35f : -0.35f);
    while (arena.now.players[1].athlete->blocked < 0.15f && arena.now.rally->phase == PHASE_RALLY)
        arena_run(1);
    arena_hold(1, ACTION_APPEAL, true);
    ck_assert_int_eq(arena_await(EVENT_RULING).ruling.cause,
                     _i ? CAUSE_PATH_BLOCKED : CAUSE_NO_EFFORT);
}
