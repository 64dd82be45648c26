/* Each operation predicts how a call will end, makes the call, and changes the model to match.
 * Targets are drawn from all records, so that many are dead or stale. */
#include "core/model/state.h"

#include <math.h>

enum {
    LISTED = 3,
    MAX_DELAY_TICKS = 4,
    MAX_RETAINED = DATA - DATA_TYPES * ENTITIES
};

/* Whether the call took effect. Any call may run out of memory, if the test says so. */
static bool succeeded(model *m, tern_status status, tern_status expected)
{
    if (status == TERN_ERROR_MEMORY) {
        m->counts.out_of_memory++;
        return false;
    }
    EXPECT(m, status == expected);
    m->counts.refusals += status != TERN_OK;
    return status == TERN_OK;
}

/* The status of a call that reports failure with a null result. */
static tern_status status_of(const model *m, bool is_null)
{
    return is_null ? tern_world_error(m->world)->status : TERN_OK;
}

static tern_status if_alive(const model *m, int entity)
{
    return m->now.entities[entity].life == ALIVE ? TERN_OK : TERN_ERROR_HANDLE;
}

static tern_entity handle_of(const model *m, int entity)
{
    return entity == NONE ? TERN_NO_ENTITY : m->now.entities[entity].handle;
}

/* A record that was never used has a null handle, which as a parent means "none". */
static int choose_parent(model *m)
{
    int parent = model_choose(m, ENTITIES);
    return model_choose(m, 3) == 0 || TERN_IS_NULL(handle_of(m, parent)) ? NONE : parent;
}

static int choose_unless_pool(model *m)
{
    return POOLS + model_choose(m, ENTITIES - POOLS);
}

/* Mostly one near the start of the table, where the living ones are. */
static int choose_datum(model *m)
{
    return model_choose(m, model_choose(m, DATA) + 1);
}

static void spawn(model *m)
{
    int entity = model_free_entity(m);
    int parent = choose_parent(m);
    const char *kind = model_choose(m, 3) == 0 ? "kind" : NULL;
    if (entity == NONE)
        return;
    tern_entity handle =
        tern_spawn_with(m->world, &(tern_spawn_desc){.parent = handle_of(m, parent), .kind = kind});
    if (succeeded(m, status_of(m, TERN_IS_NULL(handle)),
                  parent == NONE ? TERN_OK : if_alive(m, parent)))
        model_add_entity(m, entity, handle, parent);
}

static void destroy(model *m)
{
    int entity = choose_unless_pool(m);
    if (succeeded(m, tern_destroy(m->world, handle_of(m, entity)), if_alive(m, entity)))
        model_kill(m, entity);
}

static void remember_enabled(const model *m, bool was_enabled[ENTITIES])
{
    for (int e = 0; e < ENTITIES; e++)
        was_enabled[e] = model_enabled(m, e);
}

/* Those who have left the scene lose their unread messages. */
static void note_toggles(model *m, const bool was_enabled[ENTITIES])
{
    for (int e = 0; e < ENTITIES; e++)
        m->now.entities[e].toggled |= was_enabled[e] != model_enabled(m, e);
    for (int c = 0; c < COMPONENTS; c++)
        if (m->now.components[c].life == ALIVE && !model_enabled(m, m->now.components[c].entity))
            m->now.components[c].letter_count = 0;
}

static void reparent(model *m)
{
    int entity = choose_unless_pool(m);
    int parent = choose_parent(m);
    tern_status expected = if_alive(m, entity);
    if (!expected && parent != NONE)
        expected = if_alive(m, parent);
    if (!expected && parent != NONE && model_within(m, entity, parent))
        expected = TERN_ERROR_STATE;
    if (!succeeded(m, tern_entity_set_parent(m->world, handle_of(m, entity), handle_of(m, parent)),
                   expected))
        return;

    bool was_enabled[ENTITIES];
    remember_enabled(m, was_enabled);
    m->now.entities[entity].parent = parent;
    m->now.entities[entity].joined = ++m->now.serial;
    note_toggles(m, was_enabled);
}

static void toggle(model *m)
{
    int entity = model_choose(m, ENTITIES);
    bool enable = model_choose(m, 4) != 0;
    if (!succeeded(m, tern_entity_set_enabled(m->world, handle_of(m, entity), enable),
                   if_alive(m, entity)))
        return;

    bool was_enabled[ENTITIES];
    remember_enabled(m, was_enabled);
    m->now.entities[entity].disabled = !enable;
    note_toggles(m, was_enabled);
}

