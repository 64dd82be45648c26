#include "arena.h"

#include "sim/ground.h"
#include "squash/balance/pilot.h"

TEST_FIXTURE(arena_close, arena_close)

static void open_alone(Mode mode)
{
    Setup setup = setup_default();
    setup.mode = mode;
    arena_open(setup);
    ck_assert(TERN_IS_NULL(arena.now.players[1].entity));
}

static Choice aim_at_target(const Pilot *pilot, const Sight *sight, const PlayerState *self)
{
    (void)pilot, (void)self;
    tern_vec3 target = sight->target;
    Stroke stroke = target.z < 3 ? STROKE_DROP : target.z > 7.5f ? STROKE_LOB : STROKE_DRIVE;
    return (Choice){stroke, target.x * sight->marker.x > 0 ? LINE_TIGHT : LINE_ACROSS,
                    target.z > 6.5f ? 0.9f : 0.6f};
}

static void practise(DrillKind drill, Script script)
{
    arena_open(setup_practice(drill));
    Pilot pilot = {&script};
    while (!match_finished(arena.match)) {
        pilot_play(&pilot, &arena.now, &arena.input.players[0]);
        arena_run(1);
    }
}

TEST_LOOP(a_drill_rewards_aiming_at_the_target_and_ends_on_time, DRILL_COUNT)
{
    practise(_i, (Script){.choose = aim_at_target, .eagerness = _i == DRILL_VOLLEYS});
    const Practice *practice = arena.now.practice;
    ck_assert_float_eq_tol((float)tern_world_ticks(arena.world) / SECOND, _i ? 60 : 90, 0.1f);
    ck_assert_int_ge(practice->hits, 10);
    ck_assert_int_ge(practice->best_streak, 3);
    ck_assert_int_gt(practice->points, 100 * practice->hits);
    ck_assert_int_ge(course_medals(arena.now.course, practice->points), 1);
}

TEST(the_volley_drill_counts_no_ball_that_has_bounced)
{
    practise(DRILL_VOLLEYS, (Script){.choose = aim_at_target});
    const Tally *tally = &arena.now.statistics->sides[0];
    ck_assert_int_gt(tally->shots[SHOT_DRIVE] + tally->shots[SHOT_CROSS], 10);
    ck_assert_int_le(arena.now.practice->hits, tally->shots[SHOT_VOLLEY]);
}

TEST(a_good_shot_that_one_cannot_get_back_is_no_error)
{
    open_alone(MODE_PRACTICE);
    arena_stand(0, -2.5f, 9);
    arena_hit(0, SHOT_DROP, tern_vec3_make(2, 1, 2), tern_vec3_make(0, 2, -8));
    for (int ruling = 0; ruling < 2; ruling++)
        ck_assert_int_eq(arena_await(EVENT_RULING).ruling.cause, CAUSE_SECOND_BOUNCE);
    ck_assert_int_eq(arena.now.statistics->sides[0].errors, 0);
    arena_hit(0, SHOT_DROP, tern_vec3_make(2, 0.3f, 2), tern_vec3_make(0, 0, -20));
    arena_await(EVENT_RULING);
    ck_assert_int_eq(arena.now.statistics->sides[0].errors, 1);
}

TEST(an_idle_player_is_fed_ball_after_ball_and_scores_nothing)
{
    open_alone(MODE_PRACTICE);
    arena_run(30 * SECOND);
    ck_assert_int_gt(arena.now.statistics->rallies, 5);
    ck_assert_int_eq(arena.now.practice->points, 0);
}

static void follow_instruction(Beginner *pupil, Topic topic)
{
    const PlayerState *self = &arena.now.players[0];
    pupil->key = topic == TOPIC_DROP ? ACTION_DROP : topic == TOPIC_LOB ? ACTION_LOB : ACTION_DRIVE;
    if (topic == TOPIC_MOVE) {
        tern_vec3 way = ground_between(self->position, arena.now.target->centre);
        arena_push(0, way.x, -way.z);
    } else if (topic == TOPIC_TIMING) {
        arena_push(0, 0, 0);
        arena_hold(0, ACTION_DRIVE, self->chance->open && self->chance->seconds > SWING_SECONDS);
    } else {
        arena_let_play(pupil);
    }
    if (topic == TOPIC_AIM)
        tern_controls_set_axis(&arena.input.players[0], AXIS_AIM,
                               -side_of(arena.now.ball_position.x));
}

TEST(doing_as_told_finishes_the_tutorial_in_about_a_minute)
{
    open_alone(MODE_TUTORIAL);
    Beginner pupil = {0};
    for (int tick = 0; tick < 80 * SECOND; tick++) {
        follow_instruction(&pupil, arena.now.lesson->topic);
        arena_run(1);
    }
    ck_assert_int_eq(arena.now.lesson->topic, TOPIC_COUNT);
    ck_assert(match_finished(arena.match));
}

TEST(a_lesson_waits_for_the_shot_that_it_teaches)
{
    open_alone(MODE_TUTORIAL);
    Beginner pupil = {0};
    for (int tick = 0; tick < 80 * SECOND; tick++) {
        Topic topic = arena.now.lesson->topic;
        follow_instruction(&pupil, topic < TOPIC_DROP ? topic : TOPIC_RETURN);
        arena_run(1);
    }
    ck_assert_int_eq(arena.now.lesson->topic, TOPIC_DROP);
}
