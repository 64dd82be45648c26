#include "beginner.h"

#include "sim/ground.h"

TEST_FIXTURE(arena_close, arena_close)

static void open_alone(Mode mode)
{
    Setup setup = setup_default();
    setup.mode = mode;
    arena_open(setup);
    ck_assert(TERN_IS_NULL(arena.now.players[1].entity));
}

TEST(practice_rewards_aiming_at_the_target_and_ends_on_time)
{
    open_alone(MODE_PRACTICE);
    Beginner beginner = {0};
    while (!match_finished(arena.match)) {
        tern_vec3 target = arena.now.target->centre;
        beginner.key = target.z < 3 ? ACTION_DROP : target.z > 7.5f ? ACTION_LOB : ACTION_DRIVE;
        beginner_play(&beginner);
        tern_controls_set_axis(&arena.input.players[0], AXIS_AIM, side_of(target.x));
        arena_run(1);
    }
    ck_assert_float_eq_tol((float)tern_world_ticks(arena.world) / SECOND, 90, 0.1f);
    ck_assert_int_ge(arena.now.practice->hits, 10);
    ck_assert_int_ge(arena.now.practice->best_streak, 3);
    ck_assert_int_gt(arena.now.practice->points, 100 * arena.now.practice->hits);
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
        beginner_play(pupil);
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
