/* Routes are state and the grid is a cache: no way of coming to a tick may change what follows. */
#include "navigation/levels.h"

#include <string.h>

TEST_FIXTURE(open_world, close_world)

enum {
    TICKS = 150
};

/* Opens, moves and destroys its wall at set ticks. */
static void meddle(const tern_step *step, void *state)
{
    const tern_entity wall = *(const tern_entity *)state;
    if (step->tick == 20 || step->tick == 50)
        tern_entity_set_enabled(step->world, wall, step->tick == 50);
    if (step->tick > 60 && step->tick < 90)
        TERN_EDIT(step->world, wall, tern_matrix)->position.z += 0.03f;
    if (step->tick == 110)
        tern_destroy(step->world, wall);
}

typedef struct meddler {
    tern_entity wall;
} meddler;

static const tern_component_def meddler_def = {
    TERN_TYPE(meddler, "meddler", TERN_FIELD(meddler, wall)), .update = meddle};

static const tern_types own_types = {.components =
                                         TERN_COMPONENT_DEFS(&meddler_def, &dispatcher_def)};

static tern_world *empty_world(void)
{
    tern_world *made = tern_world_create(&(tern_world_desc){.allocator = memory.allocator}, NULL);
    ck_assert(!tern_world_register(made, &tern_navigation_types) &&
              !tern_world_register(made, &tern_stock_types) &&
              !tern_world_register(made, &own_types));
    return made;
}

static void build_busy_level(void)
{
    tern_world_destroy(world);
    world = empty_world();
    tern_system_add(world, &tern_physics_def, NULL);
    add_block(V(-4, -1, -3), V(5, 0, 3));
    add_stairs(4, 0.2f, 0.3f, true);
    TERN_ATTACH(world, tern_spawn(world, NULL), meddler, add_block(V(-1.5f, 0, -2), V(-1, 2, 1)));
    const tern_entity hero = add_walker(V(3, 0, 2), (tern_navigator){0});
    *listen_to(tern_spawn(world, NULL)) = (dispatcher){hero, {.point = {3, 0.8f, 0}}};
    for (int i = 0; i < 3; i++)
        add_walker(V(-3, 0, (float)i - 2), (tern_navigator){hero});
}

/* A ring feeds input, which is state too. */
static void record_hashes(uint64_t hashes[TICKS], tern_rollback *ring)
{
    for (int tick = 0; tick < TICKS; tick++) {
        ck_assert(!(ring ? tern_rollback_tick(ring, NULL) : tern_world_tick(world)));
        hashes[tick] = tern_world_hash(world);
    }
}

TEST(a_world_that_is_loaded_afresh_again_and_again_keeps_in_step)
{
    uint64_t hashes[TICKS];
    build_busy_level();
    record_hashes(hashes, NULL);
    build_busy_level();
    tern_bytes save = {0};
    for (int tick = 0; tick < TICKS; tick++) {
        if (tick % 13 == 0) {
            ck_assert(!tern_world_save_bytes(world, &save));
            tern_world_destroy(world);
            world = empty_world();
            ck_assert(!tern_world_load_bytes(world, save.data, save.size));
        }
        run(1);
        ck_assert_msg(tern_world_hash(world) == hashes[tick], "tick %d differs", tick);
    }
    tern_bytes_free(&save);
}

TEST(rollback_other_searches_and_drawing_change_nothing)
{
    uint64_t hashes[TICKS];
    build_busy_level();
    record_hashes(hashes, tern_rollback_create(world, 1));
    build_busy_level();
    tern_rollback *ring = tern_rollback_create(world, 40);
    for (int tick = 0; tick < TICKS; tick++) {
        ck_assert(!tern_rollback_tick(ring, NULL));
        if (tick % 17 == 16) {
            tern_draw_walkable(world, V(0, 0, 0), 1, PERSON);
            find_route(V(3, 0, -2), V(-3, 0, 2), PERSON);
            ck_assert(!tern_rollback_rerun(ring, tick < 30 ? 10 : 25));
        }
        ck_assert_msg(tern_world_hash(world) == hashes[tick], "tick %d differs", tick);
    }
    tern_rollback_destroy(ring);
}

