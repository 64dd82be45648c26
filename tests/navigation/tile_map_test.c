#include "tiled/maps.h"

#include <tern/navigation.h>

TEST_FIXTURE(create_app_with_tiles, destroy_app)

/* Corridors one cell wide, from (1, 1) to (5, 1). `gate` is the cell of a short cut. */
#define WINDING(gate)              \
    CELLS(7, 7, "",                \
          "2,2,2,2,2,2,2,"         \
          "2,1,1,1," #gate ",1,2," \
          "2,2,2,1,2,1,2,"         \
          "2,1,1,1,2,1,2,"         \
          "2,1,2,2,2,1,2,"         \
          "2,1,1,1,1,1,2,"         \
          "2,2,2,2,2,2,2")

typedef enum lie {
    UPRIGHT,
    FLAT,
    FLAT_WITH_FLOOR,
    FLAT_WITH_FLOOR_AND_GRAVITY,
    LIES
} lie;

static tern_vec3 middle_of(int x, int y)
{
    return tern_tile_map_point(world, level, (tern_cell){x, y});
}

static void lay_map(lie how)
{
    write_map(7, 7, WINDING(2));
    assert_works(world, tern_system_add(world, &tern_physics_def, NULL));
    if (how != FLAT_WITH_FLOOR_AND_GRAVITY)
        TERN_SYSTEM(world, tern_physics)->gravity.y = 0;
    if (how >= FLAT_WITH_FLOOR)
        TERN_SET(world, tern_spawn(world, NULL), tern_collider, .shape = TERN_SHAPE_PLANE);
    level = tern_spawn(world, "level");
    TERN_SET(world, level, tern_matrix, .position = {0.13f, 0, -0.31f});
    TERN_ATTACH(world, level, tern_tile_map, .file = "a.tmx",
                .plane = how == UPRIGHT ? TERN_MAP_UPRIGHT : TERN_MAP_FLAT);
    assert_works(world, tern_tile_map_load(world, level));
}

TEST_LOOP(a_navigator_follows_corridors_one_cell_wide, LIES)
{
    lay_map((lie)_i);
    const tern_entity hero = tern_spawn(world, "hero"), guard = tern_spawn(world, "guard");
    TERN_SET(world, hero, tern_matrix, .position = middle_of(5, 1));
    TERN_SET(world, guard, tern_matrix, .position = middle_of(1, 1));
    TERN_SET(world, guard, tern_collider, .radius = 0.48f);
    TERN_SET(world, guard, tern_body, .motion = TERN_MOTION_CHARACTER);
    TERN_ATTACH(world, guard, tern_navigator, .target = hero);
    tern_attach(world, guard, _i == UPRIGHT ? &tern_move_upright_def : &tern_move_2d_def, NULL);
    for (int tick = 0; tick < 240; tick++)
        assert_works(world, tern_world_tick(world));
    const tern_cell cell = tern_tile_map_cell(world, level, tern_entity_position(world, guard));
    ck_assert(cell.x == 5 && cell.y == 1);
}

TEST_LOOP(a_route_follows_a_live_edit_of_the_map, LIES)
{
    lay_map((lie)_i);
    const tern_route_desc desc = {.plane = _i == UPRIGHT ? TERN_WALK_UPRIGHT : TERN_WALK_AUTOMATIC};
    tern_route route = tern_route_find(world, middle_of(1, 1), middle_of(5, 1), &desc, NULL, 0);
    ck_assert(route.reached);
    ck_assert_float_eq_tol(route.length, 14, 1);
    write_map(7, 7, WINDING(1));
    ck_assert(tern_scene_poll(world));
    route = tern_route_find(world, middle_of(1, 1), middle_of(5, 1), &desc, NULL, 0);
    ck_assert_float_eq_tol(route.length, 4, 0.01f);
}

static void write_chase(const char *target)
{
    write_typed("chase.yaml",
                "version: 1\n"
                "systems: {physics: {gravity: [0, 0, 0]}}\n"
                "entities:\n"
                "  level: {tile_map: {file: a.tmx}}\n"
                "  east: {matrix: {position: [5.5, -1.5, 0]}}\n"
                "  west: {matrix: {position: [1.5, -1.5, 0]}}\n"
                "  guard:\n"
                "    matrix: {position: [1.5, -1.5, 0]}\n"
                "    collider: {radius: 0.4}\n"
                "    body: {motion: character}\n"
                "    navigator: {target: %s}\n"
                "    move_upright:\n",
                target);
}

TEST(a_live_edit_of_its_target_turns_a_navigator_round)
{
    write_map(7, 7, WINDING(2));
    write_chase("east");
    assert_works(world, tern_scene_load(world, "chase.yaml", &(tern_scene_desc){.watch = true}));
    const tern_entity guard = tern_entity_find(world, TERN_NO_ENTITY, "guard");
    run_frames(50);
    ck_assert_float_lt(tern_entity_position(world, guard).y, -3);
    write_chase("west");
    ck_assert(tern_scene_poll(world));
    run_frames(60);
    ck_assert_float_eq_tol(tern_entity_position(world, guard).x, 1.5f, 0.1f);
    ck_assert_float_eq_tol(tern_entity_position(world, guard).y, -1.5f, 0.1f);
}

TEST(a_chase_that_is_recorded_from_its_middle_replays_in_a_new_world)
{
    write_map(7, 7, WINDING(2));
    write_chase("east");
    assert_works(world, tern_scene_load(world, "chase.yaml", NULL));
    run_frames(20);
    tern_recorder *recorder = tern_recorder_create(world, "replay", NULL);
    for (int tick = 0; tick < 100; tick++)
        assert_works(world, tern_recorder_tick(recorder, NULL));
    assert_works(world, tern_recorder_finish(recorder));

    tern_world *later = create_stock_world();
    tern_replay *replay = tern_replay_open(later, "replay", NULL);
    for (int tick = 0; tick < 100; tick++)
        assert_works(later, tern_replay_tick(replay));
    ck_assert_uint_eq(tern_world_hash(later), tern_world_hash(world));
    tern_replay_destroy(replay);
    tern_world_destroy(later);
}