static tern_status predict_attach(const model *m, int entity, int type, int name)
{
    if (if_alive(m, entity))
        return TERN_ERROR_HANDLE;
    for (int c = 0; c < COMPONENTS; c++) {
        const model_component *other = &m->now.components[c];
        if (other->life == ALIVE && other->entity == entity && other->name == name)
            return TERN_ERROR_DUPLICATE;
    }
    for (int t = 0; t < DATA_TYPES; t++) {
        int datum = m->now.entities[entity].datum[t];
        if (model_owns(type, t) && datum != NONE && model_owner_of(m, datum) != NONE)
            return TERN_ERROR_DUPLICATE;
    }
    return TERN_OK;
}

static void attach_of_type(model *m, int type)
{
    static const int priorities[] = {-5, 0, 100, 200};
    const tern_component_def *def = &model_component_defs[type];
    int entity = model_choose(m, ENTITIES);
    const bool plain = m->plain || model_choose(m, NAMES) == 0;
    int name = plain ? NAMES + type : model_choose(m, NAMES);
    tern_attach_desc desc = {.name = model_component_name(name)};
    desc.has_priority = !plain && model_choose(m, 3) == 0;
    if (desc.has_priority)
        desc.priority = priorities[model_choose(m, TERN_COUNT(priorities))];
    if (model_free_component(m) == NONE)
        return;

    tern_component handle =
        plain ? tern_attach(m->world, handle_of(m, entity), def, NULL)
              : tern_attach_with(m->world, handle_of(m, entity), def, NULL, &desc);
    if (succeeded(m, status_of(m, TERN_IS_NULL(handle)), predict_attach(m, entity, type, name)))
        model_add_component(m, entity, type, name,
                            desc.has_priority ? desc.priority : def->priority);
}

static void attach(model *m)
{
    attach_of_type(m, model_choose(m, COMPONENT_TYPES));
}

static void attach_bare(model *m)
{
    attach_of_type(m, BARE);
}

static void detach(model *m)
{
    model_component *component = &m->now.components[model_choose(m, COMPONENTS)];
    if (succeeded(m, tern_detach(m->world, component->handle),
                  component->life == ALIVE ? TERN_OK : TERN_ERROR_HANDLE))
        component->life = DEAD;
}

static void take_from_pool(model *m)
{
    int pool = model_choose(m, POOLS);
    int entity = model_free_entity(m);
    if (entity == NONE || model_free_component(m) == NONE)
        return;
    bool full = model_child_count(m, pool) >= POOL_CAPACITY;
    tern_entity handle = tern_pool_take(m->world, handle_of(m, pool));
    if (!succeeded(m, status_of(m, TERN_IS_NULL(handle)),
                   full && pool == TERN_POOL_REFUSE ? TERN_ERROR_LIMIT : TERN_OK))
        return;

    if (full && pool == TERN_POOL_REUSE)
        model_kill(m, model_child_after(m, pool, NONE));
    model_add_entity(m, entity, handle, pool);
    model_add_component(m, entity, OWNER, model_pooled_name(m),
                        model_component_defs[OWNER].priority);
}

static void note_set(model *m, int entity, int type, int number)
{
    model_entity *holder = &m->now.entities[entity];
    if (holder->datum[type] == NONE)
        model_give_datum(m, entity, type, number);
    m->now.data[holder->datum[type]].number = number;
    holder->added[type] = true;
}

static void set(model *m)
{
    int entity = model_choose(m, ENTITIES);
    int type = model_choose(m, DATA_TYPES);
    Value value = {.number = ++m->now.serial};
    void *stored = tern_set(m->world, handle_of(m, entity), &model_data_defs[type], &value);
    if (succeeded(m, status_of(m, !stored), if_alive(m, entity)))
        note_set(m, entity, type, value.number);
}

static tern_status predict_remove(const model *m, int entity, int type)
{
    if (if_alive(m, entity))
        return TERN_ERROR_HANDLE;
    return m->now.entities[entity].added[type] ? TERN_OK : TERN_ERROR_NOT_FOUND;
}

static void remove_datum(model *m)
{
    int entity = model_choose(m, ENTITIES);
    int type = model_choose(m, DATA_TYPES);
    if (succeeded(m, tern_remove(m->world, handle_of(m, entity), &model_data_defs[type]),
                  predict_remove(m, entity, type)))
        m->now.entities[entity].added[type] = false;
    model_settle(m);
}

