/* What becomes of a world's values when their types change. */
#include "fixture.h"

TEST_FIXTURE(make_folder, clean_up)

TEST(new_code_runs_on_the_old_state_and_an_added_field_has_its_default)
{
    tern_entity walker = start_walker();
    tern_component component = tern_component_find(game.world, walker, &Walker_def);
    reload(CODE_WITH(&climber_types));
    run_ticks(3);

    ck_assert_ptr_eq(tern_app_state(game.app, 0)->world, game.world);
    const Climber *climber = tern_component_state(game.world, component, &Climber_def);
    ck_assert_int_eq(climber->steps, 13);
    ck_assert_float_eq(climber->speed, 60);
    ck_assert(tern_entity_equal(climber->leader, walker));
    ck_assert_float_eq_tol(tern_entity_position(game.world, walker).x, 10, 1e-4f);
    ck_assert_float_eq(tern_entity_position(game.world, walker).y, 6);
    ck_assert_uint_eq(tern_world_ticks(game.world), 13);
}

TEST(a_removed_field_is_dropped)
{
    tern_entity walker = start_walker();
    reload(CODE_WITH(&climber_types));
    reload(CODE_WITH(&walker_types));
    run_ticks(1);
    ck_assert_int_eq(TERN_COMPONENT(game.world, walker, Walker)->steps, 11);
}

typedef struct {
    int paces;
    int blink;
} Pacer;
static const tern_component_def Pacer_def = {
    TERN_TYPE(Pacer, "walker", TERN_FIELD(Pacer, paces, .formerly = "steps"),
              TERN_FIELD(Pacer, blink, .transient = true, .initial = {4})),
    .needs = {TERN_READS(tern_material)},
};

TEST(a_renamed_field_keeps_its_value_and_a_new_need_is_made)
{
    tern_entity walker = start_walker();
    reload(CODE_WITH(COMPONENTS(&Pacer_def)));
    ck_assert_int_eq(TERN_COMPONENT(game.world, walker, Pacer)->paces, 10);
    ck_assert_ptr_nonnull(TERN_GET(game.world, walker, tern_material));
}

TEST(a_transient_field_goes_back_to_its_default)
{
    tern_entity walker = start_walker();
    reload(CODE_WITH(COMPONENTS(&Pacer_def)));
    TERN_COMPONENT(game.world, walker, Pacer)->blink = 9;
    reload(CODE_WITH(COMPONENTS(&Pacer_def)));
    ck_assert_int_eq(TERN_COMPONENT(game.world, walker, Pacer)->blink, 4);
}

static const char pile[] = "version: 1\n"
                           "systems: {physics: }\n"
                           "prefabs:\n"
                           "  crate: {body: , rigid_body: , walker: ,\n"
                           "          collider: {shape: box, size: 1}}\n"
                           "entities:\n"
                           "  ground: {collider: {shape: plane}}\n"
                           "  low: {prefab: crate, matrix: {position: [0, 0.6, 0]}}\n"
                           "  high: {prefab: crate, matrix: {position: [0.4, 2, 0]}}\n"
                           "  off: {prefab: crate, enabled: false}\n"
                           "  spares: {pool: {prototype: crate, capacity: 3}}\n";

TEST(a_game_that_is_reloaded_in_mid_fall_runs_on_exactly_as_one_that_is_not)
{
    start(PROGRAM(&idle_state, &walker_types));
    ck_assert_msg(!tern_scene_load_text(game.world, pile, sizeof pile - 1, NULL), "%s", game.error);
    run_ticks(1);
    tern_bytes save = {0};
    tern_world_save_bytes(game.world, &save);
    run_ticks(60);
    const uint64_t undisturbed = tern_world_hash(game.world);

    ck_assert_int_eq(tern_world_load_bytes(game.world, save.data, save.size), TERN_OK);
    const tern_component_def twins[] = {Walker_def, Walker_def};
    for (int i = 0; i < 6; i++) {
        reload(CODE_WITH(COMPONENTS(&twins[i % 2])));
        run_ticks(10);
    }
    ck_assert_uint_eq(tern_world_hash(game.world), undisturbed);
    tern_bytes_free(&save);
    ck_assert_int_eq(tern_program_finish(game.app), 0);
    game.app = NULL;
}