/* The number only has to be the same with every compiler, and at every level of optimisation. */
TEST(routes_have_the_same_bits_everywhere)
{
    add_terrain(rolling_hills, 12, 24, TERN_FIT_HEIGHT_FIELD);
    add_bridge();
    turn(add_static(V(4, 0, 3), box(5, 3, 1)), V(1, 3, 0), 35);
    add_static(V(7, 0, 2), sphere(1));
    const tern_route route = find_route(V(3, 0, 5), V(0, 2.5f, 0), PERSON);
    ck_assert(route.reached);
    uint32_t digest = 0;
    for (size_t i = 0; i < route.count; i++) {
        uint32_t bits[3];
        memcpy(bits, &corners[i], sizeof bits);
        digest = ((digest * 31 + bits[0]) * 31 + bits[1]) * 31 + bits[2];
    }
    ck_assert_uint_eq(digest, 3886123562U);
}

TEST(the_determinism_check_finds_nothing)
{
    build_busy_level();
    tern_checker *checker = tern_checker_create(world);
    run(70);
    ck_assert_msg(!tern_checker_finish(checker), "%s", tern_world_error(world)->message);
}

static const char scene[] = "version: 1\n"
                            "systems: {physics: }\n"
                            "prefabs:\n"
                            "  guard:\n"
                            "    matrix: {position: [-3, 0.9, 0]}\n"
                            "    collider: {shape: capsule, radius: 0.3, height: 1.8}\n"
                            "    body: {motion: character}\n"
                            "    navigator: {range: 10, plane: ground}\n"
                            "    move_2d:\n"
                            "entities:\n"
                            "  floor: {collider: {shape: plane}}\n"
                            "  wall: {collider: {shape: box, size: [1, 6, 4]}}\n"
                            "  hero: {matrix: {position: [3, 0, 0]}}\n"
                            "  ann: {prefab: guard, navigator: {target: hero}}\n";

static void load_scene(const char *text)
{
    tern_world_destroy(world);
    world = empty_world();
    ck_assert_msg(!tern_scene_load_text(world, text, strlen(text), NULL), "%s",
                  tern_world_error(world)->message);
}

TEST(a_scene_that_is_written_in_mid_chase_loads_and_goes_on)
{
    load_scene(scene);
    run(20);
    char text[4096];
    ck_assert_uint_lt(tern_scene_text(world, text, sizeof text) - 1, sizeof text - 1);
    load_scene(text);
    run(2 * SECOND);
    assert_at(position_of(tern_entity_find(world, TERN_NO_ENTITY, "ann")), V(3, 0.9f, 0), 0.1f);
}

TEST(a_pooled_copy_of_a_walker_finds_its_own_way)
{
    load_scene(scene);
    run(20);
    const tern_entity ann = tern_entity_find(world, TERN_NO_ENTITY, "ann");
    const tern_entity pool = tern_pool_spawn(world, "guards", &(tern_pool){ann, 2});
    const tern_entity copy = tern_pool_take_at(world, pool, V(3, 0.9f, -5));
    run(SECOND + 5);
    assert_at(position_of(copy), V(3, 0.9f, 0), 0.1f);
}

TEST(any_allocation_may_fail_and_the_next_search_is_right)
{
    float length = 0;
    for (size_t successes = 0, failures = 1; failures > 0; successes++) {
        close_world();
        open_world();
        add_block(V(-1, -1, -1), V(1, 0, 1));
        add_mesh(V(0, 1, -0.5f), TERN_MESH_BOX, V(0.2f, 2, 1), TERN_FIT_TRIANGLES);
        ck_assert(tern_world_space(world));
        const tern_route_desc desc = {.radius = 0.4f};
        test_allocator_fail_after(&memory, successes);
        const tern_route starved = find_route(V(-0.7f, 0, -0.7f), V(0.7f, 0, -0.7f), &desc);
        test_allocator_never_fail(&memory);
        if ((failures = memory.failures))
            expect_error("memory");
        ck_assert_int_eq(starved.count == 0, failures > 0);
        const tern_route route = find_route(V(-0.7f, 0, -0.7f), V(0.7f, 0, -0.7f), &desc);
        ck_assert(route.reached && (length == 0 || route.length == length));
        length = route.length;
    }
}

TEST(a_navigator_that_runs_out_of_memory_tries_again)
{
    add_floor();
    const tern_entity walker = add_walker(V(0, 0, 0), (tern_navigator){0});
    run(2);
    navigator_of(walker)->target = add_marker(V(2, 0, 0));
    test_allocator_fail_after(&memory, 3);
    run(2 * SECOND);
    expect_error("memory");
    assert_at(position_of(walker), V(2, 0.9f, 0), 0.1f);
}
