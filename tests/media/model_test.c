#include "sdl/fixture.h"

#include <stdio.h>
#include <string.h>

TEST_FIXTURE(create_app, destroy_app)

static void write_obj(void)
{
    write_text("sign.obj", "mtllib sign.mtl\n"
                           "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nv 0 3 0\n"
                           "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
                           "o board\nusemtl flag\nf 1/1 2/2 3/3 4/4\n"
                           "o top/\xff\nusemtl glass\nf 4 3 5\nl 1 5\n");
    write_text("sign.mtl", "newmtl flag\nKd 1 1 1\nmap_Kd .\\flag.png\n"
                           "newmtl glass\nKd 0.2 0.4 0.6\nd 0.5\n");
    write_png("flag.png", 0xff0000, 0x0000ff);
}

/* A triangle whose top follows a joint 1 m up, and a clip that slides that joint 2 m right in 1 s.
 * Its buffer is the struct below. */
static const char arm_gltf[] =
    "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0,1]}],"
    "'nodes':[{'name':'arm','mesh':0,'skin':0},{'name':'base','children':[2]},"
    "{'name':'tip','translation':[0,1,0]}],"
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'WEIGHTS_0':1,'JOINTS_0':5},"
    "'material':0}]}],"
    "'materials':[{'pbrMetallicRoughness':{'baseColorFactor':[1,0.2140,0,1]},"
    "'extensions':{'KHR_materials_unlit':{}}}],'extensionsUsed':['KHR_materials_unlit'],"
    "'skins':[{'joints':[1,2],'inverseBindMatrices':2}],"
    "'animations':[{'name':'slide','samplers':[{'input':3,'output':4}],"
    "'channels':[{'sampler':0,'target':{'node':2,'path':'translation'}}]}],"
    "'buffers':[{'uri':'arm.bin','byteLength':256}],"
    "'bufferViews':[{'buffer':0,'byteLength':256}],"
    "'accessors':["
    "{'bufferView':0,'byteOffset':0,'componentType':5126,'count':3,'type':'VEC3'},"
    "{'bufferView':0,'byteOffset':36,'componentType':5126,'count':3,'type':'VEC4'},"
    "{'bufferView':0,'byteOffset':84,'componentType':5126,'count':2,'type':'MAT4'},"
    "{'bufferView':0,'byteOffset':212,'componentType':5126,'count':2,'type':'SCALAR'},"
    "{'bufferView':0,'byteOffset':220,'componentType':5126,'count':2,'type':'VEC3'},"
    "{'bufferView':0,'byteOffset':244,'componentType':5121,'count':3,'type':'VEC4'}]}";