TEST(prefabs_and_pools_make_entities_of_the_new_types)
{
    start(PROGRAM(&idle_state, &walker_types));
    ck_assert_int_eq(tern_scene_load_text(game.world, pile, sizeof pile - 1, NULL), TERN_OK);
    reload(CODE_WITH(&climber_types));
    const tern_entity made[] = {
        tern_prefab_spawn(game.world, "crate", TERN_NO_ENTITY),
        tern_pool_take(game.world, tern_entity_find(game.world, TERN_NO_ENTITY, "spares")),
        tern_entity_find(game.world, TERN_NO_ENTITY, "off")};
    for (size_t i = 0; i < TERN_COUNT(made); i++)
        ck_assert_double_eq(TERN_COMPONENT(game.world, made[i], Climber)->climb, 2);
}

typedef struct {
    int count;
} Shove;
typedef struct {
    int times, count;
} Heave;
static const tern_message_def Shove_def = {TERN_TYPE(Shove, "shove", TERN_FIELD(Shove, count))};
static const tern_message_def Heave_def = {TERN_TYPE(
    Heave, "shove", TERN_FIELD(Heave, times, .initial = {100}), TERN_FIELD(Heave, count))};

static void count_heaves(const tern_step *step, void *state)
{
    TERN_EACH_MESSAGE (step, Heave, heave)
        ((Walker *)state)->steps += heave->times * heave->count;
}

TEST(a_delayed_message_arrives_in_its_new_form)
{
    static tern_component_def listener;
    listener =
        (tern_component_def){Walker_def.type, .listens = {&Heave_def}, .update = count_heaves};
    tern_entity walker = start_walker();
    tern_send_with(game.world, &Shove_def, &(Shove){3},
                   &(tern_send_desc){.receiver = walker, .delay = 0.05f});
    reload(CODE_WITH(COMPONENTS(&listener)));
    run_ticks(10);
    const Walker *state = tern_component_state(
        game.world, tern_component_find(game.world, walker, &listener), &listener);
    ck_assert_int_eq(state->steps, 310);
}

static const tern_component_def hat_def = {TERN_TAG("hat")}, new_hat_def = {TERN_TAG("hat")};

TEST(an_added_type_is_known_by_name)
{
    start_walker();
    reload(CODE_WITH(&walker_types, COMPONENTS(&hat_def)));
    ck_assert_ptr_eq(tern_component_def_named(game.world, "hat"), &hat_def);
}

TEST(a_type_that_is_no_longer_listed_is_refused_while_it_is_in_use_and_then_forgotten)
{
    tern_entity walker = start_walker();
    tern_component hat = tern_attach(game.world, walker, &hat_def, NULL);
    refuse(CODE_WITH(&climber_types),
           "the component type \"hat\" is in use, and the new code does not list it");
    tern_detach(game.world, hat);
    reload(CODE_WITH(&climber_types));
    ck_assert(!TERN_IS_NULL(tern_attach(game.world, walker, &new_hat_def, NULL)));
}

TEST(stock_types_that_no_list_names_are_kept)
{
    start(&(tern_program){"game", .state = &idle_state});
    tern_entity top = tern_spawn(game.world, "top");
    TERN_ATTACH(game.world, top, tern_spin, .speed = 3);
    reload(&(tern_live_code){&(tern_program){"game", .state = &idle_state}});
    ck_assert_float_eq(TERN_COMPONENT(game.world, top, tern_spin)->speed, 3);
}

