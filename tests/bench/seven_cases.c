/* Tern's side of the small game, in each of the ways that it can be written. */
#include "bench/crowd.h"
#include "bench/seven.h"

static const tern_data_def Place_def = {
    TERN_TYPE(Place, "place", TERN_FIELD(Place, x), TERN_FIELD(Place, y))};
static const tern_data_def Speed_def = {
    TERN_TYPE(Speed, "speed", TERN_FIELD(Speed, x), TERN_FIELD(Speed, y))};
static const tern_data_def Mind_def = {
    TERN_TYPE(Mind, "mind", TERN_FIELD(Mind, age), TERN_ARRAY(Mind, dice),
              TERN_FIELD(Mind, thoughts), TERN_FIELD(Mind, whim), TERN_FIELD(Mind, restless))};
static const tern_data_def Side_def = {
    TERN_TYPE(Side, "side", TERN_ARRAY(Side, dice),
              TERN_FIELD(Side, team, .names = TERN_NAMES("neutral", "hero", "monster")))};
static const tern_data_def Health_def = {TERN_TYPE(
    Health, "health", TERN_FIELD(Health, points),
    TERN_FIELD(Health, most, .initial = {USUAL_HEALTH}),
    TERN_FIELD(Health, condition, .names = TERN_NAMES("arriving", "standing", "fallen")))};
static const tern_data_def Weapon_def = {
    TERN_TYPE(Weapon, "weapon", TERN_FIELD(Weapon, attack), TERN_FIELD(Weapon, defence))};
static const tern_data_def Sprite_def = {TERN_TYPE(Sprite, "sprite", TERN_FIELD(Sprite, glyph))};

static const tern_data_def *const data[SEVEN] = {&Place_def,  &Speed_def,  &Mind_def,  &Side_def,
                                                 &Health_def, &Weapon_def, &Sprite_def};

static Screen screen;

#define UPDATE(name, ...)                                \
    static void name(const tern_step *step, void *state) \
    {                                                    \
        (void)state;                                     \
        seven_##name(__VA_ARGS__);                       \
    }

UPDATE(move, TERN_WRITE(step, Place), TERN_READ(step, Speed))
UPDATE(think, TERN_WRITE(step, Mind))
UPDATE(steer, TERN_READ(step, Place), TERN_WRITE(step, Speed), TERN_WRITE(step, Mind))
UPDATE(heal, TERN_WRITE(step, Health))
UPDATE(fight, TERN_WRITE(step, Health), TERN_READ(step, Weapon))
UPDATE(dress, TERN_WRITE(step, Sprite), TERN_READ(step, Side), TERN_READ(step, Health))
UPDATE(paint, &screen, TERN_READ(step, Place), TERN_READ(step, Sprite))

static const tern_component_def components[SEVEN] = {
    {TERN_TAG("move"), .priority = 1, .needs = {TERN_WRITES(Place), TERN_READS(Speed)},
     .update = move},
    {TERN_TAG("think"), .priority = 2, .needs = {TERN_WRITES(Mind)}, .update = think},
    {TERN_TAG("steer"), .priority = 3,
     .needs = {TERN_READS(Place), TERN_WRITES(Speed), TERN_WRITES(Mind)}, .update = steer},
    {TERN_TAG("heal"), .priority = 4, .needs = {TERN_WRITES(Health)}, .update = heal},
    {TERN_TAG("fight"), .priority = 5, .needs = {TERN_WRITES(Health), TERN_READS(Weapon)},
     .update = fight},
    {TERN_TAG("dress"), .priority = 6,
     .needs = {TERN_WRITES(Sprite), TERN_READS(Side), TERN_READS(Health)}, .update = dress},
    {TERN_TAG("paint"), .priority = 7, .needs = {TERN_READS(Place), TERN_READS(Sprite)},
     .update = paint},
};

