/* A world full of entities, which Tern's side of each case starts from. */
#ifndef BENCH_CROWD_H
#define BENCH_CROWD_H

#include "bench/bench.h"
#include <tern/tern.h>

typedef struct Position {
    tern_vec3 value;
} Position;

typedef struct Velocity {
    tern_vec3 value;
} Velocity;

extern const tern_data_def Position_def, Velocity_def;

typedef struct crowd {
    tern_world *world;
    tern_tasks *tasks;
    tern_snapshot *snapshot;
    tern_entity *entities;
    tern_entity *targets; /* One picked at random for each. */
    size_t count;
    uint64_t total;
} crowd;

/* An empty world with room for `count` handles. Any error in it ends the program. */
crowd *crowd_create(size_t count, tern_world_desc desc);

/* Spawns the entity with this index, with a Position and a Velocity. */
tern_entity crowd_spawn(crowd *self, size_t index, const char *kind);

/* These are for a bench_subject. The first spawns every entity. */
void *crowd_create_full(size_t count);
void crowd_tick(void *self);
uint64_t crowd_total(void *self);
uint64_t crowd_positions(void *self);
void crowd_destroy(void *self);

#endif
