#include "core/inbox.h"
#include "core/update.h"

static void call(tern_world *world, tn_system *system,
                 void (*callback)(const tern_step *step, void *state), bool with_messages)
{
    if (!callback)
        return;
    tn_runner runner;
    tn_runner_enter(world, &runner, NULL, system);
    if (with_messages && runner.reads_messages)
        tn_inbox_fill_system(&runner, system);
    callback(&runner.step, system->state);
    tn_runner_leave(&runner);
}

static bool runs_before(const tern_system_def *a, const tern_system_def *b)
{
    return a->phase != b->phase ? a->phase < b->phase : a->priority < b->priority;
}

tern_status tn_system_add(tern_world *world, tn_system *system, const void *state,
                          tn_value_mode mode)
{
    if (system->state)
        return tern_world_fail(world, TERN_ERROR_DUPLICATE,
                               "the world already has the system \"%s\"", system->def->type.name);
    void *stored = tn_heap_allocate(world, system->layout.size);
    const void *value = stored ? tn_value_prepare(world, &system->layout, state, mode) : NULL;
    if (!value) {
        tn_heap_free(world, stored);
        return world->error.status;
    }
    system->state = memcpy(stored, value, system->layout.size);
    system->generation = tn_next_serial(world);
    system->cursor = world->state.next_order;
    system->started = false;

    tn_system **link = &world->state.systems;
    while (*link && !runs_before(system->def, (*link)->def))
        link = &(*link)->next;
    system->next = *link;
    *link = system;
    return TERN_OK;
}

static tern_status add(tern_world *world, const tern_system_def *def, const void *state,
                       tn_value_mode mode)
{
    tn_system *system =
        tn_require_idle(world, "add a system") ? NULL : tn_register_system(world, def);
    return system ? tn_system_add(world, system, state, mode) : tern_world_error(world)->status;
}

tern_status tern_system_add(tern_world *world, const tern_system_def *def, const void *state)
{
    return add(world, def, state, TN_VALUE_ARGUMENT);
}

tern_status tern_system_add_exact(tern_world *world, const tern_system_def *def, const void *state)
{
    return add(world, def, state, TN_VALUE_EXACT);
}

static void end_system(tern_world *world, tn_system *system)
{
    if (system->started)
        call(world, system, system->def->shutdown, false);
    tn_system **link = &world->state.systems;
    while (*link != system)
        link = &(*link)->next;
    *link = system->next;
    tn_value_drop(world, &system->layout, system->state);
    tn_heap_free(world, system->state);
    system->state = NULL;
}

static tn_system *find_added(const tern_world *world, const tern_system_def *def)
{
    tn_system *system = world ? tn_registry_find(&world->state.registry, def)->known.system : NULL;
    return system && system->state ? system : NULL;
}

tern_status tern_system_remove(tern_world *world, const tern_system_def *def)
{
    tern_status status = tn_require_idle(world, "remove a system");
    if (status)
        return status;
    tn_system *system = find_added(world, def);
    if (!system)
        return tern_world_fail(world, TERN_ERROR_NOT_FOUND, "the world has no system \"%s\"",
                               def ? def->type.name : "");
    world->busy = true;
    end_system(world, system);
    world->busy = false;
    return TERN_OK;
}

void *tern_system_state(tern_world *world, const tern_system_def *def)
{
    const tn_system *system = find_added(world, def);
    return system ? system->state : NULL;
}

void tn_systems_start(tern_world *world)
{
    for (tn_system *system = world->state.systems; system; system = system->next) {
        if (system->started)
            continue;
        system->started = true;
        call(world, system, system->def->startup, false);
    }
}

void tn_systems_update(tern_world *world, tern_phase phase)
{
    for (tn_system *system = world->state.systems; system; system = system->next) {
        const tern_system_def *def = system->def;
        if (def->phase != phase || !def->update || (!system->started && def->startup))
            continue;
        TN_OBSERVE(world, begin, &def->type);
        call(world, system, def->update, true);
        TN_OBSERVE(world, end, &def->type);
    }
}

void tn_systems_end(tern_world *world)
{
    while (world->state.systems) {
        tn_system *last = world->state.systems;
        while (last->next)
            last = last->next;
        end_system(world, last);
    }
}