/* For each component, the data without which an entity does not get it. */
static const unsigned types_needed[SEVEN] = {BIT(PLACE) | BIT(SPEED),
                                             BIT(MIND),
                                             BIT(PLACE) | BIT(SPEED) | BIT(MIND),
                                             BIT(HEALTH),
                                             BIT(HEALTH) | BIT(WEAPON),
                                             BIT(SPRITE) | BIT(SIDE) | BIT(HEALTH),
                                             BIT(PLACE) | BIT(SPRITE)};

static tern_entity fill(tern_world *world, tern_entity entity, size_t index, unsigned sort,
                        bool with_components)
{
    const Start start = seven_start(index);
    const unsigned types = seven_types_of(sort);
    for (unsigned type = 0; type < SEVEN; type++)
        if (types & BIT(type))
            tern_set(world, entity, data[type], seven_part(&start, type));
    for (unsigned which = 0; with_components && which < SEVEN; which++)
        if (!(types_needed[which] & ~types))
            tern_attach(world, entity, &components[which], NULL);
    return entity;
}

typedef enum style {
    COMPONENTS,
    DATA_ALONE,
    DATA_BY_KIND
} style;

static crowd *create_game(size_t count, seven_mix *mix, style written)
{
    static const char *const kinds[SORTS] = {"fighter", "drifter", "turret", "puppet",
                                             "shot",    "critter", "crate"};
    crowd *all = crowd_create(count, (tern_world_desc){0});
    memset(&screen, 0, sizeof screen);
    for (size_t i = 0; i < count; i++) {
        const unsigned sort = mix(i, count);
        const tern_spawn_desc desc = {.kind = written == DATA_BY_KIND ? kinds[sort] : NULL};
        all->entities[i] =
            fill(all->world, tern_spawn_with(all->world, &desc), i, sort, written == COMPONENTS);
    }
    return all;
}

static void *create_components(size_t count)
{
    return create_game(count, seven_alternating, COMPONENTS);
}

static void *create_data(size_t count)
{
    return create_game(count, seven_alternating, DATA_ALONE);
}

static void *create_kinds(size_t count)
{
    return create_game(count, seven_alternating, DATA_BY_KIND);
}

static void *create_scattered_components(size_t count)
{
    return create_game(count, seven_scattered, COMPONENTS);
}

static void *create_scattered_data(size_t count)
{
    return create_game(count, seven_scattered, DATA_ALONE);
}

static uint64_t picture(void *self)
{
    (void)self;
    return seven_result(&screen);
}

#define COLUMN(T, name) T *name = TERN_COLUMN(&block, T)
#define EACH_ROW for (size_t i = 0, count = block.count; i < count; i++)

static void move_all(tern_world *world)
{
    TERN_EACH_BLOCK (world, block, .with = {&Place_def, &Speed_def}) {
        COLUMN(Place, place);
        COLUMN(Speed, speed);
        EACH_ROW seven_move(&place[i], &speed[i]);
    }
}

static void think_all(tern_world *world)
{
    TERN_EACH_BLOCK (world, block, .with = {&Mind_def}) {
        COLUMN(Mind, mind);
        EACH_ROW seven_think(&mind[i]);
    }
}

static void steer_all(tern_world *world)
{
    TERN_EACH_BLOCK (world, block, .with = {&Place_def, &Speed_def, &Mind_def}) {
        COLUMN(Place, place);
        COLUMN(Speed, speed);
        COLUMN(Mind, mind);
        EACH_ROW seven_steer(&place[i], &speed[i], &mind[i]);
    }
}

static void heal_all(tern_world *world)
{
    TERN_EACH_BLOCK (world, block, .with = {&Health_def}) {
        COLUMN(Health, health);
        EACH_ROW seven_heal(&health[i]);
    }
}

static void fight_all(tern_world *world)
{
    TERN_EACH_BLOCK (world, block, .with = {&Health_def, &Weapon_def}) {
        COLUMN(Health, health);
        COLUMN(Weapon, weapon);
        EACH_ROW seven_fight(&health[i], &weapon[i]);
    }
}

