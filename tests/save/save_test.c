/* A loaded world is the saved one, and a load that fails changes nothing. */
#include "save/harness.h"
#include "save/reseal.h"

#include <math.h>
#include <tern/snapshot.h>

static tern_world *world;
static tern_bytes save;

static void set_up(void)
{
    world = sandbox_empty(NULL);
}

static void tear_down(void)
{
    tern_world_destroy(world);
    tern_bytes_free(&save);
}

TEST_FIXTURE(set_up, tear_down)

static void save_a_sandbox(uint64_t seed, int ticks)
{
    tern_world *source = sandbox_create(seed, ticks, NULL);
    save = save_of(source);
    tern_world_destroy(source);
}

/* The loaded world goes on being replaced by its own save, so that every tick's state is tried. */
TEST_LOOP(a_loaded_world_runs_on_exactly_as_the_saved_one, 12)
{
    tern_world *original = sandbox_create((uint64_t)_i, _i * 20, NULL);
    for (int tick = 0; tick < 200; tick++) {
        if (tick % (1 + _i * _i) == 0) {
            tern_world *source = tick ? world : original;
            assert_ok(source, tern_world_save_bytes(source, &save));
            assert_ok(world, tern_world_load_bytes(world, save.data, save.size));
        }
        assert_same_worlds(original, world);
        assert_ok(original, sandbox_tick(original));
        assert_ok(world, sandbox_tick(world));
    }
    ck_assert_uint_eq(tern_entity_count(world), tern_entity_count(original));
    tern_world_destroy(original);
}

TEST(equal_worlds_make_equal_files)
{
    save_a_sandbox(3, 100);
    assert_ok(world, tern_world_load_bytes(world, save.data, save.size));
    tern_bytes again = save_of(world);
    ck_assert_uint_eq(again.size, save.size);
    ck_assert_mem_eq(again.data, save.data, save.size);
    tern_bytes_free(&again);
}

TEST(a_quick_load_brings_back_handles_and_runs_no_startup_twice)
{
    tern_entity ant = tern_spawn(world, "ant");
    tern_component started = tern_attach(world, ant, &Walker_def, NULL);
    tern_world_tick(world);
    tern_entity bee = tern_spawn(world, "bee");
    tern_attach(world, bee, &Walker_def, NULL);
    TERN_EDIT(world, ant, Kit)->cache = 5;
    save = save_of(world);
    tern_destroy(world, ant);
    tern_entity later = tern_spawn(world, "later");
    tern_world_tick(world);

    assert_ok(world, tern_world_load_bytes(world, save.data, save.size));
    ck_assert(tern_component_alive(world, started) && !tern_entity_alive(world, later));
    ck_assert_str_eq(tern_entity_name(world, ant), "ant");
    ck_assert_int_eq(TERN_GET(world, ant, Kit)->cache, 0);
    ck_assert_int_eq(TERN_COMPONENT(world, bee, Walker)->startups, 0);
    tern_world_tick(world);
    ck_assert_int_eq(TERN_COMPONENT(world, ant, Walker)->startups, 1);
    ck_assert_int_eq(TERN_COMPONENT(world, bee, Walker)->startups, 1);
}

TEST(sharing_and_counts_survive)
{
    tern_entity maker = tern_spawn(world, NULL);
    tern_entity holder = tern_spawn(world, NULL);
    TERN_SET(world, maker, Purse, .coins = 42);
    tern_data purse = tern_data_find(world, maker, &Purse_def);
    tern_share(world, holder, purse);
    tern_attach(world, holder, &Walker_def, NULL);
    tern_data_retain(world, purse);
    tern_destroy(world, maker);
    save = save_of(world);

    assert_ok(world, tern_world_load_bytes(world, save.data, save.size));
    ck_assert_uint_eq(tern_data_references(world, purse), 3);
    ck_assert_ptr_eq(TERN_GET(world, holder, Purse), TERN_DATA_GET(world, purse, Purse));
    tern_destroy(world, holder);
    tern_world_sweep(world);
    ck_assert_int_eq(TERN_DATA_GET(world, purse, Purse)->coins, 42);
    assert_ok(world, tern_data_release(world, purse));
    ck_assert(!tern_data_alive(world, purse));
}

