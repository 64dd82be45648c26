/* Tern's side of the cases that run whole ticks. */
#include "bench/behaviours.h"
#include "bench/crowd.h"

enum {
    MOST_ROWS = 64,
    LETTERS = 100
};

typedef struct Hit {
    uint32_t damage;
} Hit;

typedef struct Shooter {
    tern_entity target;
    uint32_t damage;
} Shooter;

typedef struct Victim {
    uint32_t wounds;
} Victim;

static const tern_message_def Hit_def = {TERN_TYPE(Hit, "hit", TERN_FIELD(Hit, damage))};

static void shoot(const tern_step *step, void *state)
{
    const Shooter *shooter = state;
    TERN_SEND(step->world, shooter->target, Hit, shooter->damage);
}

static void shoot_block(const tern_step *step, void *states, size_t count)
{
    const Shooter *shooters = states;
    tern_entity targets[MOST_ROWS];
    for (size_t i = 0; i < count; i++)
        targets[i] = shooters[i].target;
    tern_send_many(step->world, targets, count, &Hit_def,
                   &(tern_values){&shooters->damage, sizeof *shooters});
}

static void suffer(const tern_step *step, void *state)
{
    Victim *victim = state;
    TERN_EACH_MESSAGE (step, Hit, hit)
        victim->wounds += hit->damage;
}

static void suffer_block(const tern_step *step, void *states, size_t count)
{
    (void)count;
    Victim *victims = states;
    TERN_EACH_MESSAGE (step, Hit, hit)
        victims[TERN_ENVELOPE(hit)->row].wounds += hit->damage;
}

#define SHOOTER \
    TERN_TYPE(Shooter, "shooter", TERN_FIELD(Shooter, target), TERN_FIELD(Shooter, damage))
#define VICTIM \
    TERN_TYPE(Victim, "victim", TERN_FIELD(Victim, wounds)), .priority = 1, .listens = {&Hit_def}

static const tern_component_def shooter_each = {SHOOTER, .update = shoot};
static const tern_component_def shooter_blocks = {SHOOTER, .update_block = shoot_block};
static const tern_component_def victim_each = {VICTIM, .update = suffer};
static const tern_component_def victim_blocks = {VICTIM, .update_block = suffer_block};

static crowd *create_fight(size_t count, const tern_component_def *shooter,
                           const tern_component_def *victim)
{
    crowd *all = crowd_create_full(count);
    for (size_t i = 0; i < count; i++) {
        tern_attach(all->world, all->entities[i], shooter, &(Shooter){all->targets[i], i % 7 + 1});
        tern_attach(all->world, all->entities[i], victim, NULL);
    }
    return all;
}

static void *create_block_fight(size_t count)
{
    return create_fight(count, &shooter_blocks, &victim_blocks);
}

static void *create_each_fight(size_t count)
{
    return create_fight(count, &shooter_each, &victim_each);
}

static uint64_t wounds(void *self)
{
    const crowd *all = self;
    const tern_component_def *def = tern_component_def_named(all->world, "victim");
    uint64_t sum = 0;
    for (size_t i = 0; i < all->count; i++) {
        const Victim *victim = tern_component_state(
            all->world, tern_component_find(all->world, all->entities[i], def), def);
        sum += (i + 1) * victim->wounds;
    }
    return sum;
}

const bench_subject tern_messages_block_case = {"tern_send_many; block updates", create_block_fight,
                                                crowd_tick, wounds, crowd_destroy};
const bench_subject tern_messages_each_case = {"an update for each entity", create_each_fight,
                                               crowd_tick, wounds, crowd_destroy};

/* A hundred messages among listeners that wake on them. */
static const tern_component_def victim_asleep = {VICTIM, .update = suffer,
                                                 .wakes_on_message = true};

static void *create_sleepers(size_t count)
{
    crowd *all = crowd_create_full(count);
    for (size_t i = 0; i < count; i++)
        tern_attach(all->world, all->entities[i], &victim_asleep, NULL);
    return all;
}

static void *create_few_sleepers(size_t count)
{
    (void)count;
    return create_sleepers(1000);
}

static void wake_some(void *self)
{
    crowd *all = self;
    for (size_t i = 0; i < LETTERS; i++)
        TERN_SEND(all->world, all->entities[bench_scatter(all->total++, all->count)], Hit, 1);
    tern_world_tick(all->world);
}

static uint64_t all_wounds(void *self)
{
    const crowd *all = self;
    uint64_t sum = 0;
    for (size_t i = 0; i < all->count; i++)
        sum += ((const Victim *)tern_component_state(
                    all->world, tern_component_find(all->world, all->entities[i], &victim_asleep),
                    &victim_asleep))
                   ->wounds;
    return sum;
}

const bench_subject tern_wake_case = {"100 messages a tick", create_sleepers, wake_some, all_wounds,
                                      crowd_destroy,         .items = LETTERS};
const bench_subject tern_wake_few_case = {"the same among 1,000", create_few_sleepers, wake_some,
                                          all_wounds, crowd_destroy};

typedef struct Setting {
    float value;
} Setting;

static float setting(const void *state)
{
    return ((const Setting *)state)->value;
}

static void fall(const tern_step *step, void *state)
{
    bench_fall(&TERN_WRITE(step, Velocity)->value, setting(state), step->dt);
}

static void damp(const tern_step *step, void *state)
{
    bench_damp(&TERN_WRITE(step, Velocity)->value, setting(state));
}

static void move(const tern_step *step, void *state)
{
    bench_move(&TERN_WRITE(step, Position)->value, TERN_READ(step, Velocity)->value,
               setting(state) * step->dt);
}

static void bounce(const tern_step *step, void *state)
{
    bench_bounce(TERN_READ(step, Position)->value, &TERN_WRITE(step, Velocity)->value,
                 setting(state));
}