static void share(model *m)
{
    int entity = model_choose(m, ENTITIES);
    int datum = choose_datum(m);
    int type = m->now.data[datum].type;
    model_entity *holder = &m->now.entities[entity];
    tern_status expected = m->now.data[datum].alive ? if_alive(m, entity) : TERN_ERROR_HANDLE;
    if (!expected && holder->datum[type] != datum && model_owner_on(m, entity, type) != NONE &&
        model_owner_of(m, datum) != NONE)
        expected = TERN_ERROR_DUPLICATE;
    if (!succeeded(m, tern_share(m->world, holder->handle, m->now.data[datum].handle), expected))
        return;

    holder->datum[type] = datum;
    holder->added[type] = true;
    model_settle(m);
}

static bool may_retain_more(const model *m)
{
    int retained = 0;
    for (int d = 0; d < DATA; d++)
        retained += m->now.data[d].retains > 0;
    return retained < MAX_RETAINED;
}

static void create_datum(model *m)
{
    int type = model_choose(m, DATA_TYPES);
    if (!may_retain_more(m))
        return;
    Value value = {.number = ++m->now.serial};
    tern_data handle = tern_data_create(m->world, &model_data_defs[type], &value);
    if (!succeeded(m, status_of(m, TERN_IS_NULL(handle)), TERN_OK))
        return;
    int datum = model_free_datum(m);
    model_add_datum(m, datum, handle, type, value.number);
    m->now.data[datum].retains = 1;
}

static void retain(model *m)
{
    model_datum *datum = &m->now.data[choose_datum(m)];
    if (may_retain_more(m) && succeeded(m, tern_data_retain(m->world, datum->handle),
                                        datum->alive ? TERN_OK : TERN_ERROR_HANDLE))
        datum->retains++;
}

static void release(model *m)
{
    model_datum *datum = &m->now.data[choose_datum(m)];
    tern_status expected = datum->retains > 0 ? TERN_OK : TERN_ERROR_STATE;
    if (succeeded(m, tern_data_release(m->world, datum->handle),
                  datum->alive ? expected : TERN_ERROR_HANDLE))
        datum->retains--;
    model_settle(m);
}

static model_post choose_post(model *m)
{
    static const tern_audience audiences[] = {TERN_TO_ENTITY, TERN_TO_ENTITY, TERN_TO_ENTITY,
                                              TERN_TO_SUBTREE, TERN_TO_EVERYONE};
    model_post post = {.letter.id = ++m->now.serial};
    post.letter.type = model_choose(m, MESSAGE_TYPES);
    post.audience = audiences[model_choose(m, TERN_COUNT(audiences))];
    post.receiver = model_choose(m, ENTITIES);
    post.receiver_handle = handle_of(m, post.receiver);
    if (m->running != NONE) {
        post.author = m->now.components[m->running].handle;
        post.letter.sender = handle_of(m, m->now.components[m->running].entity);
    }
    return post;
}

static tern_status predict_send(const model *m, int receiver)
{
    if (if_alive(m, receiver))
        return TERN_ERROR_HANDLE;
    return model_enabled(m, receiver) ? TERN_OK : TERN_ERROR_DISABLED;
}

static bool send_post(model *m, model_post *post, int delay_ticks)
{
    tern_status expected =
        post->audience == TERN_TO_EVERYONE ? TERN_OK : predict_send(m, post->receiver);
    tern_send_desc desc = {.receiver = post->receiver_handle,
                           .audience = post->audience,
                           .delay = (float)delay_ticks * tern_world_dt(m->world),
                           .timer = &post->timer};
    const tern_message_def *def = &model_message_defs[post->letter.type];
    return succeeded(m, tern_send_with(m->world, def, &(Note){post->letter.id}, &desc), expected);
}

static void send_now(model *m)
{
    model_post post = choose_post(m);
    if (model_inboxes_have_room(m, 1 + TIMERS) && send_post(m, &post, 0))
        model_deliver(m, &post);
}

static void send_later(model *m)
{
    model_post *timer = &m->now.timers[model_choose(m, TIMERS)];
    int delay_ticks = 1 + model_choose(m, MAX_DELAY_TICKS);
    model_post post = choose_post(m);
    if (timer->waiting || !model_inboxes_have_room(m, 1 + TIMERS) ||
        !send_post(m, &post, delay_ticks))
        return;
    post.waiting = true;
    post.due = m->now.ticks + (uint64_t)delay_ticks;
    *timer = post;
}

static void cancel(model *m)
{
    model_post *timer = &m->now.timers[model_choose(m, TIMERS)];
    if (succeeded(m, tern_timer_cancel(m->world, timer->timer),
                  timer->waiting ? TERN_OK : TERN_ERROR_HANDLE))
        timer->waiting = false;
}

