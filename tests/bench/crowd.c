#include "bench/crowd.h"
#include <stdlib.h>

const tern_data_def Position_def = {TERN_TYPE(Position, "position", TERN_FIELD(Position, value))};
const tern_data_def Velocity_def = {TERN_TYPE(Velocity, "velocity", TERN_FIELD(Velocity, value))};

static void stop_on_error(void *user, tern_log_level level, const char *line)
{
    (void)user;
    bench_require(level != TERN_LOG_ERROR, line);
}

crowd *crowd_create(size_t count, tern_world_desc desc)
{
    crowd *self = calloc(1, sizeof *self);
    bench_require(self, "out of memory");
    desc.log.write = stop_on_error;
    self->world = tern_world_create(&desc, NULL);
    self->tasks = desc.tasks;
    self->entities = calloc(count, sizeof(tern_entity));
    self->targets = calloc(count, sizeof(tern_entity));
    self->count = count;
    bench_require(self->world && self->entities && self->targets, "out of memory");
    return self;
}

tern_entity crowd_spawn(crowd *self, size_t index, const char *kind)
{
    tern_entity entity = tern_spawn_with(self->world, &(tern_spawn_desc){.kind = kind});
    TERN_SET(self->world, entity, Position, bench_position(index));
    TERN_SET(self->world, entity, Velocity, bench_velocity(index));
    return self->entities[index] = entity;
}

void *crowd_create_full(size_t count)
{
    crowd *self = crowd_create(count, (tern_world_desc){0});
    for (size_t i = 0; i < count; i++)
        crowd_spawn(self, i, NULL);
    for (size_t i = 0; i < count; i++)
        self->targets[i] = self->entities[bench_scatter(i, count)];
    return self;
}

void crowd_tick(void *self)
{
    tern_world_tick(((crowd *)self)->world);
}

uint64_t crowd_total(void *self)
{
    return ((crowd *)self)->total;
}

uint64_t crowd_positions(void *self)
{
    uint64_t sum = 0;
    TERN_EACH_BLOCK (((crowd *)self)->world, block, .with = {&Position_def})
        for (size_t i = 0; i < block.count; i++)
            sum += bench_vec3_bits(TERN_COLUMN(&block, Position)[i].value);
    return sum;
}

void crowd_destroy(void *self)
{
    crowd *ended = self;
    tern_world_destroy(ended->world);
    tern_tasks_destroy(ended->tasks);
    free(ended->entities);
    free(ended->targets);
    free(ended);
}
