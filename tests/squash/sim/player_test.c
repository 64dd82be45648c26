#include "arena.h"

#include "sim/craft.h"
#include "sim/ground.h"

TEST_FIXTURE(arena_close, arena_close)

/* Sends side 1 an easy ball on the left or the right, and waits until they see it. */
static const Chance *send_sitter(Assist assists, float side)
{
    arena_open(two_people(assists));
    arena_stand(0, -side * 2.5f, 8);
    arena_stand(1, side * 0.7f, 6.2f);
    arena_hit(0, SHOT_DRIVE, tern_vec3_make(side * 1.5f, 2, 1), tern_vec3_make(0, 3, -13));
    arena_run(1);
    ck_assert(arena.now.players[1].chance->open);
    return arena.now.players[1].chance;
}

/* Holds a key for `held` seconds, and lets go `late` seconds after the right moment. */
static void swing(const Chance *chance, Action key, float held, float late)
{
    while (chance->seconds > SWING_SECONDS - late + held)
        arena_run(1);
    arena_hold(1, key, true);
    while (chance->seconds > SWING_SECONDS - late)
        arena_run(1);
    arena_hold(1, key, false);
}

static Shot return_sitter(float held, float late)
{
    const Chance *chance = send_sitter(ASSIST_OFF, -1);
    arena_stand(1, chance->stance.x, chance->stance.z);
    swing(chance, ACTION_DRIVE, held, late);
    return arena_await(EVENT_SHOT).shot;
}

TEST(timing_decides_the_quality_and_the_player_is_told)
{
    Shot clean = return_sitter(0, 0), early = return_sitter(0, -0.25f),
         late = return_sitter(0, 0.13f);
    ck_assert_int_eq(clean.verdict, VERDICT_PERFECT);
    ck_assert_int_eq(early.verdict, VERDICT_EARLY);
    ck_assert_int_eq(late.verdict, VERDICT_LATE);
    ck_assert_float_gt(clean.quality, early.quality + 0.2f);
    ck_assert_float_gt(clean.quality, late.quality + 0.1f);
}

TEST(a_press_half_a_second_early_still_meets_the_ball_but_not_a_second_early)
{
    ck_assert_int_eq(return_sitter(0, -0.45f).side, 1);
    swing(send_sitter(ASSIST_OFF, -1), ACTION_DRIVE, 0, -1);
    ck_assert_int_eq(arena_await(EVENT_MISS).side, 1);
}

TEST(holding_the_key_adds_power)
{
    float tapped = tern_vec3_length(return_sitter(0, 0).velocity);
    float held = tern_vec3_length(return_sitter(0.5f, 0).velocity);
    ck_assert_float_gt(held, tapped * 1.4f);
}

TEST(the_racket_meets_the_ball_where_and_when_the_swing_said)
{
    swing(send_sitter(ASSIST_OFF, 1), ACTION_DRIVE, 0.2f, -0.05f);
    arena_run(1);
    Swing promised = *arena.now.players[1].swing;
    uint64_t then = tern_world_ticks(arena.world);
    Shot shot = arena_await(EVENT_SHOT).shot;
    ck_assert_float_lt(tern_vec3_distance(shot.from, promised.contact), 0.01f);
    ck_assert_float_eq_tol((float)(tern_world_ticks(arena.world) - then) / SECOND,
                           promised.contact_in, 0.02f);
    ck_assert(!shot.backhand);
    ck_assert(return_sitter(0, 0).backhand);
}

TEST_LOOP(each_key_plays_its_shot, STROKE_COUNT)
{
    static const ShotKind kinds[] = {SHOT_DRIVE, SHOT_DROP, SHOT_LOB, SHOT_BOAST, SHOT_KILL};
    swing(send_sitter(ASSIST_NORMAL, 1), (Action)_i, 0.1f, 0);
    ck_assert_int_eq(arena_await(EVENT_SHOT).shot.kind, kinds[_i]);
}

TEST(a_direction_held_through_the_swing_aims_and_does_not_pull_the_player_away)
{
    const Chance *chance = send_sitter(ASSIST_NORMAL, 1);
    arena_hold(1, ACTION_DRIVE, true);
    arena_run(SECOND / 3);
    arena_push(1, -1, 0);
    swing(chance, ACTION_DRIVE, 0, 0);
    Shot shot = arena_await(EVENT_SHOT).shot;
    ck_assert_int_eq(shot.kind, SHOT_CROSS);
    ck_assert_int_eq(shot.verdict, VERDICT_PERFECT);
}

