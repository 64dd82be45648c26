/* Sequences written in C. */
#include "fixture.h"

#include <string.h>

TEST_FIXTURE(open_world, close_world)

typedef struct Actor {
    tern_sequence_progress progress;
    int done;
} Actor;

static void (*script)(tern_sequence *sequence, const tern_step *step, Actor *actor);
static int updates;
static tern_entity other;

static void actor_update(const tern_step *step, void *state)
{
    Actor *actor = state;
    updates++;
    TERN_SEQUENCE (sequence, step, &actor->progress)
        script(sequence, step, actor);
}

#define ACTOR_TYPE(name)                                                               \
    TERN_TYPE(Actor, name, TERN_STRUCT(Actor, progress, &tern_sequence_progress_type), \
              TERN_FIELD(Actor, done)),                                                \
        .update = actor_update

static const tern_component_def Actor_def = {
    ACTOR_TYPE("actor"),
    .listens = {&tern_wake_def, &tern_arrived_def, &Rang_def},
    .wakes_on_message = true,
    .startup = tern_sequence_startup,
};
static const tern_component_def restless_def = {ACTOR_TYPE("restless")};

static Actor *cast_as(const tern_component_def *def,
                      void (*steps)(tern_sequence *, const tern_step *, Actor *))
{
    const tern_entity entity = tern_spawn(world, "actor");
    script = steps;
    updates = 0;
    tern_attach(world, entity, &Legs_def, NULL);
    return tern_component_state(world, tern_attach(world, entity, def, NULL), def);
}

static Actor *cast(void (*steps)(tern_sequence *, const tern_step *, Actor *))
{
    return cast_as(&Actor_def, steps);
}

static void guard(tern_sequence *sequence, const tern_step *step, Actor *actor)
{
    tern_sequence_walk(sequence, step->entity, &(tern_go_to){.point = {1, 0, 0}});
    tern_sequence_wait(sequence, 2);
    tern_sequence_await(sequence, &Rang_def);
    tern_sequence_say(sequence, step->entity, "Who goes there?", 3);
    actor->done += tern_sequence_do(sequence);
}

TEST(a_guard_walks_waits_listens_speaks_and_acts_in_that_order)
{
    const Actor *actor = cast(guard);
    tern_attach(world, tern_spawn(world, "audience"), &Ear_def, NULL);
    run(2 * SECOND);
    ck_assert_float_eq_tol(position_of("actor").x, 1, 0.02F);
    tern_send(world, named("actor"), &Rang_def, NULL);
    run(5 * SECOND);
    ck_assert_str_eq(speech_of("actor"), "");
    tern_send(world, named("actor"), &Rang_def, NULL);
    run(3 * SECOND);
    ck_assert_str_eq(speech_of("actor"), "Who goes there?");
    ck_assert_int_eq(actor->done, 0);
    run(1);
    ck_assert_str_eq(speech_of("actor"), "");
    ck_assert_int_eq(actor->done, 1);
    tern_send(world, named("actor"), &Rang_def, NULL);
    run(SECOND);
    ck_assert(actor->progress.ended && actor->done == 1);
    ck_assert_int_eq(TERN_COMPONENT(world, named("audience"), Ear)->sequences_ended, 1);
    ck_assert_int_eq(errors_logged + warnings_logged, 0);
}

static void wait_and_listen(tern_sequence *sequence, const tern_step *step, Actor *actor)
{
    (void)step;
    actor->done += tern_sequence_wait(sequence, 2);
    actor->done += tern_sequence_await(sequence, &Rang_def) != NULL;
}

TEST(a_sequence_is_not_called_while_it_waits)
{
    const Actor *actor = cast(wait_and_listen);
    run(2 * SECOND);
    ck_assert(updates == 1 && actor->done == 0);
    run(1);
    ck_assert(updates == 2 && actor->done == 1);
    run(10 * SECOND);
    ck_assert_int_eq(updates, 2);
}

static void beat(tern_sequence *sequence, const tern_step *step, Actor *actor)
{
    (void)step;
    tern_sequence_wait(sequence, 0.5F);
    actor->done += tern_sequence_do(sequence);
    tern_sequence_repeat(sequence, TERN_FOREVER);
}

TEST_LOOP(a_repeat_loses_no_time_whether_or_not_the_component_sleeps, 2)
{
    const Actor *actor = cast_as(_i ? &Actor_def : &restless_def, beat);
    run(10 * SECOND);
    ck_assert_int_eq(actor->done, 19);
    run(1);
    ck_assert_int_eq(actor->done, 20);
}

