/* What ends up in the pixels. */
#include "fixture.h"

TEST_FIXTURE(open_renderer, close_renderer)

#define BLACK 0x000000
#define WHITE 0xffffff
#define RED 0xff0000
#define GREEN 0x00ff00
#define BLUE 0x0000ff
#define HALF_LIGHT 0xbcbcbc /* Half of white's light, in sRGB. */

static const tern_vec3 origin = {0, 0, 0};

/* Red and green above blue and a mid grey. */
static const uint8_t quarters[] = {255, 0, 0,   255, 0,   255, 0,   255,
                                   0,   0, 255, 255, 128, 128, 128, 255};

static tern_entity spawn_wall(void)
{
    return RIGID(.mesh = {TERN_MESH_QUAD, {8, 8, 1}});
}

static void put_out_ambient_light(void)
{
    tern_light_spawn(world, origin, origin, &(tern_light){TERN_LIGHT_AMBIENT, {0, 0, 0, 1}});
}

TEST(colours_come_out_as_written_and_the_right_way_up)
{
    TERN_COMPONENT(world, camera, tern_camera)->background = tern_color_hex(0x204060);
    RIGID(.matrix.position = {-2, 2, 0}, FLAT(0xe08010));
    RIGID(.matrix = {{2, 2, 0}, .scale = {-1, 1, 1}}, .mesh.shape = TERN_MESH_QUAD, FLAT(GREEN));
    RIGID(.matrix.position = {2, -2, 0},
          .material = {{0, 0, 0, 1}, .emission = tern_color_hex(0x8000ff)});
    take_picture();
    assert_color(color_at(-2, 2), 0xe08010);
    assert_color(color_at(2, 2), GREEN);
    assert_color(color_at(2, -2), 0x8000ff);
    assert_color(color_at(-2, -2), 0x204060);
}

TEST(light_falls_off_with_the_cosine_in_linear_terms)
{
    put_out_ambient_light();
    tern_light_spawn(world, tern_vec3_make(0.8660F, 0, 0.5F), origin, NULL);
    tern_entity wall = spawn_wall();
    take_picture();
    assert_color(color_at(0, 0), HALF_LIGHT);

    tern_matrix_turn(TERN_EDIT(world, wall, tern_matrix), TERN_UP, TERN_PI);
    take_picture();
    assert_color(color_at(0, 0), BLACK);
    TERN_EDIT(world, wall, tern_material)->two_sided = true;
    take_picture();
    assert_color(color_at(0, 0), HALF_LIGHT);
}

TEST(point_and_spot_lights_reach_only_their_places)
{
    put_out_ambient_light();
    spawn_wall();
    tern_light_spawn(world, tern_vec3_make(-2, 0, 1), origin,
                     &(tern_light){TERN_LIGHT_POINT, tern_color_hex(RED), .range = 2});
    tern_light_spawn(world, tern_vec3_make(2, 0, 2), tern_vec3_make(2, 0, 0),
                     &(tern_light){TERN_LIGHT_SPOT, tern_color_hex(GREEN), .range = 100});
    take_picture();
    assert_color(color_at(-2, 0), 0xc50000); /* (1 - 1/4) squared, in sRGB. */
    assert_color(color_at(-2, 1.8F), BLACK);
    assert_color(color_at(2.5F, 0), 0x00fb00);
    assert_color(color_at(2, 1.3F), BLACK); /* The cone's radius is 2 tan 30 = 1.15. */
}

TEST(gloss_adds_a_highlight)
{
    put_out_ambient_light();
    tern_light_spawn(world, tern_vec3_make(0, 0, 1), origin, NULL);
    RIGID(.mesh = {TERN_MESH_SPHERE, {6, 6, 6}}, .material = {{0, 0, 0, 1}, .gloss = 0.7F});
    take_picture();
    ck_assert_uint_gt(color_at(0, 0) & 255, 200);
    assert_color(color_at(2.5F, 0), BLACK);
}

/* From 45 degrees to the left, a plate 2 m off the wall throws its shadow 2 m to the right. */
TEST_LOOP(a_shadow_falls_where_it_should, 4)
{
    tern_light light = {_i == 3 ? TERN_LIGHT_SPOT : TERN_LIGHT_DIRECTIONAL, .range = 100,
                        .angle = 0.3F, .shadows = true};
    tern_renderer_set_quality(renderer, TERN_QUALITY_LIGHT + _i % 3);
    put_out_ambient_light();
    tern_light_spawn(world, tern_vec3_make(-20, 0, 20), origin, &light);
    spawn_wall();
    tern_entity plate = RIGID(.matrix.position = {-1, 0, 2}, .mesh.shape = TERN_MESH_QUAD);
    take_picture();
    for (int side = -1; side <= 1; side += 2) {
        assert_color(color_at(1 + 0.35F * (float)side, 0.35F * (float)side), BLACK);
        ck_assert_uint_gt(color_at(1.1F + 0.85F * (float)side, 0), HALF_LIGHT);
        ck_assert_uint_gt(color_at(1, 0.7F * (float)side), HALF_LIGHT);
    }
    ck_assert_uint_gt(color_at(-1, 0), HALF_LIGHT);
    TERN_EDIT(world, plate, tern_material)->no_shadow = true;
    take_picture();
    ck_assert_uint_gt(color_at(1, 0), HALF_LIGHT);
}

