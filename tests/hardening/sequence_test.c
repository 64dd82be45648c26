#include "sweep.h"

TEST_FIXTURE(sweep_open, sweep_close)

#define TWEEN                                              \
    NEEDED(&(tern_tween){"matrix.position",                \
                         {.vec3 = VECTOR},                 \
                         .seconds = NUMBER(1),             \
                         .ease = CHOICE(TERN_EASE_SMOOTH), \
                         .loop = CHOICE(TERN_TWEEN_ONCE),  \
                         .pause = NUMBER(0)})

TEST(tweens_and_speech_refuse_bad_arguments)
{
    SURVIVES(tern_ease(ANY_COUNT(TERN_EASE_OUT_ELASTIC), ANY_NUMBER(0.5F)));
    GIVES(tern_tween_start(WORLD, ENTITY, TWEEN).slot);
    FAILS(tern_say(WORLD, ENTITY, TEXT("Hello"), NUMBER(1)));
}

/* A step can only be called in an update, so each row runs as the one step of a component. */
static void (*row)(tern_sequence *sequence);

static void actor_update(const tern_step *step, void *state)
{
    TERN_SEQUENCE (sequence, step, state)
        row(sequence);
}

static const tern_component_def actor_def = {
    TERN_TYPE(tern_sequence_progress, "actor", TERN_FIELD(tern_sequence_progress, step)),
    .listens = {&tern_wake_def, &tern_arrived_def, &tern_go_to_def},
    .update = actor_update,
};

/* With good arguments, which come first, the step must report nothing. A bad step ends, which
 * changes the state, so after that the world need only go on. */
static void sweep_step(const char *name)
{
    bool good = true;
    for (sweep_begin(SIGN_NONE, name); sweep_next_attempt(); good = false) {
        const tern_component actor = tern_attach(stage.world, stage.own.ball, &actor_def, NULL);
        ck_assert_int_eq(tern_world_tick(stage.world), TERN_OK);
        tern_detach(stage.world, actor);
        sweep_judge(good && stage_has_error());
    }
}

#define AS_STEP(name, ...)                          \
    static void name##_row(tern_sequence *sequence) \
    {                                               \
        __VA_ARGS__;                                \
    }                                               \
    TEST(name##_survives_bad_arguments)             \
    {                                               \
        row = name##_row;                           \
        sweep_step(#name);                          \
    }
#define SUCCEEDS(call) (void)(call)
#define SEQUENCE OPTIONAL(sequence)

AS_STEP(doing, SUCCEEDS(tern_sequence_do(SEQUENCE)))
AS_STEP(waiting, SUCCEEDS(tern_sequence_wait(SEQUENCE, ANY_NUMBER(1))))
AS_STEP(polling, SUCCEEDS(tern_sequence_until(SEQUENCE, false)))
AS_STEP(awaiting, SUCCEEDS(tern_sequence_await(SEQUENCE, OPTIONAL(&tern_arrived_def))))
AS_STEP(walking, SUCCEEDS(tern_sequence_walk(SEQUENCE, ANY_ENTITY,
                                             OPTIONAL(&(tern_go_to){.distance = ANY_NUMBER(1)}))))
AS_STEP(saying, SUCCEEDS(tern_sequence_say(SEQUENCE, ANY_ENTITY, ANY_TEXT("Hi"), ANY_NUMBER(1))))
AS_STEP(tweening, SUCCEEDS(tern_sequence_tween(SEQUENCE, ANY_ENTITY,
                                               OPTIONAL(&(tern_tween){"matrix.position.y",
                                                                      {{ANY_NUMBER(1)}},
                                                                      .seconds = ANY_NUMBER(1)}))))
AS_STEP(marking, SUCCEEDS(tern_sequence_mark(SEQUENCE)))
AS_STEP(repeating, SUCCEEDS(tern_sequence_repeat(SEQUENCE, ANY_COUNT(2))))

TEST(a_sequence_outside_an_update_does_nothing)
{
    SURVIVES(tern_sequence_pass(OPTIONAL(&(tern_sequence){0})));
    SURVIVES(tern_sequence_startup(NULL, NULL));
}