#define SETTING(name, default_value) \
    TERN_TYPE(Setting, name, TERN_FIELD(Setting, value, .initial = {(double)(default_value)}))

static const tern_component_def behaviours[] = {
    {SETTING("fall", BENCH_PULL), .priority = 1, .needs = {TERN_WRITES(Velocity)}, .update = fall},
    {SETTING("damp", BENCH_DAMPING), .priority = 2, .needs = {TERN_WRITES(Velocity)},
     .update = damp},
    {SETTING("move", 1), .priority = 3, .needs = {TERN_WRITES(Position), TERN_READS(Velocity)},
     .update = move},
    {SETTING("bounce", BENCH_FLOOR), .priority = 4,
     .needs = {TERN_READS(Position), TERN_WRITES(Velocity)}, .update = bounce},
};

#define SETTINGS ((const Setting *)states)

static void fall_block(const tern_step *step, void *states, size_t count)
{
    Velocity *velocity = TERN_WRITE(step, Velocity);
    for (size_t i = 0; i < count; i++)
        bench_fall(&velocity[i].value, SETTINGS[i].value, step->dt);
}

static void damp_block(const tern_step *step, void *states, size_t count)
{
    Velocity *velocity = TERN_WRITE(step, Velocity);
    for (size_t i = 0; i < count; i++)
        bench_damp(&velocity[i].value, SETTINGS[i].value);
}

static void move_block(const tern_step *step, void *states, size_t count)
{
    Position *position = TERN_WRITE(step, Position);
    const Velocity *velocity = TERN_READ(step, Velocity);
    for (size_t i = 0; i < count; i++)
        bench_move(&position[i].value, velocity[i].value, SETTINGS[i].value * step->dt);
}

static void bounce_block(const tern_step *step, void *states, size_t count)
{
    const Position *position = TERN_READ(step, Position);
    Velocity *velocity = TERN_WRITE(step, Velocity);
    for (size_t i = 0; i < count; i++)
        bench_bounce(position[i].value, &velocity[i].value, SETTINGS[i].value);
}

static crowd *create_behaving(size_t count, const tern_component_def *defs)
{
    crowd *all = crowd_create_full(count);
    for (size_t i = 0; i < count; i++)
        for (size_t which = 0; which < TERN_COUNT(behaviours); which++)
            tern_attach(all->world, all->entities[i], &defs[which], NULL);
    return all;
}

static void *create_each_behaving(size_t count)
{
    return create_behaving(count, behaviours);
}

static void *create_blocks_behaving(size_t count)
{
    static void (*const updates[])(const tern_step *, void *, size_t) = {fall_block, damp_block,
                                                                         move_block, bounce_block};
    static tern_component_def defs[TERN_COUNT(behaviours)];
    for (size_t i = 0; i < TERN_COUNT(behaviours); i++) {
        defs[i] = behaviours[i];
        defs[i].update = NULL;
        defs[i].update_block = updates[i];
    }
    return create_behaving(count, defs);
}

const bench_subject tern_behaviours_case = {"an update for each entity", create_each_behaving,
                                            crowd_tick, crowd_positions, crowd_destroy};
const bench_subject tern_behaviours_block_case = {"block updates", create_blocks_behaving,
                                                  crowd_tick, crowd_positions, crowd_destroy};

/* Follows a swirling field in several small steps. */
static void swirl(const tern_step *step, void *state)
{
    (void)state;
    tern_vec3 *position = &TERN_WRITE(step, Position)->value;
    for (int i = 0; i < 8; i++) {
        position->x += tern_sin(position->z) * step->dt;
        position->z += tern_cos(position->x) * step->dt;
    }
}

static const tern_component_def swirl_def = {TERN_TAG("swirl"), .needs = {TERN_WRITES(Position)},
                                             .parallel = true, .update = swirl};

static crowd *create_threaded(size_t count, unsigned threads)
{
    tern_tasks *tasks = tern_tasks_create(&(tern_tasks_desc){.threads = threads}, NULL);
    bench_require(tasks, "could not start the threads");
    return crowd_create(count, (tern_world_desc){.tasks = tasks});
}

static void *create_parallel_behaving(size_t count)
{
    static tern_component_def defs[TERN_COUNT(behaviours)];
    for (size_t i = 0; i < TERN_COUNT(behaviours); i++) {
        defs[i] = behaviours[i];
        defs[i].parallel = true;
    }
    crowd *all = create_threaded(count, 2);
    for (size_t i = 0; i < count; i++) {
        tern_entity entity = crowd_spawn(all, i, NULL);
        for (size_t which = 0; which < TERN_COUNT(defs); which++)
            tern_attach(all->world, entity, &defs[which], NULL);
    }
    return all;
}

const bench_subject tern_behaviours_parallel_case = {
    "", create_parallel_behaving, crowd_tick, crowd_positions, crowd_destroy, .threaded = true};

static crowd *create_swirling(size_t count, unsigned threads)
{
    crowd *all = create_threaded(count, threads);
    for (size_t i = 0; i < count; i++)
        tern_attach(all->world, crowd_spawn(all, i, NULL), &swirl_def, NULL);
    return all;
}

static void *create_on_one_thread(size_t count)
{
    return create_swirling(count, 1);
}

static void *create_on_two_threads(size_t count)
{
    return create_swirling(count, 2);
}

const bench_subject tern_one_thread_case = {"one thread", create_on_one_thread, crowd_tick,
                                            crowd_positions, crowd_destroy};
const bench_subject tern_two_threads_case = {"two threads", create_on_two_threads,
                                             crowd_tick,    crowd_positions,
                                             crowd_destroy, .threaded = true};
