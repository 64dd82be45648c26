#include "core/fixture.h"

TEST_FIXTURE(open_world, close_world)

typedef struct Item {
    float weight;
    tern_list parts;
} Item;

typedef struct Kit {
    float speed;
    double range;
    tern_vec3 scale;
    int8_t small;
    int16_t medium;
    uint64_t large;
    bool armed;
    unsigned mood;
    char title[4];
    Item hand;
    tern_list bag;
} Kit;

static const tern_type item_type =
    TERN_LAYOUT(Item, "item", TERN_FIELD(Item, weight, .initial = {0.5}),
                TERN_LIST(Item, parts, &Count_def.type));

static const char *check_kit(const void *value)
{
    return ((const Kit *)value)->speed < 0 ? "speed is negative" : NULL;
}

static const tern_data_def Kit_def = {
    TERN_TYPE(Kit, "kit", TERN_FIELD(Kit, speed, .initial = {2}),
              TERN_FIELD(Kit, range, .initial = {0.1}),
              TERN_FIELD(Kit, scale, .initial = {1, 2, 3}), TERN_FIELD(Kit, small, .initial = {-3}),
              TERN_FIELD(Kit, medium, .initial = {-300}), TERN_FIELD(Kit, large, .initial = {1e12}),
              TERN_FIELD(Kit, armed, .initial = {1}),
              TERN_FIELD(Kit, mood, .names = TERN_NAMES("calm", "angry")), TERN_FIELD(Kit, title),
              TERN_STRUCT(Kit, hand, &item_type), TERN_LIST(Kit, bag, &item_type)),
    .type.hooks = &(const tern_hooks){.check = check_kit},
};

TEST(fields_left_zero_take_their_defaults)
{
    const Kit *kit =
        TERN_SET(world, tern_spawn(world, NULL), Kit, .scale = {0, 9, 0}, .speed = TERN_ZERO);
    ck_assert(kit->speed == 0 && !signbit(kit->speed));
    ck_assert(kit->scale.x == 0 && kit->scale.y == 9);
    ck_assert(kit->range == 0.1 && kit->small == -3 && kit->medium == -300 &&
              kit->large == 1000000000000 && kit->armed);
    ck_assert_float_eq(kit->hand.weight, 0.5F);
    kit = tern_set(world, tern_spawn(world, NULL), &Kit_def, NULL);
    ck_assert(kit->speed == 2 && kit->scale.z == 3);
}

TEST(a_bad_value_is_named_and_changes_nothing)
{
    static Item heavy = {.weight = INFINITY};
    static const struct {
        Kit value;
        const char *cause;
    } cases[] = {
        {{.scale = {0, NAN, 0}}, "kit.scale is not finite"},
        {{.range = (double)INFINITY}, "kit.range is not finite"},
        {{.mood = 2}, "kit.mood is not one of"},
        {{.title = {'l', 'o', 'n', 'g'}}, "kit.title is too long"},
        {{.bag = {&heavy, 1, 0}}, "item.weight is not finite"},
        {{.bag = {NULL, 1, 0}}, "no items"},
        {{.speed = -1}, "kit: speed is negative"},
    };
    tern_entity entity = tern_spawn(world, NULL);
    const Kit *kit = TERN_SET(world, entity, Kit, .speed = 7);
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        ck_assert_ptr_null(tern_set(world, entity, &Kit_def, &cases[i].value));
        assert_error(TERN_ERROR_ARGUMENT, cases[i].cause);
        ck_assert_float_eq(kit->speed, 7);
    }
}

TEST(a_nan_position_is_refused)
{
    tern_entity entity = tern_spawn(world, NULL);
    TERN_SET(world, tern_spawn(world, NULL), Place, .at = {0, 0, 0});
    ck_assert_ptr_null(TERN_SET(world, entity, Place, .at = {0, 0, NAN}));
    ck_assert_ptr_null(TERN_SET(world, entity, tern_matrix, .position = {NAN, 0, 0}));
    assert_error(TERN_ERROR_ARGUMENT, "matrix.position is not finite");
    ck_assert_uint_eq(tern_entity_data(world, entity, NULL, 0), 0);
}

