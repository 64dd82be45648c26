/* The order of a tick. */
#include "core/entity.h"
#include "core/inbox.h"
#include "core/update.h"

static void update_components(tern_world *world, bool render)
{
    for (tn_batch *batch = world->state.batches; batch; batch = batch->next)
        if (batch->type->def->render == render)
            tn_batch_update(world, batch);
}

static void start_new_things(tern_world *world)
{
    uint32_t serial = world->state.serial;
    tn_systems_start(world);
    tn_batches_start(world, serial);
}

static void render(tern_world *world)
{
    world->lock = TN_RENDERING;
    world->render_epoch++;
    tn_systems_update(world, TERN_PHASE_RENDER);
    update_components(world, true);
    world->lock = TN_UNLOCKED;
}

tern_status tern_world_tick(tern_world *world)
{
    tern_status status = tn_require_idle(world, "run a tick");
    if (status)
        return status;
    world->busy = true;
    world->starved = false;
    world->passes++;

    tn_sweep(world);
    tn_inbox_catch_up(world);
    tn_channels_clear(world);
    tn_timers_fire(world);
    start_new_things(world);
    tn_systems_update(world, TERN_PHASE_INPUT);
    tn_systems_update(world, TERN_PHASE_PHYSICS);
    tn_systems_update(world, TERN_PHASE_UPDATE);
    update_components(world, false);
    tn_systems_update(world, TERN_PHASE_LATE);
    tn_commands_apply(world);
    render(world);
    tn_sweep(world);
    tn_world_trim(world);

    world->state.ticks++;
    world->busy = false;
    if (world->starved)
        return tern_world_fail(world, TERN_ERROR_MEMORY,
                               "out of memory: the tick could not deliver every message");
    return TERN_OK;
}

tern_status tern_world_redraw(tern_world *world)
{
    tern_status status = tn_require_idle(world, "redraw");
    if (status)
        return status;
    world->busy = world->redrawing = true;
    world->passes++;
    render(world);
    world->busy = world->redrawing = false;
    return TERN_OK;
}

tern_status tern_world_sweep(tern_world *world)
{
    tern_status status = tn_require_idle(world, "sweep");
    if (status)
        return status;
    world->busy = true;
    tn_sweep(world);
    world->busy = false;
    return TERN_OK;
}