static void dress_all(tern_world *world)
{
    TERN_EACH_BLOCK (world, block, .with = {&Sprite_def, &Side_def, &Health_def}) {
        COLUMN(Sprite, sprite);
        COLUMN(Side, side);
        COLUMN(Health, health);
        EACH_ROW seven_dress(&sprite[i], &side[i], &health[i]);
    }
}

static void paint_all(tern_world *world)
{
    TERN_EACH_BLOCK (world, block, .with = {&Place_def, &Sprite_def}) {
        COLUMN(Place, place);
        COLUMN(Sprite, sprite);
        EACH_ROW seven_paint(&screen, &place[i], &sprite[i]);
    }
}

static void run_queries(void *self)
{
    static void (*const systems[SEVEN])(tern_world *) = {move_all,  think_all, steer_all, heal_all,
                                                         fight_all, dress_all, paint_all};
    for (size_t i = 0; i < SEVEN; i++)
        systems[i](((crowd *)self)->world);
}

/* A copy of the sort's prototype, with the data in which entities differ. */
static tern_entity copy(tern_world *world, tern_entity prototype, size_t index, unsigned sort)
{
    const tern_entity entity = tern_spawn_with(world, &(tern_spawn_desc){.prototype = prototype});
    const Start start = seven_start(index);
    const unsigned types = seven_types_of(sort);
    *TERN_EDIT(world, entity, Place) = start.place;
    if (types & BIT(SIDE))
        *TERN_EDIT(world, entity, Side) = start.side;
    if (types & BIT(HEALTH))
        *TERN_EDIT(world, entity, Health) = start.health;
    if (types & BIT(WEAPON))
        *TERN_EDIT(world, entity, Weapon) = start.weapon;
    return entity;
}

/* `prototypes` may be NULL. `total` counts the ticks. */
static inline void replace_and_tick(crowd *all, seven_mix *mix, const tern_entity *prototypes)
{
    tern_world *world = all->world;
    for (size_t i = all->total++ % REPLACED_ONE_IN; i < all->count; i += REPLACED_ONE_IN) {
        const unsigned sort = mix(i, all->count);
        tern_destroy(world, all->entities[i]);
        all->entities[i] = prototypes ? copy(world, prototypes[sort], i, sort)
                                      : fill(world, tern_spawn(world, NULL), i, sort, true);
    }
    tern_world_tick(world);
}

static void churn_by_hand(void *self)
{
    replace_and_tick(self, seven_alternating, NULL);
}

static void churn_scattered(void *self)
{
    replace_and_tick(self, seven_scattered, NULL);
}

static void *create_with_prototypes(size_t count)
{
    crowd *all = create_components(count);
    for (unsigned sort = 0; sort < SORTS; sort++) {
        all->targets[sort] = fill(all->world, tern_spawn(all->world, NULL), 0, sort, true);
        tern_entity_set_enabled(all->world, all->targets[sort], false);
    }
    return all;
}

static void churn_from_prototypes(void *self)
{
    replace_and_tick(self, seven_alternating, ((crowd *)self)->targets);
}

const bench_subject tern_seven_update_case = {"an update for each entity", create_components,
                                              crowd_tick, picture, crowd_destroy};
const bench_subject tern_seven_query_case = {"queries", create_data, run_queries, picture,
                                             crowd_destroy};
const bench_subject tern_seven_kinds_case = {"queries, with kinds", create_kinds, run_queries,
                                             picture, crowd_destroy};
const bench_subject tern_churn_case = {"set and attach; an update for each entity",
                                       create_components, churn_by_hand, picture, crowd_destroy};
const bench_subject tern_churn_prototype_case = {"prototypes; an update for each entity",
                                                 create_with_prototypes, churn_from_prototypes,
                                                 picture, crowd_destroy};
