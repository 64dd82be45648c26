/* What is drawn is ordinary state: files, saves and the hash need no code for it. */
#include "render/fixture.h"
#include <string.h>

TEST_FIXTURE(create_world, destroy_world)

static void build_scene(void)
{
    tern_entity parent = RIGID(.name = "hull", .matrix.position = {1, 0, 0},
                               .material = {tern_color_hex(0xff8000), 0.5F});
    tern_mesh_set_vertices(world, parent, &triangle);
    tern_texture_set_pixels(world, parent, &(tern_image_desc){1, 1, (const uint8_t *)"rgba"});
    RIGID(.parent = parent, .mesh.file = "mast.glb", .texture.file = "flag.png");
    tern_entity sail = tern_spawn(world, "sail");
    TERN_SET(world, sail, tern_sprite_sheet, 2, 1, {{"flap", 0, 2}});
    tern_attach(world, sail, &tern_sprite_def, NULL);
    TERN_ATTACH(world, sail, tern_particles, .rate = 30);
    TERN_ATTACH(world, sail, tern_text, .text = "ahoy");
    tern_camera_spawn(world, VEC(0, 1, 6), VEC(0, 0, 0), NULL);
    tern_light_spawn(world, TERN_UP, TERN_RIGHT, &(tern_light){.shadows = true});
}

static tern_image *load_anything(void *user, tern_world *from, const char *file, tern_error *error)
{
    (void)user, (void)from, (void)file;
    return tern_image_create(&(tern_image_desc){3, 3}, NULL, error);
}

TEST(loading_files_and_building_frames_leave_the_hash_alone)
{
    build_scene();
    run_ticks(10);
    uint64_t unseen = tern_world_hash(world);
    destroy_world();

    create_world();
    build_scene();
    tern_world_set_loader(world, &(tern_loader){load_anything});
    for (int i = 0; i < 10; i++) {
        tern_world_redraw(world);
        next_frame();
    }
    ck_assert_uint_eq(tern_world_hash(world), unseen);
}

TEST(a_save_keeps_vertices_and_pixels)
{
    tern_bytes save = {0};
    build_scene();
    run_ticks(10);
    uint64_t hash = tern_world_hash(world);
    ck_assert_msg(!tern_world_save_bytes(world, &save), "%s", tern_world_error(world)->message);
    destroy_world();

    create_world();
    ck_assert_msg(!tern_world_load_bytes(world, save.data, save.size), "%s",
                  tern_world_error(world)->message);
    tern_bytes_free(&save);
    ck_assert_uint_eq(tern_world_hash(world), hash);
    tern_world_redraw(world);
    const tern_batch *hull = frame_at(0)->batches;
    assert_near(tern_geometry_contents(hull->geometry).vertices[1].position, TERN_RIGHT);
    ck_assert_mem_eq(tern_image_contents(hull->image).pixels, "rgba", 4);
}