TEST(a_game_and_tern_never_get_each_others_values_because_of_a_name)
{
    static const tern_data_def own_def = {TERN_TAG("character")};
    tern_entity walker = start_walker();
    tern_set(game.world, walker, &tern_character_def, NULL);
    refuse(CODE_WITH(&walker_types, &(tern_types){TERN_DATA_DEFS(&own_def)}),
           "another data type that is in use is already named \"character\"");

    tern_remove(game.world, walker, &tern_character_def);
    reload(CODE_WITH(&walker_types, &(tern_types){TERN_DATA_DEFS(&own_def)}));
    tern_set(game.world, walker, &own_def, NULL);
    refuse(CODE_WITH(&walker_types), "the data type \"character\" is in use");
}

typedef struct {
    tern_vec3 speed;
} Flier;
static const tern_component_def Flier_def = {TERN_TYPE(Flier, "walker", TERN_FIELD(Flier, speed))};

TEST(a_field_of_another_kind_is_refused_and_the_old_code_goes_on)
{
    tern_entity walker = start_walker();
    const Walker *state = TERN_COMPONENT(game.world, walker, Walker);
    refuse(CODE_WITH(COMPONENTS(&Flier_def)),
           "the state \"idle\": the field speed of \"walker\" holds another kind of value");
    run_ticks(1);
    ck_assert_int_eq(state->steps, 11);
    ck_assert_int_eq(tern_world_error(game.world)->status, TERN_OK);
}

TEST(a_refusal_by_the_top_world_leaves_the_one_below_as_it_was)
{
    start(PROGRAM(&idle_state, &walker_types));
    tern_app_push(game.app, &idle_state, NULL);
    run_ticks(1);
    tern_world *top = tern_app_state(game.app, 0)->world;
    TERN_ATTACH(top, tern_spawn(top, "walker"), Walker, .speed = 1);
    refuse(CODE_WITH(COMPONENTS(&Flier_def)), "another kind of value");
    ck_assert_ptr_eq(tern_component_def_named(game.world, "walker"), &Walker_def);
}

TEST(a_wrong_def_is_refused)
{
    static const tern_component_def wrong = {TERN_TAG("hat"), .wakes_on_message = true};
    start_walker();
    refuse(CODE_WITH(&climber_types, COMPONENTS(&wrong)), "listens for none");
    refuse(CODE_WITH(&climber_types, &walker_types), "already named \"walker\"");
}

TEST(a_world_that_cannot_be_saved_is_refused)
{
    static const tern_component_def opaque = {TERN_OPAQUE(Pacer, "opaque")};
    tern_entity walker = start_walker();
    tern_attach(game.world, walker, &opaque, NULL);
    refuse(CODE_WITH(&climber_types, COMPONENTS(&opaque)), "neither a field table nor `encode`");
}

static const tern_component_def forgetful_def = {
    TERN_TYPE(Walker, "walker", TERN_FIELD(Walker, speed), TERN_FIELD(Walker, steps))};

TEST(a_member_that_the_new_table_leaves_out_gets_one_warning)
{
    start_walker();
    reload(CODE_WITH(COMPONENTS(&forgetful_def)));
    ck_assert_int_eq(game.warnings, 1);
    assert_contains(game.warning, "are in no field");
}

static int starts, ends;

static void count_start(const tern_step *step, void *state)
{
    (void)step, (void)state;
    starts++;
}

static void count_end(const tern_step *step, void *state)
{
    (void)step, (void)state;
    ends++;
}

TEST(a_reload_runs_no_startup_and_no_shutdown)
{
    static const tern_component_def counted[] = {
        {TERN_TAG("counted"), .startup = count_start, .shutdown = count_end},
        {TERN_TAG("counted"), .startup = count_start, .shutdown = count_end}};
    tern_entity walker = start_walker();
    tern_attach(game.world, walker, &counted[0], NULL);
    run_ticks(1);
    reload(CODE_WITH(&walker_types, COMPONENTS(&counted[1])));
    run_ticks(1);
    ck_assert_int_eq(starts, 1);
    ck_assert_int_eq(ends, 0);
}
