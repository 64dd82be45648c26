/* Worlds whose counters are about to wrap, reached by changing the numbers in a save. */
#include "save/harness.h"
#include "save/reseal.h"

#include <tern/tern.h>

typedef struct Tally {
    int heard;
} Tally;

static const tern_data_def Tally_def = {TERN_TYPE(Tally, "tally", TERN_FIELD(Tally, heard))};
static const tern_message_def knock = {TERN_TAG("knock")};

static void hear(const tern_step *step, void *state)
{
    (void)state;
    TERN_WRITE(step, Tally)->heard += (int)step->inbox_count;
}

static const tern_component_def sleeper = {TERN_TAG("sleeper"), .needs = {TERN_WRITES(Tally)},
                                           .listens = {&knock}, .update = hear,
                                           .wakes_on_message = true};

enum {
    MARK = 12346 /* Each test brings one counter to this, which takes two bytes. */
};

static tern_world *new_world(void)
{
    tern_world *world = tern_world_create(NULL, NULL);
    tern_world_register(world, &(tern_types){.components = TERN_COMPONENT_DEFS(&sleeper)});
    return world;
}

/* A copy of `world` in which every number that was MARK is `number`. */
static tern_world *aged(tern_world *world, uint32_t number)
{
    const uint8_t mark[] = {(MARK & 0x7f) | 0x80, MARK >> 7};
    tern_bytes save = save_of(world);
    uint8_t bytes[1024];
    size_t size = CONTENTS_AT;
    ck_assert_uint_lt(save.size, sizeof bytes / 2);
    memcpy(bytes, save.data, size);
    for (size_t at = size; at < save.size; at++) {
        if (at + CHECKSUM_SIZE >= save.size || memcmp(save.data + at, mark, sizeof mark) != 0) {
            bytes[size++] = save.data[at];
            continue;
        }
        for (uint32_t left = number; left; left >>= 7)
            bytes[size++] = (uint8_t)((left & 0x7f) | (left > 0x7f ? 0x80 : 0));
        at++;
    }
    ck_assert_uint_gt(size, save.size);
    reseal_envelope(bytes, size);
    tern_world *old = new_world();
    assert_ok(old, tern_world_load_bytes(old, bytes, size));
    tern_bytes_free(&save);
    return old;
}

static void assert_survives_a_save(tern_world *world)
{
    tern_world *loaded = new_world();
    tern_bytes save = save_of(world);
    assert_ok(loaded, tern_world_load_bytes(loaded, save.data, save.size));
    ck_assert_uint_eq(tern_spawn(loaded, NULL).slot, tern_spawn(world, NULL).slot);
    assert_same_worlds(world, loaded);
    tern_bytes_free(&save);
    tern_world_destroy(loaded);
}

TEST_LOOP(a_slot_whose_generations_run_out_is_never_used_again, 2)
{
    tern_world *young = new_world();
    for (int i = 0; i < MARK / 2; i++) {
        tern_destroy(young, tern_spawn(young, NULL));
        tern_world_sweep(young);
    }
    tern_world *world = aged(young, UINT32_MAX - 5);
    for (uint32_t life = 0; life < 6; life++) {
        tern_entity entity = tern_spawn(world, NULL);
        ck_assert_uint_eq(entity.slot, life < 2 ? 1 : 2);
        assert_ok(world, _i ? tern_destroy_many(world, &entity, 1) : tern_destroy(world, entity));
        tern_world_sweep(world);
    }
    assert_survives_a_save(world);
    tern_world_destroy(world);
    tern_world_destroy(young);
}

/* Each world counts from a salt of its own, so one of these starts passes where its count is 0. */
TEST(equal_worlds_stay_equal_as_the_counter_of_data_and_timers_wraps)
{
    tern_world *young = new_world();
    for (int i = 0; i < MARK; i++)
        tern_data_release(young, tern_data_create(young, &Tally_def, NULL));
    tern_world *probe = aged(young, UINT32_MAX / 2);
    const uint32_t salt = tern_data_create(probe, &Tally_def, NULL).generation - UINT32_MAX / 2 - 1;
    tern_world *salted_wrap = aged(young, UINT32_MAX - salt - 3);
    tern_bytes save = save_of(salted_wrap);
    assert_ok(probe, tern_world_load_bytes(probe, save.data, save.size));
    tern_world *worlds[] = {probe, salted_wrap, aged(young, UINT32_MAX - 3),
                            aged(young, UINT32_MAX - 3)};

    for (size_t i = 0; i < TERN_COUNT(worlds); i++) {
        tern_world *world = worlds[i];
        tern_entity entities[4] = {tern_spawn(world, NULL)};
        tern_attach(world, entities[0], &sleeper, NULL);
        assert_ok(world, tern_spawn_many(world, &(tern_spawn_desc){.prototype = entities[0]},
                                         entities + 1, 3));
        tern_timer timer;
        tern_send_with(world, &knock, NULL,
                       &(tern_send_desc){entities[0], .delay = 1, .timer = &timer});
        ck_assert(tern_timer_alive(world, timer));
        tern_send_many(world, entities, 4, &knock, NULL);
        tern_world_tick(world);
        for (size_t e = 0; e < TERN_COUNT(entities); e++)
            ck_assert_int_eq(TERN_GET(world, entities[e], Tally)->heard, 1);
        assert_survives_a_save(world);
    }
    assert_same_worlds(worlds[0], worlds[1]);
    assert_same_worlds(worlds[2], worlds[3]);
    for (size_t i = 0; i < TERN_COUNT(worlds); i++)
        tern_world_destroy(worlds[i]);
    tern_world_destroy(young);
    tern_bytes_free(&save);
}

/* Both the count of messages and the sleeper's cursor are just short of 2^31 behind. */
TEST(a_sleeper_still_wakes_after_two_billion_messages_to_others)
{
    tern_world *young = new_world();
    tern_entity other = tern_spawn(young, "other");
    tern_attach(young, tern_spawn(young, "sleeper"), &sleeper, NULL);
    for (int i = 0; i < MARK; i++)
        tern_send(young, other, &knock, NULL);
    tern_world_tick(young);
    tern_world *world = aged(young, INT32_MAX - 5);
    other = tern_entity_next(world, TERN_NO_ENTITY);
    tern_entity asleep = tern_entity_next(world, other);
    for (int i = 0; i < 20; i++)
        tern_send(world, i < 19 ? other : asleep, &knock, NULL);
    tern_world_tick(world);
    ck_assert_int_eq(TERN_GET(world, asleep, Tally)->heard, 1);
    tern_world_destroy(world);
    tern_world_destroy(young);
}
