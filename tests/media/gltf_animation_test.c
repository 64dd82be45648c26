/* How the clips of a glTF file play, also through saves, replays and edits. */
#include "media/gltf_fixture.h"

#include <stdio.h>

TEST_FIXTURE(create_app, destroy_app)

/* A node named "a", whose clip "go" moves it by accessors 3 and 4. */
static void write_mover(const char *path, const char *interpolation)
{
    write_gltf(
        "a.gltf",
        ONE_ROOT
        "'nodes':[{'name':'a','mesh':0}],'meshes':[{'primitives':[{" QUAD "}}]}],"
        "'animations':[{'name':'go','samplers':[{'input':3,'output':4,'interpolation':'%s'}],"
        "'channels':[{'sampler':0,'target':{'node':0,'path':'%s'}}]}]",
        interpolation, path);
}

static tern_transform joint_after(tern_entity mover, int ticks)
{
    tern_transform joint;
    run_frames(ticks);
    ck_assert_msg(!tern_animator_joint_transform(world, mover, "a", &joint), "%s",
                  tern_world_error(world)->message);
    return joint;
}

TEST(a_setup_places_a_model_and_its_joints_and_hides_parts_by_name)
{
    gltf_quad(1);
    FLOATS("SCALAR", 0, 1);
    FLOATS("VEC3", 1, 0, 0, 1, 0, 0);
    write_mover("translation", "STEP");
    static const char scene[] =
        "version: 1\nentities:\n  mover:\n    model: {file: a.gltf}\n    animator:\n"
        "    model_setup: {position: [0, 3, 0], rotation: {yaw: 180}, scale: 2,\n"
        "                  hide: [{name: a}, {name: spear}]}\n";
    ck_assert(!tern_world_register(world, &tern_stock_types) &&
              !tern_world_register(world, &tern_sdl_types) &&
              !tern_scene_load_text(world, scene, sizeof scene - 1, NULL));
    const tern_entity mover = tern_entity_find(world, TERN_NO_ENTITY, "mover");
    ck_assert(tern_vec3_distance(joint_after(mover, 1).position, tern_vec3_make(-2, 3, 0)) < 1e-4F);
    ck_assert(!tern_entity_enabled(world, tern_entity_find(world, mover, "a")));
    ck_assert(!tern_entity_enabled(world, tern_entity_find(world, mover, "meshes[0]")));
    ck_assert(tern_entity_enabled(world, tern_entity_find(world, mover, "model")));
    assert_contains(tern_world_error(world)->message, "a.gltf has no node or part \"spear\"");
    TERN_EDIT(world, mover, tern_model_setup)->position.y = 5;
    ck_assert_float_eq_tol(joint_after(mover, 1).position.y, 5, 1e-4F);
}

TEST(a_step_holds_its_value_until_the_next_key)
{
    gltf_quad(1);
    FLOATS("SCALAR", 0, 0.505F, 1);
    FLOATS("VEC3", 1, 0, 0, 2, 0, 0, 3, 0, 0);
    write_mover("translation", "STEP");
    tern_entity mover = spawn_mover(world);
    assert_near(joint_after(mover, 30).position, 1, 0, 0);
    assert_near(joint_after(mover, 1).position, 2, 0, 0);
    assert_near(joint_after(mover, 28).position, 2, 0, 0);
}

TEST(a_cubic_spline_follows_its_tangents)
{
    gltf_quad(1);
    FLOATS("SCALAR", 0, 2);
    FLOATS("VEC3", 9, 9, 9, 0, 0, 0, 0, 3, 0, 0, -1, 0, 4, 0, 0, 9, 9, 9);
    write_mover("translation", "CUBICSPLINE");
    tern_entity mover = spawn_mover(world);
    for (int tick = 1; tick < 120; tick++) {
        const float s = (float)tick / 120, s2 = s * s, s3 = s2 * s;
        const tern_vec3 exact = {4 * (3 * s2 - 2 * s3), 2 * 3 * (s3 - 2 * s2 + s) - 2 * (s3 - s2),
                                 0};
        ck_assert_float_lt(tern_vec3_distance(joint_after(mover, 1).position, exact), 2e-3F);
    }
}

TEST(a_normalised_rotation_turns_the_short_way_at_an_even_rate)
{
    gltf_quad(1);
    FLOATS("SCALAR", 0, 1);
    gltf_accessor("VEC4", GLTF_SHORT, (int16_t[]){0, 0, 0, 32767, 0, 0, -23170, -23170}, 16,
                  ",'normalized':true");
    write_mover("rotation", "LINEAR");
    assert_near(joint_after(spawn_mover(world), 20).x, 0.866F, 0.5F, 0);
}

static void write_slider(float distance)
{
    gltf_quad(1);
    FLOATS("SCALAR", 0, 1);
    FLOATS("VEC3", 0, 0, 0, distance, 0, 0);
    write_mover("translation", "LINEAR");
}

TEST(a_misspelt_clip_is_an_error_that_suggests_the_right_one)
{
    write_slider(1);
    tern_world *server = create_stock_world();
    tern_world_set_watched(server, false);
    TERN_ATTACH(server, tern_spawn(server, "mover"), tern_model_file, .file = "a.gltf",
                .clip = "goo");
    ck_assert(!tern_world_tick(server) && !tern_world_tick(server));
    assert_contains(tern_world_error(server)->message,
                    "no clip named \"goo\"; did you mean \"go\"?");
    tern_world_destroy(server);
}

