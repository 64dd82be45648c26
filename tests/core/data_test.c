#include "core/fixture.h"

TEST_FIXTURE(open_world, close_world)

static const tern_component_def reader_def = {TERN_TAG("reader"), .needs = {TERN_READS(Mortal)}};
static const tern_component_def walker_def = {TERN_TAG("walker"), .needs = {TERN_OWNS(Place)}};
static const tern_component_def flyer_def = {TERN_TAG("flyer"),
                                             .needs = {TERN_READS(Count), TERN_OWNS(Place)}};

static tern_data mortal_on(tern_entity entity, int value)
{
    TERN_SET(world, entity, Mortal, value);
    return tern_data_find(world, entity, &Mortal_def);
}

TEST(every_kind_of_reference_counts_and_the_last_destroys)
{
    tern_entity maker = tern_spawn(world, NULL);
    tern_entity other = tern_spawn(world, NULL);
    tern_data data = mortal_on(maker, 5);
    const Mortal *pointer = TERN_GET(world, maker, Mortal);
    tern_attach(world, maker, &reader_def, NULL);
    tern_share(world, other, data);
    tern_component reader = tern_attach(world, other, &reader_def, NULL);
    tern_data_retain(world, data);
    ck_assert_uint_eq(tern_data_references(world, data), 5);

    tern_destroy(world, maker);
    tick();
    ck_assert_uint_eq(tern_data_references(world, data), 3);
    ck_assert_uint_ne(tern_spawn(world, NULL).slot, maker.slot);
    assert_ok(tern_remove(world, other, &Mortal_def));
    assert_ok(tern_data_release(world, data));
    ck_assert_ptr_eq(TERN_GET(world, other, Mortal), pointer);
    tern_detach(world, reader);
    ck_assert_str_eq(tick(), "~5");
    ck_assert(!tern_data_alive(world, data));
    ck_assert_ptr_null(TERN_GET(world, other, Mortal));
    ck_assert_uint_eq(tern_spawn(world, NULL).slot, maker.slot);
}

TEST(a_release_too_many_cannot_take_an_entitys_datum)
{
    tern_entity entity = tern_spawn(world, NULL);
    tern_data data = TERN_DATA_CREATE(world, Mortal, 1);
    tern_share(world, entity, data);
    assert_ok(tern_data_release(world, data));
    assert_fails(tern_data_release(world, data), TERN_ERROR_STATE, "too many");
    ck_assert_uint_eq(tern_data_references(world, data), 1);
    assert_ok(tern_remove(world, entity, &Mortal_def));
    ck_assert_str_eq(take_trace(), "~1");
    assert_fails(tern_data_release(world, data), TERN_ERROR_HANDLE, "stale");
    assert_fails(tern_remove(world, entity, &Mortal_def), TERN_ERROR_NOT_FOUND, "mortal");
}

TEST(a_new_datum_leaves_a_retained_one_alone)
{
    tern_entity entity = tern_spawn(world, NULL);
    tern_data old = mortal_on(entity, 1);
    tern_data_retain(world, old);
    tern_remove(world, entity, &Mortal_def);
    tern_data fresh = mortal_on(entity, 2);
    ck_assert(!tern_data_equal(old, fresh));
    ck_assert_int_eq(TERN_DATA_GET(world, old, Mortal)->value, 1);
    ck_assert_uint_eq(tern_data_references(world, fresh), 1);
    assert_ok(tern_share(world, entity, old));
    ck_assert_str_eq(take_trace(), "~2");
    ck_assert_int_eq(TERN_GET(world, entity, Mortal)->value, 1);
    close_world();
    ck_assert_str_eq(take_trace(), "~1");
}

TEST(setting_again_overwrites_for_all_who_share)
{
    tern_entity one = tern_spawn(world, NULL);
    tern_entity other = tern_spawn(world, NULL);
    tern_data data = mortal_on(one, 1);
    tern_share(world, other, data);
    ck_assert(tern_data_equal(mortal_on(other, 2), data));
    ck_assert_str_eq(take_trace(), "~1");
    TERN_DATA_EDIT(world, data, Mortal)->value++;
    ck_assert_int_eq(TERN_GET(world, one, Mortal)->value, 3);
    ck_assert_ptr_null(TERN_DATA_GET(world, data, Count));
    assert_error(TERN_ERROR_ARGUMENT, "is a \"mortal\", not a \"count\"");
}

