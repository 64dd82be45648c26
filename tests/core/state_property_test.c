/* Random changes to the state stack, from outside and from inside components, while each state's
 * world is driven against its own model. */
#include "core/model/model.h"
#include "support/allocator.h"
#include "support/test.h"

#include <tern/state.h>

enum {
    DEEPEST = 5,
    MOST_WAITING = 8,
    MOST_EVENTS = 4 * MOST_WAITING + DEEPEST
};

typedef enum hook {
    ENTER,
    SUSPEND,
    RESUME,
    EXIT
} hook;

typedef struct event {
    hook hook;
    int id;
} event;

typedef struct screen {
    int id;
    model *model;
} screen;

static tern_app *app;
static tern_random dice;

/* The stack as it will be once the waiting changes are applied, and the hooks on the way there. */
static int planned[DEEPEST], depth, last_id, waiting;
static event expected[MOST_EVENTS];
static int expected_count, expected_seen;
static bool ticking;
static int changes_from_components;

static void expect(hook which, int id)
{
    expected[expected_count++] = (event){which, id};
}

static void observe(hook which, const tern_state *state)
{
    const screen *self = state->data;
    ck_assert(!ticking);
    ck_assert_int_lt(expected_seen, expected_count);
    ck_assert_int_eq(which, expected[expected_seen].hook);
    ck_assert_int_eq(self->id, expected[expected_seen].id);
    if (++expected_seen == expected_count)
        expected_seen = expected_count = waiting = 0;
}

static uint32_t roll(void *user, uint32_t bound)
{
    return tern_random_below(user, bound);
}

static void change_stack(void);

static void meddle(void *user)
{
    if (tern_random_below(user, 40) == 0) {
        change_stack();
        changes_from_components++;
    }
}

static tern_status enter(tern_state *state)
{
    observe(ENTER, state);
    screen *self = state->data;
    self->model = model_create(state->world, (model_source){roll, meddle, &dice});
    for (int i = 0; i < 100; i++)
        model_operate(self->model);
    return TERN_OK;
}

static void suspend(tern_state *state)
{
    observe(SUSPEND, state);
}

/* Its model has stood still meanwhile, so the world must have too. */
static void resume(tern_state *state)
{
    observe(RESUME, state);
    model_verify(((screen *)state->data)->model);
}

static void leave(tern_state *state)
{
    observe(EXIT, state);
    model_finish(((screen *)state->data)->model);
}

static tern_status tick(tern_state *state)
{
    const screen *self = state->data;
    ck_assert(expected_count == 0 && depth > 0 && self->id == planned[depth - 1]);
    model_before_tick(self->model);
    ticking = true;
    tern_status status = tern_state_tick(state);
    ticking = false;
    model_after_tick(self->model);
    return status;
}

static const tern_state_def screen_def = {.name = "screen",
                                          .size = sizeof(screen),
                                          .enter = enter,
                                          .suspend = suspend,
                                          .resume = resume,
                                          .exit = leave,
                                          .tick = tick};

static void plan_entry(void)
{
    planned[depth++] = last_id;
    expect(ENTER, last_id);
}

static void push(void)
{
    if (depth == DEEPEST)
        return;
    ck_assert_int_eq(tern_app_push(app, &screen_def, &(screen){++last_id}), TERN_OK);
    if (depth > 0)
        expect(SUSPEND, planned[depth - 1]);
    plan_entry();
}

static void pop(void)
{
    ck_assert_int_eq(tern_app_pop(app), depth > 0 ? TERN_OK : TERN_ERROR_STATE);
    if (depth > 0)
        expect(EXIT, planned[--depth]);
    if (depth > 0)
        expect(RESUME, planned[depth - 1]);
}

static void replace(void)
{
    ck_assert_int_eq(tern_app_replace(app, &screen_def, &(screen){++last_id}),
                     depth > 0 ? TERN_OK : TERN_ERROR_STATE);
    if (depth == 0)
        return;
    expect(EXIT, planned[--depth]);
    plan_entry();
}

static void plan_exits(void)
{
    while (depth > 0)
        expect(EXIT, planned[--depth]);
}

static void clear(void)
{
    ck_assert_int_eq(tern_app_clear(app), TERN_OK);
    plan_exits();
}

static void change_stack(void)
{
    static void (*const changes[])(void) = {push, push, push, push, pop, pop, pop, replace, clear};
    if (waiting++ < MOST_WAITING)
        changes[tern_random_below(&dice, TERN_COUNT(changes))]();
}

static void tick_app(void)
{
    if (depth == 0)
        push();
    ck_assert_int_eq(tern_app_tick(app), TERN_OK);
    ck_assert_int_eq(expected_count, 0);
    waiting = 0;
    for (int i = 0; i < depth; i++)
        ck_assert_int_eq(((screen *)tern_app_state(app, i)->data)->id, planned[depth - 1 - i]);
    ck_assert_ptr_null(tern_app_state(app, depth));
}

TEST_LOOP(random_state_changes_agree_with_the_model_and_leak_nothing, 4)
{
    test_allocator counter;
    test_allocator_init(&counter);
    dice.state = _i;
    changes_from_components = 0;
    app = tern_app_create(&(tern_app_desc){.world = {_i, .allocator = counter.allocator}}, NULL);

    for (int i = 0; i < 400; i++) {
        while (tern_random_below(&dice, 10) == 0)
            change_stack();
        tick_app();
    }
    plan_exits();
    tern_app_destroy(app);

    ck_assert_int_eq(expected_count, 0);
    ck_assert_int_gt(changes_from_components, 5);
    ck_assert_uint_eq(counter.live_blocks, 0);
}
