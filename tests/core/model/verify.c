/* Compares what a world shows through its API with the model. */
#include "core/model/state.h"

static void verify_children(model *m, int parent)
{
    tern_entity handle = m->now.entities[parent].handle;
    int expected = model_child_after(m, parent, NONE);
    TERN_EACH_CHILD (m->world, handle, child) {
        EXPECT(m, expected != NONE && tern_entity_equal(child, m->now.entities[expected].handle));
        EXPECT(m, tern_entity_equal(tern_entity_parent(m->world, child), handle));
        expected = model_child_after(m, parent, expected);
    }
    EXPECT(m, expected == NONE);
    EXPECT(m, tern_entity_child_count(m->world, handle) == (size_t)model_child_count(m, parent));
}

/* For TERN_GET, which finds a def by its type's name. */
#define Value_def model_data_defs[t]

static void verify_entity(model *m, int e)
{
    const model_entity *entity = &m->now.entities[e];
    EXPECT(m, tern_entity_alive(m->world, entity->handle) == (entity->life == ALIVE));
    if (entity->life != ALIVE)
        return;
    EXPECT(m, tern_entity_enabled(m->world, entity->handle) == model_enabled(m, e));
    verify_children(m, e);
    for (int t = 0; t < DATA_TYPES; t++) {
        int datum = entity->datum[t];
        const Value *address = datum == NONE ? NULL : m->now.data[datum].address;
        EXPECT(m, tern_get(m->world, entity->handle, &model_data_defs[t]) == address);
        EXPECT(m, TERN_GET(m->world, entity->handle, Value) == address);
    }
}

static void verify_component(model *m, const model_component *component)
{
    EXPECT(m, tern_component_alive(m->world, component->handle) == (component->life == ALIVE));
    if (component->life != ALIVE)
        return;
    const tern_component_def *def = &model_component_defs[component->type];
    tern_component named = tern_component_named(m->world, m->now.entities[component->entity].handle,
                                                model_component_name(component->name));
    EXPECT(m, tern_component_equal(named, component->handle));
    EXPECT(m, tern_component_state(m->world, component->handle, def) == component->state);
}

static void verify_datum(model *m, int d)
{
    const model_datum *datum = &m->now.data[d];
    EXPECT(m, tern_data_alive(m->world, datum->handle) == datum->alive);
    if (!datum->alive)
        return;
    const tern_data_def *def = &model_data_defs[datum->type];
    EXPECT(m, tern_data_references(m->world, datum->handle) == (size_t)model_references(m, d));
    EXPECT(m, tern_data_get(m->world, datum->handle, def) == datum->address);
    EXPECT(m, datum->address->number == datum->number);
}

static int entity_with_handle(const model *m, tern_entity handle)
{
    for (int e = 0; e < ENTITIES; e++)
        if (m->now.entities[e].life == ALIVE &&
            tern_entity_equal(m->now.entities[e].handle, handle))
            return e;
    return NONE;
}

static bool matches(const model *m, int entity, int with, int without)
{
    const int *datum = m->now.entities[entity].datum;
    return model_enabled(m, entity) && datum[with] != NONE && datum[without] == NONE;
}

static void verify_query(model *m, int with, int without)
{
    int unseen = 0;
    for (int e = 0; e < ENTITIES; e++)
        unseen += matches(m, e, with, without);

    uint32_t last_slot = 0;
    TERN_EACH_BLOCK (m->world, block, .with = {&model_data_defs[with]},
                     .without = {&model_data_defs[without]}) {
        const Value *values = block.columns[0];
        for (size_t row = 0; row < block.count; row++, unseen--) {
            tern_entity handle = tern_block_entity(&block, row);
            int e = entity_with_handle(m, handle);
            EXPECT(m, e != NONE && matches(m, e, with, without) && handle.slot > last_slot);
            EXPECT(m, values + row == m->now.data[m->now.entities[e].datum[with]].address);
            last_slot = handle.slot;
        }
    }
    EXPECT(m, unseen == 0);
}

void model_verify(model *m)
{
    size_t living = POOLS; /* Their prototypes, which the model does not hold. */
    for (int e = 0; e < ENTITIES; e++) {
        verify_entity(m, e);
        living += m->now.entities[e].life == ALIVE;
    }
    EXPECT(m, tern_entity_count(m->world) == living);
    EXPECT(m, tern_world_ticks(m->world) == m->now.ticks);
    for (int c = 0; c < COMPONENTS; c++)
        verify_component(m, &m->now.components[c]);
    for (int d = 0; d < DATA; d++)
        verify_datum(m, d);
    for (const model_post *post = m->now.timers; post < m->now.timers + TIMERS; post++)
        EXPECT(m, tern_timer_alive(m->world, post->timer) == post->waiting);
    for (int t = 0; t < DATA_TYPES; t++)
        verify_query(m, t, (t + 1) % DATA_TYPES);
}
