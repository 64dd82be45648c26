/* What is read from a glTF file, and what is refused, with no window. */
#include "media/gltf_fixture.h"

#include <stdio.h>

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
