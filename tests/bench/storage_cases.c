/* Tern's side of the cases that store, find and iterate data. */
#include "bench/crowd.h"

static void *create_empty(size_t count)
{
    return crowd_create(count, (tern_world_desc){0});
}

static void create_and_destroy(void *self)
{
    crowd *all = self;
    tern_world *world = all->world;
    for (size_t i = 0; i < all->count; i++) {
        tern_entity entity = all->entities[i] = tern_spawn(world, NULL);
        TERN_SET(world, entity, Position, {1, 2, 3});
        TERN_SET(world, entity, Velocity, {4, 5, 6});
    }
    all->total += tern_entity_count(world) +
                  bench_vec3_bits(TERN_GET(world, all->entities[0], Velocity)->value);
    for (size_t i = 0; i < all->count; i++)
        tern_destroy(world, all->entities[i]);
    tern_world_sweep(world);
    all->total += tern_entity_count(world);
}

const bench_subject tern_create_case = {"spawn, set, destroy", create_empty, create_and_destroy,
                                        crowd_total, crowd_destroy};

typedef Velocity Wind;
typedef Velocity Drift;
typedef Velocity Shove;
static const tern_data_def Wind_def = {TERN_TYPE(Wind, "wind", TERN_FIELD(Wind, value))};
static const tern_data_def Drift_def = {TERN_TYPE(Drift, "drift", TERN_FIELD(Drift, value))};
static const tern_data_def Shove_def = {TERN_TYPE(Shove, "shove", TERN_FIELD(Shove, value))};

static void add_and_remove(void *self)
{
    crowd *all = self;
    tern_world *world = all->world;
    for (size_t i = 0; i < all->count; i++)
        TERN_SET(world, all->entities[i], Wind, {1, 2, 3});
    all->total += bench_vec3_bits(TERN_GET(world, all->entities[0], Wind)->value);
    for (size_t i = 0; i < all->count; i++)
        tern_remove(world, all->entities[i], &Wind_def);
    all->total += TERN_GET(world, all->entities[0], Wind) != NULL;
}

const bench_subject tern_add_remove_case = {"set, remove", crowd_create_full, add_and_remove,
                                            crowd_total, crowd_destroy};

static void add_all(void *self)
{
    crowd *all = self;
    TERN_SET_ALL(all->world, all->entities, all->count, Wind, {1, 2, 3});
}

static void remove_all(void *self)
{
    crowd *all = self;
    const tern_entity last = all->entities[all->count - 1];
    all->total += bench_vec3_bits(TERN_GET(all->world, last, Wind)->value);
    tern_remove_many(all->world, all->entities, all->count, &Wind_def);
    all->total += TERN_GET(all->world, last, Wind) != NULL;
}

const bench_subject tern_bulk_add_case = {"tern_set_many", crowd_create_full, add_all,
                                          crowd_total,     crowd_destroy,     .after = remove_all};
const bench_subject tern_bulk_remove_case = {"tern_remove_many", crowd_create_full,
                                             remove_all,         crowd_total,
                                             crowd_destroy,      .before = add_all};

static void look_up(void *self)
{
    crowd *all = self;
    tern_world *world = all->world;
    const tern_entity *targets = all->targets;
    uint64_t sum = 0;
    for (size_t i = 0, count = all->count; i < count; i++) {
        const Position *position = TERN_GET(world, targets[i], Position);
        if (position)
            sum += bench_bits(position->value.x);
    }
    all->total += sum;
}

const bench_subject tern_lookup_case = {"TERN_GET", crowd_create_full, look_up, crowd_total,
                                        crowd_destroy};

static void move_by(tern_world *world, const tern_data_def *rate, bool gaps)
{
    TERN_EACH_BLOCK (world, block, .with = {&Position_def, rate}, .gaps = gaps) {
        Position *restrict position = block.columns[0];
        const Velocity *restrict velocity = block.columns[1];
        for (size_t i = 0, count = block.count; i < count; i++) {
            position[i].value.x += velocity[i].value.x * BENCH_DT;
            position[i].value.y += velocity[i].value.y * BENCH_DT;
            position[i].value.z += velocity[i].value.z * BENCH_DT;
        }
    }
}