static void two_loops(tern_sequence *sequence, const tern_step *step, Actor *actor)
{
    (void)step;
    actor->done += 100 * tern_sequence_do(sequence);
    for (uint32_t times = 2; times <= 3; times++) {
        tern_sequence_mark(sequence);
        actor->done += tern_sequence_do(sequence);
        tern_sequence_repeat(sequence, times);
    }
    tern_sequence_repeat(sequence, 4);
}

TEST(loops_nest_and_an_empty_round_takes_a_tick)
{
    const Actor *actor = cast(two_loops);
    run(1);
    ck_assert_int_eq(actor->done, 101);
    run(SECOND);
    ck_assert(actor->done == 4 * 105 && actor->progress.ended && errors_logged == 0);
}

static int marks;

static void deep_loops(tern_sequence *sequence, const tern_step *step, Actor *actor)
{
    (void)step;
    for (int i = 0; i < marks; i++)
        tern_sequence_mark(sequence);
    actor->done += tern_sequence_do(sequence);
    for (int i = 0; i <= TERN_SEQUENCE_DEPTH; i++)
        tern_sequence_repeat(sequence, 2);
}

TEST_LOOP(a_loop_that_nests_too_deep_is_an_error, TERN_SEQUENCE_DEPTH + 2)
{
    const Actor *actor = cast(deep_loops);
    marks = _i;
    run(SECOND);
    ck_assert(actor->progress.ended && actor->done == 1 << TERN_SEQUENCE_DEPTH);
    assert_contains(last_error(), "loops nest more than 4 deep");
}

static void count_rings(tern_sequence *sequence, const tern_step *step, Actor *actor)
{
    (void)step;
    const tern_message *rang = tern_sequence_await(sequence, &Rang_def);
    if (rang)
        actor->done += ((const Rang *)rang->payload)->times;
    tern_sequence_repeat(sequence, TERN_FOREVER);
}

TEST(each_message_of_a_tick_ends_one_step)
{
    const Actor *actor = cast(count_rings);
    for (int times = 1; times <= 4; times *= 2)
        TERN_SEND(world, named("actor"), Rang, .times = times);
    run(5);
    ck_assert_int_eq(actor->done, 7);
}

static void until_told(tern_sequence *sequence, const tern_step *step, Actor *actor)
{
    actor->done += tern_sequence_until(sequence, step->tick == 10);
}

TEST(a_condition_is_tested_in_every_tick_until_it_holds)
{
    const Actor *actor = cast(until_told);
    run(SECOND);
    ck_assert(actor->done == 1 && updates == 11);
}

TEST(a_wait_that_runs_out_while_disabled_ends_on_enabling)
{
    const Actor *actor = cast(wait_and_listen);
    run(SECOND);
    tern_entity_set_enabled(world, named("actor"), false);
    run(3 * SECOND);
    ck_assert_int_eq(actor->done, 0);
    tern_entity_set_enabled(world, named("actor"), true);
    run(1);
    ck_assert_int_eq(actor->done, 1);
}

TEST(a_copy_made_in_mid_wait_waits_for_itself)
{
    const Actor *actor = cast(wait_and_listen);
    run(SECOND);
    const tern_entity copy =
        tern_spawn_with(world, &(tern_spawn_desc){.prototype = named("actor")});
    run(2 * SECOND);
    ck_assert(actor->done == 1 && TERN_COMPONENT(world, copy, Actor)->done == 0);
    run(1);
    ck_assert_int_eq(TERN_COMPONENT(world, copy, Actor)->done, 1);
}

static tern_vec3 goal;

static void send_other(tern_sequence *sequence, const tern_step *step, Actor *actor)
{
    (void)step;
    actor->done += tern_sequence_walk(sequence, other, &(tern_go_to){.point = goal});
}

static const Actor *direct_walk(bool own, tern_vec3 point)
{
    const Actor *actor = cast(send_other);
    goal = point;
    other = own ? named("actor") : tern_spawn(world, "walker");
    if (!own)
        tern_attach(world, other, &Legs_def, NULL);
    return actor;
}

static void assert_arrived(const Actor *actor)
{
    ck_assert(actor->done == 1 && !actor->progress.failed);
    ck_assert_float_lt(tern_vec3_distance(tern_entity_position(world, other), goal), 0.02F);
}