/* A short list, mostly of the living. Says how a call on it will end, if they must all be alive. */
static tern_status choose_list(model *m, int entities[LISTED], tern_entity handles[LISTED])
{
    tern_status expected = TERN_OK;
    for (int i = 0; i < LISTED; i++) {
        int tries = 0;
        do
            entities[i] = choose_unless_pool(m);
        while (if_alive(m, entities[i]) && ++tries < LISTED);
        handles[i] = handle_of(m, entities[i]);
        expected = expected ? expected : if_alive(m, entities[i]);
    }
    return expected;
}

static void spawn_many(model *m)
{
    int room = 0;
    for (int e = 0; e < ENTITIES; e++)
        room += m->now.entities[e].life == FREE;
    tern_entity handles[LISTED];
    if (room < LISTED || !succeeded(m, tern_spawn_many(m->world, NULL, handles, LISTED), TERN_OK))
        return;
    for (int i = 0; i < LISTED; i++)
        model_add_entity(m, model_free_entity(m), handles[i], NONE);
}

static void destroy_many(model *m)
{
    int entities[LISTED];
    tern_entity handles[LISTED];
    if (model_choose(m, LISTED) != 0)
        return;
    tern_status expected = choose_list(m, entities, handles);
    bool done = succeeded(m, tern_destroy_many(m->world, handles, LISTED), expected);
    for (int i = 0; done && i < LISTED; i++)
        model_kill(m, entities[i]);
}

static void set_many(model *m)
{
    int entities[LISTED];
    tern_entity handles[LISTED];
    Value values[LISTED];
    tern_status expected = choose_list(m, entities, handles);
    int type = model_choose(m, DATA_TYPES);
    for (int i = 0; i < LISTED; i++)
        values[i] = (Value){.number = ++m->now.serial};
    bool done = succeeded(m,
                          tern_set_many(m->world, handles, LISTED, &model_data_defs[type],
                                        &(tern_values){values, sizeof *values}),
                          expected);
    for (int i = 0; done && i < LISTED; i++)
        note_set(m, entities[i], type, values[i].number);
}

static void remove_many(model *m)
{
    int entities[LISTED];
    tern_entity handles[LISTED];
    choose_list(m, entities, handles);
    int type = model_choose(m, DATA_TYPES);
    int count = 1 + model_choose(m, LISTED);
    tern_status expected = TERN_OK;
    for (int i = 0; !expected && i < count; i++)
        expected = predict_remove(m, entities[i], type);
    bool done = succeeded(
        m, tern_remove_many(m->world, handles, (size_t)count, &model_data_defs[type]), expected);
    for (int i = 0; done && i < count; i++)
        m->now.entities[entities[i]].added[type] = false;
    model_settle(m);
}

static void send_many(model *m)
{
    int entities[LISTED];
    tern_entity handles[LISTED];
    Note notes[LISTED];
    choose_list(m, entities, handles);
    model_post post = choose_post(m);
    tern_status expected = TERN_OK;
    for (int i = 0; i < LISTED; i++) {
        notes[i].id = ++m->now.serial;
        expected = expected ? expected : predict_send(m, entities[i]);
    }
    bool done =
        model_inboxes_have_room(m, LISTED + TIMERS) &&
        succeeded(m,
                  tern_send_many(m->world, handles, LISTED, &model_message_defs[post.letter.type],
                                 &(tern_values){notes, sizeof *notes}),
                  expected);
    post.audience = TERN_TO_ENTITY;
    for (int i = 0; done && i < LISTED; i++) {
        post.letter.id = notes[i].id;
        post.receiver = entities[i];
        post.receiver_handle = handles[i];
        model_deliver(m, &post);
    }
}

