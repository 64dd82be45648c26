/* A world that works in bulk, with components that sleep, saves, rolls back and replays. */
#include "save/harness.h"

#include <tern/tern.h>

TEST_FIXTURE(enter_empty_folder, leave_empty_folder)

enum {
    WAVE = 70,
    TICKS = 90
};

typedef struct Wounds {
    int count;
} Wounds;

static const tern_data_def Wounds_def = {TERN_TYPE(Wounds, "wounds", TERN_FIELD(Wounds, count))};
static const tern_message_def hit = {TERN_TAG("hit")};

static void suffer(const tern_step *step, void *state)
{
    (void)state;
    const float delay =
        (float)(1 + tern_random_below(tern_world_random(step->world), 70)) * step->dt;
    if ((TERN_WRITE(step, Wounds)->count += (int)step->inbox_count) > 2)
        tern_destroy(step->world, step->entity);
    else
        tern_send_with(step->world, &hit, NULL,
                       &(tern_send_desc){step->entity, .delay = delay, .echo = true});
}

static const tern_component_def victim = {TERN_TAG("victim"), .needs = {TERN_WRITES(Wounds)},
                                          .listens = {&hit}, .update = suffer,
                                          .wakes_on_message = true};

static void send_wave(const tern_step *step, void *state)
{
    (void)state;
    tern_entity wave[WAVE];
    if (step->tick % 10)
        return;
    const tern_spawn_desc desc = {.prototype = tern_entity_next(step->world, TERN_NO_ENTITY)};
    assert_ok(step->world, tern_spawn_many(step->world, &desc, wave, WAVE));
    assert_ok(step->world, TERN_SET_ALL(step->world, wave, WAVE / 2, Wounds, 1));
    assert_ok(step->world, tern_remove_many(step->world, wave, 5, &Wounds_def));
    assert_ok(step->world, tern_send_many(step->world, wave, WAVE, &hit, NULL));
    assert_ok(step->world, tern_destroy_many(step->world, wave + 10, 5));
}

static const tern_system_def waves = {TERN_TAG("waves"), .phase = TERN_PHASE_UPDATE,
                                      .update = send_wave};

static tern_world *new_crowd(void)
{
    tern_world *world = tern_world_create(NULL, NULL);
    tern_entity prototype = tern_spawn(world, NULL);
    tern_attach(world, prototype, &victim, NULL);
    tern_entity_set_enabled(world, prototype, false);
    assert_ok(world, tern_system_add(world, &waves, NULL));
    return world;
}

TEST(a_crowd_goes_on_the_same_when_it_is_saved_and_loaded_each_tick)
{
    tern_world *steady = new_crowd(), *loaded = new_crowd();
    for (int tick = 0; tick < TICKS; tick++) {
        tern_bytes save = save_of(loaded);
        assert_ok(loaded, tern_world_load_bytes(loaded, save.data, save.size));
        tern_bytes_free(&save);
        tern_world_tick(steady);
        tern_world_tick(loaded);
        assert_same_worlds(steady, loaded);
    }
    ck_assert(tern_entity_count(steady) > WAVE &&
              tern_entity_count(steady) < (size_t)TICKS / 10 * (WAVE - 10));
    tern_world_destroy(steady);
    tern_world_destroy(loaded);
}

TEST(a_crowd_rolls_back_and_replays)
{
    tern_world *recorded = new_crowd(), *rolled = new_crowd(), *replayed = new_crowd();
    tern_recorder *recorder = tern_recorder_create(recorded, "crowd.replay", NULL);
    tern_rollback *ring = tern_rollback_create(rolled, 8);
    const tern_input input = {0};
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        assert_ok(recorded, tern_recorder_tick(recorder, &input));
        assert_ok(rolled, tern_rollback_tick(ring, &input));
        assert_ok(rolled, tern_rollback_rerun(ring, 1 + tick % 7));
        assert_same_worlds(recorded, rolled);
    }
    assert_ok(recorded, tern_recorder_finish(recorder));
    assert_ok(replayed, play_to_end(tern_replay_open(replayed, "crowd.replay", NULL)));
    assert_same_worlds(recorded, replayed);
    tern_world_destroy(recorded);
    tern_world_destroy(rolled);
    tern_world_destroy(replayed);
}
