/* The world of examples/swarm with no window, on one thread: a tick and its draw list. */
#include "../../examples/swarm/flock.h"
#include "bench/crowd.h"

static void *create_swarm(size_t count)
{
    crowd *all = crowd_create(count, (tern_world_desc){0});
    tern_world_register(all->world, &tern_stock_types);
    tern_world_register(all->world, &flock_types);
    flock_load(all->world, "examples/swarm/swarm.yaml");
    return all;
}

static void tick_and_draw(void *self)
{
    const size_t hawks = 1;
    crowd *all = self;
    tern_world_tick(all->world);
    const tern_draw_list *list =
        tern_world_draw_list(all->world, &(tern_draw_list_desc){.lag = 0.5F});
    all->total = list->instance_count + list->culled == all->count + hawks;
}

const bench_subject tern_swarm_case = {"", create_swarm, tick_and_draw, crowd_total, crowd_destroy};