/* Copies an entity with no children, and nothing but data of its own and components. */
static void spawn_copy(model *m)
{
    const int original = choose_unless_pool(m), copy = model_free_entity(m);
    const model_entity *from = &m->now.entities[original];
    int room = 0;
    for (int c = 0; c < COMPONENTS; c++)
        room += m->now.components[c].life == FREE;
    if (copy == NONE || from->life != ALIVE || model_child_count(m, original) ||
        room < NAMES + COMPONENT_TYPES)
        return;
    for (int t = 0; t < DATA_TYPES; t++)
        if (from->datum[t] != NONE && m->now.data[from->datum[t]].handle.slot != from->handle.slot)
            return;
    tern_entity handle = tern_spawn_with(m->world, &(tern_spawn_desc){.prototype = from->handle});
    if (!succeeded(m, status_of(m, TERN_IS_NULL(handle)), TERN_OK))
        return;

    model_add_entity(m, copy, handle, NONE);
    for (int after = 0, next = 0; next != NONE;
         after = next == NONE ? 0 : m->now.components[next].attached) {
        next = NONE;
        for (int c = 0; c < COMPONENTS; c++) {
            const model_component *one = &m->now.components[c];
            if (one->life == ALIVE && one->entity == original && one->attached > after &&
                (next == NONE || one->attached < m->now.components[next].attached))
                next = c;
        }
        if (next != NONE)
            model_add_component(m, copy, m->now.components[next].type, m->now.components[next].name,
                                m->now.components[next].priority);
    }
    for (int t = 0; t < DATA_TYPES; t++) {
        if (from->added[t] || m->now.entities[copy].datum[t] != NONE)
            note_set(m, copy, t, m->now.data[from->datum[t]].number);
        m->now.entities[copy].added[t] = from->added[t];
    }
}

static void call_wrongly(model *m)
{
    tern_entity entity = handle_of(m, model_choose(m, ENTITIES));
    tern_send_desc never = {.receiver = entity, .delay = NAN};
    EXPECT(m, tern_send_with(m->world, model_message_defs, NULL, &never) != TERN_OK);
    EXPECT(m, TERN_IS_NULL(tern_attach(m->world, entity, NULL, NULL)));
    EXPECT(m, TERN_IS_NULL(tern_spawn(m->world, "not/a/name")));
    entity.slot = UINT32_MAX >> model_choose(m, 8);
    EXPECT(m, tern_destroy(m->world, entity) == TERN_ERROR_HANDLE);
    if (m->phase != IDLE) {
        EXPECT(m, tern_world_tick(m->world) == TERN_ERROR_STATE);
        EXPECT(m, tern_world_sweep(m->world) == TERN_ERROR_STATE);
    }
}

/* The enabled entity with a type of data that has the lowest slot after `slot`, or NONE. */
static int next_holder(const model *m, int type, uint32_t slot)
{
    int next = NONE;
    for (int e = 0; e < ENTITIES; e++)
        if (model_enabled(m, e) && m->now.entities[e].datum[type] != NONE &&
            handle_of(m, e).slot > slot &&
            (next == NONE || handle_of(m, e).slot < handle_of(m, next).slot))
            next = e;
    return next;
}

/* Each block begins where it should, whatever was done after the one before. */
static void change_in_query(model *m)
{
    static void (*const changes[])(model *) = {set,    set_many, remove_datum, share,
                                               toggle, destroy,  attach,       spawn_copy};
    const int type = model_choose(m, DATA_TYPES);
    uint32_t last = 0;
    TERN_EACH_BLOCK (m->world, block, .with = {&model_data_defs[type]}) {
        for (size_t row = 0; row < block.count; row++) {
            const int entity = next_holder(m, type, last);
            EXPECT(m, entity != NONE &&
                          tern_entity_equal(tern_block_entity(&block, row), handle_of(m, entity)));
            EXPECT(m, (const Value *)block.columns[0] + row ==
                          m->now.data[m->now.entities[entity].datum[type]].address);
            last = handle_of(m, entity).slot;
        }
        if (model_choose(m, 2))
            changes[model_choose(m, TERN_COUNT(changes))](m);
    }
    EXPECT(m, next_holder(m, type, last) == NONE);
}

typedef void operation(model *m);

/* Repeats are weights. */
static operation *const leaving_data_alone[] = {
    spawn,       spawn,  spawn,        destroy,    reparent,     toggle,
    attach_bare, detach, send_now,     send_now,   send_now,     send_now,
    send_later,  cancel, call_wrongly, spawn_many, destroy_many, send_many};
static operation *const touching_data[] = {
    attach,       attach, attach,   attach,       attach,     attach,         take_from_pool,
    set,          share,  share,    remove_datum, retain,     release,        release,
    create_datum, attach, set_many, remove_many,  spawn_copy, change_in_query};

/* Render components may not write data, and when in a sweep each reference goes is not promised. */
static bool may_touch_data(const model *m)
{
    return m->phase != SWEEPING &&
           (m->running == NONE || m->now.components[m->running].type != RENDER);
}

void model_random_operation(model *m)
{
    m->counts.operations++;
    m->counts.operations_in_callbacks += m->phase != IDLE;
    if (may_touch_data(m) && model_choose(m, 2))
        touching_data[model_choose(m, TERN_COUNT(touching_data))](m);
    else
        leaving_data_alone[model_choose(m, TERN_COUNT(leaving_data_alone))](m);
}
