/* The hash sees all of a world's state and nothing else, and the diff says where it differs. */
#include "save/harness.h"

#include <math.h>
#include <string.h>
#include <tern/tree.h>

typedef struct Pair {
    tern_world *worlds[2];
    tern_entity ants[2];
    tern_entity bees[2];
} Pair;

static Pair pair;

static void make_pair(void)
{
    for (int i = 0; i < 2; i++) {
        tern_world *world = pair.worlds[i] = sandbox_empty(NULL);
        pair.ants[i] = tern_spawn(world, "ant");
        pair.bees[i] = tern_spawn(world, "bee");
        tern_attach(world, pair.ants[i], &Walker_def, NULL);
        tern_attach(world, pair.bees[i], &Walker_def, NULL);
        Kit *kit = TERN_EDIT(world, pair.bees[i], Kit);
        kit->mate = pair.ants[i];
        tern_list_push(world, &kit->trail, sizeof(Footprint));
        tern_list_push(world, &kit->trail, sizeof(Footprint));
    }
}

static void destroy_pair(void)
{
    tern_world_destroy(pair.worlds[0]);
    tern_world_destroy(pair.worlds[1]);
}

TEST_FIXTURE(make_pair, destroy_pair)

static Kit *bee_kit(int side)
{
    return TERN_EDIT(pair.worlds[side], pair.bees[side], Kit);
}

static void assert_pair_same(void)
{
    tern_difference difference;
    assert_same_worlds(pair.worlds[0], pair.worlds[1]);
    assert_ok(pair.worlds[0], tern_world_diff(pair.worlds[0], pair.worlds[1], &difference));
    ck_assert(!difference.found);
}

static tern_difference assert_pair_differs(const char *words)
{
    tern_difference difference;
    ck_assert_uint_ne(tern_world_hash(pair.worlds[0]), tern_world_hash(pair.worlds[1]));
    assert_ok(pair.worlds[0], tern_world_diff(pair.worlds[0], pair.worlds[1], &difference));
    ck_assert(difference.found);
    assert_contains(difference.message, words);
    return difference;
}

TEST(padding_transient_fields_and_text_after_its_end_do_not_count)
{
    Kit *kit = bee_kit(1);
    kit->cache = 7;
    kit->label[5] = 'x';
    ((char *)kit)[offsetof(Kit, small) + 1] = 'x';
    assert_pair_same();
}

TEST(types_and_names_that_are_unused_do_not_count)
{
    static const tern_data_def unused = {TERN_TAG("unused")};
    tern_world *world = pair.worlds[1];
    assert_ok(world, tern_world_register(world, &(tern_types){.data = TERN_DATA_DEFS(&unused)}));
    tern_entity_set_name(world, pair.ants[1], "bee");
    tern_entity_set_name(world, pair.bees[1], "other");
    tern_entity_set_name(world, pair.ants[1], "ant");
    tern_entity_set_name(world, pair.bees[1], "bee");
    assert_pair_same();
}

TEST(every_nan_is_the_same_and_the_two_zeros_are_not)
{
    bee_kit(0)->position.y = NAN;
    bee_kit(1)->position.y = -NAN;
    assert_pair_same();
    bee_kit(1)->precise = -0.0;
    assert_pair_differs("field precise: 0 against -0");
}

TEST(a_handle_from_another_world_does_not_make_the_hash_random)
{
    tern_world *strangers[2] = {sandbox_empty(NULL), sandbox_empty(NULL)};
    for (int i = 0; i < 2; i++) {
        bee_kit(i)->mate = tern_spawn(strangers[i], NULL);
        bee_kit(i)->watched = tern_attach(strangers[i], bee_kit(i)->mate, &Walker_def, NULL);
    }
    assert_pair_same();
    tern_world_destroy(strangers[0]);
    tern_world_destroy(strangers[1]);
}

TEST(the_diff_names_the_first_entity_component_and_field)
{
    bee_kit(1)->small = -3;
    assert_pair_differs("entity 2 \"bee\", data \"kit\", field small: 0 against -3");
    TERN_COMPONENT(pair.worlds[1], pair.ants[1], Walker)->speed = 2.5f;
    tern_difference difference = assert_pair_differs("");
    ck_assert_str_eq(difference.message,
                     "entity 1 \"ant\", component \"walker\", field speed: 1 against 2.5");
    ck_assert(tern_entity_equal(difference.entity, pair.ants[0]));
    ck_assert_ptr_eq(difference.type, &Walker_def.type);
    ck_assert_str_eq(difference.field, "speed");
}