TEST(see_through_layers_blend_from_the_back_in_linear_terms)
{
    RIGID(.matrix.position = {0, 0, 1}, .material = {{1, 0, 0, 0.5F}, .unlit = true});
    RIGID(.matrix.position = {0, 0, -1}, .material = {{0, 0, 1, 0.5F}, .unlit = true});
    take_picture();
    assert_color(color_at(0, 0), 0xbc0089);
}

TEST(a_texture_is_upright_srgb_and_tiled)
{
    tern_entity wall =
        RIGID(.mesh = {TERN_MESH_QUAD, {8, 8, 1}}, .material = {.tiling = {2, 1}, .unlit = true});
    tern_texture_set_pixels(world, wall, &(tern_image_desc){2, 2, quarters, .pixelated = true});
    take_picture();
    assert_color(color_at(-3, 2), RED);
    assert_color(color_at(3, 2), GREEN);
    assert_color(color_at(1, -2), BLUE);
    assert_color(color_at(-1, -2), 0x808080);
}

TEST(a_sprite_shows_its_frame_and_particles_glow)
{
    tern_entity ship = tern_spawn(world, "ship");
    tern_texture_set_pixels(world, ship, &(tern_image_desc){2, 2, quarters, .pixelated = true});
    TERN_SET(world, ship, tern_sprite_sheet, 2, 2, {{"still", 2, 1}});
    TERN_ATTACH(world, ship, tern_sprite, .size = {4, 4});
    tern_particles_burst(world, tern_vec3_make(1, 1, 1),
                         &(tern_particles){.burst = 3,
                                           .life = 100,
                                           .spread = TERN_ZERO,
                                           .size = 1,
                                           .color = {1, 0, 0, 1},
                                           .glow = true});
    take_picture();
    assert_color(color_at(-1.9F, -1.9F), BLUE);
    assert_color(color_at(-2.1F, 0), BLACK);
    assert_color(color_at(1, 1), RED | BLUE);
    assert_color(color_at(1.45F, 1.45F), BLUE);
}

/* A marker around (0, 3) is held equally by a root that stays and by an elbow at (0, 1) that turns
 * a quarter. The elbow alone would take it to (-2, 1), so it lands half way: (-1, 2). */
TEST(a_skinned_vertex_lands_where_computed_by_hand)
{
    const tern_vertex marker[] = {{{-0.3F, 2.8F, 0}}, {{0.3F, 2.8F, 0}}, {{0, 3.4F, 0}}};
    const tern_skin_weights half = {{0, 1}, {1, 1}};
    const tern_skin_weights skin[] = {half, half, half};
    const tern_joint joints[] = {{-1}, {0, .rest.position = {0, 1, 0}}};
    const tern_pose_key bent = {
        1, 0, {{0, 1, 0}, tern_quat_axis_angle(tern_vec3_make(0, 0, 1), TERN_PI / 2)}};
    tern_rig *rig =
        tern_rig_create(&(tern_rig_desc){joints, 2, &(tern_clip){"bend", &bent, 1}, 1}, NULL, NULL);
    tern_entity arm = tern_spawn(world, "arm");
    TERN_SET(world, arm, tern_skeleton, .rig = rig);
    TERN_SET(world, arm, tern_material, .unlit = true);
    TERN_SET(world, arm, tern_matrix, .position = {3, -3, 0});
    tern_mesh_set_vertices(world, arm, &(tern_geometry_desc){marker, 3, .skin = skin});
    tern_attach(world, arm, &tern_skinned_def, NULL);
    tern_rig_release(rig);
    take_picture();
    assert_color(color_at(3 - 1, -3 + 2), WHITE);
    assert_color(color_at(3, 0), BLACK);
    assert_color(color_at(3 - 1.35F, -3 + 2), BLACK);
    assert_color(color_at(3 - 1, -3 + 1.6F), BLACK);
}

