/* A save still opens after the game's types have changed. */
#include "save/harness.h"

#include <tern/tree.h>

typedef struct OldGem {
    int cut;
    int worth;
} OldGem;

typedef struct OldHero {
    int16_t health;
    float speed;
    int mana;
    char title[8];
    int scores[3];
    double age;
    tern_list gems;
    tern_list dropped;
} OldHero;

static const tern_type OldGem_type =
    TERN_LAYOUT(OldGem, "gem", TERN_FIELD(OldGem, cut), TERN_FIELD(OldGem, worth));

static const tern_data_def OldHero_def = {TERN_TYPE(
    OldHero, "hero", TERN_FIELD(OldHero, health), TERN_LIST(OldHero, dropped, &OldGem_type),
    TERN_FIELD(OldHero, speed), TERN_FIELD(OldHero, mana), TERN_FIELD(OldHero, title),
    TERN_ARRAY(OldHero, scores), TERN_FIELD(OldHero, age), TERN_LIST(OldHero, gems, &OldGem_type))};

static tern_world *world;
static tern_bytes save;

static void save_old_hero(void)
{
    OldGem gems[] = {{1, 100}, {2, 200}};
    tern_world *old = tern_world_create(NULL, NULL);
    TERN_SET(old, tern_spawn(old, "hero"), OldHero, .health = -300, .speed = 1.5f, .mana = 9,
             .title = "Captain", .scores = {7, 8, 9}, .age = 1e300, .gems = {gems, 2},
             .dropped = {gems, 1});
    save = save_of(old);
    tern_world_destroy(old);
    world = tern_world_create(NULL, NULL);
}

static void tear_down(void)
{
    tern_world_destroy(world);
    tern_bytes_free(&save);
}

TEST_FIXTURE(save_old_hero, tear_down)

static const void *load_as(const tern_data_def *def)
{
    assert_ok(world, tern_world_register(world, &(tern_types){.data = TERN_DATA_DEFS(def)}));
    if (tern_world_load_bytes(world, save.data, save.size))
        return NULL;
    return tern_get(world, tern_entity_find(world, TERN_NO_ENTITY, "hero"), def);
}

typedef struct Gem {
    uint8_t worth;
    int shine;
} Gem;

typedef struct Hero {
    tern_list gems;
    int armor;
    int scores[2];
    char title[32];
    uint8_t magic;
    double speed;
    int64_t health;
} Hero;

static const tern_type Gem_type =
    TERN_LAYOUT(Gem, "gem", TERN_FIELD(Gem, worth), TERN_FIELD(Gem, shine, .initial = {3}));

static const tern_data_def Hero_def = {TERN_TYPE(
    Hero, "hero", TERN_LIST(Hero, gems, &Gem_type), TERN_FIELD(Hero, armor, .initial = {5}),
    TERN_ARRAY(Hero, scores), TERN_FIELD(Hero, title), TERN_FIELD(Hero, magic, .formerly = "mana"),
    TERN_FIELD(Hero, speed), TERN_FIELD(Hero, health))};

TEST(fields_may_be_added_removed_reordered_renamed_and_resized)
{
    const Hero *hero = load_as(&Hero_def);
    ck_assert_msg(hero, "%s", tern_world_error(world)->message);
    ck_assert_int_eq(hero->health, -300);
    ck_assert_double_eq(hero->speed, 1.5);
    ck_assert_int_eq(hero->magic, 9);
    ck_assert_int_eq(hero->armor, 5);
    ck_assert_str_eq(hero->title, "Captain");
    ck_assert(hero->scores[0] == 7 && hero->scores[1] == 8);
    const Gem *gems = hero->gems.items;
    ck_assert(hero->gems.count == 2 && gems[1].worth == 200 && gems[1].shine == 3);
}

typedef struct Narrow {
    int8_t health;
    char title[7];
    float age;
    tern_vec3 speed;
    bool mana;
} Narrow;

typedef struct Unsigned {
    uint64_t health;
} Unsigned;

static const tern_data_def misfits[] = {
    {TERN_TYPE(Narrow, "hero", TERN_FIELD(Narrow, health))},
    {TERN_TYPE(Narrow, "hero", TERN_FIELD(Narrow, title))},
    {TERN_TYPE(Narrow, "hero", TERN_FIELD(Narrow, age))},
    {TERN_TYPE(Narrow, "hero", TERN_FIELD(Narrow, speed))},
    {TERN_TYPE(Narrow, "hero", TERN_FIELD(Narrow, mana))},
    {TERN_TYPE(Unsigned, "hero", TERN_FIELD(Unsigned, health))},
};

TEST_LOOP(a_value_that_no_longer_fits_is_named_and_never_cut, TERN_COUNT(misfits))
{
    ck_assert_ptr_null(load_as(&misfits[_i]));
    assert_error(world, TERN_ERROR_VERSION, misfits[_i].type.fields[0].name);
}

TEST(a_saved_zero_is_not_replaced_by_the_default)
{
    tern_entity ant = tern_spawn(world, NULL);
    tern_attach(world, ant, &Walker_def, NULL);
    TERN_COMPONENT(world, ant, Walker)->speed = 0;
    TERN_EDIT(world, ant, Purse)->coins = 0;
    assert_ok(world, tern_world_save_bytes(world, &save));
    assert_ok(world, tern_world_load_bytes(world, save.data, save.size));
    ck_assert_float_eq(TERN_COMPONENT(world, ant, Walker)->speed, 0);
    ck_assert_int_eq(TERN_GET(world, ant, Purse)->coins, 0);
}

TEST(a_component_may_gain_and_lose_needs)
{
    static const tern_component_def before = {TERN_TAG("miner"), .needs = {TERN_READS(Kit)}};
    static const tern_component_def after = {TERN_TAG("miner"), .needs = {TERN_OWNS(Purse)}};
    tern_world *old = tern_world_create(NULL, NULL);
    tern_attach(old, tern_spawn(old, NULL), &before, NULL);
    assert_ok(old, tern_world_save_bytes(old, &save));
    tern_world_destroy(old);

    tern_world_register(world,
                        &(tern_types){TERN_DATA_DEFS(&Kit_def), TERN_COMPONENT_DEFS(&after)});
    assert_ok(world, tern_world_load_bytes(world, save.data, save.size));
    tern_entity miner = tern_entity_next(world, TERN_NO_ENTITY);
    ck_assert_ptr_null(TERN_GET(world, miner, Kit));
    ck_assert_int_eq(TERN_GET(world, miner, Purse)->coins, 10);
    ck_assert_uint_eq(tern_data_references(world, tern_data_find(world, miner, &Purse_def)), 1);
}
