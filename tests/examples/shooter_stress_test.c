/* The shooter as a load on the library: allocation, snapshots and a long run. */
#include "../../examples/shooter/shooter.h"
#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>

static void start_playing(void)
{
    example_start(&shooter_program);
    example_tap("enter");
    example_run(1);
}

TEST_FIXTURE(start_playing, example_stop)

static void make_the_ship_unsinkable(void)
{
    tern_world *world = example_world();
    tern_detach(world, tern_component_find(world, example_find("ship"), &tern_health_def));
}

static uint64_t shots_fired;

static void count_shots(const tern_step *step, void *state)
{
    (void)state;
    TERN_EACH_MESSAGE (step, tern_fired, fired)
        shots_fired += fired->count;
}

static const tern_system_def shot_counter_def = {TERN_TAG("shot_counter"), .phase = TERN_PHASE_LATE,
                                                 .listens = {&tern_fired_def},
                                                 .update = count_shots};

TEST(five_thousand_shots_a_second_allocate_nothing_after_warming_up)
{
    enum {
        RATE = 5000,
        WARM_UP_SECONDS = 15,
        SECONDS = 10
    };
    tern_world *world = example_world();
    make_the_ship_unsinkable();
    tern_system_add(world, &shot_counter_def, NULL);
    tern_shoot *gun = TERN_COMPONENT(world, example_find("ship"), tern_shoot);
    gun->rate = RATE;
    gun->speed *= 2; /* Halves the bullets in flight, of which rewinding keeps 80 copies. */
    gun->spread = TERN_PI;
    example_hold("space", true);
    example_run(WARM_UP_SECONDS * TICKS_A_SECOND);

    size_t allocations = example_memory.allocations;
    uint32_t score = TERN_SYSTEM(world, Referee)->score;
    shots_fired = 0;
    example_run(SECONDS * TICKS_A_SECOND);
    ck_assert_uint_eq(example_memory.allocations, allocations);
    ck_assert_double_eq_tol((double)shots_fired, RATE * SECONDS, 2);
    ck_assert_uint_gt(TERN_SYSTEM(world, Referee)->score, score);
}

static void play_at_random(tern_random *random)
{
    enum {
        TICKS_A_MOVE = 15
    };
    tern_input input = *tern_input_get(example_world());
    if (tern_random_below(random, TICKS_A_MOVE) == 0)
        for (int axis = MOVE_X; axis <= AIM_Y; axis++)
            tern_controls_set_axis(&input.players[0], axis, tern_random_range(random, -1, 1));
    if (tern_input_feed(example_world(), &input) || tern_world_tick(example_world()))
        ck_abort_msg("a tick failed");
}

TEST_LOOP(a_restored_snapshot_runs_on_with_the_same_hash_on_every_tick, 4)
{
    enum {
        ROUNDS = 5,
        MOST_TICKS = 200
    };
    tern_world *world = example_world();
    tern_random random = {(uint64_t)_i};
    for (int round = 0; round < ROUNDS; round++) {
        for (uint32_t ticks = tern_random_below(&random, MOST_TICKS); ticks > 0; ticks--)
            play_at_random(&random);
        tern_snapshot *snapshot = tern_snapshot_create(world);
        uint32_t ticks = 1 + tern_random_below(&random, MOST_TICKS);
        tern_random same_moves = random;
        uint64_t hashes[MOST_TICKS];
        for (uint32_t tick = 0; tick < ticks; tick++) {
            play_at_random(&random);
            hashes[tick] = tern_world_hash(world);
        }
        ck_assert_int_eq(tern_snapshot_restore(snapshot), TERN_OK);
        ck_assert_uint_ne(tern_world_hash(world), hashes[ticks - 1]);
        for (uint32_t tick = 0; tick < ticks; tick++) {
            play_at_random(&same_moves);
            if (tern_world_hash(world) != hashes[tick])
                ck_abort_msg("round %d differs at its tick %u", round, tick);
        }
        tern_snapshot_destroy(snapshot);
    }
    ck_assert_uint_gt(TERN_SYSTEM(world, Referee)->score, 0);
}

/* Returns the most bytes that were in use. */
static size_t mash_keys(tern_random *random, long ticks)
{
    enum {
        TICKS_A_KEY = 10,
        KEYS = 8,
        KEYS_A_REWIND = 20
    };
    static const char *const keys[KEYS] = {"w", "a", "s", "d", "up", "left", "down", "right"};
    size_t peak = 0;
    for (long tick = 0; tick < ticks; tick += TICKS_A_KEY) {
        const char *key = keys[tern_random_below(random, KEYS)];
        example_hold(key, tern_random_below(random, 2));
        example_hold("r", tern_random_below(random, KEYS_A_REWIND) == 0);
        example_run(TICKS_A_KEY);
        peak = example_memory.live_bytes > peak ? example_memory.live_bytes : peak;
    }
    return peak;
}

/* `make soak-shooter` runs this for a million ticks. */
TEST(memory_stays_flat_in_a_long_game)
{
    enum {
        STAGES = 10,
        USUAL_TICKS = 6000,
        BUSY_RATE = 20
    };
    const char *asked = getenv("SOAK_TICKS");
    long stage_ticks = (asked ? strtol(asked, NULL, 10) : USUAL_TICKS) / STAGES;
    make_the_ship_unsinkable();
    TERN_EDIT(example_world(), example_find("gate"), tern_spawn_point)->rate = BUSY_RATE;
    example_run(5 * TICKS_A_SECOND); /* Puts those two changes beyond the reach of a rewind. */
    tern_random random = {1};
    size_t peaks[STAGES];
    for (int stage = 0; stage < STAGES; stage++) {
        peaks[stage] = mash_keys(&random, stage_ticks);
        ck_assert_ptr_eq(example_state()->def, &play_state);
        if (asked)
            printf("%8ld ticks: at most %zu bytes, %zu allocations, score %u\n",
                   (stage + 1) * stage_ticks, peaks[stage], (size_t)example_memory.allocations,
                   TERN_SYSTEM(example_world(), Referee)->score);
    }
    /* A crowd that beats the record may still grow an array. */
    size_t halfway = peaks[STAGES / 2 - 1];
    ck_assert_uint_le(peaks[STAGES - 1], halfway + halfway / 100);
}
