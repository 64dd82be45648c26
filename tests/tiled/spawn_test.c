/* The colliders and the objects that a map spawns. */
#include "tiled/maps.h"

#include <stdio.h>
#include <string.h>

TEST_FIXTURE(create_app_with_tiles, destroy_app)

static size_t collider_count(void)
{
    size_t count = 0;
    TERN_EACH_BLOCK (world, block, .with = {&tern_collider_def})
        count += block.count;
    return count;
}

/* Straight up, or down for a `way` of -1. */
static float distance_from(float x, float y, float way)
{
    return clearance(world, tern_vec3_make(x, y, 0), tern_vec3_make(0, way, 0));
}

static void assert_at(tern_entity entity, float x, float y, float z)
{
    const tern_vec3 at = tern_entity_transform(world, entity).position;
    ck_assert_msg(tern_vec3_distance(at, tern_vec3_make(x, y, z)) < 1e-4F, "it is at %g, %g, %g",
                  (double)at.x, (double)at.y, (double)at.z);
}

TEST(solid_cells_are_joined_and_cover_just_themselves)
{
    tern_random random = {5};
    enum {
        SIDE = 12
    };
    bool solid[SIDE][SIDE];
    char layer[1024] = "<layer width='12' height='12'><data encoding='csv'>";
    size_t cells = 0, length = strlen(layer);
    for (int i = 0; i < SIDE * SIDE; i++) {
        cells += solid[i / SIDE][i % SIDE] = tern_random_below(&random, 4) != 0;
        length += (size_t)snprintf(layer + length, sizeof layer - length, "%s%d", i ? "," : "",
                                   solid[i / SIDE][i % SIDE] ? ROCK : CORNERS);
    }
    snprintf(layer + length, sizeof layer - length, "</data></layer>");
    write_map(SIDE, SIDE, layer);
    assert_works(world, load_map("a.tmx"));
    ck_assert_uint_lt(collider_count(), cells / 2);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            tern_vec3 from = tern_tile_map_point(world, level, (tern_cell){x, y});
            from.z = 5;
            const tern_cell back = tern_tile_map_cell(world, level, from);
            ck_assert(back.x == x && back.y == y);
            ck_assert(tern_tile_map_solid(world, level, back) == solid[y][x]);
            ck_assert((clearance(world, from, tern_vec3_make(0, 0, -1)) >= 0) == solid[y][x]);
        }
}

TEST(a_tiles_shapes_flip_with_it)
{
    write_map(3, 1, CELLS(3, 1, "", "3,1073741827,536870915"));
    assert_works(world, load_map("a.tmx"));
    ck_assert_float_eq_tol(distance_from(0.5F, 1, -1), 1, 1e-4F);
    ck_assert_float_eq_tol(distance_from(0.5F, -2, 1), 1.75F, 1e-4F);
    ck_assert_float_eq_tol(distance_from(1.5F, 1, -1), 1.75F, 1e-4F);
    ck_assert_float_eq_tol(distance_from(2.1F, -2, 1), 1, 1e-4F);
    ck_assert_float_eq(distance_from(2.5F, -2, 1), -1);
}

TEST(a_layer_can_make_all_of_its_tiles_solid_or_none)
{
    write_map(2, 1,
              "<group visible='0'>" PROPERTIES(PROPERTY("solid", "bool", "true")) CELLS(
                  2, 1, "", "1,0") "</group><group>" PROPERTIES(PROPERTY("solid", "bool", "false"))
                  CELLS(2, 1, "", "0,2") "</group>");
    assert_works(world, load_map("a.tmx"));
    ck_assert(distance_from(0.5F, 1, -1) > 0 && distance_from(1.5F, 1, -1) < 0);
}

TEST(objects_with_no_class_are_solid_in_their_own_shapes)
{
    write_map(1, 1,
              OBJECTS("<object id='1' x='0' y='16' width='32' height='16' rotation='90'/>"
                      "<object id='2' x='32' y='0' width='32' height='32'><ellipse/></object>"
                      "<object id='3' x='80' y='0'><polyline points='0,0 32,32'/></object>"
                      "<object id='4' name='gate' x='160' width='16' height='16'>" PROPERTIES(
                          PROPERTY("collider.trigger", "bool", "true")) "</object>"));
    assert_works(world, load_map("a.tmx"));
    ck_assert_float_eq_tol(distance_from(-0.5F, -5, 1), 2, 1e-4F);
    ck_assert_float_eq_tol(distance_from(3.6F, 1, -1), 1.2F, 1e-3F);
    ck_assert_float_eq_tol(distance_from(6, 1, -1), 2, 0.05F);
    ck_assert(TERN_GET(world, object_named("gate"), tern_collider)->trigger);
}

