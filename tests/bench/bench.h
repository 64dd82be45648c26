/* What the benchmark's cases share, in C and in C++. */
#ifndef BENCH_H
#define BENCH_H

#include <string.h>
#include <tern/matrix.h>

TERN_BEGIN_DECLS

enum {
    BENCH_ENTITIES = 100000,
    BENCH_MOST_SIDES = 3,
    BENCH_KINDS = 8,
    BENCH_TREE_SIZE = 40
};

#define BENCH_DT (1.0F / 60)

/* One way to do a piece of work. Two that do the same work give the same result. */
typedef struct bench_subject {
    const char *idiom;
    void *(*create)(size_t count); /* NULL if it was not built. */
    void (*run)(void *self);
    uint64_t (*result)(void *self);
    void (*destroy)(void *self);
    void (*before)(
        void *self); /* These two are optional. They go with each run, and are not timed. */
    void (*after)(void *self);
    size_t items;  /* What a run works on, if not each entity. */
    bool threaded; /* It is timed by the clock on the wall, and not in CPU time. */
} bench_subject;

typedef struct bench_time {
    double median; /* Nanoseconds for a run. */
    double worst;
} bench_time;

/* Times subjects in turn. Ends the program if their results differ. */
void bench_measure(const char *name, const bench_subject *const *subjects, size_t subject_count,
                   size_t count, bench_time *times);

/* Ends the program, with the cause, unless `good`. */
void bench_require(bool good, const char *cause);

/* Whether the command line asks for a line of the report. */
bool bench_wanted(const char *name);

void bench_report_figures(void);
void bench_report_scaling(void);

/* Results are sums of bit patterns, so that order does not matter and every bit does. */
static inline uint64_t bench_bits(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline uint64_t bench_vec3_bits(tern_vec3 v)
{
    return bench_bits(v.x) + 3 * bench_bits(v.y) + 5 * bench_bits(v.z);
}

/* The same scattered numbers for both sides. */
static inline uint32_t bench_scatter(size_t index, size_t bound)
{
    uint64_t bits = (index + 1) * 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 32)) * 0xd6e8feb86659fd93U;
    return (uint32_t)((bits >> 32) * bound >> 32);
}

static inline bool bench_is_hole(size_t index)
{
    return bench_scatter(index, 10) == 0;
}

static inline tern_vec3 bench_position(size_t index)
{
    return tern_vec3_make((float)(index % 1000), 1, (float)(index % 77));
}

static inline tern_vec3 bench_velocity(size_t index)
{
    return tern_vec3_make(1, (float)(index % 5), -2);
}

/* Trees have four levels, three children to a parent, and are numbered breadth first. */
static inline size_t bench_parent(size_t index)
{
    return index - index % BENCH_TREE_SIZE + (index % BENCH_TREE_SIZE - 1) / 3;
}

static inline tern_matrix bench_pose(size_t index)
{
    tern_matrix pose = {bench_position(index), {0, 0.6F, 0, 0.8F}, {1, 1, 1}};
    return pose;
}

static inline float bench_transform_sum(const tern_transform *t)
{
    return t->x.x + t->y.y + t->z.z + t->position.x;
}

extern const bench_subject tern_seven_update_case, tern_seven_query_case, tern_seven_kinds_case,
    tern_churn_case, tern_churn_prototype_case, tern_spawn_case, tern_prototype_case,
    tern_destroy_case, tern_scattered_update_case, tern_scattered_query_case,
    tern_scattered_churn_case;
extern const bench_subject tern_create_case, tern_add_remove_case, tern_lookup_case,
    tern_iterate_case, tern_mixed_case, tern_holes_case, tern_holes_gaps_case, tern_hierarchy_case,
    tern_snapshot_case;
extern const bench_subject tern_messages_block_case, tern_messages_each_case, tern_immediate_case,
    tern_delayed_case, tern_behaviours_case, tern_behaviours_block_case, tern_two_threads_case,
    tern_one_thread_case, tern_swarm_case, tern_behaviours_parallel_case;
extern const bench_subject tern_bulk_spawn_case, tern_bulk_destroy_case, tern_bulk_add_case,
    tern_bulk_remove_case, tern_wake_case, tern_wake_few_case;
extern const bench_subject flecs_seven_case, flecs_churn_case, flecs_scattered_case,
    flecs_scattered_churn_case, flecs_spawn_case, flecs_destroy_case, flecs_bulk_spawn_case,
    flecs_bulk_destroy_case;
extern const bench_subject entt_create_case, entt_add_remove_case, entt_lookup_case,
    entt_mixed_case, entt_messages_case, entt_hierarchy_case, entt_snapshot_case,
    entt_bulk_spawn_case, entt_bulk_destroy_case, entt_bulk_add_case, entt_bulk_remove_case;
extern const bench_subject arrays_iterate_case, arrays_holes_case, objects_behaviours_case;

TERN_END_DECLS
#endif
