/* Desyncs, and the changes from outside that are refused so that there are none. */
#include "net/party.h"

#include <string.h>

TEST_FIXTURE(party_open, party_close)

static const tern_world *faulty;

static void slip(const tern_step *step, void *state)
{
    (void)state;
    if (step->world == faulty && step->tick == 122)
        TERN_EDIT(step->world, tern_entity_find(step->world, TERN_NO_ENTITY, "p2"), Runner)
            ->position.y = 4;
}

static const tern_system_def slip_def = {TERN_TAG("slip"), .update = slip};

static void start_with_fault(int count, int at_fault)
{
    party_set(rough);
    for (int i = 0; i < count; i++) {
        char path[] = {'d', (char)('0' + i), 0};
        tern_system_add(party_start(i, (tern_net_desc){.desync = path, .watch = i == 2})->world,
                        &slip_def, NULL);
    }
    faulty = machines[at_fault]->world;
    party_run(7 * SECOND);
}

TEST_LOOP(a_desync_names_the_tick_entity_and_field_and_leaves_a_replay, 2)
{
    start_with_fault(2, _i);
    for (int i = 0; i < 2; i++) {
        ck_assert_int_eq(tern_net_tick(machines[i]->net, NULL), TERN_ERROR_DIVERGED);
        assert_contains(error_of(i), "at tick 123");
        assert_contains(error_of(i), "p2");
        assert_contains(error_of(i), "field position");
        assert_contains(error_of(i), i ? "are in d1" : "are in d0");

        /* A sound machine follows the one that is right, and parts from the other at that tick. */
        tern_world *world = party_world();
        tern_world_register(world, &(tern_types){.systems = TERN_SYSTEM_DEFS(&slip_def)});
        tern_replay *replay = tern_replay_open(world, i ? "d1" : "d0", NULL);
        ck_assert_msg(replay, "%s", tern_world_error(world)->message);
        while (!tern_replay_describe(replay).finished && !tern_replay_tick(replay))
            continue;
        ck_assert(i == _i ? tern_world_ticks(world) == 123 : tern_replay_describe(replay).finished);
        tern_world_destroy(world);
    }
}

TEST(a_bystander_hears_the_hosts_finding_and_not_its_path)
{
    start_with_fault(3, 1);
    assert_contains(error_of(2), "field position");
    assert_contains(error_of(2), "on the host");
    ck_assert_ptr_null(strstr(error_of(2), "d0"));
}

TEST(a_spectator_that_goes_wrong_ends_alone)
{
    start_with_fault(3, 2);
    assert_contains(error_of(2), "desync by tick 130");
    ck_assert(info_of(0).phase == TERN_NET_PLAYING && info_of(1).phase == TERN_NET_PLAYING);
}

TEST(nothing_else_moves_an_online_world_through_time)
{
    static const char *const scenes[] = {"version: 1\nentities: {a: {}}\n",
                                         "version: 1\nentities: {a: {}, bb: {}}\n"};
    tern_world *world = party_start(0, (tern_net_desc){0})->world;
    tern_file_write("level.yaml", scenes[0], strlen(scenes[0]), NULL);
    ck_assert(!tern_scene_load(world, "level.yaml", &(tern_scene_desc){.watch = true}));
    tern_snapshot *snapshot = tern_snapshot_create(world);
    party_start(1, (tern_net_desc){0});
    party_run(SECOND);
    uint64_t hash = tern_world_hash(world);
    tern_file_write("level.yaml", scenes[1], strlen(scenes[1]), NULL);
    ck_assert(!tern_world_save(world, "save") && !tern_scene_poll(world));
    ck_assert_int_eq(tern_world_load(world, "save"), TERN_ERROR_STATE);
    ck_assert_int_eq(tern_snapshot_restore(snapshot), TERN_ERROR_STATE);
    ck_assert_int_eq(tern_world_tick(world), TERN_ERROR_STATE);
    assert_contains(tern_world_error(world)->message, "during an online match");
    ck_assert_uint_eq(tern_world_hash(world), hash);
    ck_assert_ptr_null(
        tern_net_create(world, tern_virtual_network_open(network, false, NULL), NULL));

    ck_assert_ptr_eq(tern_world_net(world), machines[0]->net);
    tern_net_destroy(machines[0]->net);
    ck_assert(!tern_world_net(world) && tern_scene_poll(world) && !tern_world_tick(world));
}