TEST(the_diff_goes_into_lists_arrays_and_vectors)
{
    Kit *kit = bee_kit(1);
    ((Footprint *)kit->trail.items)[1].where.y = 4;
    ck_assert_str_eq(assert_pair_differs("0 against 4").field, "trail[1].where.y");
    kit->trail.count = 1;
    assert_pair_differs("field trail, count: 2 against 1");
    kit->feet[1].depth = 9;
    ck_assert_str_eq(assert_pair_differs("0 against 9").field, "feet[1].depth");
    kit->mate = pair.bees[1];
    assert_pair_differs("field mate: 1 against 2");
    strcpy(kit->label, "a\nb");
    ck_assert_ptr_null(strchr(assert_pair_differs("field label: \"\" against \"a").message, '\n'));
}

TEST(the_diff_names_what_only_one_world_has)
{
    tern_spawn(pair.worlds[1], NULL);
    assert_pair_differs("slot 3, use");
    TERN_SET(pair.worlds[1], pair.bees[1], Note, 0);
    ck_assert_ptr_nonnull(assert_pair_differs("against \"note\"").type);
}

TEST(outside_memory_counts)
{
    TERN_SET(pair.worlds[0], pair.bees[0], Note, (uint8_t[]){1, 2}, 2);
    TERN_SET(pair.worlds[1], pair.bees[1], Note, (uint8_t[]){1, 2}, 2);
    assert_pair_same();
    TERN_EDIT(pair.worlds[1], pair.bees[1], Note)->bytes[1] = 3;
    assert_pair_differs("data \"note\", hash of its outside memory");
}

TEST(what_is_in_no_value_counts_too)
{
    tern_world *world = pair.worlds[1];
    tern_random_next(tern_world_random(world));
    assert_pair_differs("the world, generator");
    tern_send_with(world, &Ping_def, NULL, &(tern_send_desc){pair.ants[1], .delay = 1});
    assert_pair_differs("number of timer slots: 0 against 1");
    tern_destroy(world, tern_spawn(world, NULL));
    tern_world_sweep(world);
    assert_pair_differs("slot 3, generation: 0 against 2");
    tern_data_retain(world, tern_data_find(world, pair.bees[1], &Purse_def));
    assert_pair_differs("data \"purse\", retains: 0 against 1");
    tern_entity_set_enabled(world, pair.bees[1], false);
    assert_pair_differs("entity 2 \"bee\", use");
    tern_entity_set_parent(world, pair.bees[1], pair.ants[1]);
    assert_pair_differs("entity 1 \"ant\", first child: 0 against 2");
}

TEST(pending_messages_count)
{
    TERN_SEND(pair.worlds[0], pair.ants[0], Ping, .strength = 1);
    TERN_SEND(pair.worlds[1], pair.ants[1], Ping, .strength = 2);
    assert_pair_differs("message \"ping\", field strength: 1 against 2");
}

TEST(hashing_changes_nothing_and_allocates_only_at_first)
{
    test_allocator counter;
    test_allocator_init(&counter);
    tern_world *hashed = sandbox_create(5, 40, &counter.allocator);
    tern_world *left_alone = sandbox_create(5, 40, NULL);
    tern_destroy(hashed, tern_entity_next(hashed, TERN_NO_ENTITY));
    tern_destroy(left_alone, tern_entity_next(left_alone, TERN_NO_ENTITY));
    uint64_t hash = tern_world_hash(hashed);
    size_t allocations = counter.allocations;
    ck_assert_uint_eq(tern_world_hash(hashed), hash);
    ck_assert_uint_eq(counter.allocations, allocations);
    ck_assert_uint_eq(tern_spawn(hashed, NULL).slot, tern_spawn(left_alone, NULL).slot);
    assert_same_worlds(hashed, left_alone);
    tern_world_destroy(hashed);
    tern_world_destroy(left_alone);
}