TEST(a_walk_does_not_take_the_answer_to_an_earlier_one_for_its_own)
{
    const Actor *actor = direct_walk(true, (tern_vec3){1, 0, 0});
    TERN_SEND(world, other, tern_go_to, .point = {-9, 0, 0});
    run(SECOND / 2);
    ck_assert_int_eq(actor->done, 0);
    run(SECOND);
    assert_arrived(actor);
}

TEST_LOOP(a_walk_with_no_way_fails_with_a_warning, 2)
{
    const Actor *actor = direct_walk(_i, (tern_vec3){0, -1, 0});
    run(10);
    ck_assert(actor->done == 1 && actor->progress.failed && warnings_logged == 1);
}

TEST(a_walker_that_dies_on_the_way_ends_the_step_with_an_error)
{
    const Actor *actor = direct_walk(false, (tern_vec3){9, 0, 0});
    run(SECOND / 2);
    tern_destroy(world, other);
    run(SECOND);
    ck_assert(actor->done == 1 && actor->progress.failed && errors_logged == 1);
    assert_contains(last_error(), "step 1 of \"actor\" on");
    assert_contains(last_error(), "the walker is gone");
}

TEST(a_walker_that_does_not_listen_ends_the_step_with_an_error)
{
    const Actor *actor = cast(send_other);
    other = tern_spawn(world, "statue");
    run(1);
    ck_assert(actor->done == 1 && actor->progress.failed);
    assert_contains(last_error(), "nothing on it listens for \"go_to\"");
}

TEST_LOOP(a_walk_outlasts_the_disabling_of_either_entity_at_any_moment, 24)
{
    const Actor *actor = direct_walk(_i % 3 == 2, (tern_vec3){0.1F, 0, 0});
    const tern_entity paused = _i % 3 ? other : named("actor");
    run(1 + _i / 3);
    tern_entity_set_enabled(world, paused, false);
    run(2 * SECOND);
    tern_entity_set_enabled(world, paused, true);
    run(2 * SECOND);
    assert_arrived(actor);
}

static void await_the_unheard(tern_sequence *sequence, const tern_step *step, Actor *actor)
{
    (void)step;
    tern_sequence_await(sequence, &tern_died_def);
    actor->done += tern_sequence_do(sequence);
}

TEST(awaiting_what_the_component_does_not_listen_for_is_an_error)
{
    const Actor *actor = cast(await_the_unheard);
    run(1);
    ck_assert(actor->done == 1 && actor->progress.failed);
    assert_contains(last_error(), "does not listen for \"died\"");
}

static const tern_component_def deaf = {ACTOR_TYPE("deaf"), .listens = {&Rang_def},
                                        .wakes_on_message = true};
static const tern_component_def parallel = {ACTOR_TYPE("parallel"), .parallel = true};

TEST(a_component_that_could_never_wake_or_runs_in_parallel_is_refused)
{
    cast_as(&deaf, beat);
    tern_broadcast(world, &Rang_def, NULL);
    run(1);
    assert_contains(last_error(), "must listen for tern_wake_def");
    const Actor *actor = cast_as(&parallel, two_loops);
    run(1);
    ck_assert_int_eq(actor->done, 0);
}

static void vanish(tern_sequence *sequence, const tern_step *step, Actor *actor)
{
    (void)actor;
    if (tern_sequence_do(sequence))
        tern_destroy(step->world, step->entity);
    if (tern_sequence_do(sequence))
        tern_spawn(step->world, "ghost");
}

TEST(no_step_runs_after_one_that_destroys_the_entity)
{
    cast(vanish);
    run(2);
    ck_assert(tern_entity_count(world) == 0 && errors_logged == 0);
}

TEST(a_new_line_replaces_the_old_one_and_has_its_own_time)
{
    const tern_entity speaker = tern_spawn(world, "speaker");
    ck_assert_int_eq(tern_say(world, speaker, "One", 1), TERN_OK);
    run(SECOND / 2);
    ck_assert_int_eq(tern_say(world, speaker, "Two", 1), TERN_OK);
    char too_long[TERN_SPEECH_SIZE + 1] = "";
    memset(too_long, 'a', TERN_SPEECH_SIZE);
    ck_assert_int_eq(tern_say(world, speaker, too_long, 1), TERN_ERROR_ARGUMENT);
    run(SECOND);
    ck_assert_str_eq(speech_of("speaker"), "Two");
    run(1);
    ck_assert_str_eq(speech_of("speaker"), "");
    ck_assert_uint_eq(tern_entity_components(world, speaker, NULL, 0), 0);
}