TEST(lists_belong_to_their_value)
{
    Count part = {4};
    Item item = {1, {&part, 1, 0}};
    tern_entity entity = tern_spawn(world, NULL);
    Kit *kit = TERN_SET(world, entity, Kit, .hand = item, .bag = {&item, 1, 0});
    part.value = 0;
    tern_entity copy = tern_spawn_with(world, &(tern_spawn_desc){.prototype = entity});
    for (int i = 0; i < 20; i++)
        ((Item *)tern_list_push(world, &kit->bag, sizeof(Item)))->weight = 2;
    ck_assert_uint_eq(kit->bag.count, 21);
    tern_destroy(world, entity);
    tick();

    const tern_list *bag = &TERN_GET(world, copy, Kit)->bag;
    ck_assert_uint_eq(bag->count, 1);
    ck_assert_int_eq(((Count *)((Item *)bag->items)->parts.items)->value, 4);
}

static const tern_message_def listed = {
    TERN_TYPE(Item, "listed", TERN_LIST(Item, parts, &item_type))};

TEST(wrong_defs_are_refused_with_the_cause)
{
    static const tern_field outside[] = {{"x", TERN_FIELD_INT, .offset = 4, .size = 4, .count = 1},
                                         {0}};
    static const tern_field odd[] = {{"x", TERN_FIELD_INT, .size = 3, .count = 1}, {0}};
    static const tern_field twice[] = {TERN_FIELD(Count, value), TERN_FIELD(Count, value), {0}};
    static tern_type endless;
    static const tern_field itself[] = {TERN_LIST(Item, parts, &endless), {0}};
    endless = (tern_type){"endless", sizeof(Item), .fields = itself};
    const struct {
        tern_type type;
        const char *cause;
    } cases[] = {
        {{.size = 4}, "needs a name"},
        {{"huge", .size = 1 << 20}, "use a tern_list"},
        {{"aligned", .alignment = 4096}, "alignment"},
        {{"a", 4, .fields = outside}, "lies outside"},
        {{"a", 4, .fields = odd}, "does not fit"},
        {{"a", 4, .fields = twice}, "listed twice"},
        {endless, "nests more than"},
        {{.name = "count"}, "already named"},
    };
    tern_entity entity = tern_spawn(world, NULL);
    TERN_SET(world, entity, Count, 1);
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        ck_assert_ptr_null(tern_set(world, entity, &(tern_data_def){.type = cases[i].type}, NULL));
        assert_contains(tern_world_error(world)->message, cases[i].cause);
    }
    assert_fails(tern_broadcast(world, &listed, NULL), TERN_ERROR_ARGUMENT, "plain data");
}

TEST(registered_types_are_found_by_name)
{
    ck_assert_ptr_null(tern_component_def_named(world, "probe"));
    assert_error(TERN_ERROR_NOT_FOUND, "unknown component type \"probe\"");
    assert_ok(
        tern_world_register(world, &(tern_types){.components = TERN_COMPONENT_DEFS(&Probe_def),
                                                 .systems = TERN_SYSTEM_DEFS(&tern_physics_def)}));
    ck_assert_ptr_eq(tern_component_def_named(world, "probe"), &Probe_def);
    ck_assert_ptr_eq(tern_data_def_named(world, "count"), &Count_def);
    ck_assert_ptr_eq(tern_message_def_named(world, "alarm"), &Alarm_def);
    ck_assert_ptr_eq(tern_system_def_named(world, "physics"), &tern_physics_def);
    ck_assert_ptr_eq(tern_world_types(world).components[0], &Probe_def);
    ck_assert_ptr_null(tern_world_types(world).components[1]);
}

typedef struct Extremes {
    uint64_t whole;
    float real;
} Extremes;

static const tern_data_def unfit_defs[] = {
    {TERN_TYPE(Extremes, "whole", TERN_FIELD(Extremes, whole, .initial = {0x1p64}))},
    {TERN_TYPE(Extremes, "real", TERN_FIELD(Extremes, real, .initial = {1e39}))},
};

TEST_LOOP(a_default_that_its_field_cannot_hold_is_refused, TERN_COUNT(unfit_defs))
{
    ck_assert(!tern_set(world, tern_spawn(world, NULL), &unfit_defs[_i], NULL));
    assert_error(TERN_ERROR_ARGUMENT, "has a default that");
}