TEST(a_users_shader_runs_and_a_broken_one_is_magenta)
{
    tern_entity wall = RIGID(.mesh.size = {8, 8, 1}, FLAT(GREEN));
    TERN_SET(world, wall, tern_shader, .values = {0, 0, 1, 1},
             .source =
                 "void surface(inout Surface s) { if (s.position.x > 0) s.color = s.values; }");
    take_picture();
    assert_color(color_at(-1, 0), GREEN);
    assert_color(color_at(1, 0), BLUE);

    TERN_SET(world, wall, tern_shader, .source = "void surface(inout Surface s) { s.colour; }");
    take_picture();
    assert_contains(tern_renderer_error(renderer)->message, "colour");
    assert_color(color_at(1, 0), RED | BLUE);
}

TEST(debug_lines_show_through_solids)
{
    RIGID(.mesh.size = {8, 8, 8}, FLAT(BLUE));
    tern_world_tick(world);
    tern_draw_line(world, tern_vec3_make(-3, 0.03F, 0), tern_vec3_make(3, 0.03F, 0),
                   tern_color_hex(RED));
    tern_renderer_begin(renderer, SIDE, SIDE);
    tern_renderer_draw(renderer, world, 1);
    end_picture();
    assert_color(color_at(1, 0.03F), RED);
    assert_color(color_at(1, 0.2F), BLUE);
}

TEST(the_canvas_draws_shapes_images_and_text_in_order)
{
    tern_canvas *canvas = tern_renderer_canvas(renderer);
    tern_image *image =
        tern_image_create(&(tern_image_desc){2, 2, quarters, .pixelated = true}, NULL, NULL);
    tern_renderer_begin(renderer, 720, 720);
    tern_canvas_rect(canvas, tern_rect_make(10, 10, 100, 100), tern_color_hex(RED));
    tern_canvas_rect(canvas, tern_rect_make(60, 10, 50, 100), (tern_color){0, 0, 1, 0.5F});
    tern_canvas_panel(canvas, tern_rect_make(200, 10, 100, 100),
                      &(tern_panel_style){tern_color_hex(GREEN), .radius = 30, .border = 4});
    tern_canvas_image(canvas, tern_rect_make(400, 10, 100, 100), image, NULL);
    tern_canvas_text(canvas, tern_vec2_make(10, 200), &(tern_text_style){40}, "a b");
    tern_canvas_clip(canvas, &(tern_rect){0, 400, 720, 100});
    tern_canvas_circle(canvas, tern_vec2_make(100, 400), 50, tern_color_hex(BLUE));
    tern_image_release(image);
    end_picture();

    const struct {
        int x, y;
        uint32_t color;
    } expected[] = {
        {9, 10, BLACK},       {10, 10, RED},    {109, 109, 0x800080}, {110, 109, BLACK},
        {202, 12, BLACK},     {250, 11, WHITE}, {250, 60, GREEN},     {410, 20, RED},
        {490, 100, 0x808080}, {18, 230, WHITE}, {42, 230, BLACK},     {66, 230, WHITE},
        {100, 399, BLACK},    {100, 400, BLUE}, {140, 440, BLACK},
    };
    for (size_t i = 0; i < TERN_COUNT(expected); i++)
        ck_assert_msg(colors_match(pixel_at(expected[i].x, expected[i].y), expected[i].color),
                      "point %zu is %06x", i, pixel_at(expected[i].x, expected[i].y));
}

TEST(a_second_world_is_drawn_over_the_first_and_its_canvas)
{
    tern_world *upper = tern_world_create(NULL, NULL);
    tern_rigid_spawn(upper, &(tern_rigid_desc){FLAT(GREEN)});
    tern_world_tick(upper);
    RIGID(.mesh.size = {8, 8, 19}, FLAT(RED));
    begin_picture();
    tern_canvas_rect(tern_renderer_canvas(renderer), tern_rect_make(0, 300, 720, 420),
                     tern_color_hex(BLUE));
    ck_assert_int_eq(tern_renderer_draw(renderer, upper, 1), TERN_OK);
    end_picture();
    assert_color(color_at(0, 3), RED);
    assert_color(color_at(0, -3), BLUE);
    assert_color(color_at(0, 0), GREEN);
    tern_world_destroy(upper);
}

TEST(a_frame_is_blended_between_ticks)
{
    tern_entity box = RIGID(FLAT(RED));
    tern_world_tick(world);
    TERN_EDIT(world, box, tern_matrix)->position.x = 3;
    tern_world_tick(world);
    tern_renderer_begin(renderer, SIDE, SIDE);
    tern_renderer_draw(renderer, world, 0.25F);
    end_picture();
    assert_color(color_at(0.75F, 0), RED);
    assert_color(color_at(0.1F, 0), BLACK);
}
