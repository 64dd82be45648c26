/* Maps under saves, rewinds, replays and live edits. */
#include "tiled/maps.h"

#include <float.h>
#include <stdio.h>

static tern_world *later;

static void write_level(const char *cells, int guard_x, const char *more)
{
    char layers[1024];
    snprintf(layers, sizeof layers,
             CELLS(2, 1, "", "%s") OBJECTS("<object id='1' name='coin' type='spinner'/>"
                                           "<object id='2' name='guard' type='spinner' x='%d'/>%s"),
             cells, guard_x, more);
    write_map(2, 1, layers);
}

static void set_up(void)
{
    create_app_with_tiles();
    later = create_stock_world();
    load_prefabs("  spinner: {spin: {speed: 1 rad}}");
    write_level("2,0", 16, "");
    assert_works(world, load_map("a.tmx") || tern_world_tick(world));
}

static void tear_down(void)
{
    tern_world_destroy(later);
    destroy_app();
}

TEST_FIXTURE(set_up, tear_down)

static bool is_blocked(tern_world *in, float x)
{
    return clearance(in, tern_vec3_make(x, 1, 0), tern_vec3_make(0, -1, 0)) >= 0;
}

static float guard_x(tern_world *in)
{
    return TERN_GET(in, tern_entity_find(in, TERN_NO_ENTITY, "level/map/guard"), tern_matrix)
        ->position.x;
}

TEST(a_loaded_world_has_the_map_and_spawns_nothing_twice)
{
    tern_destroy(world, object_named("coin"));
    assert_works(world, tern_world_tick(world) || tern_world_save(world, "save"));
    assert_works(later, tern_world_load(later, "save"));
    for (int tick = 0; tick < 3; tick++)
        ck_assert(!tern_world_tick(world) && !tern_world_tick(later));
    ck_assert_uint_eq(tern_world_hash(later), tern_world_hash(world));
    ck_assert(tern_tile_map_solid(later, tern_entity_find(later, TERN_NO_ENTITY, "level"),
                                  (tern_cell){0}));
    ck_assert(TERN_IS_NULL(tern_entity_find(later, TERN_NO_ENTITY, "level/map/coin")));
}

TEST(a_replay_plays_in_a_new_world_and_refuses_a_changed_tileset)
{
    tern_recorder *recorder = tern_recorder_create(world, "replay", NULL);
    assert_works(world, tern_recorder_tick(recorder, NULL) || tern_recorder_finish(recorder));
    tern_replay *replay = tern_replay_open(later, "replay", NULL);
    assert_works(later, !replay || tern_replay_tick(replay));
    tern_replay_destroy(replay);
    write_typed("set.tsx", "<tileset tilewidth='16' tileheight='16'>"
                           "<image source='set.png' width='64' height='16'/></tileset>");
    tern_world_destroy(later);
    later = create_stock_world();
    ck_assert_ptr_null(tern_replay_open(later, "replay", NULL));
    assert_contains(tern_world_error(later)->message, "set.tsx has changed");
}

TEST(a_map_that_starts_in_a_tick_does_so_alike_after_a_rewind)
{
    TERN_ATTACH(world, tern_spawn(world, "second"), tern_tile_map, .file = "a.tmx");
    tern_snapshot *snapshot = tern_snapshot_create(world);
    assert_works(world, tern_world_tick(world) || tern_world_tick(world));
    const uint64_t hash = tern_world_hash(world);
    ck_assert(!TERN_IS_NULL(tern_entity_find(world, TERN_NO_ENTITY, "second/map/guard")));
    assert_works(world, tern_snapshot_restore(snapshot) || tern_world_tick(world) ||
                            tern_world_tick(world));
    ck_assert_uint_eq(tern_world_hash(world), hash);
    tern_snapshot_destroy(snapshot);
}