const bench_subject tern_scattered_update_case = {
    "an update for each entity", create_scattered_components, crowd_tick, picture, crowd_destroy};
const bench_subject tern_scattered_query_case = {"queries", create_scattered_data, run_queries,
                                                 picture, crowd_destroy};
const bench_subject tern_scattered_churn_case = {"set and attach; an update for each entity",
                                                 create_scattered_components, churn_scattered,
                                                 picture, crowd_destroy};

/* Spawning three of those data. Only that is timed: `after` destroys them. */

static void *create_spawner(size_t count)
{
    crowd *all = crowd_create(count, (tern_world_desc){0});
    const Start start = seven_start(1);
    all->targets[0] = tern_spawn(all->world, NULL);
    for (unsigned type = PLACE; type <= MIND; type++)
        tern_set(all->world, all->targets[0], data[type], seven_part(&start, type));
    tern_entity_set_enabled(all->world, all->targets[0], false);
    return all;
}

static void spawn_by_hand(void *self)
{
    crowd *all = self;
    tern_world *world = all->world;
    const Start start = seven_start(1);
    for (size_t i = 0; i < all->count; i++) {
        tern_entity entity = all->entities[i] = tern_spawn(world, NULL);
        tern_set(world, entity, &Place_def, &start.place);
        tern_set(world, entity, &Speed_def, &start.speed);
        tern_set(world, entity, &Mind_def, &start.mind);
    }
}

static void spawn_copies(void *self)
{
    crowd *all = self;
    const tern_spawn_desc desc = {.prototype = all->targets[0]};
    for (size_t i = 0; i < all->count; i++)
        all->entities[i] = tern_spawn_with(all->world, &desc);
}

static void count_minds(crowd *all)
{
    TERN_EACH_BLOCK (all->world, block, .with = {&Place_def, &Speed_def, &Mind_def})
        EACH_ROW all->total += TERN_COLUMN(&block, Mind)[i].whim;
}

static void destroy_each(void *self)
{
    crowd *all = self;
    for (size_t i = 0; i < all->count; i++)
        tern_destroy(all->world, all->entities[i]);
    tern_world_sweep(all->world);
    all->total += tern_entity_count(all->world) - 1;
}

static void count_and_destroy(void *self)
{
    count_minds(self);
    destroy_each(self);
}

static void spawn_and_count(void *self)
{
    spawn_by_hand(self);
    count_minds(self);
}

const bench_subject tern_spawn_case = {"spawn and set", create_spawner, spawn_by_hand,
                                       crowd_total,     crowd_destroy,  .after = count_and_destroy};
const bench_subject tern_prototype_case = {"a prototype", create_spawner,
                                           spawn_copies,  crowd_total,
                                           crowd_destroy, .after = count_and_destroy};
const bench_subject tern_destroy_case = {"destroy, then sweep", create_spawner,
                                         destroy_each,          crowd_total,
                                         crowd_destroy,         .before = spawn_and_count};

static void spawn_all(void *self)
{
    crowd *all = self;
    const Start start = seven_start(1);
    tern_spawn_many(all->world, NULL, all->entities, all->count);
    for (unsigned type = PLACE; type <= MIND; type++)
        tern_set_many(all->world, all->entities, all->count, data[type],
                      &(tern_values){seven_part(&start, type)});
}

static void destroy_all(void *self)
{
    crowd *all = self;
    tern_destroy_many(all->world, all->entities, all->count);
    tern_world_sweep(all->world);
    all->total += tern_entity_count(all->world) - 1;
}

const bench_subject tern_bulk_spawn_case = {
    "tern_spawn_many, tern_set_many", create_spawner, spawn_all, crowd_total, crowd_destroy,
    .after = count_and_destroy};
const bench_subject tern_bulk_destroy_case = {
    "tern_destroy_many, then sweep", create_spawner, destroy_all, crowd_total, crowd_destroy,
    .before = spawn_and_count};