TEST(a_skeleton_that_names_a_file_animates_alike_with_and_without_a_loader)
{
    write_slider(2);
    tern_world *worlds[] = {create_stock_world(), create_stock_world()};
    ck_assert_int_eq(tern_assets_serve(app, worlds[0]), TERN_OK);
    for (size_t i = 0; i < TERN_COUNT(worlds); i++) {
        tern_entity mover = tern_spawn(worlds[i], "mover");
        tern_entity hat = tern_spawn_with(worlds[i], &(tern_spawn_desc){"hat", mover});
        TERN_SET(worlds[i], mover, tern_skeleton, .file = "a.gltf");
        tern_attach(worlds[i], mover, &tern_animator_def, NULL);
        TERN_ATTACH(worlds[i], hat, tern_follow_joint, .joint = "a");
        for (int tick = 0; tick < 30; tick++)
            tern_world_tick(worlds[i]);
        assert_near(tern_entity_position(worlds[i], hat), 1, 0, 0);
    }
    ck_assert_uint_eq(tern_world_hash(worlds[0]), tern_world_hash(worlds[1]));
    tern_world_destroy(worlds[0]);
    tern_world_destroy(worlds[1]);
}

TEST_LOOP(a_save_resumes_a_clip_even_if_the_file_has_gone, 2)
{
    write_slider(2);
    tern_world *game = create_stock_world(), *later = create_stock_world();
    TERN_ATTACH(game, tern_spawn_with(game, &(tern_spawn_desc){"hat", spawn_mover(game)}),
                tern_follow_joint, .joint = "a");
    for (int tick = 0; tick < 15; tick++)
        tern_world_tick(game);
    ck_assert(!_i || !remove("the data.bin"));
    ck_assert(!tern_world_save(game, "save") && !tern_world_load(later, "save"));
    for (int tick = 0; tick < 15; tick++)
        ck_assert(!tern_world_tick(game) && !tern_world_tick(later));
    assert_near(tern_entity_position(later, tern_entity_find(later, TERN_NO_ENTITY, "hat")), 1, 0,
                0);
    ck_assert_uint_eq(tern_world_hash(later), tern_world_hash(game));
    ck_assert_int_eq(tern_world_error(later)->status, TERN_OK);
    tern_world_destroy(game);
    tern_world_destroy(later);
}

TEST(a_changed_buffer_is_named_by_a_save_and_by_a_replay)
{
    write_slider(1);
    tern_world *game = create_stock_world(), *later = create_stock_world();
    spawn_mover(game);
    tern_recorder *recorder = tern_recorder_create(game, "replay", NULL);
    ck_assert(!tern_world_tick(game) && !tern_recorder_finish(recorder) &&
              !tern_world_save(game, "save"));
    write_slider(2);
    ck_assert_int_eq(tern_world_load(later, "save"), TERN_OK);
    assert_contains(tern_world_error(later)->message, "the data.bin has changed since");
    ck_assert_ptr_null(tern_replay_open(game, "replay", NULL));
    assert_contains(tern_world_error(game)->message, "the data.bin has changed");
    tern_world_destroy(game);
    tern_world_destroy(later);
}

TEST(a_prefab_with_an_animator_survives_an_edit_to_its_file_and_its_events)
{
    static const char level[] =
        "version: 1\nprefabs:\n  p:\n    model: {file: %s}\n    animation: {clip: go}\n"
        "    animator: {events: [{clip: %s, time: 0.1, name: step}]}\n"
        "    children: {hat: {follow_joint: {joint: a}}}\nentities: {one: {prefab: p}}\n";
    char text[512];
    write_slider(6);
    ck_assert(!rename("a.gltf", "b.gltf"));
    write_slider(6);
    tern_world *game = create_stock_world();
    (void)snprintf(text, sizeof text, level, "a.gltf", "go");
    write_text("level.yaml", text);
    ck_assert_msg(!tern_scene_load(game, "level.yaml", &(tern_scene_desc){.watch = true}), "%s",
                  tern_world_error(game)->message);
    tern_entity two = tern_prefab_spawn(game, "p", TERN_NO_ENTITY);
    for (int tick = 0; tick < 20; tick++) {
        (void)snprintf(text, sizeof text, level, "b.gltf", "goo");
        if (tick == 10)
            write_text("level.yaml", text);
        ck_assert_int_eq(tern_scene_poll(game), tick == 10);
        tern_world_tick(game);
    }
    assert_contains(tern_world_error(game)->message, "did you mean \"go\"?");
    assert_near(tern_entity_position(game, tern_entity_find(game, TERN_NO_ENTITY, "one/hat")), 2, 0,
                0);
    assert_near(tern_entity_position(game, tern_entity_find(game, two, "hat")), 2, 0, 0);
    ck_assert_msg(!tern_scene_save(game, "copy.yaml"), "%s", tern_world_error(game)->message);
    tern_world_destroy(game);
    game = create_stock_world();
    ck_assert_msg(!tern_scene_load(game, "copy.yaml", NULL) && !tern_world_tick(game), "%s",
                  tern_world_error(game)->message);
    assert_near(tern_entity_position(game, tern_entity_find(game, TERN_NO_ENTITY, "one/hat")), 2.1F,
                0, 0);
    tern_world_destroy(game);
}

/* Replays hold these numbers, so no build, platform or later release may give others. */
TEST(a_model_gives_the_same_bits_everywhere)
{
    write_rich_model();
    TERN_ATTACH(world, tern_spawn_with(world, &(tern_spawn_desc){"hat", spawn_mover(world)}),
                tern_follow_joint, .joint = "a");
    run_frames(20);
    ck_assert_uint_eq(tern_world_hash(world), 0xaefbc7dd63d79c07);
}