TEST(an_edit_changes_what_it_touched_and_leaves_the_rest)
{
    tern_destroy(world, object_named("coin"));
    ck_assert(!tern_scene_poll(world));
    write_level("0,2", 32, "<object id='3' name='key' type='spinner'/>");
    ck_assert(tern_scene_poll(world) && !tern_scene_poll(world));
    assert_works(world, tern_world_tick(world));
    ck_assert(!is_blocked(world, 0.5F) && is_blocked(world, 1.5F));
    ck_assert(guard_x(world) == 2 && TERN_IS_NULL(object_named("coin")));

    const tern_entity guard = object_named("guard");
    ck_assert(!TERN_IS_NULL(object_named("key")));
    write_level("0,2", 32, "");
    ck_assert(tern_scene_poll(world));
    ck_assert(tern_entity_alive(world, guard) && TERN_IS_NULL(object_named("key")));
}

TEST_LOOP(a_broken_edit_changes_nothing_until_it_is_mended, 2)
{
    const uint64_t before = tern_world_hash(world);
    write_level(_i ? "0,2" : "0,9", 32,
                "<object id='3' type='spinner'>" PROPERTIES(PROPERTY("x", "int", "1")) "</object>");
    ck_assert(!tern_scene_poll(world));
    assert_contains(tern_scene_edit_error(world)->message, _i ? "no field \"x\"" : "tile number 9");
    ck_assert_uint_eq(tern_world_hash(world), before);
    ck_assert(tern_tile_map_solid(world, level, (tern_cell){0}));
    write_level("0,2", 32, "");
    ck_assert(tern_scene_poll(world) && !tern_scene_edit_error(world) && guard_x(world) == 2);
}

TEST(an_edit_is_applied_again_after_a_rewind_or_a_load)
{
    tern_snapshot *snapshot = tern_snapshot_create(world);
    assert_works(world, tern_world_save(world, "save"));
    write_level("0,2", 32, "");
    ck_assert(tern_scene_poll(world));
    assert_works(world, tern_snapshot_restore(snapshot));
    ck_assert(guard_x(world) == 1 && tern_scene_poll(world) && guard_x(world) == 2);
    tern_snapshot_destroy(snapshot);

    assert_works(later, tern_world_load(later, "save") || tern_world_tick(later));
    ck_assert(tern_scene_poll(later) && guard_x(later) == 2 && is_blocked(later, 1.5F));
}

TEST(a_map_that_was_missing_appears_once_it_is_there)
{
    ck_assert_int_eq(load_map("b.tmx"), TERN_ERROR_NOT_FOUND);
    tern_world_tick(world);
    ck_assert(!rename("a.tmx", "b.tmx") && tern_scene_poll(world) && guard_x(world) == 1);
}

TEST(a_world_with_a_map_is_written_as_a_scene_that_loads_with_one_of_each_object)
{
    assert_works(world, tern_scene_save(world, "scene.yaml"));
    assert_works(later, tern_scene_load(later, "scene.yaml", NULL) || tern_world_tick(later));
    ck_assert(guard_x(later) == 1 && is_blocked(later, 0.5F));
    ck_assert_uint_eq(tern_entity_count(later), tern_entity_count(world));
}

TEST(a_prefab_with_a_map_gives_each_instance_its_own_objects)
{
    write_typed("rooms.yaml", "version: 1\nprefabs:\n  room: {tile_map: {file: a.tmx}}\n"
                              "entities:\n  east: {prefab: room, matrix: {position: [10, 0, 0]}}\n"
                              "  west: {prefab: room, matrix: {position: [-10, 0, 0]}}\n");
    assert_works(world, tern_scene_load(world, "rooms.yaml", NULL) || tern_world_tick(world));
    ck_assert(is_blocked(world, 10.5F) && is_blocked(world, -9.5F));
    tern_destroy(world, tern_entity_find(world, TERN_NO_ENTITY, "east"));
    assert_works(world, tern_world_tick(world));
    ck_assert(!is_blocked(world, 10.5F) && is_blocked(world, -9.5F));
}

static void write_chase(int prey_x)
{
    char layers[512];
    snprintf(layers, sizeof layers,
             CELLS(2, 1, "", "2,3")
                 OBJECTS("<object id='1' name='hunter' type='chaser'>" PROPERTIES(PROPERTY(
                     "target", "object", "2")) "</object><object id='2' name='guard' x='%d'/>"),
             prey_x);
    write_map(2, 1, layers);
}