TEST(the_saved_order_of_component_types_wins)
{
    tern_world *original = sandbox_create(2, 0, NULL);
    save = save_of(original);
    tern_world *reversed = tern_world_create(NULL, NULL);
    tern_types types = {.components = TERN_COMPONENT_DEFS(sandbox_types.components[1])};
    tern_world_register(reversed, &types);
    tern_world_register(reversed, &sandbox_types);
    assert_ok(reversed, tern_world_load_bytes(reversed, save.data, save.size));
    for (int tick = 0; tick < 100; tick++) {
        sandbox_tick(original);
        sandbox_tick(reversed);
    }
    assert_same_worlds(original, reversed);
    tern_world_destroy(original);
    tern_world_destroy(reversed);
}

TEST(a_snapshot_from_before_a_load_still_restores)
{
    save_a_sandbox(1, 50);
    TERN_SET(world, tern_spawn(world, "before"), Note, (uint8_t[]){1}, 1);
    uint64_t hash = tern_world_hash(world);
    tern_snapshot *snapshot = tern_snapshot_create(world);
    assert_ok(world, tern_world_load_bytes(world, save.data, save.size));
    assert_ok(world, tern_snapshot_restore(snapshot));
    ck_assert_uint_eq(tern_world_hash(world), hash);
}

TEST(a_save_that_is_cut_at_any_length_or_has_any_byte_changed_is_refused)
{
    save_a_sandbox(1, 12);
    tern_spawn(world, "untouched");
    uint64_t hash = tern_world_hash(world);
    for (size_t at = 0; at < save.size; at++) {
        if (tern_world_load_bytes(world, save.data, at) != TERN_ERROR_FORMAT)
            ck_abort_msg("cut to %zu bytes: %s", at, tern_world_error(world)->message);
        for (unsigned bit = 1; bit <= UINT8_MAX; bit *= 2) {
            save.data[at] ^= (uint8_t)bit;
            if (tern_world_load_bytes(world, save.data, save.size) != TERN_ERROR_FORMAT)
                ck_abort_msg("byte %zu changed: %s", at, tern_world_error(world)->message);
            save.data[at] ^= (uint8_t)bit;
        }
    }
    *tern_bytes_extend(&save, 1) = 0;
    ck_assert_int_eq(tern_world_load_bytes(world, save.data, save.size), TERN_ERROR_FORMAT);
    ck_assert_uint_eq(tern_world_hash(world), hash);
}

TEST_LOOP(a_forged_save_is_refused_or_gives_a_sound_world, 3)
{
    save_a_sandbox(4, 25);
    size_t refused = 0;
    for (size_t at = CONTENTS_AT; at < save.size - CHECKSUM_SIZE; at++) {
        uint8_t byte = save.data[at];
        save.data[at] = (uint8_t[]){(uint8_t)(byte + 1), (uint8_t)(byte - 1), byte ^ 0x84}[_i];
        reseal_envelope(save.data, save.size);
        uint64_t hash = tern_world_hash(world);
        if (tern_world_load_bytes(world, save.data, save.size) == TERN_OK)
            assert_ok(world, sandbox_tick(world));
        else if (refused++, tern_world_hash(world) != hash)
            ck_abort_msg("the refusal of byte %zu changed the world", at);
        save.data[at] = byte;
    }
    ck_assert(refused > 0 && refused < save.size - ENVELOPE_SIZE);
}

TEST(a_refusal_names_its_cause)
{
    save_a_sandbox(1, 10);
    tern_world *bare = tern_world_create(NULL, NULL);
    tern_world_load_bytes(bare, save.data, save.size);
    assert_error(bare, TERN_ERROR_NOT_FOUND, "which is not registered");
    tern_world_destroy(bare);

    tern_world *slow = tern_world_create(&(tern_world_desc){.tick_rate = 30}, NULL);
    tern_world_register(slow, &sandbox_types);
    tern_world_load_bytes(slow, save.data, save.size);
    assert_error(slow, TERN_ERROR_VERSION, "60 ticks a second");
    tern_world_destroy(slow);

    tern_world *small = tern_world_create(&(tern_world_desc){.max_entities = 1}, NULL);
    tern_world_register(small, &sandbox_types);
    ck_assert_int_eq(tern_world_load_bytes(small, save.data, save.size), TERN_ERROR_LIMIT);
    tern_world_destroy(small);

    save.data[VERSION_AT] = 99;
    reseal_envelope(save.data, save.size);
    tern_world_load_bytes(world, save.data, save.size);
    assert_error(world, TERN_ERROR_VERSION, "version 99 save");
    tern_world_load_bytes(world, "version: 1\n", 11);
    assert_error(world, TERN_ERROR_FORMAT, "not a Tern save");
    tern_world_load(world, "no/such.save");
    assert_error(world, TERN_ERROR_NOT_FOUND, "no/such.save");
}

