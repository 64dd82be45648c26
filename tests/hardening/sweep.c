#include "sweep.h"

#include <float.h>
#include <string.h>

enum {
    MAX_ARGUMENTS = 32,
    LONG_TEXT_SIZE = 70000,
    UNSPOILED = -1,
};

/* A row's first attempt is the good one, and finds its arguments and how many values each has. */
static struct {
    const char *row;
    sweep_sign sign;
    int arguments[MAX_ARGUMENTS];
    int value_counts[MAX_ARGUMENTS];
    int argument_count;
    bool begun;
    int spoiled; /* An index into `arguments`, or UNSPOILED. */
    int value;
    const char *value_name;
    sweep_duty duty;
    uint64_t hash;
} sweep;

static void (*prepare_stage)(void);
static int faults;

void sweep_prepare_with(void (*prepare)(void))
{
    prepare_stage = prepare;
}

void sweep_open(void)
{
    prepare_stage = NULL;
    faults = 0;
    stage_enter_folder();
}

void sweep_close(void)
{
    stage_leave_folder();
    ck_assert_msg(faults == 0, "%d attempts went wrong, as listed above", faults);
}

static void fault(const char *what)
{
    faults++;
    if (sweep.spoiled == UNSPOILED)
        fprintf(stderr, "%s, with good arguments, %s: %s\n", sweep.row, what, stage_message());
    else
        fprintf(stderr, "%s, with %s for one argument, %s\n", sweep.row, sweep.value_name, what);
}

void sweep_begin(sweep_sign sign, const char *row)
{
    memset(&sweep, 0, sizeof sweep);
    sweep.row = row;
    sweep.sign = sign;
    sweep.spoiled = UNSPOILED;
}

bool sweep_next_attempt(void)
{
    if (sweep.begun) {
        stage_play();
        if (!stage_strike())
            fault("leaks");
        if (sweep.spoiled == UNSPOILED || ++sweep.value == sweep.value_counts[sweep.spoiled]) {
            sweep.spoiled++;
            sweep.value = 0;
        }
        if (sweep.spoiled == sweep.argument_count)
            return false;
    }
    sweep.begun = true;
    stage_build();
    if (prepare_stage)
        prepare_stage();
    sweep.hash = tern_world_hash(stage.world);
    return true;
}

void sweep_judge(bool refused)
{
    if (sweep.spoiled == UNSPOILED) {
        if (refused)
            fault("is refused");
        return;
    }
    bool required = sweep.duty != MAY_ACCEPT;
    bool has_message = sweep.sign == SIGN_RESULT_AND_MESSAGE || sweep.sign == SIGN_MESSAGE;
    bool can_tell = sweep.sign != SIGN_NONE &&
                    !(sweep.sign == SIGN_MESSAGE && sweep.duty == MUST_REFUSE_SILENTLY);
    if (required && can_tell && !refused)
        fault("is accepted");
    else if (sweep.duty == MUST_REFUSE && has_message && !stage_has_error())
        fault("leaves no message");
    if ((refused || required) && tern_world_hash(stage.world) != sweep.hash)
        fault("changes the world");
}

/* Which of its bad values an argument has in this attempt, or UNSPOILED. Null comes first, and
 * those from `required` on may always be accepted. */
static int choose(int argument, const char *const *names, int required, sweep_duty duty)
{
    if (sweep.spoiled == UNSPOILED) {
        ck_assert_int_lt(sweep.argument_count, MAX_ARGUMENTS);
        sweep.arguments[sweep.argument_count] = argument;
        while (*names++)
            sweep.value_counts[sweep.argument_count]++;
        sweep.argument_count++;
    }
    if (sweep.spoiled == UNSPOILED || sweep.arguments[sweep.spoiled] != argument)
        return UNSPOILED;
    if (duty == NULL_IS_GOOD)
        duty = sweep.value == 0 ? MAY_ACCEPT : MUST_REFUSE;
    sweep.duty = sweep.value < required ? duty : MAY_ACCEPT;
    sweep.value_name = names[sweep.value];
    return sweep.value;
}

bool spoil_pointer(int argument, sweep_duty duty)
{
    return choose(argument, TERN_NAMES("NULL"), 1, duty) != UNSPOILED;
}

/* The body of a function that gives a handle of the type `T`. */
#define SPOIL_HANDLE(T, good, foreign, name, duty)                                             \
    const T values[] = {{0, 0}, stage.stale.name, stage.dying.name, foreign, {UINT32_MAX, 1}}; \
    int value = choose(argument,                                                               \
                       TERN_NAMES("a null handle", "a stale handle", "a destroyed handle",     \
                                  "another world's handle", "a made-up handle"),               \
                       TERN_COUNT(values), duty);                                              \
    return value == UNSPOILED ? (good) : values[value]

tern_entity spoil_entity(int argument, tern_entity good, tern_entity foreign, sweep_duty duty)
{
    SPOIL_HANDLE(tern_entity, good, foreign, entity, duty);
}

tern_component spoil_component(int argument)
{
    SPOIL_HANDLE(tern_component, stage.own.spin, stage.other.spin, component, MUST_REFUSE);
}

tern_data spoil_data(int argument)
{
    SPOIL_HANDLE(tern_data, stage.own.data, stage.other.data, data, MUST_REFUSE);
}

tern_timer spoil_timer(int argument)
{
    SPOIL_HANDLE(tern_timer, stage.own.timer, stage.other.timer, timer, MUST_REFUSE);
}

float spoil_number(int argument, float good, sweep_duty duty)
{
    const float values[] = {NAN, INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, 1e12F, FLT_TRUE_MIN};
    int value = choose(argument,
                       TERN_NAMES("NaN", "infinity", "-infinity", "3e38", "-3e38", "1e12", "1e-45"),
                       3, duty);
    return value == UNSPOILED ? good : values[value];
}

uint64_t spoil_whole(int argument, uint64_t good, uint64_t largest, sweep_duty duty)
{
    const uint64_t values[] = {largest, largest + 1, UINT64_MAX, 0};
    int value =
        choose(argument, TERN_NAMES("the largest", "the sign bit", "all bits", "0"), 3, duty);
    return value == UNSPOILED ? good : values[value];
}

const char *spoil_text(int argument, const char *good, sweep_duty duty)
{
    static char long_text[LONG_TEXT_SIZE];
    const char *const values[] = {NULL, long_text, "", "%s%n\n\xff\xf0\x9f"};
    if (!long_text[0])
        memset(long_text, 'x', sizeof long_text - 1);
    int value = choose(argument,
                       TERN_NAMES("NULL", "a very long text", "an empty text", "unprintable text"),
                       2, duty);
    return value == UNSPOILED ? good : values[value];
}
