/* The types in a modelled world. Each callback checks that the model expected it, with those
 * messages and that data, and may then do some operations of its own. */
#include "core/model/state.h"

enum {
    CALLBACKS_PER_BURST = 5,
    MAX_BURST = 4
};

typedef struct State {
    int unused;
} State;

static int component_with_state(model *m, const void *state)
{
    for (int c = 0; c < COMPONENTS; c++) {
        const model_component *component = &m->now.components[c];
        if (component->life != FREE && !component->shut_down && component->state == state &&
            (component->life == ALIVE || component->started))
            return c;
    }
    model_fail(m, "a component with this state", __FILE__, __LINE__);
}

static void operate_as(model *m, int component)
{
    if (m->phase == ON_DEMAND || m->phase == ENDING || model_choose(m, CALLBACKS_PER_BURST) != 1)
        return;
    m->running = component;
    for (int left = 1 + model_choose(m, MAX_BURST); left > 0; left--)
        model_random_operation(m);
    if (m->phase == UPDATING && m->source.meddle)
        m->source.meddle(m->source.user);
    m->running = NONE;
}

static void expect_data(model *m, const tern_step *step, const model_component *component,
                        size_t row)
{
    for (int t = 0; t < DATA_TYPES; t++) {
        if (!model_needs(component->type, t))
            continue;
        const model_datum *datum = &m->now.data[m->now.entities[component->entity].datum[t]];
        const Value *column = tern_step_data(step, &model_data_defs[t], false);
        EXPECT(m, column && column + row == datum->address);
        EXPECT(m, column[row].number == datum->number);
    }
}

static void expect_inbox(model *m, const tern_step *step, model_component *reader, size_t row)
{
    const tern_message *message = step->inbox, *end = step->inbox + step->inbox_count;
    int kept = 0;
    for (int i = 0; i < reader->letter_count; i++) {
        model_letter letter = reader->letters[i];
        if (letter.held) {
            reader->letters[kept++] = letter;
            continue;
        }
        while (message < end && reader->type == BLOCK && message->row != row)
            message++;
        EXPECT(m, message < end);
        EXPECT(m, message->def == &model_message_defs[letter.type]);
        EXPECT(m, ((const Note *)message->payload)->id == letter.id);
        EXPECT(m, tern_entity_equal(message->sender, letter.sender));
        m->counts.deliveries++;
        message++;
    }
    reader->letter_count = kept;
    for (; message < end; message++)
        EXPECT(m, reader->type == BLOCK && message->row != row);
}

/* Whether an entity that comes back in mid-tick runs in that tick is not promised. */
static bool is_sure_to_run(const model *m, const model_component *component)
{
    return component->life == ALIVE && (component->started || component->due_to_start) &&
           model_enabled(m, component->entity) && !m->now.entities[component->entity].toggled;
}

/* Nobody whose turn lies between the last update and `next`, or the end, was passed over. */
static void expect_none_skipped(const model *m, int next)
{
    for (int c = 0; c < COMPONENTS; c++)
        if (is_sure_to_run(m, &m->now.components[c]) && !m->now.components[c].ran)
            EXPECT(m, !model_is_awake(&m->now.components[c]) ||
                          (next != NONE && !model_runs_before(m, c, next)));
}

static void begin_update(model *m, const tern_step *step, int c, size_t row)
{
    model_component *component = &m->now.components[c];
    EXPECT(m, component->life == ALIVE && model_enabled(m, component->entity));
    EXPECT(m, component->started && !component->ran && model_is_awake(component));
    EXPECT(m, step->tick == m->now.ticks);
    if (m->phase != ON_DEMAND) {
        EXPECT(m, m->phase == STARTING || m->phase == UPDATING);
        EXPECT(m, m->last_run == NONE || model_runs_before(m, m->last_run, c));
        expect_none_skipped(m, c);
        m->phase = UPDATING;
        m->last_run = c;
    }
    component->ran = true;
    m->counts.updates++;
    expect_data(m, step, component, row);
    expect_inbox(m, step, component, row);
}

static void startup(const tern_step *step, void *state)
{
    model *m = TERN_SERVICE(step->world, model);
    model_open_tick(m);
    int c = component_with_state(m, state);
    model_component *component = &m->now.components[c];
    EXPECT(m, m->phase == STARTING);
    EXPECT(m, component->life == ALIVE && model_enabled(m, component->entity));
    EXPECT(m, !component->started);
    EXPECT(m, component->due_to_start || m->now.entities[component->entity].toggled);
    expect_data(m, step, component, 0);
    component->started = true;
    operate_as(m, c);
}

static void update(const tern_step *step, void *state)
{
    model *m = TERN_SERVICE(step->world, model);
    model_open_tick(m);
    int c = component_with_state(m, state);
    const model_component *component = &m->now.components[c];
    EXPECT(m, tern_component_equal(tern_step_component(step), component->handle));
    EXPECT(m, tern_entity_equal(step->entity, m->now.entities[component->entity].handle));
    begin_update(m, step, c, 0);
    operate_as(m, c);
}