TEST(an_edit_that_finds_no_memory_says_so_and_is_whole_at_the_next_poll)
{
    write_typed("chase.yaml", "version: 1\nprefabs: {chaser: {chase: }}\n"
                              "entities: {level: {tile_map: {file: a.tmx}}}\n");
    size_t refused = 0;
    for (;; refused++) {
        write_chase(16);
        tern_world_destroy(later);
        later = create_stock_world();
        assert_works(later, tern_scene_load(later, "chase.yaml", NULL) || tern_world_tick(later));
        const tern_entity hunter = tern_entity_find(later, TERN_NO_ENTITY, "level/map/hunter");
        write_chase(32);
        test_allocator_fail_after(&app_memory, refused);
        tern_scene_poll(later);
        test_allocator_never_fail(&app_memory);
        const tern_status reported = tern_world_error(later)->status;
        tern_scene_poll(later);
        ck_assert(guard_x(later) == 2 && !tern_scene_edit_error(later));
        ck_assert(tern_entity_equal(TERN_COMPONENT(later, hunter, tern_chase)->target,
                                    tern_entity_find(later, TERN_NO_ENTITY, "level/map/guard")));
        if (app_memory.failures == refused)
            break;
        ck_assert_int_eq(reported, TERN_ERROR_MEMORY);
    }
    ck_assert_uint_gt(refused, 20);
}

TEST(a_map_that_starts_in_a_tick_with_no_memory_says_so_and_can_be_loaded_and_drawn)
{
    write_typed("b.tmj",
                "{'orientation':'orthogonal','width':1,'height':1,'tilewidth':16,'tileheight':16,"
                "'tilesets':[{'firstgid':1,'tilewidth':16,'tileheight':16,'image':'set.png',"
                "'transparentcolor':'#ff0000'}],'layers':[{'type':'tilelayer','width':1,"
                "'height':1,'encoding':'base64','data':'AgAAAA=='},{'type':'imagelayer',"
                "'image':'none.png','imagewidth':8,'imageheight':8},{'type':'objectgroup',"
                "'objects':[{'id':1,'name':'guard','x':16,'polygon':[{'x':0,'y':0},{'x':8,'y':8}]},"
                "{'id':2,'gid':1}]}]}");
    size_t refused = 0;
    for (;; refused++) {
        tern_world_destroy(later);
        later = create_stock_world();
        const tern_entity entity = tern_spawn(later, "level");
        TERN_ATTACH(later, entity, tern_tile_map, .file = "b.tmj");
        test_allocator_fail_after(&app_memory, refused);
        const tern_status ticked = tern_world_tick(later);
        tern_world_draw_list(later, NULL);
        test_allocator_never_fail(&app_memory);
        ck_assert(ticked == TERN_ERROR_MEMORY || guard_x(later) == 1);
        if (app_memory.failures == refused)
            break;
        if (tern_world_error(later)->status == TERN_ERROR_MEMORY)
            assert_works(later, tern_tile_map_load(later, entity));
        assert_works(later, tern_world_tick(later));
        ck_assert_float_eq(guard_x(later), 1);
        ck_assert_uint_eq(tern_world_draw_list(later, NULL)->instance_count, 3);
    }
    ck_assert_uint_gt(refused, 40);
}

static const float wild_numbers[] = {NAN, INFINITY, FLT_MAX, FLT_TRUE_MIN, 0, -1};

TEST_LOOP(wild_settings_written_into_a_loaded_map_do_no_lasting_harm, TERN_COUNT(wild_numbers))
{
    tern_tile_map *map = TERN_COMPONENT(world, level, tern_tile_map);
    const tern_tile_map sound = *map;
    map->pixels_per_meter = map->depth = wild_numbers[_i];
    map->plane = (tern_map_plane)99;
    map->layer = INT16_MAX;
    assert_works(world, tern_world_tick(world) || !tern_world_draw_list(world, NULL));
    tern_tile_map_solid(world, level, tern_tile_map_cell(world, level, TERN_RIGHT));
    tern_tile_map_point(world, level, (tern_cell){INT32_MIN, INT32_MAX});
    write_level("0,2", 32, "");
    tern_scene_poll(world);

    map->pixels_per_meter = sound.pixels_per_meter;
    map->depth = sound.depth;
    map->plane = sound.plane;
    write_level("0,2", 48, "");
    ck_assert(tern_scene_poll(world) && guard_x(world) == 3 && is_blocked(world, 1.5F));
}
