/* The life of a modelled world: its set-up, ticks, sweeps, snapshots and end. */
#include "core/model/state.h"

static void expect_all_shut_down(const model *m)
{
    for (const model_component *c = m->now.components; c < m->now.components + COMPONENTS; c++)
        EXPECT(m, c->life != DEAD || c->shut_down == c->started);
}

static void destroy_model(tern_world *world, void *service)
{
    (void)world;
    expect_all_shut_down(service);
}

const tern_service_def model_def = {
    .name = "model", .size = sizeof(model), .destroy = destroy_model};

static void spawn_pool(model *m, tern_pool_policy policy)
{
    tern_pool pool = {.capacity = POOL_CAPACITY, .when_full = policy};
    pool.prototype = tern_spawn(m->world, "prototype");
    tern_attach_with(m->world, pool.prototype, &model_component_defs[OWNER], NULL,
                     &(tern_attach_desc){.name = model_component_name(model_pooled_name(m))});
    tern_entity handle = tern_pool_spawn(m->world, "pool", &pool);
    EXPECT(m, !TERN_IS_NULL(handle));
    model_add_entity(m, (int)policy, handle, NONE);
}

model *model_create(tern_world *world, model_source source)
{
    model *m = TERN_SERVICE(world, model);
    m->world = world;
    m->source = source;
    m->running = NONE;
    m->plain = model_choose(m, 2);
    for (int type = 0; type < COMPONENT_TYPES; type++) {
        tern_types types = {.components = TERN_COMPONENT_DEFS(&model_component_defs[type])};
        EXPECT(m, tern_world_register(world, &types) == TERN_OK);
    }
    spawn_pool(m, TERN_POOL_GROW);
    spawn_pool(m, TERN_POOL_REFUSE);
    spawn_pool(m, TERN_POOL_REUSE);
    return m;
}

void model_operate(model *m)
{
    model_random_operation(m);
}

static model_post *next_due_timer(model *m)
{
    model_post *next = NULL;
    for (model_post *post = m->now.timers; post < m->now.timers + TIMERS; post++)
        if (post->waiting && post->due <= m->now.ticks &&
            (!next || post->letter.id < next->letter.id))
            next = post;
    return next;
}

static void end_sweep(model *m)
{
    expect_all_shut_down(m);
    for (model_component *c = m->now.components; c < m->now.components + COMPONENTS; c++) {
        if (c->life == DEAD)
            *c = (model_component){.handle = c->handle};
        for (int i = 0; i < c->letter_count; i++)
            c->letters[i].held = false;
    }
    for (model_entity *e = m->now.entities; e < m->now.entities + ENTITIES; e++)
        if (e->life == DEAD)
            *e = (model_entity){.handle = e->handle, .parent = NONE};
    model_settle(m);
    m->phase = IDLE;
}

void model_before_tick(model *m)
{
    model_begin_sweep(m);
    m->tick_is_opening = true;
}

void model_open_tick(model *m)
{
    if (!m->tick_is_opening)
        return;
    m->tick_is_opening = false;
    end_sweep(m);
    for (int e = 0; e < ENTITIES; e++)
        m->now.entities[e].toggled = false;
    for (model_component *c = m->now.components; c < m->now.components + COMPONENTS; c++) {
        c->due_to_start = c->life == ALIVE && model_enabled(m, c->entity);
        c->ran = false;
    }
    for (model_post *post = next_due_timer(m); post; post = next_due_timer(m)) {
        post->waiting = false;
        model_deliver(m, post);
    }
    m->phase = STARTING;
    m->last_run = NONE;
}

void model_after_tick(model *m)
{
    model_open_tick(m);
    if (m->phase != SWEEPING)
        model_begin_sweep(m);
    end_sweep(m);
    m->now.ticks++;
    model_verify(m);
}

static void tick(model *m)
{
    model_before_tick(m);
    EXPECT(m, tern_world_tick(m->world) == TERN_OK);
    model_after_tick(m);
}

static void sweep(model *m)
{
    model_begin_sweep(m);
    EXPECT(m, tern_world_sweep(m->world) == TERN_OK);
    end_sweep(m);
}

static void update_on_demand(model *m)
{
    int type = model_choose(m, COMPONENT_TYPES);
    int entity = model_choose(m, ENTITIES);
    bool everywhere = m->now.entities[entity].life != ALIVE;
    tern_entity target = everywhere ? TERN_NO_ENTITY : m->now.entities[entity].handle;
    bool awake[COMPONENTS];
    for (int c = 0; c < COMPONENTS; c++) {
        m->now.components[c].ran = false;
        awake[c] = model_is_awake(&m->now.components[c]);
    }

    m->phase = ON_DEMAND;
    EXPECT(m, tern_component_update(m->world, target, &model_component_defs[type]) == TERN_OK);
    m->phase = IDLE;

    for (const model_component *c = m->now.components; c < m->now.components + COMPONENTS; c++)
        EXPECT(m, c->ran == (c->life == ALIVE && c->type == type && c->started &&
                             awake[c - m->now.components] && model_enabled(m, c->entity) &&
                             (everywhere || c->entity == entity)));
}

static void take_snapshot(model *m)
{
    if (m->snapshot)
        EXPECT(m, tern_snapshot_retake(m->snapshot) == TERN_OK);
    else
        m->snapshot = tern_snapshot_create(m->world);
    EXPECT(m, m->snapshot);
    m->saved = m->now;
}

static void restore_snapshot(model *m)
{
    if (!m->snapshot)
        return;
    EXPECT(m, tern_snapshot_restore(m->snapshot) == TERN_OK);
    m->now = m->saved;
    m->counts.restores++;
    model_verify(m);
}

void model_advance(model *m)
{
    static void (*const rare[])(model *) = {sweep,         update_on_demand, model_verify,
                                            take_snapshot, take_snapshot,    restore_snapshot};
    enum {
        ROLLS = 16,
        OPERATION_ROLLS = 13,
        TICK_ROLLS = 2
    };

    int roll = model_choose(m, ROLLS);
    if (roll < OPERATION_ROLLS)
        model_operate(m);
    else if (roll < OPERATION_ROLLS + TICK_ROLLS)
        tick(m);
    else
        rare[model_choose(m, TERN_COUNT(rare))](m);
}

model_counts model_finish(model *m)
{
    model_verify(m);
    for (int e = 0; e < ENTITIES; e++)
        if (m->now.entities[e].life == ALIVE)
            model_kill(m, e);
    model_begin_sweep(m);
    m->phase = ENDING;
    return m->counts;
}
