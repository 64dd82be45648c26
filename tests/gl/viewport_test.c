/* Several cameras, as the pixels show them. Each test runs with and without multisampling. */
#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <tern/assets.h>
#include <unistd.h>

TEST_FIXTURE(open_renderer, close_renderer)

enum {
    RED = 0xc02020,
    GREEN = 0x20a040,
    BLUE = 0x2040c0,
    GREY = 0x808080,
    QUALITIES = 2
};

static void set_quality(int which)
{
    tern_renderer_set_quality(renderer, which ? TERN_QUALITY_HIGH : TERN_QUALITY_LIGHT);
}

static tern_entity eye_at(tern_world *in, float x, uint32_t background)
{
    return tern_camera_spawn(
        in, tern_vec3_make(x, 0, 10), tern_vec3_make(x, 0, 0),
        &(tern_camera){TERN_ORTHOGRAPHIC, .height = 8, .background = tern_color_hex(background)});
}

TEST_LOOP(nothing_bleeds_from_one_viewport_into_the_next, QUALITIES)
{
    set_quality(_i);
    TERN_SET(world, camera, tern_viewport, .position = {0, 0.25F}, .size = {0.5F, 0.75F});
    TERN_SET(world, eye_at(world, 100, BLUE), tern_viewport, {0.5F, 0}, {0.5F, 1}, .order = -1);
    RIGID(.matrix.scale = {50, 50, 1}, FLAT(RED));
    RIGID(.matrix.position = {100, 0, 0}, FLAT(GREEN));
    take_picture();
    for (int y = 0; y < SIDE; y++) {
        assert_color(pixel_at(SIDE / 2 - 1, y), y < SIDE / 4 ? 0 : RED);
        assert_color(pixel_at(SIDE / 2, y), BLUE);
    }
    /* The green box is 16 pixels each way. */
    assert_color(pixel_at(88, 56), GREEN);
    assert_color(pixel_at(103, 71), GREEN);
    assert_color(pixel_at(87, 56), BLUE);
    assert_color(pixel_at(88, 55), BLUE);
}

TEST_LOOP(a_viewport_covers_what_is_under_it_unless_it_is_see_through, QUALITIES)
{
    set_quality(_i);
    RIGID(.matrix = {{0, 0, 5}, .scale = {50, 50, 1}}, FLAT(RED));
    tern_entity marker = RIGID(FLAT(GREEN)), map = eye_at(world, 0, BLUE);
    TERN_SET(world, marker, tern_draw_layers, 2);
    TERN_SET(world, map, tern_viewport, .size = {0.5F, 0.5F}, .mask = 2);
    take_picture();
    assert_color(pixel_at(32, 32), GREEN);
    assert_color(pixel_at(63, 63), BLUE);
    assert_color(pixel_at(64, 64), RED);

    TERN_EDIT(world, map, tern_viewport)->see_through = true;
    take_picture();
    assert_color(pixel_at(32, 32), GREEN);
    assert_color(pixel_at(63, 63), RED);
}

TEST_LOOP(a_world_drawn_over_a_split_screen_leaves_it_showing, QUALITIES)
{
    set_quality(_i);
    TERN_SET(world, eye_at(world, 0, RED), tern_viewport, .size = {0.5F, 1});
    TERN_SET(world, eye_at(world, 0, BLUE), tern_viewport, {0.5F, 0}, {0.5F, 1});
    tern_world *menu = tern_world_create(NULL, NULL);
    eye_at(menu, 0, GREY);
    tern_rigid_spawn(menu, &(tern_rigid_desc){FLAT(GREEN)});
    tern_world_tick(menu);
    begin_picture();
    tern_renderer_draw(renderer, menu, 1);
    tern_canvas_rect(tern_renderer_canvas(renderer), tern_rect_make(0, 0, 720, 90),
                     tern_color_hex(GREY));
    end_picture();
    tern_world_destroy(menu);
    assert_color(color_at(-2, 0), RED);
    assert_color(color_at(2, 0), BLUE);
    assert_color(color_at(-0.3F, 0), GREEN);
    assert_color(color_at(0.3F, 0), GREEN);
    assert_color(pixel_at(1, 1), GREY);
    assert_color(pixel_at(SIDE - 2, 1), GREY);
}

TEST_LOOP(a_viewport_looks_as_a_screen_of_its_size_does, QUALITIES)
{
    static uint32_t alone[SIDE / 2][SIDE / 2];
    set_quality(_i);
    tern_destroy(world, camera);
    tern_entity eye =
        tern_camera_spawn(world, tern_vec3_make(3, 2, 6), tern_vec3_make(0, 1, 0), NULL);
    RIGID(.mesh = {TERN_MESH_PLANE, {20, 1, 20}});
    tern_entity box = RIGID(.matrix.position = {0, 1, 0}, .material.color = {1, 0, 0, 1});
    tern_attach(world, box, &tern_sky_def, NULL);
    TERN_ATTACH(world, box, tern_fog, .end = 20);
    tern_world_tick(world);
    tern_renderer_begin(renderer, SIDE / 2, SIDE / 2);
    tern_renderer_draw(renderer, world, 1);
    ck_assert_uint_gt(end_picture().shadow_calls, 0);
    for (int i = 0; i < SIDE * SIDE / 4; i++)
        alone[i / 64][i % 64] = pixel_at(i % 64, i / 64);

    TERN_SET(world, eye_at(world, 0, BLUE), tern_viewport, .size = {0.5F, 1}, .order = -1);
    TERN_SET(world, eye, tern_viewport, {0.5F, 0}, {0.5F, 0.5F});
    take_picture();
    int unlike = 0;
    for (int i = 0; i < SIDE * SIDE / 4; i++)
        unlike += !colors_match(alone[i / 64][i % 64], pixel_at(64 + i % 64, i / 64));
    ck_assert_int_le(unlike, 4); /* An edge may round the other way. */
}