static void iterate(void *self)
{
    move_by(((crowd *)self)->world, &Velocity_def, false);
}

const bench_subject tern_iterate_case = {"a query", crowd_create_full, iterate, crowd_positions,
                                         crowd_destroy};

static void *create_with_holes(size_t count)
{
    crowd *all = crowd_create_full(count);
    for (size_t i = 0; i < count; i++)
        if (bench_is_hole(i))
            tern_destroy(all->world, all->entities[i]);
    tern_world_sweep(all->world);
    return all;
}

const bench_subject tern_holes_case = {"a query", create_with_holes, iterate, crowd_positions,
                                       crowd_destroy};

static void iterate_over_gaps(void *self)
{
    move_by(((crowd *)self)->world, &Velocity_def, true);
}

const bench_subject tern_holes_gaps_case = {"a query, with gaps", create_with_holes,
                                            iterate_over_gaps, crowd_positions, crowd_destroy};

static const tern_data_def *const extras[] = {&Wind_def, &Drift_def, &Shove_def};

/* Each kind has another subset of the three extras. */
static void *create_mixed(size_t count)
{
    crowd *all = create_empty(count);
    for (size_t i = 0; i < count; i++) {
        char kind[] = {(char)('a' + i % BENCH_KINDS), '\0'};
        tern_entity entity = crowd_spawn(all, i, kind);
        for (size_t extra = 0; extra < TERN_COUNT(extras); extra++)
            if (i >> extra & 1)
                tern_set(all->world, entity, extras[extra], &(Velocity){bench_velocity(i + extra)});
    }
    return all;
}

static void four_passes(void *self)
{
    iterate(self);
    for (size_t extra = 0; extra < TERN_COUNT(extras); extra++)
        move_by(((crowd *)self)->world, extras[extra], false);
}

const bench_subject tern_mixed_case = {"queries, with kinds", create_mixed, four_passes,
                                       crowd_positions, crowd_destroy};

static void *create_forest(size_t count)
{
    crowd *all = create_empty(count);
    for (size_t i = 0; i < count; i++) {
        tern_entity parent = i % BENCH_TREE_SIZE ? all->entities[bench_parent(i)] : TERN_NO_ENTITY;
        tern_matrix pose = bench_pose(i);
        all->entities[i] = tern_spawn_with(all->world, &(tern_spawn_desc){.parent = parent});
        tern_set(all->world, all->entities[i], &tern_matrix_def, &pose);
    }
    return all;
}

static void move_roots_and_read(void *self)
{
    crowd *all = self;
    for (size_t i = 0; i < all->count; i += BENCH_TREE_SIZE)
        TERN_EDIT(all->world, all->entities[i], tern_matrix)->position.x += 1;
    const tern_transform *transforms = tern_world_transforms(all->world);
    uint64_t sum = 0;
    for (size_t i = 0; i < all->count; i++)
        sum += bench_bits(bench_transform_sum(&transforms[all->entities[i].slot]));
    all->total += sum;
}

const bench_subject tern_hierarchy_case = {"tern_world_transforms", create_forest,
                                           move_roots_and_read, crowd_total, crowd_destroy};

static void *create_with_snapshot(size_t count)
{
    crowd *all = crowd_create_full(count);
    all->snapshot = tern_snapshot_create(all->world);
    return all;
}

static void save_and_restore(void *self)
{
    crowd *all = self;
    TERN_EDIT(all->world, all->entities[1], Position)->value.x += 1;
    tern_snapshot_retake(all->snapshot);
    TERN_EDIT(all->world, all->entities[2], Position)->value.x += 1;
    tern_snapshot_restore(all->snapshot);
}

const bench_subject tern_snapshot_case = {"retake, restore", create_with_snapshot, save_and_restore,
                                          crowd_positions, crowd_destroy};
