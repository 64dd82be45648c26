/* Colliders from files and scenes, with no window: as they are edited, saved and recorded. */
#include "config.h"
#include "sdl/fixture.h"

#include <stdio.h>
#include <string.h>

static tern_world *game;

/* A ramp that rises along x from black to `top`. */
static void write_hills(uint8_t top)
{
    const uint8_t pixels[] = {0, 0, 0, 255, top, top, top, 255, 0, 0, 0, 255, top, top, top, 255};
    tern_image *image = tern_image_create(&(tern_image_desc){2, 2, pixels}, NULL, NULL);
    ck_assert(!tern_image_write(image, "hills.png", NULL));
    tern_image_release(image);
}

static void set_up(void)
{
    create_app();
    write_hills(255);
    game = create_stock_world();
}

static void tear_down(void)
{
    tern_world_destroy(game);
    destroy_app();
}

TEST_FIXTURE(set_up, tear_down)

#define assert_works(which, call) ck_assert_msg(!(call), "%s", tern_world_error(which)->message)

static const char level[] = "version: 1\n"
                            "systems: {physics: }\n"
                            "prefabs:\n"
                            "  gate:\n"
                            "    children:\n"
                            "      leaf:\n"
                            "        collider: {shape: box, size: [1, 1, 10 cm]}\n"
                            "        rigid_body:\n"
                            "        joint: {kind: hinge, anchor: [-50 cm, 0, 0], turn: {min: -90 "
                            "deg, max: 90 deg, speed: 45 deg/s, strength: 50}}\n"
                            "entities:\n"
                            "  hills:\n"
                            "    mesh: {file: hills.png, size: [20, 2, 20]}\n"
                            "    mesh_collider: {fit: height_field, friction: 1}\n"
                            "    fixed:\n"
                            "  barrel:\n"
                            "    matrix: {position: [5, 3, 5]}\n"
                            "    mesh: {shape: cylinder}\n"
                            "    mesh_collider: {fit: hull}\n"
                            "    rigid_body:\n"
                            "  left: {prefab: gate, matrix: {position: [-3, 5, 0]}}\n"
                            "  right: {prefab: gate, matrix: {position: [3, 5, 0]}}\n";

static void write_level(const char *from, const char *to)
{
    char text[2 * sizeof level];
    const char *at = strstr(level, from);
    snprintf(text, sizeof text, "%.*s%s%s", (int)(at - level), level, to, at + strlen(from));
    ck_assert(!tern_file_write("level.yaml", text, strlen(text), NULL));
}

static void run(tern_world *which, int ticks)
{
    for (int i = 0; i < ticks; i++)
        assert_works(which, tern_world_tick(which) || tern_world_error(which)->status);
}

static void load_level(void)
{
    write_level("", "");
    assert_works(game, tern_scene_load(game, "level.yaml", &(tern_scene_desc){.watch = true}));
}

static float ground_at(float x, float z)
{
    return tern_space_ray(tern_world_space(game), tern_vec3_make(x, 50, z),
                          tern_vec3_make(x, -50, z), NULL)
        .point.y;
}

static tern_vec3 position_of(const char *path)
{
    return tern_entity_position(game, tern_entity_find(game, TERN_NO_ENTITY, path));
}

TEST(a_scene_has_terrain_hulls_and_jointed_prefabs_and_takes_edits_to_them)
{
    load_level();
    run(game, 240);
    ck_assert_float_eq_tol(ground_at(5, -5), 1.5f, 0.001f);
    ck_assert_float_eq_tol(position_of("barrel").y, 2, 0.03f);
    ck_assert_float_lt(
        tern_vec3_distance(position_of("left/leaf"), tern_vec3_make(-3.5f, 5, -0.5f)), 0.01f);
    ck_assert_float_lt(
        tern_vec3_distance(position_of("right/leaf"), tern_vec3_make(2.5f, 5, -0.5f)), 0.01f);

    write_level("[20, 2, 20]", "[20, 1, 20]");
    ck_assert(tern_scene_poll(game));
    ck_assert_float_eq_tol(ground_at(5, -5), 0.75f, 0.001f);
    run(game, 120);
    ck_assert_float_eq_tol(position_of("barrel").y, 1.25f, 0.03f);
    write_level("[-3, 5, 0]", "[-3, 9, 0]");
    ck_assert(tern_scene_poll(game));
    run(game, 20);
    ck_assert_float_lt(
        tern_vec3_distance(position_of("left/leaf"), tern_vec3_make(-3.5f, 9, -0.5f)), 0.01f);
}