TEST(a_tile_map_and_its_objects_are_on_its_layers)
{
    static const char text[] =
        "<map orientation='orthogonal' width='1' height='1' tilewidth='16' tileheight='16'>"
        "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='none.png' width='16' "
        "height='16'/></tileset><layer width='1' height='1'><data encoding='csv'>1</data></layer>"
        "<objectgroup><object id='1' gid='1' width='16' height='16'/></objectgroup></map>";
    tern_tile_map map = {"/tmp/tern-map-XXXXXX.tmx"};
    FILE *file = fdopen(mkstemps(map.file, sizeof ".tmx" - 1), "w");
    ck_assert(file && fputs(text, file) >= 0 && !fclose(file));
    tern_entity level = tern_spawn(world, "level");
    tern_attach(world, level, &tern_tile_map_def, &map);
    ck_assert_msg(!tern_tile_map_load(world, level), "%s", tern_world_error(world)->message);
    unlink(map.file);

    TERN_SET(world, level, tern_draw_layers, 2);
    ck_assert_uint_eq(take_picture().instances, 0);
    TERN_SET(world, camera, tern_viewport, .mask = 2);
    ck_assert_uint_eq(take_picture().instances, 2);
}

/* It sees blue, with red in its top left quarter. */
static tern_entity spawn_guard(uint32_t side)
{
    tern_entity guard = eye_at(world, 100, BLUE);
    TERN_SET(world, guard, tern_camera_texture, side, side);
    RIGID(.matrix = {{98, 2, 0}, .scale = {4, 4, 1}}, FLAT(RED));
    return guard;
}

static tern_entity spawn_monitor(tern_entity guard, tern_vec3 position)
{
    tern_entity monitor =
        RIGID(.matrix.position = position, .mesh = {TERN_MESH_QUAD, {2, 2, 1}}, FLAT(0xffffff));
    TERN_SET(world, monitor, tern_camera_feed, guard);
    return monitor;
}

static void assert_guards_view(float x, float y)
{
    assert_color(color_at(x - 0.5F, y + 0.5F), RED);
    assert_color(color_at(x + 0.5F, y + 0.5F), BLUE);
    assert_color(color_at(x - 0.5F, y - 0.5F), BLUE);
}

TEST_LOOP(a_mesh_a_sprite_and_the_canvas_show_a_cameras_texture_in_the_same_frame, QUALITIES)
{
    set_quality(_i);
    tern_entity large = spawn_guard(256), small = spawn_guard(16);
    spawn_monitor(large, tern_vec3_make(-2, -2, 0));
    tern_entity sprite = tern_spawn(world, "sprite");
    TERN_SET(world, sprite, tern_matrix, .position = {2, -2, 0});
    TERN_SET(world, sprite, tern_camera_feed, small);
    TERN_ATTACH(world, sprite, tern_sprite, .size = {2, 2});
    for (int frame = 0; frame < 2; frame++) {
        begin_picture();
        tern_canvas_image(tern_renderer_canvas(renderer), tern_rect_make(90, 90, 180, 180),
                          tern_camera_image(world, large), NULL);
        ck_assert((end_picture().uploads == 0) == (frame > 0));
        assert_guards_view(-2, -2);
        assert_guards_view(2, -2);
        assert_guards_view(-2, 2);
    }

    tern_entity_set_enabled(world, large, false);
    take_picture();
    assert_guards_view(-2, -2);
    tern_destroy(world, large);
    take_picture();
    ck_assert_uint_eq(take_picture().images, 1);
}

TEST_LOOP(a_mirror_is_flipped_and_its_edges_show_nothing_of_the_far_side, QUALITIES)
{
    set_quality(_i);
    TERN_EDIT(world, spawn_monitor(spawn_guard(4), tern_vec3_make(0, 0, 0)), tern_matrix)->scale =
        tern_vec3_make(-4, 4, 1);
    take_picture();
    assert_color(pixel_at(SIDE - 1, 0), RED);
    assert_color(pixel_at(0, 0), BLUE);
    assert_color(pixel_at(SIDE - 1, SIDE - 1), BLUE);
}

TEST_LOOP(a_camera_that_sees_its_own_texture_sees_the_frame_before, QUALITIES)
{
    set_quality(_i);
    tern_entity guard = spawn_guard(128);
    TERN_EDIT(world, spawn_monitor(guard, tern_vec3_make(102, -2, 0)), tern_matrix)->scale =
        tern_vec3_make(2, 2, 1);
    TERN_EDIT(world, spawn_monitor(guard, tern_vec3_make(0, 0, 0)), tern_matrix)->scale =
        tern_vec3_make(4, 4, 1);
    take_picture();
    assert_color(color_at(1, -1), 0);
    take_picture();
    assert_color(color_at(1, -1), RED);
    assert_color(color_at(2.5F, -2.5F), 0);
    take_picture();
    assert_color(color_at(2.5F, -2.5F), RED);
}

TEST_LOOP(a_see_through_camera_leaves_its_texture_clear, QUALITIES)
{
    set_quality(_i);
    tern_entity guard = spawn_guard(64);
    TERN_SET(world, guard, tern_viewport, .see_through = true);
    TERN_EDIT(world, spawn_monitor(guard, tern_vec3_make(0, 0, 1)), tern_material)->transparent =
        true;
    RIGID(.matrix.scale = {8, 8, 1}, FLAT(GREEN));
    take_picture();
    assert_color(color_at(-0.5F, 0.5F), RED);
    assert_color(color_at(0.5F, 0.5F), GREEN);
}