static const struct {
    float positions[3][3], weights[3][4], inverse_binds[2][16], times[2], slide[2][3];
    uint8_t joints[3][4];
} arm_buffer = {
    .positions = {{-1, 0, 0}, {1, 0, 0}, {0, 2, 0}},
    .weights = {{1}, {1}, {1}},
    .inverse_binds = {{[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                      {[0] = 1, [5] = 1, [10] = 1, [13] = -1, [15] = 1}},
    .times = {0, 1},
    .slide = {{0, 1, 0}, {2, 1, 0}},
    .joints = {{0}, {0}, {1}},
};

/* Writes the first `length` bytes of the file. */
static void write_gltf(size_t length)
{
    char text[sizeof arm_gltf];
    for (size_t i = 0; i < sizeof text; i++)
        text[i] = (char)(arm_gltf[i] == '\'' ? '"' : arm_gltf[i]);
    write_file("arm.gltf", text, length);
    write_file("arm.bin", &arm_buffer, sizeof arm_buffer);
}

static const tern_model *load(const char *file)
{
    const tern_model *model = tern_model_load(app, file);
    ck_assert_msg(model != NULL, "%s", tern_app_error(app)->message);
    return model;
}

static void look_from_the_front(void)
{
    open_window();
    tern_camera_spawn(world, tern_vec3_make(0, 0, 5), tern_vec3_make(0, 0, 0),
                      &(tern_camera){TERN_ORTHOGRAPHIC, .height = 9, .background = {0, 0, 0, 1}});
}

/* The camera above shows ten pixels to a metre. */
static uint32_t seen_at(float x, float y)
{
    return shown_at((uint32_t)(WINDOW_WIDTH / 2.0f + 10 * x),
                    (uint32_t)(WINDOW_HEIGHT / 2.0f - 10 * y));
}

TEST(an_obj_file_gives_parts_materials_and_bounds_without_its_lines)
{
    write_obj();
    const tern_model *model = load("sign.obj");
    ck_assert_ptr_eq(load("sign.obj"), model);
    ck_assert(model->part_count == 2 && model->triangle_count == 3 && !model->rig);
    ck_assert(model->low.x == -1 && model->high.y == 3 && !model->warning.status);
    ck_assert_uint_eq(pixel_at(model->parts[0].image, 0, 0), 0xff0000);
    ck_assert_float_eq_tol(model->parts[1].material.color.g, 0.4f, 1e-5f);
    ck_assert_float_eq(model->parts[1].material.color.a, 0.5f);
    ck_assert_str_eq(model->nodes[model->parts[1].node].name, "top__");
}

TEST(a_scale_or_a_colour_of_zero_in_a_file_stays_zero)
{
    write_file("arm.bin", &arm_buffer, sizeof arm_buffer);
    write_text(
        "ghost.gltf",
        "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],"
        "\"nodes\":[{\"name\":\"ghost\",\"mesh\":0,\"scale\":[0,0,0]}],"
        "\"meshes\":[{\"name\":\"sheet\",\"primitives\":[{\"attributes\":{\"POSITION\":0},"
        "\"material\":0}]}],"
        "\"materials\":[{\"alphaMode\":\"BLEND\",\"pbrMetallicRoughness\":{\"baseColorFactor\":[0,"
        "0,0,0]}}],"
        "\"buffers\":[{\"uri\":\"arm.bin\",\"byteLength\":36}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}]}");
    tern_entity root = tern_model_spawn(world, load("ghost.gltf"), TERN_NO_ENTITY);
    const tern_matrix *matrix =
        TERN_GET(world, tern_entity_find(world, root, "ghost"), tern_matrix);
    const tern_material *material =
        TERN_GET(world, tern_entity_find(world, root, "sheet"), tern_material);
    ck_assert(tern_vec3_length(matrix->scale) == 0 && material->color.r == 0 &&
              material->color.a == 0);
}

TEST(a_spawned_model_has_named_children_and_its_texture_the_right_way_up)
{
    write_obj();
    look_from_the_front();
    tern_entity root = tern_model_spawn(world, load("sign.obj"), TERN_NO_ENTITY);
    tern_assets_forget(app);
    ck_assert(!TERN_IS_NULL(tern_entity_find(world, root, "board")));
    run_frames(1);
    ck_assert_uint_gt(seen_at(0, 0.5f) >> 16, 2 * (seen_at(0, 0.5f) & 255));
    ck_assert_uint_gt(seen_at(0, -0.5f) & 255, 2 * (seen_at(0, -0.5f) >> 16));
}

TEST(an_obj_material_that_would_be_invisible_is_opaque_with_a_warning)
{
    write_obj();
    write_text("sign.mtl", "newmtl flag\nKd 1 1 1\nTr 1.0\n");
    const tern_model *model = load("sign.obj");
    ck_assert_float_eq(model->parts[0].material.color.a, 1);
    assert_contains(model->warning.message, "would be invisible");
}

TEST(a_missing_texture_is_a_warning_and_a_placeholder)
{
    write_obj();
    ck_assert_int_eq(remove("flag.png"), 0);
    const tern_model *model = load("sign.obj");
    assert_contains(model->warning.message, "flag.png");
    ck_assert_ptr_nonnull(model->parts[0].image);
}

TEST_LOOP(a_skinned_model_bends_by_its_clip_in_seconds, 2)
{
    write_gltf(strlen(arm_gltf));
    look_from_the_front();
    tern_entity entity = tern_spawn(world, "arm");
    if (_i == 0) {
        TERN_ATTACH(world, entity, tern_model_file, .file = "arm.gltf", .clip = "slide");
    } else {
        TERN_SET(world, entity, tern_mesh, .file = "arm.gltf");
        TERN_SET(world, entity, tern_skeleton, .file = "arm.gltf");
        tern_set(world, entity, &tern_material_def, &load("arm.gltf")->parts[0].material);
        tern_attach(world, entity, &tern_skinned_def, NULL);
    }
    run_frames(2);
    ck_assert_uint_eq(seen_at(0, 1.5f), 0xff7f00);
    ck_assert_uint_eq(seen_at(1.2f, 1.5f), 0);
    run_frames(48);
    ck_assert_uint_eq(seen_at(0, 1.5f), 0);
    ck_assert_uint_eq(seen_at(1.2f, 1.5f), 0xff7f00);
    ck_assert_int_eq(tern_world_error(world)->status, TERN_OK);
}

static const char *const refusals[][2] = {
    {"arm.gltf", "damaged or cut short"},
    {"lines.obj", "only points and lines"},
    {"flag.png", "must end in .gltf, .glb or .obj"},
    {"absent.glb", "No such file"},
};

TEST_LOOP(a_file_that_is_no_model_is_refused_with_the_cause, TERN_COUNT(refusals))
{
    write_obj();
    write_gltf(200);
    write_text("lines.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2 3\n");
    tern_error error;
    ck_assert_ptr_null(tern_model_read(refusals[_i][0], &app_memory.allocator, &error));
    assert_contains(error.message, refusals[_i][0]);
    assert_contains(error.message, refusals[_i][1]);
}

TEST(a_scenes_missing_model_shows_as_a_placeholder_that_goes_with_its_component)
{
    tern_entity entity = tern_spawn(world, "thing");
    tern_component model = TERN_ATTACH(world, entity, tern_model_file, .file = "absent.glb");
    run_frames(1);
    assert_contains(tern_world_error(world)->message, "absent.glb");
    ck_assert_ptr_nonnull(TERN_GET(world, tern_entity_first_child(world, entity), tern_texture));
    tern_detach(world, model);
    run_frames(2);
    ck_assert_uint_eq(tern_entity_child_count(world, entity), 0);
}

TEST_LOOP(each_allocation_in_reading_can_fail_with_an_error_and_no_leak, 2)
{
    write_obj();
    write_gltf(strlen(arm_gltf));
    tern_model *model = NULL;
    for (size_t successes = 0; !model; successes++) {
        tern_error error;
        size_t failures = app_memory.failures;
        test_allocator_fail_after(&app_memory, successes);
        model = tern_model_read(_i ? "arm.gltf" : "sign.obj", &app_memory.allocator, &error);
        ck_assert(model ? app_memory.failures == failures : error.status == TERN_ERROR_MEMORY);
    }
    test_allocator_never_fail(&app_memory);
    tern_model_destroy(model);
}