TEST_LOOP(only_the_assist_plays_a_ball_for_a_key_that_is_never_let_go, 2)
{
    send_sitter(_i ? ASSIST_NORMAL : ASSIST_OFF, 1);
    arena_hold(1, ACTION_DRIVE, true);
    arena_await(EVENT_RULING);
    ck_assert_int_eq(arena.now.statistics->sides[1].shots[SHOT_DRIVE], _i);
}

TEST_LOOP(both_serves_are_good_from_both_boxes, 4)
{
    arena_open(two_people(ASSIST_NORMAL));
    arena_push(0, _i & 1 ? -1 : 0, 0);
    arena_run(SECOND);
    arena_hold(0, _i & 2 ? ACTION_LOB : ACTION_DRIVE, true);
    arena_run(1);
    arena.input.players[0].held = 0;
    Shot serve = arena_await(EVENT_SHOT).shot;
    ck_assert_int_eq(serve.feet.x < 0, _i & 1);
    ck_assert_int_eq(tern_vec3_length(serve.velocity) < 20, (_i & 2) != 0);
    ck_assert_int_eq(arena_await(EVENT_RULING).ruling.cause, CAUSE_SECOND_BOUNCE);
}

TEST(position_and_balance_each_spoil_a_shot_in_their_own_name)
{
    arena_open(two_people(ASSIST_OFF));
    const Physique *physique = &TERN_GET(arena.world, arena.now.players[0].entity, Tuning)->player;
    const Flaws *flaws = &TERN_GET(arena.world, arena.now.players[0].entity, Craft)->flaws;
    const Posture easy = {
        .top_speed = physique->top_speed, .feet = {1, 0, 6}, .ball = {1.9f, 0.6f, 6}, .stamina = 1};
    Posture spoiled[] = {easy, easy, easy, easy};
    spoiled[0].feet.x = 0;
    spoiled[1].feet.x = 1.7f;
    spoiled[2].running_speed = physique->top_speed;
    spoiled[3].stamina = 0.1f;
    ck_assert_float_eq(quality_of(&easy, flaws).value, 1);
    for (unsigned i = 0; i < TERN_COUNT(spoiled); i++) {
        ck_assert_int_eq(quality_of(&spoiled[i], flaws).verdict, VERDICT_STRETCHED + i);
        ck_assert_float_lt(quality_of(&spoiled[i], flaws).value, 0.85f);
    }
}

TEST(a_wide_ball_is_reached_with_a_lunge)
{
    const Chance *chance = send_sitter(ASSIST_OFF, 1);
    arena_stand(1, -0.3f, 6.2f);
    swing(chance, ACTION_DRIVE, 0.3f, 0);
    ck_assert_int_eq(arena_await(EVENT_SHOT).shot.verdict, VERDICT_STRETCHED);
    ck_assert_float_gt(arena.now.players[1].swing->lunge, 0.5f);
}

TEST(a_player_takes_time_to_reach_top_speed)
{
    arena_open(two_people(ASSIST_OFF));
    arena_push(0, 0, 1);
    arena_run(SECOND / 10);
    ck_assert_float_lt(tern_vec3_length(arena.now.players[0].athlete->velocity), 2);
    arena_run(SECOND / 2);
    ck_assert_float_eq_tol(tern_vec3_length(arena.now.players[0].athlete->velocity), 4.5f, 0.5f);
}

TEST(players_pass_through_neither_each_other_nor_the_walls)
{
    arena_open(two_people(ASSIST_OFF));
    tern_random random = {5};
    float nearest = COURT_LENGTH;
    for (int tick = 0; tick < 20 * SECOND; tick++) {
        tern_vec3 way =
            ground_between(arena.now.players[0].position, arena.now.players[1].position);
        arena_push(0, way.x * 4, -way.z * 4);
        if (tick % SECOND == 0)
            arena_push(1, tern_random_range(&random, -1, 1), -1);
        arena_run(1);
        nearest = tern_min(nearest, tern_vec3_length(way));
        if (arena.now.players[1].position.z > COURT_LENGTH - PLAYER_RADIUS + 0.01f)
            ck_abort_msg("a player is in the back wall");
    }
    ck_assert_float_eq_tol(nearest, 2 * PLAYER_RADIUS, 0.03f);
}

TEST(rallies_tire_a_player_and_breaks_restore_them)
{
    arena_open(two_bots(LEVEL_PRO, LEVEL_PRO, 1));
    while (arena.now.rally->shots < 12 || arena.now.rally->phase != PHASE_CALLED)
        arena_await(EVENT_RULING);
    float tired = arena.now.players[0].athlete->stamina;
    ck_assert_float_lt(tired, 0.95f);
    arena_await(EVENT_SHOT);
    ck_assert_float_gt(arena.now.players[0].athlete->stamina, tired);
}