TEST(a_ball_comes_to_rest_on_a_flat_map)
{
    write_map(3, 3, CELLS(3, 3, "", "0,0,0,0,0,0,0,2,0"));
    TERN_ATTACH(world, level = tern_spawn(world, "level"), tern_tile_map, .file = "a.tmx",
                .plane = TERN_MAP_FLAT, .pixels_per_meter = 8);
    tern_system_add(world, &tern_physics_def, NULL);
    const tern_entity ball = tern_spawn(world, "ball");
    TERN_SET(world, ball, tern_matrix, .position = {3, 2, 5});
    TERN_SET(world, ball, tern_collider, .radius = 0.5F);
    TERN_SET(world, ball, tern_body, .mass = 1);
    run_frames(240);
    ck_assert_float_eq_tol(TERN_GET(world, ball, tern_matrix)->position.y, 1.5F, 0.01F);
}

#define GUARD                                                                                    \
    "  guard: {spin: {speed: 1 rad}, chase: , body: , move_2d: {speed: 2}, lifetime: {seconds: " \
    "9}}"

TEST(an_object_is_an_instance_of_its_class_with_its_properties)
{
    load_prefabs(GUARD);
    write_map(
        1, 1,
        OBJECTS("<object id='1' name='a' type='guard' x='32' y='16'>" PROPERTIES(
            PROPERTY("seconds", "string", "500 ms") PROPERTY("move_2d.speed", "float", "0")
                PROPERTY(
                    "target", "object",
                    "2")) "</object>"
                          "<object id='2' name='b' class='guard' x='16' width='32' height='64'/>"
                          "<object id='3' class='start' x='48' y='48'/>"));
    assert_works(world, load_map("a.tmx"));
    const tern_entity a = object_named("a"), b = object_named("b");
    assert_at(a, 2, -1, 0);
    assert_at(b, 2, -2, 0);
    assert_at(object_named("start"), 3, -3, 0);
    ck_assert(TERN_GET(world, b, tern_matrix)->scale.y == 4);
    ck_assert(TERN_COMPONENT(world, a, tern_lifetime)->seconds == 0.5F);
    ck_assert(TERN_COMPONENT(world, a, tern_move_2d)->speed == 0);
    ck_assert_uint_eq(TERN_COMPONENT(world, a, tern_chase)->target.slot, b.slot);
    ck_assert(TERN_COMPONENT(world, b, tern_move_2d)->speed == 2);
    ck_assert_uint_eq(collider_count(), 0);
}

static const char *const bad_properties[][2] = {
    {PROPERTY("secnds", "int", "1"), "object 7 \"guard\": property \"secnds\""},
    {PROPERTY("secnds", "int", "1"), "did you mean \"seconds\""},
    {PROPERTY("speed", "int", "1"), "\"spin.speed\""},
    {PROPERTY("spin.sped", "int", "1"), "spin has no field \"sped\""},
    {PROPERTY("seconds", "string", "long"), "\"long\""},
    {PROPERTY("seconds", "object", "7"), "does not hold an entity"},
};

TEST_LOOP(a_bad_property_is_named_and_nothing_is_spawned, TERN_COUNT(bad_properties))
{
    load_prefabs(GUARD);
    char layer[512];
    snprintf(layer, sizeof layer,
             CELLS(1, 1, "", "2")
                 OBJECTS("<object id='7' type='guard'>" PROPERTIES("%s") "</object>"),
             bad_properties[_i][0]);
    write_map(1, 1, layer);
    TERN_ATTACH(world, level = tern_spawn(world, "level"), tern_tile_map, .file = "a.tmx");
    const uint64_t before = tern_world_hash(world);
    ck_assert(tern_tile_map_load(world, level));
    assert_contains(tern_world_error(world)->message, bad_properties[_i][1]);
    ck_assert_uint_eq(tern_world_hash(world), before);
}

TEST(a_map_that_finds_no_memory_spawns_nothing_and_loads_at_the_next_try)
{
    load_prefabs(GUARD);
    write_map(2, 1,
              CELLS(2, 1, "", "2,3") OBJECTS("<object id='1' type='guard' gid='1'>" PROPERTIES(
                  PROPERTY("seconds", "int", "1")) "</object>"));
    for (size_t successes = 0;; successes++) {
        tern_world *fresh = create_stock_world();
        assert_works(fresh, tern_scene_load(fresh, "prefabs.yaml", NULL));
        const tern_entity entity = tern_spawn(fresh, "level");
        TERN_ATTACH(fresh, entity, tern_tile_map, .file = "a.tmx");
        const size_t failures = app_memory.failures;
        test_allocator_fail_after(&app_memory, successes);
        const tern_status status = tern_tile_map_load(fresh, entity);
        test_allocator_never_fail(&app_memory);
        ck_assert_msg(!status || status == TERN_ERROR_MEMORY, "%s",
                      tern_world_error(fresh)->message);
        ck_assert(!status || TERN_IS_NULL(tern_entity_first_child(fresh, entity)));
        assert_works(fresh, tern_tile_map_load(fresh, entity));
        const tern_entity guard = tern_entity_find(fresh, TERN_NO_ENTITY, "level/map/guard");
        ck_assert(TERN_COMPONENT(fresh, guard, tern_lifetime)->seconds == 1);
        tern_world_destroy(fresh);
        if (app_memory.failures == failures) {
            ck_assert_uint_gt(successes, 20);
            return;
        }
    }
}
