/* What is read from a glTF file, and what is refused, with no window. */
#include "media/gltf_writer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static tern_model *model;

static void tear_down(void)
{
    tern_model_destroy(model);
    model = NULL;
    destroy_app();
}

TEST_FIXTURE(create_app, tear_down)

#define ONE_QUAD ONE_ROOT "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{" QUAD "}}]}]"

static tern_geometry_desc read_first_part(const char *file)
{
    tern_error error;
    model = tern_model_read(file, &app_memory.allocator, &error);
    ck_assert_msg(model, "%s", error.message);
    return tern_geometry_contents(model->parts[0].geometry);
}

static tern_vec3 corner(tern_geometry_desc part, size_t index)
{
    return part.vertices[part.indices[index]].position;
}

#define assert_near(actual, ...)                                                 \
    do {                                                                         \
        tern_vec3 got = (actual);                                                \
        ck_assert_msg(tern_vec3_distance(got, (tern_vec3){__VA_ARGS__}) < 1e-3F, \
                      "%s is (%g, %g, %g)", #actual, got.x, got.y, got.z);       \
    } while (0)

TEST_LOOP(nodes_and_parts_have_the_order_and_the_names_of_1_0, 2)
{
    const char *file = _i ? "a.glb" : "a.gltf";
    gltf_quad(1);
    write_gltf(
        file, "'scenes':[{'nodes':[2,0]}],'nodes':[{'name':'a/b','children':[3]},{'name':'unused'},"
              "{'mesh':0},{'mesh':1,'matrix':[2,0,0,0,0,2,0,0,0,0,2,0,1,2,3,1]}],"
              "'meshes':[{'primitives':[{" QUAD "}}]},{'name':'m','primitives':[{" QUAD
              "},'mode':1},{" QUAD "}}]}]");
    read_first_part(file);
    const char *const names[] = {"ROOT", "nodes[2]", "a_b", "nodes[3]"};
    ck_assert(model->node_count == 4 && model->part_count == 2 && !model->rig);
    for (size_t i = 0; i < TERN_COUNT(names); i++)
        ck_assert_str_eq(model->nodes[i].name, names[i]);
    ck_assert_str_eq(model->parts[0].name, "meshes[0]");
    ck_assert_str_eq(model->parts[1].name, "m-1");
    ck_assert(model->nodes[3].parent == 2 && model->parts[1].node == 3);
    assert_near(model->high, 3, 4, 3);
}

TEST(accessors_may_be_normalised_sparse_or_have_no_view)
{
    gltf_accessor(
        "VEC3", GLTF_SHORT, (int16_t[]){-32768, 0, 0, 32767, 0, 0, 0, 0, 0}, 18,
        ",'normalized':true,'sparse':{'count':1,'indices':{'bufferView':1,'componentType':5121},"
        "'values':{'bufferView':2}}");
    BYTES("SCALAR", 2);
    gltf_accessor("VEC3", GLTF_SHORT, (int16_t[]){0, 16384, 0}, 6, "");
    gltf_accessor("VEC2", GLTF_UBYTE, (uint8_t[]){0, 0, 51, 0, 0, 255}, 6,
                  ",'normalized':true},{'componentType':5126,'count':3,'type':'VEC3'");
    write_gltf(
        "a.glb", ONE_ROOT
        "'nodes':[{'mesh':0}],'extensionsRequired':['KHR_mesh_quantization'],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':3,'NORMAL':4}}]}]");
    tern_geometry_desc part = read_first_part("a.glb");
    assert_near(corner(part, 0), -1, 0, 0);
    assert_near(corner(part, 1), 1, 0, 0);
    assert_near(corner(part, 2), 0, 0.5F, 0);
    assert_near(part.vertices[0].normal, 0, 0, 1);
    ck_assert(part.vertices[1].uv.x == 0.2F && part.vertices[2].uv.y == 1);
}

TEST(a_buffer_may_be_a_data_uri_with_a_stride)
{
    /* Nine signed bytes, in rows of four: (1, 0, 0), (0, 1, 0) and (-1, 0, 0). */
    write_text(
        "a.gltf",
        "\xef\xbb\xbf{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{"
        "\"mesh\":0}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5120,\"count\":3.0,\"type\":\"VEC3\"}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":11,\"byteStride\":4}],"
        "\"buffers\":[{\"uri\":\"data:application/octet-stream;base64,AQAACQABAAn/AAA=\"}]}");
    tern_geometry_desc part = read_first_part("a.gltf");
    assert_near(corner(part, 1), 0, 1, 0);
    assert_near(corner(part, 2), -1, 0, 0);
}

TEST_LOOP(strips_and_fans_become_triangles_that_face_one_way, 2)
{
    gltf_quad(1);
    const int order = _i ? BYTES("SCALAR", 0, 1, 2, 3) : BYTES("SCALAR", 0, 1, 3, 2);
    write_gltf("a.glb",
               ONE_ROOT "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'mode':%d,'indices':%d,'"
                        "attributes':{'POSITION':0}}]}]",
               5 + _i, order);
    tern_geometry_desc part = read_first_part("a.glb");
    ck_assert_uint_eq(part.index_count, 6);
    for (size_t i = 0; i < part.index_count; i += 3)
        assert_near(tern_vec3_cross(tern_vec3_subtract(corner(part, i + 1), corner(part, i)),
                                    tern_vec3_subtract(corner(part, i + 2), corner(part, i))),
                    0, 0, 4);
}

TEST(nodes_that_nothing_moves_share_their_meshs_geometry)
{
    gltf_quad(1);
    write_gltf(
        "a.glb",
        "'scenes':[{'nodes':[0,1]}],'nodes':[{'mesh':0},{'mesh':0}],'meshes':[{'primitives':[{" QUAD
        "}}]}]");
    read_first_part("a.glb");
    ck_assert_ptr_eq(model->parts[0].geometry, model->parts[1].geometry);
}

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

static tern_entity spawn_mover(tern_world *in)
{
    tern_entity mover = tern_spawn(in, "mover");
    TERN_ATTACH(in, mover, tern_model_file, .file = "a.gltf");
    tern_attach(in, mover, &tern_animator_def, NULL);
    return mover;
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

static tern_world *fresh_world(void)
{
    tern_world *made =
        tern_world_create(&(tern_world_desc){.allocator = app_memory.allocator}, NULL);
    ck_assert(!tern_world_register(made, &tern_stock_types) &&
              !tern_world_register(made, &tern_sdl_types));
    return made;
}

TEST(a_misspelt_clip_is_an_error_that_suggests_the_right_one)
{
    write_slider(1);
    tern_world *server = fresh_world();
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
    tern_world *worlds[] = {fresh_world(), fresh_world()};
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
    tern_world *game = fresh_world(), *later = fresh_world();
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
    tern_world *game = fresh_world(), *later = fresh_world();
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
    tern_world *game = fresh_world();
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
    game = fresh_world();
    ck_assert_msg(!tern_scene_load(game, "copy.yaml", NULL) && !tern_world_tick(game), "%s",
                  tern_world_error(game)->message);
    assert_near(tern_entity_position(game, tern_entity_find(game, TERN_NO_ENTITY, "one/hat")), 2.1F,
                0, 0);
    tern_world_destroy(game);
}

static const struct {
    const char *members, *cause;
    tern_status status;
} refusals[] = {
    {ONE_QUAD ",'extensionsRequired':['KHR_materials_unlit','EXT_meshopt_compression']",
     "requires the extension EXT_meshopt_compression", TERN_ERROR_FORMAT},
    {ONE_QUAD ",'extensionsRequired':['KHR_draco_mesh_compression']", "KHR_draco_mesh_compression",
     TERN_ERROR_FORMAT},
    {ONE_QUAD ",", "line 1, column", TERN_ERROR_FORMAT},
    {"'nodes':[]", "holds no scene", TERN_ERROR_FORMAT},
    {ONE_ROOT "'nodes':[{'children':[0]}]", "nodes[0]: it has two parents, or is its own ancestor",
     TERN_ERROR_FORMAT},
    {ONE_ROOT "'nodes':[{'mesh':7}]", "names meshes[7], which the file lacks", TERN_ERROR_FORMAT},
    {ONE_ROOT "'nodes':[{'scale':[1,2]}]", "nodes[0]: \"scale\" must have 3 numbers",
     TERN_ERROR_FORMAT},
    {ONE_ROOT "'nodes':[{'scale':[1,2,1e60]}]", "numbers that fit a float", TERN_ERROR_FORMAT},
    {ONE_ROOT "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':1}}]}]",
     "meshes[0]: accessors[1] has the wrong type", TERN_ERROR_FORMAT},
    {ONE_ROOT
     "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'indices':3,'attributes':{'POSITION':0}}]}]",
     "an index is 9, and there are 4 vertices", TERN_ERROR_FORMAT},
    {ONE_ROOT "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':4}}]}]",
     "runs past the end of its view", TERN_ERROR_FORMAT},
    {ONE_ROOT "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':5}}]}]",
     "more than 67108864 vertices", TERN_ERROR_LIMIT},
    {ONE_QUAD ",'animations':[{'samplers':[{'input':3,'output':0}],'channels':[{'sampler':0,'"
              "target':{'node':0,'path':'scale'}}]}]",
     "animations[0]: a sampler's times go backwards", TERN_ERROR_FORMAT},
    {ONE_QUAD ",'animations':[{'samplers':[{'input':2,'output':0}],'channels':[{'sampler':0,'"
              "target':{'node':0,'path':'scale'}}]}]",
     "fewer values than times", TERN_ERROR_FORMAT},
};

TEST_LOOP(a_faulty_file_is_refused_with_its_cause, TERN_COUNT(refusals))
{
    tern_error error;
    gltf_quad(1);
    gltf_accessor("SCALAR", GLTF_UBYTE, (uint8_t[]){0, 9, 1}, 3,
                  "},{'bufferView':0,'componentType':5126,'count':6,'type':'VEC3'},"
                  "{'componentType':5126,'count':2000000000,'type':'VEC3'");
    write_gltf("a.gltf", "%s", refusals[_i].members);
    ck_assert_ptr_null(tern_model_read("a.gltf", &app_memory.allocator, &error));
    assert_contains(error.message, refusals[_i].cause);
    ck_assert_int_eq(error.status, refusals[_i].status);
}

TEST(a_glb_that_is_cut_at_any_length_is_refused)
{
    tern_bytes whole = {0};
    gltf_quad(1);
    write_gltf("a.glb", ONE_QUAD);
    ck_assert_int_eq(tern_file_read("a.glb", SIZE_MAX, &whole, NULL), TERN_OK);
    for (size_t size = 0; size < whole.size; size++) {
        FILE *file = fopen("a.glb", "wb");
        if (!file || fwrite(whole.data, 1, size, file) != size || fclose(file) ||
            tern_model_read("a.glb", &app_memory.allocator, NULL))
            ck_abort_msg("at %zu bytes", size);
    }
    tern_bytes_free(&whole);
}

/* It uses most of the reader: a skin, morphs, a curve, maps and colours. */
static void write_rich_model(void)
{
    WRITE_ROW("a.png", 0x8080ffff);
    gltf_quad(1);
    FLOATS("SCALAR", 0, 1);
    FLOATS("VEC4", 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0.6F, 0, 0.8F, 0, 0, 0, 0);
    BYTES("VEC4", 0, 1, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    FLOATS("VEC4", 0.7F, 0.3F, 0, 0, 0.7F, 0.3F, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    write_gltf(
        "a.gltf",
        "'scenes':[{'nodes':[0,1]}],'nodes':[{'mesh':0,'skin':0},{'rotation':[0.1,0.2,0.3,0.9],'"
        "children':[2]},"
        "{'name':'a','translation':[0,1,0]}],'skins':[{'joints':[1,2]}],"
        "'meshes':[{'weights':[0.5],'primitives':[{" QUAD
        ",'JOINTS_0':5,'WEIGHTS_0':6,'COLOR_0':6},'material':0,'targets':[{'POSITION':0}]}]}],"
        "'materials':[{'pbrMetallicRoughness':{'baseColorFactor':[0.1,0.5,0.9,1],'baseColorTexture'"
        ":{'index':0,"
        "'extensions':{'KHR_texture_transform':{'rotation':0.4}}}},'normalTexture':{'index':0}}],"
        "'textures':[{'source':0}],'images':[{'uri':'a.png'}],"
        "'animations':[{'samplers':[{'input':3,'output':4,'interpolation':'CUBICSPLINE'}],"
        "'channels':[{'sampler':0,'target':{'node':2,'path':'rotation'}}]}]");
}

TEST(each_allocation_for_a_rich_model_can_fail_with_an_error_and_no_leak)
{
    write_rich_model();
    for (size_t successes = 0; !model; successes++) {
        tern_error error;
        size_t failures = app_memory.failures;
        test_allocator_fail_after(&app_memory, successes);
        model = tern_model_read("a.gltf", &app_memory.allocator, &error);
        ck_assert(model ? app_memory.failures == failures : error.status == TERN_ERROR_MEMORY);
    }
    test_allocator_never_fail(&app_memory);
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

static tern_world *world_without_app(void)
{
    tern_world *made = create_stock_world();
    ck_assert(!tern_world_set_loader(made, &tern_file_loader));
    return made;
}

TEST(a_joint_in_a_file_is_found_again_after_any_allocation_fails)
{
    write_rich_model();
    size_t refused = 0;
    for (;; refused++) {
        tern_world *fresh = world_without_app();
        const tern_entity mover = tern_spawn(fresh, "mover");
        TERN_SET(fresh, mover, tern_skeleton, .file = "a.gltf");
        tern_set(fresh, mover, &tern_playback_def, NULL);
        tern_transform joint;
        test_allocator_fail_after(&app_memory, refused);
        const tern_status status = tern_animator_joint_transform(fresh, mover, "a", &joint);
        test_allocator_never_fail(&app_memory);
        const tern_status reported = tern_world_error(fresh)->status;
        ck_assert_int_eq(tern_animator_joint_transform(fresh, mover, "a", &joint), TERN_OK);
        tern_world_destroy(fresh);
        if (app_memory.failures == refused)
            break;
        ck_assert(reported == TERN_ERROR_MEMORY && (!status || status == reported));
    }
    ck_assert_uint_gt(refused, 20);
}

static const tern_draw_list *show(tern_world *shown)
{
    tern_world_tick(shown);
    return tern_world_draw_list(shown, &(tern_draw_list_desc){.posed_each = true});
}

TEST(files_are_drawn_as_they_are_after_any_allocation_fails)
{
    write_rich_model();
    tern_image *flat = tern_image_create(&(tern_image_desc){3, 3}, NULL, NULL);
    ck_assert(!tern_image_write(flat, "hill.png", NULL));
    tern_image_release(flat);
    size_t refused = 0;
    for (;; refused++) {
        tern_world *fresh = world_without_app();
        const tern_entity part = tern_spawn(fresh, NULL), whole = tern_spawn(fresh, NULL),
                          hill =
                              tern_rigid_spawn(fresh, &(tern_rigid_desc){.mesh.file = "hill.png",
                                                                         .texture.file = "a.png"});
        TERN_SET(fresh, part, tern_mesh, .file = "a.gltf", .part = 1);
        TERN_SET(fresh, part, tern_skeleton, .file = "a.gltf");
        TERN_SET(fresh, part, tern_morph, {0.5F});
        tern_attach(fresh, part, &tern_skinned_def, NULL);
        TERN_SET(fresh, whole, tern_mesh, .file = "a.gltf");
        tern_attach(fresh, whole, &tern_rigid_def, NULL);
        tern_attach(fresh, whole, &tern_sky_def, NULL);
        tern_attach(fresh, whole, &tern_fog_def, NULL);
        test_allocator_fail_after(&app_memory, refused);
        const tern_draw_list *list = show(fresh);
        test_allocator_never_fail(&app_memory);
        if (tern_world_error(fresh)->status == TERN_ERROR_MEMORY)
            list = show(fresh);
        ck_assert(list->instance_count == 3 && list->joint_count && list->fog.end > 0);
        ck_assert(TERN_GET(fresh, part, tern_mesh)->geometry &&
                  TERN_GET(fresh, whole, tern_mesh)->geometry &&
                  TERN_GET(fresh, hill, tern_mesh)->geometry &&
                  TERN_GET(fresh, hill, tern_texture)->image);
        tern_world_destroy(fresh);
        if (app_memory.failures == refused)
            break;
    }
    ck_assert_uint_gt(refused, 40);
}

TEST(a_model_is_spawned_whole_or_not_at_all_whichever_allocation_fails)
{
    write_rich_model();
    read_first_part("a.gltf");
    size_t refused = 0;
    for (bool failed = true; failed; refused += failed) {
        tern_world *fresh = world_without_app();
        const uint64_t empty = tern_world_hash(fresh);
        test_allocator_fail_after(&app_memory, refused);
        const tern_entity root = tern_model_spawn(fresh, model, TERN_NO_ENTITY);
        test_allocator_never_fail(&app_memory);
        failed = app_memory.failures > refused;
        ck_assert(TERN_IS_NULL(root) == failed);
        ck_assert(!failed || (tern_world_error(fresh)->status == TERN_ERROR_MEMORY &&
                              tern_world_hash(fresh) == empty));
        tern_world_destroy(fresh);
    }
    ck_assert_uint_gt(refused, 10);
}

TEST(a_tick_in_which_a_model_lacks_memory_fails)
{
    write_rich_model();
    uint64_t whole = 0;
    for (size_t refused = 0; app_memory.failures + 1 >= refused; refused++) {
        tern_world *fresh = world_without_app();
        tern_world_set_watched(fresh, false);
        TERN_ATTACH(fresh, tern_spawn(fresh, NULL), tern_model_file, .file = "a.gltf");
        if (refused)
            test_allocator_fail_after(&app_memory, refused - 1);
        const tern_status status = tern_world_tick(fresh);
        test_allocator_never_fail(&app_memory);
        whole = refused ? whole : tern_world_hash(fresh);
        ck_assert_msg(status ? status == TERN_ERROR_MEMORY : tern_world_hash(fresh) == whole,
                      "refusal %zu: %s", refused, tern_world_error(fresh)->message);
        tern_world_destroy(fresh);
    }
    ck_assert_uint_gt(app_memory.failures, 30);
}

/* With the model's file there, missing, or changed since it was read. */
TEST_LOOP(a_save_with_a_model_loads_alike_after_any_allocation_fails, 3)
{
    write_rich_model();
    write_text("scene.yaml", "version: 1\n"); /* So that the save names a folder too. */
    ck_assert(!tern_scene_load(world, "scene.yaml", NULL));
    spawn_mover(world);
    run_frames(2);
    if (_i == 2)
        write_text("a.gltf", "changed");
    ck_assert(!tern_world_save(world, "save"));
    if (_i == 1)
        ck_assert(!remove("a.gltf"));
    tern_world *twin = world_without_app();
    ck_assert(!tern_world_load(twin, "save"));
    const uint64_t loaded = tern_world_hash(twin);
    tern_world_destroy(twin);
    size_t refused = 0;
    for (;; refused++) {
        tern_world *fresh = world_without_app();
        const uint64_t empty = tern_world_hash(fresh);
        test_allocator_fail_after(&app_memory, refused);
        const tern_status status = tern_world_load(fresh, "save");
        test_allocator_never_fail(&app_memory);
        if (status)
            ck_assert(status == TERN_ERROR_MEMORY && tern_world_hash(fresh) == empty &&
                      !tern_world_load(fresh, "save"));
        ck_assert_uint_eq(tern_world_hash(fresh), loaded);
        tern_world_destroy(fresh);
        if (app_memory.failures == refused)
            break;
    }
    ck_assert_uint_gt(refused, 20);
}

TEST(a_model_that_jansson_has_no_memory_for_is_not_taken_for_broken)
{
    write_rich_model();
    limit_jansson(0);
    ck_assert_ptr_null(tern_model_load(app, "a.gltf"));
    limit_jansson(SIZE_MAX);
    ck_assert_int_eq(tern_app_error(app)->status, TERN_ERROR_MEMORY);
    ck_assert_ptr_nonnull(tern_model_load(app, "a.gltf"));
}