TEST(a_second_owner_is_refused_with_both_named_and_nothing_changed)
{
    tern_entity bird = tern_spawn(world, "bird");
    tern_component walker = tern_attach(world, bird, &walker_def, NULL);
    assert_null(tern_attach(world, bird, &flyer_def, NULL), TERN_ERROR_DUPLICATE, "\"flyer\"");
    assert_error(TERN_ERROR_DUPLICATE, "\"walker\"");
    ck_assert_ptr_null(TERN_GET(world, bird, Count));
    tern_detach(world, walker);
    ck_assert(!TERN_IS_NULL(tern_attach(world, bird, &flyer_def, NULL)));
}

TEST(sharing_cannot_make_a_second_owner)
{
    tern_entity one = tern_spawn(world, "one");
    tern_entity two = tern_spawn(world, "two");
    tern_data place = tern_data_create(world, &Place_def, NULL);
    tern_attach(world, one, &walker_def, NULL);
    tern_attach(world, two, &flyer_def, NULL);
    assert_ok(tern_share(world, one, place));
    assert_fails(tern_share(world, two, place), TERN_ERROR_DUPLICATE,
                 "\"walker\" on entity 1 \"one\"");
    ck_assert_uint_eq(tern_data_references(world, place), 3);
    tern_destroy(world, one);
    assert_ok(tern_share(world, two, place));
}

static void swap_count(const tern_step *step)
{
    TERN_WRITE(step, Count)->value = 1;
    tern_share(world, step->entity, TERN_DATA_CREATE(world, Count, 20));
    TERN_WRITE(step, Count)->value++;
}

static void bump_count(const tern_step *step)
{
    TERN_WRITE(step, Count)->value++;
}

TEST(a_component_follows_its_datum_when_that_is_replaced)
{
    tern_entity one = tern_spawn(world, NULL);
    tern_entity two = tern_spawn(world, NULL);
    probe(one, "a", 0)->on_next_update = swap_count;
    probe(two, "b", 0)->on_next_update = bump_count;
    tick();
    ck_assert_int_eq(TERN_GET(world, one, Count)->value, 21);
    ck_assert_int_eq(TERN_GET(world, two, Count)->value, 1);
}

static void spawn_a_crowd(const tern_step *step)
{
    (void)step;
    for (int i = 0; i < 10000; i++) {
        tern_entity entity = tern_spawn(world, NULL);
        tern_set(world, entity, &tern_matrix_def, NULL);
        tern_attach(world, entity, &Probe_def, NULL);
    }
}

TEST(pointers_stay_valid_while_a_startup_spawns_10000)
{
    tern_entity entity = tern_spawn(world, NULL);
    const tern_matrix *matrix = TERN_SET(world, entity, tern_matrix, .position = {1, 2, 3});
    Probe *state = probe(entity, "a", 0);
    state->on_startup = spawn_a_crowd;
    ck_assert_str_eq(tick(), "a");
    ck_assert_uint_eq(tern_entity_count(world), 10001);
    ck_assert_ptr_eq(TERN_GET(world, entity, tern_matrix), matrix);
    ck_assert_ptr_eq(TERN_COMPONENT(world, entity, Probe), state);
    ck_assert_float_eq(matrix->position.z, 3);
}

TEST(tools_can_list_data_and_holders)
{
    tern_entity one = tern_spawn(world, NULL);
    tern_entity two = tern_spawn(world, NULL);
    tern_data data = mortal_on(two, 1);
    tern_share(world, one, data);
    tern_attach(world, one, &flyer_def, NULL);
    tern_data_info found[2];
    ck_assert_uint_eq(tern_entity_data(world, one, found, 2), 3);
    ck_assert(found[0].def == &Count_def && !found[0].added);
    ck_assert(found[1].def == &Mortal_def && found[1].added && found[1].references == 2);
    tern_entity holders[2];
    ck_assert_uint_eq(tern_data_holders(world, data, holders, 2), 2);
    assert_same(holders[0], one);
    assert_same(holders[1], two);
    tern_data_retain(world, data);
    ck_assert_uint_eq(tern_data_describe(world, data).retains, 1);
}