static void update_block(const tern_step *step, void *states, size_t count)
{
    model *m = TERN_SERVICE(step->world, model);
    model_open_tick(m);
    for (size_t row = 0; row < count; row++) {
        int c = component_with_state(m, (State *)states + row);
        const model_entity *entity = &m->now.entities[m->now.components[c].entity];
        EXPECT(m, tern_entity_equal(tern_step_entity(step, row), entity->handle));
        begin_update(m, step, c, row);
    }
}

void model_begin_sweep(model *m)
{
    if (m->phase == STARTING || m->phase == UPDATING)
        expect_none_skipped(m, NONE);
    m->phase = SWEEPING;
    for (int e = 0; e < ENTITIES; e++)
        m->now.entities[e].doomed = m->now.entities[e].life == DEAD;
    for (int c = 0; c < COMPONENTS; c++)
        m->now.components[c].doomed = m->now.components[c].life == DEAD;
}

/* Children go before their parents, and an entity's components in reverse run order. */
static bool shuts_down_before(const model *m, int a, int b)
{
    int first = m->now.components[a].entity, second = m->now.components[b].entity;
    if (first == second)
        return model_runs_before(m, b, a);
    return m->now.entities[second].doomed && model_within(m, second, first);
}

static void shutdown(const tern_step *step, void *state)
{
    model *m = TERN_SERVICE(step->world, model);
    if (m->phase != SWEEPING && m->phase != ENDING)
        model_begin_sweep(m);
    int c = component_with_state(m, state);
    model_component *component = &m->now.components[c];
    EXPECT(m, component->life == DEAD && component->started);
    for (int other = 0; component->doomed && other < COMPONENTS; other++) {
        const model_component *waiting = &m->now.components[other];
        if (waiting->doomed && waiting->started && !waiting->shut_down)
            EXPECT(m, !shuts_down_before(m, other, c));
    }
    expect_data(m, step, component, 0);
    component->shut_down = true;
    m->counts.shutdowns++;
    operate_as(m, c);
}

static tern_status copy_token(tern_world *world, void *value)
{
    Value *copy = value;
    copy->token = tern_allocate(&tern_world_options(world)->allocator, 1);
    return copy->token ? TERN_OK : TERN_ERROR_MEMORY;
}

static void free_token(tern_world *world, void *value)
{
    tern_free(&tern_world_options(world)->allocator, ((Value *)value)->token, 1);
}

static const tern_hooks token_hooks = {.copy = copy_token, .destroy = free_token};

const tern_data_def model_data_defs[DATA_TYPES] = {
    {TERN_TYPE(Value, "red", TERN_FIELD(Value, number, .initial = {-1}))},
    {TERN_TYPE(Value, "green", TERN_FIELD(Value, number, .initial = {-2}))},
    {TERN_TYPE(Value, "blue", TERN_FIELD(Value, number, .initial = {-3})),
     .type.hooks = &token_hooks},
};

const tern_message_def model_message_defs[MESSAGE_TYPES] = {
    {TERN_TYPE(Note, "plain", TERN_FIELD(Note, id))},
    {TERN_TYPE(Note, "equal", TERN_FIELD(Note, id))},
    {TERN_TYPE(Note, "urgent", TERN_FIELD(Note, id)), .priority = -1},
};

#define STATE(name) TERN_TYPE(State, name, TERN_FIELD(State, unused))
#define HOOKS .startup = startup, .shutdown = shutdown
#define RED (&model_data_defs[0])
#define GREEN (&model_data_defs[1])
#define BLUE (&model_data_defs[2])
#define PLAIN (&model_message_defs[0])
#define EQUAL (&model_message_defs[1])
#define URGENT (&model_message_defs[2])

const tern_component_def model_component_defs[COMPONENT_TYPES] = {
    [EARLY] = {STATE("early"), HOOKS, .update = update, .priority = 0,
               .needs = {{RED, TERN_ACCESS_WRITE}}, .listens = {PLAIN, EQUAL, URGENT}},
    [OWNER] = {STATE("owner"), HOOKS, .update = update, .priority = 100,
               .needs = {{RED, TERN_ACCESS_OWN}, {BLUE, TERN_ACCESS_READ}},
               .listens = {PLAIN, URGENT}},
    [TWIN] = {STATE("twin"), HOOKS, .update = update, .priority = 100,
              .needs = {{GREEN, TERN_ACCESS_WRITE}, {BLUE, TERN_ACCESS_OWN}}},
    [BARE] = {STATE("bare"), HOOKS, .update = update, .priority = 200,
              .listens = {EQUAL, PLAIN, URGENT}},
    [BLOCK] = {STATE("block"), HOOKS, .update_block = update_block, .priority = 100,
               .needs = {{GREEN, TERN_ACCESS_READ}}, .listens = {PLAIN, URGENT}},
    [RENDER] = {STATE("render"), HOOKS, .update = update, .priority = -100, .render = true,
                .needs = {{RED, TERN_ACCESS_READ}}, .listens = {EQUAL}},
    [SLEEPER] = {STATE("sleeper"), HOOKS, .update = update, .priority = 100,
                 .wakes_on_message = true, .needs = {{GREEN, TERN_ACCESS_READ}},
                 .listens = {PLAIN, URGENT}},
};