TEST(what_could_not_be_loaded_is_not_saved)
{
    static const tern_data_def secret = {TERN_OPAQUE(Purse, "secret")};
    tern_entity ant = tern_spawn(world, "ant");
    tern_set(world, ant, &secret, NULL);
    tern_world_save_bytes(world, &save);
    assert_error(world, TERN_ERROR_STATE, "entity 1 \"ant\", data \"secret\"");
    ck_assert_uint_eq(save.size, 0);

    tern_remove(world, ant, &secret);
    TERN_SET(world, ant, Kit, 0)->position.z = INFINITY;
    tern_world_save_bytes(world, &save);
    assert_error(world, TERN_ERROR_STATE, "position");
}

static void meddle(const tern_step *step, void *state)
{
    tern_difference difference;
    tern_bytes bytes = {0};
    ((Purse *)state)->coins =
        (tern_world_hash(step->world) == 0) +
        (tern_world_diff(step->world, step->world, &difference) == TERN_ERROR_STATE) +
        (tern_world_save_bytes(step->world, &bytes) == TERN_ERROR_STATE) +
        (tern_world_load_bytes(step->world, save.data, save.size) == TERN_ERROR_STATE) +
        !tern_recorder_create(step->world, "unused", NULL) +
        !tern_replay_open_bytes(step->world, "", 0, NULL);
}

TEST(all_of_it_is_refused_inside_a_callback)
{
    static const tern_system_def meddler = {TERN_OPAQUE(Purse, "meddler"), .update = meddle};
    save_a_sandbox(1, 1);
    tern_system_add(world, &meddler, NULL);
    tern_world_tick(world);
    ck_assert_int_eq(((Purse *)tern_system_state(world, &meddler))->coins, 6);
}

TEST(null_and_oversized_arguments_are_errors)
{
    tern_difference difference;
    ck_assert_uint_eq(tern_world_hash(NULL), 0);
    ck_assert_int_eq(tern_world_diff(NULL, world, &difference), TERN_ERROR_ARGUMENT);
    ck_assert_int_eq(tern_world_diff(world, NULL, &difference), TERN_ERROR_ARGUMENT);
    ck_assert_int_eq(tern_world_diff(world, world, NULL), TERN_ERROR_ARGUMENT);
    ck_assert_int_eq(tern_world_save(NULL, "unused"), TERN_ERROR_ARGUMENT);
    ck_assert_int_eq(tern_world_save(world, NULL), TERN_ERROR_ARGUMENT);
    ck_assert_int_eq(tern_world_save_bytes(NULL, &save), TERN_ERROR_ARGUMENT);
    ck_assert_int_eq(tern_world_save_bytes(world, NULL), TERN_ERROR_ARGUMENT);
    ck_assert_int_eq(tern_world_load(NULL, "unused"), TERN_ERROR_ARGUMENT);
    ck_assert_int_eq(tern_world_load(world, NULL), TERN_ERROR_ARGUMENT);
    ck_assert_int_eq(tern_world_load_bytes(NULL, "", 0), TERN_ERROR_ARGUMENT);
    ck_assert_int_eq(tern_world_load_bytes(world, NULL, 1), TERN_ERROR_ARGUMENT);
    ck_assert_int_eq(tern_world_load_bytes(world, NULL, 0), TERN_ERROR_FORMAT);
    ck_assert_int_eq(tern_world_load_bytes(world, "", SIZE_MAX), TERN_ERROR_LIMIT);
}