TEST_LOOP(a_save_or_a_written_scene_goes_on_where_it_was, 2)
{
    static char text[20000];
    load_level();
    run(game, 45);
    tern_world *copy = create_stock_world();
    if (_i) {
        ck_assert_uint_lt(tern_scene_text(game, text, sizeof text), sizeof text);
        assert_works(copy, tern_scene_load_text(copy, text, strlen(text), NULL));
    } else {
        assert_works(game, tern_world_save(game, "game.save"));
        assert_works(copy, tern_world_load(copy, "game.save"));
    }
    run(game, 200);
    run(copy, 200);
    static const char *const names[] = {"barrel", "left/leaf"};
    for (size_t i = 0; i < TERN_COUNT(names); i++)
        ck_assert_float_lt(
            tern_vec3_distance(
                position_of(names[i]),
                tern_entity_position(copy, tern_entity_find(copy, TERN_NO_ENTITY, names[i]))),
            0.001f);
    ck_assert(_i || tern_world_hash(game) == tern_world_hash(copy));
    tern_world_destroy(copy);
}

TEST(a_replay_is_refused_once_its_terrain_has_changed)
{
    load_level();
    tern_recorder *recorder = tern_recorder_create(game, "run.replay", NULL);
    run(game, 60);
    assert_works(game, tern_recorder_finish(recorder));
    for (int changed = 0; changed < 2; changed++) {
        tern_world *viewer = create_stock_world();
        write_hills(changed ? 200 : 255);
        tern_replay *replay = tern_replay_open(viewer, "run.replay", NULL);
        if (changed) {
            ck_assert_ptr_null(replay);
            assert_contains(tern_world_error(viewer)->message, "hills.png has changed");
        } else {
            assert_works(viewer, !replay || tern_replay_seek(replay, 60));
            ck_assert_uint_eq(tern_world_hash(viewer), tern_world_hash(game));
        }
        tern_world_destroy(viewer);
    }
}

TEST(a_model_file_is_a_collider_by_itself)
{
    tern_model *model = tern_model_read(TERN_SOURCE_DIR "/examples/gallery/knot.glb", NULL, NULL);
    tern_entity knot = tern_spawn(game, "knot");
    TERN_SET(game, knot, tern_mesh_collider, .file = TERN_SOURCE_DIR "/examples/gallery/knot.glb");
    const tern_collider lid = {TERN_SHAPE_BOX, .size = {50, 2, 50}};
    const tern_hit hit = tern_space_sweep(tern_world_space(game), &lid, TERN_NO_ROTATION,
                                          tern_vec3_make(0, 21, 0), tern_vec3_make(0, 0, 0), NULL);
    ck_assert_float_eq_tol(20 - hit.distance, model->high.y, 0.001f);
    tern_model_destroy(model);

    TERN_SET(game, knot, tern_mesh_collider, .file = "nowhere.glb");
    ck_assert(TERN_IS_NULL(tern_space_sweep(tern_world_space(game), &lid, TERN_NO_ROTATION,
                                            tern_vec3_make(0, 21, 0), tern_vec3_make(0, 0, 0), NULL)
                               .entity));
    assert_contains(tern_world_error(game)->message, "\"knot\"");
    assert_contains(tern_world_error(game)->message, "nowhere.glb");
}
