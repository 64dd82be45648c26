/* Zeros that stay zeros, and defaults that are checked. */
#include "core/fixture.h"

TEST_FIXTURE(open_world, close_world)

typedef struct Gear {
    int ammo;
    bool torch;
} Gear;
#define GEAR_FIELDS TERN_FIELD(Gear, ammo, .initial = {30}), TERN_FIELD(Gear, torch, .initial = {1})

static void trace_gear(tern_world *in, const void *command)
{
    (void)in;
    trace("%d", ((const Gear *)command)->ammo);
}

typedef Gear Loot, Carrier;
static const tern_data_def Gear_def = {TERN_TYPE(Gear, "gear", GEAR_FIELDS)};
static const tern_message_def Loot_def = {TERN_TYPE(Gear, "loot", GEAR_FIELDS),
                                          .apply = trace_gear};
static const tern_system_def Depot_def = {TERN_TYPE(Gear, "depot", GEAR_FIELDS)};

static void trace_loot(const tern_step *step, void *state)
{
    (void)state;
    TERN_EACH_MESSAGE (step, Loot, loot)
        trace("%d", loot->ammo);
}

static const tern_component_def Carrier_def = {TERN_TYPE(Gear, "carrier", GEAR_FIELDS),
                                               .listens = {&Loot_def}, .update = trace_loot};

static const Gear spent;

static bool is_spent(const Gear *gear)
{
    return gear->ammo == 0 && !gear->torch;
}

TEST(a_copied_value_keeps_its_zeros_only_in_the_exact_forms)
{
    tern_entity a = tern_spawn(world, "a"), b = tern_spawn(world, "b");
    const Gear *original = TERN_SET_EXACT(world, a, Gear, .ammo = 0);
    ck_assert(is_spent(original));
    ck_assert_int_eq(((Gear *)tern_set(world, b, &Gear_def, original))->ammo, 30);
    ck_assert(is_spent(tern_set_exact(world, b, &Gear_def, original)));
    ck_assert(
        is_spent(TERN_DATA_GET(world, tern_data_create_exact(world, &Gear_def, &spent), Gear)));
    TERN_ATTACH_EXACT(world, a, Carrier, .ammo = 0);
    ck_assert(is_spent(TERN_COMPONENT(world, a, Carrier)));
    assert_ok(tern_system_add_exact(world, &Depot_def, &spent));
    ck_assert(is_spent(tern_system_state(world, &Depot_def)));
    ck_assert_int_eq(((Gear *)tern_set_exact(world, b, &Gear_def, NULL))->ammo, 30);
}

TEST(every_kind_of_send_has_an_exact_form)
{
    tern_entity a = tern_spawn(world, "a");
    tern_attach(world, a, &Carrier_def, NULL);
    assert_ok(tern_send(world, a, &Loot_def, &spent));
    assert_ok(TERN_SEND_EXACT(world, a, Loot, .ammo = 0));
    assert_ok(tern_queue_exact(world, &Loot_def, &spent));
    assert_ok(tern_queue(world, &Loot_def, &spent));
    tern_send_desc later = {.audience = TERN_TO_EVERYONE, .delay = 0.01f, .exact = true};
    assert_ok(tern_send_with(world, &Loot_def, &spent, &later));
    ck_assert_str_eq(tick(), "30 0 0 30");
    ck_assert_str_eq(tick(), "0");
}

TEST(a_weightless_body_and_a_collider_that_meets_nothing_can_be_copied_and_are_checked)
{
    tern_entity a = tern_spawn(world, "a"), b = tern_spawn(world, "b");
    const tern_body *body = TERN_SET(world, a, tern_body, .gravity_scale = TERN_ZERO);
    ck_assert_float_eq(((tern_body *)tern_set_exact(world, b, &tern_body_def, body))->gravity_scale,
                       0);
    ck_assert_uint_eq(TERN_SET_EXACT(world, a, tern_collider, .radius = 1, .layers = 1)->mask, 0);
    ck_assert_ptr_null(TERN_SET_EXACT(world, b, tern_collider, .radius = NAN));
    assert_error(TERN_ERROR_ARGUMENT, "radius");
}

typedef Gear Real;
static const tern_data_def Real_def = {TERN_TYPE(Gear, "real", GEAR_FIELDS), .type.exact = true};

typedef struct Pack {
    Real inner;
    float weight;
} Pack;
static const tern_data_def Pack_def = {TERN_TYPE(Pack, "pack",
                                                 TERN_STRUCT(Pack, inner, &Real_def.type),
                                                 TERN_FIELD(Pack, weight, .initial = {2}))};

TEST(a_type_whose_zeros_are_real_has_defaults_only_when_asked)
{
    tern_entity a = tern_spawn(world, "a");
    ck_assert(is_spent(TERN_SET(world, a, Real, .ammo = 0)));
    ck_assert_int_eq(((Real *)tern_set(world, a, &Real_def, NULL))->ammo, 30);
    const Pack *pack = TERN_SET(world, a, Pack, .weight = 0);
    ck_assert(is_spent(&pack->inner) && pack->weight == 2);
    ck_assert_int_eq(((Pack *)tern_set(world, a, &Pack_def, NULL))->inner.ammo, 30);
}

static const char *refuse_all(const void *value)
{
    (void)value;
    return "it is never right";
}

static const tern_data_def Fussy_def = {TERN_TAG("fussy"),
                                        .type.hooks = &(const tern_hooks){.check = refuse_all}};

TEST(defaults_are_checked_when_they_are_set_and_not_when_they_are_needed)
{
    static const tern_component_def toucher = {TERN_TAG("toucher"), .needs = {TERN_READS(Fussy)}};
    tern_entity a = tern_spawn(world, "a");
    ck_assert_ptr_null(tern_set(world, a, &Fussy_def, NULL));
    assert_error(TERN_ERROR_ARGUMENT, "never right");
    ck_assert(TERN_IS_NULL(tern_data_create(world, &Fussy_def, NULL)));
    ck_assert_ptr_null(tern_get(world, a, &Fussy_def));
    ck_assert(!TERN_IS_NULL(tern_attach(world, a, &toucher, NULL)));
    ck_assert_ptr_nonnull(tern_get(world, a, &Fussy_def));
}

TEST(a_collider_may_be_set_from_null_and_given_its_size_afterwards)
{
    ck_assert_ptr_nonnull(tern_set(world, tern_spawn(world, "a"), &tern_collider_def, NULL));
}
