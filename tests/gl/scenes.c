#include "scenes.h"

/* A model's details come only from the glTF reader, which needs libraries that this does without.
 */
#include "asset/geometry.h"
#include <stdio.h>
#include <tern/tern.h>

#define RIGID(...) tern_rigid_spawn(world, &(tern_rigid_desc){__VA_ARGS__})
#define HEX tern_color_hex
#define AT tern_vec3_make

enum {
    IMAGE_SIDE = 32,
    QUALITY_COUNT = PICTURE_COUNT / SCENE_COUNT
};

static const tern_vec3 origin = {0, 0, 0};

/* Every letter is a ramp of coverage, in rows that are no multiple of four bytes. */
static bool draw_glyph(void *user, tern_face face, int pixels, uint32_t codepoint,
                       tern_glyph *glyph)
{
    static const uint8_t ramp[] = {20, 60, 100, 140, 180, 220, 255};
    (void)user, (void)face, (void)codepoint;
    *glyph = (tern_glyph){ramp, sizeof ramp, pixels, .top = pixels, .advance = sizeof ramp + 2};
    return true;
}

const tern_glyph_source scene_glyphs = {draw_glyph};

/* Checks over two ramps, and more opaque towards the right. */
static tern_image *make_image(bool dynamic)
{
    uint8_t pixels[IMAGE_SIDE][IMAGE_SIDE][4];
    for (int y = 0; y < IMAGE_SIDE; y++)
        for (int x = 0; x < IMAGE_SIDE; x++) {
            const uint8_t pixel[] = {(uint8_t)(8 * x), (uint8_t)(8 * y), (x ^ y) & 8 ? 240 : 130,
                                     (uint8_t)(38 + 7 * x)};
            memcpy(pixels[y][x], pixel, sizeof pixel);
        }
    return tern_image_create(
        &(tern_image_desc){IMAGE_SIDE, IMAGE_SIDE, pixels[0][0], .dynamic = dynamic}, NULL, NULL);
}

static tern_image *make_coverage(void)
{
    static const uint8_t pixels[] = {0, 90, 255, 200, 30, 120, 255, 160, 0};
    return tern_image_create(&(tern_image_desc){3, 3, pixels, TERN_PIXELS_COVERAGE}, NULL, NULL);
}

/* Takes over the reference. */
static tern_entity dress(tern_world *world, tern_entity entity, tern_image *image)
{
    TERN_SET(world, entity, tern_texture, .image = image);
    tern_image_release(image);
    return entity;
}

static tern_entity look_flat(tern_world *world, float x, uint32_t background)
{
    return tern_camera_spawn(
        world, AT(x, 0, 10), AT(x, 0, 0),
        &(tern_camera){TERN_ORTHOGRAPHIC, .height = 9, .background = HEX(background)});
}

static tern_entity look_down(tern_world *world)
{
    RIGID(.mesh = {TERN_MESH_PLANE, {16, 1, 12}}, .material = {HEX(0x809070), .no_shadow = true});
    return tern_camera_spawn(world, AT(1, 4, 7), AT(0, 0.7F, 0),
                             &(tern_camera){.background = HEX(0x305070)});
}

static void add_solids(tern_world *world)
{
    RIGID(.matrix.position = {-3, 1, 0}, .mesh.size = {2, 2, 2}, .material.color = HEX(0xc05030));
    RIGID(.matrix.position = {0, 1.2F, 0}, .mesh = {TERN_MESH_SPHERE, {2, 2, 2}},
          .material = {HEX(0x3060c0), .gloss = 0.6F});
    RIGID(.matrix.position = {3, 1.2F, 0}, .mesh = {TERN_MESH_QUAD, {2, 2, 1}},
          .material = {HEX(0xb0a030), .two_sided = true});
    RIGID(.matrix.position = {1.5F, 0.6F, 2}, .material.color = {0.2F, 0.9F, 0.6F, 0.5F});
}

/* A square for each value of a byte, so that any which is converted wrongly shows. */
static void shades(tern_world *world)
{
    look_flat(world, 0, 0x204060);
    for (uint32_t i = 0; i <= UINT8_MAX; i++) {
        const uint32_t row = i / 32, column = i % 32;
        RIGID(.matrix.position = {(float)column / 2 - 7.75F, (float)row - 3.5F, 0},
              .mesh = {TERN_MESH_QUAD, {0.5F, 1, 1}},
              .material = {HEX(i << 16 | (UINT8_MAX - i) << 8 | (i * 7 & UINT8_MAX)),
                           .unlit = true});
    }
}

/* The ground reaches far beyond the shadow map. */
static void sunlight(tern_world *world)
{
    const tern_entity eye = look_down(world);
    tern_light_spawn(world, AT(-3, 5, 2), origin, &(tern_light){.shadows = true});
    tern_attach(world, eye, &tern_sky_def, NULL);
    TERN_ATTACH(world, eye, tern_fog, .start = 6, .end = 20);
    add_solids(world);
}

static void lamps(tern_world *world)
{
    look_down(world);
    tern_light_spawn(world, AT(2, 6, 3), origin,
                     &(tern_light){TERN_LIGHT_SPOT, .angle = 1.5F, .shadows = true});
    tern_light_spawn(world, AT(-2, 1, 3), origin,
                     &(tern_light){TERN_LIGHT_POINT, HEX(0xff8040), .range = 5});
    add_solids(world);
    TERN_SET(world, RIGID(.matrix.position = {-1, 0.5F, 2.5F}), tern_shader, .values = {1, 0.3F},
             .source = "void surface(inout Surface s)"
                       "{ s.emission = s.values.rgb * (0.5 + 0.5 * sin(s.position.x * 9.0)); }");
}

static void textures(tern_world *world)
{
    look_flat(world, 0, 0x506040);
    for (int i = 0; i < 4; i++)
        dress(world,
              RIGID(.matrix.position = {(float)(4 * i - 6), 2, 0}, .mesh.size = {3, 3, 1},
                    .material = {HEX(0xe0c0ff), .unlit = true, .transparent = i % 2}),
              i < 2 ? make_image(i == 1) : make_coverage());
    /* A pixel to every sixteen texels each way: the mipmaps must be averaged in linear light. */
    dress(world,
          RIGID(.matrix.position = {-6, -2, 0}, .mesh.size = {3, 3, 1},
                .material = {.tiling = {30, 30}, .unlit = true}),
          make_image(false));
    const tern_entity sprite = dress(world, tern_spawn(world, "sprite"), make_image(false));
    TERN_SET(world, sprite, tern_matrix, .position = {-2, -2, 0});
    TERN_SET(world, sprite, tern_sprite_sheet, 2, 2, {{"still", 3, 1}});
    TERN_ATTACH(world, sprite, tern_sprite, .size = {3, 3});
    const tern_entity sign = tern_spawn(world, "sign");
    TERN_SET(world, sign, tern_matrix, .position = {4, -2, 0});
    TERN_ATTACH(world, sign, tern_text, "Some words to read", .size = 2, .color = HEX(0xffc060));
}

/* A square that is bent by a joint and by a morph target. The higher its `kind`, the more maps. */
static void add_model(tern_world *world, int kind)
{
    static const tern_vertex corners[] = {{{-0.8F, 0, 0}, {0, 0, 1}, {0, 1}},
                                          {{0.8F, 0, 0}, {0, 0, 1}, {1, 1}},
                                          {{0.8F, 2, 0}, {0, 0, 1}, {1, 0}},
                                          {{-0.8F, 2, 0}, {0, 0, 1}, {0, 0}}};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    static const tern_skin_weights skin[] = {{{0}, {1}}, {{0}, {1}}, {{1}, {1}}, {{1}, {1}}};
    tern_geometry *geometry = tern_geometry_create(
        &(tern_geometry_desc){corners, 4, indices, TERN_COUNT(indices), .skin = skin}, NULL, NULL);
    tn_details *details = geometry->details = tn_details_create(NULL, 4, true, 1);
    details->first_weight_joint = 2;
    details->morphs[2] = (tn_morph_offset){{0, 1, 0}, {0.3F, 0, 0}};
    details->surface = (tn_surface){.metal = kind % 2 ? 0.8F : 0,
                                    .cutoff = kind == 2 ? 0.5F : 0,
                                    .normal_scale = 1,
                                    .occlusion_strength = 1,
                                    .emission = {0.2F, 0.2F, 0.2F}};
    for (int i = 0; i < 4; i++)
        details->extras[i] = (tn_vertex_extra){{1, i % 2 ? 1 : 0.5F, 1, 1}, corners[3 - i].uv};
    for (int i = 0; i < kind; i++)
        details->surface.maps[i] = (tn_map){
            make_image(false), {TN_EDGE_MIRROR}, .second_uv = i % 2, .transform = {{1, 0}, {0, 1}}};

    const tern_joint joints[] = {{-1}, {0, .rest.position = {0, 1, 0}}, {-1}};
    const tern_pose_key bent = {1, 0, {{0, 1, 0}, tern_quat_axis_angle(AT(0, 0, 1), 0.3F)}};
    tern_rig *rig =
        tern_rig_create(&(tern_rig_desc){joints, 3, &(tern_clip){"bend", &bent, 1}, 1}, NULL, NULL);
    const tern_entity model = dress(world, tern_spawn(world, "model"), make_image(false));
    TERN_SET(world, model, tern_matrix, .position = {(float)(2 * kind - 4), 0.1F, 2});
    TERN_SET(world, model, tern_mesh, .geometry = geometry);
    TERN_SET(world, model, tern_material, .gloss = 0.5F, .two_sided = true);
    TERN_SET(world, model, tern_skeleton, .rig = rig);
    TERN_SET(world, model, tern_morph, {0.2F * (float)kind});
    tern_attach(world, model, &tern_skinned_def, NULL);
    tern_rig_release(rig);
    tern_geometry_release(geometry);
}

static void models(tern_world *world)
{
    tern_attach(world, look_down(world), &tern_sky_def, NULL);
    for (int kind = 0; kind <= TN_MAP_COUNT; kind++)
        add_model(world, kind);
}

static void particles(tern_world *world)
{
    TERN_ATTACH(world, look_flat(world, 0, 0x403050), tern_fog, .end = 40);
    for (int glow = 0; glow < 2; glow++)
        tern_particles_burst(world, AT(glow ? 3 : -3, 0, 0),
                             &(tern_particles){.burst = 12,
                                               .life = 100,
                                               .spread = 200,
                                               .size = 3,
                                               .color = {1, 0.5F, 0.2F, 0.6F},
                                               .glow = glow});
}

/* Two viewports. One sees a monitor, which shows what a third camera sees. */
static void cameras(tern_world *world)
{
    TERN_SET(world, look_down(world), tern_viewport, .size = {0.5F, 0.9F});
    TERN_SET(world, look_flat(world, 100, 0x604020), tern_viewport, {0.5F, 0}, {0.5F, 1});
    add_solids(world);
    const tern_entity guard =
        tern_camera_spawn(world, AT(-4, 3, 5), origin, &(tern_camera){.background = HEX(0x8090a0)});
    TERN_SET(world, guard, tern_camera_texture, 120, 120);
    const tern_entity monitor = RIGID(.matrix.position = {100, 0, 0},
                                      .mesh = {TERN_MESH_QUAD, {6, 6, 1}}, .material.unlit = true);
    TERN_SET(world, monitor, tern_camera_feed, guard);
}

static void everything(tern_world *world)
{
    cameras(world);
    add_model(world, TN_MAP_COUNT);
}

static void paint(tern_canvas *canvas)
{
    tern_image *image = make_image(false), *video = make_image(true), *coverage = make_coverage();
    tern_canvas_rect(canvas, tern_rect_make(40, 40, 500, 200), (tern_color){1, 1, 1, 0.5F});
    tern_canvas_rect(canvas, tern_rect_make(300, 120, 500, 200), (tern_color){0, 0, 1, 0.4F});
    tern_canvas_panel(canvas, tern_rect_make(860, 40, 360, 200),
                      &(tern_panel_style){HEX(0x20a040), {1, 0, 0, 0.3F}, 60, 12});
    tern_canvas_line(canvas, tern_vec2_make(40, 680), tern_vec2_make(1200, 560), 14, HEX(0xf0d040));
    tern_canvas_image(canvas, tern_rect_make(40, 340, 200, 200), video, NULL);
    tern_canvas_image(canvas, tern_rect_make(280, 340, 200, 200), image,
                      &(tern_image_style){.part = {16, 0, 16, 16}, .radius = 40});
    tern_canvas_image(canvas, tern_rect_make(520, 340, 200, 200), coverage, NULL);
    tern_canvas_clip(canvas, &(tern_rect){760, 0, 400, 720});
    tern_canvas_text(canvas, tern_vec2_make(740, 380), &(tern_text_style){90, .shadow = true},
                     "A line that is cut short");
    tern_image_release(image);
    tern_image_release(video);
    tern_image_release(coverage);
}

/* Draws a world of one see-through box over the frame so far. */
static tern_status overlay(tern_renderer *renderer)
{
    tern_world *world = tern_world_create(NULL, NULL);
    look_flat(world, 0, 0);
    RIGID(.mesh.size = {3, 7, 1}, .material = {{1, 0.2F, 0.6F, 0.5F}, .unlit = true});
    tern_world_tick(world);
    tern_draw_line(world, AT(-7, -0.62F, 0), AT(7, -0.62F, 0), (tern_color){1, 1, 0, 0.7F});
    const tern_status status = tern_renderer_draw(renderer, world, 1);
    tern_world_destroy(world);
    tern_canvas_circle(tern_renderer_canvas(renderer), tern_vec2_make(640, 100), 80,
                       (tern_color){0, 0, 0, 0.5F});
    return status;
}

static const struct scene {
    const char *name;
    void (*fill)(tern_world *world); /* NULL if no world is drawn. */
    bool painted, overlaid;
} scenes[SCENE_COUNT] = {
    {"canvas", NULL, true}, /* First, while no scene has left anything bound. */
    {"shades", shades, true, true},
    {"sunlight", sunlight},
    {"lamps", lamps},
    {"textures", textures},
    {"models", models},
    {"particles", particles},
    {"cameras", cameras},
    {"everything", everything, true, true},
};

void name_picture(int picture, char *name, size_t size)
{
    static const char *const qualities[QUALITY_COUNT] = {"light", "medium", "high"};
    snprintf(name, size, "%s-%s", scenes[picture / QUALITY_COUNT].name,
             qualities[picture % QUALITY_COUNT]);
}

tern_world *make_scene(int picture)
{
    const struct scene *scene = &scenes[picture / QUALITY_COUNT];
    tern_world *world = tern_world_create(NULL, NULL);
    if (scene->fill)
        scene->fill(world);
    tern_world_tick(world);
    return world;
}

tern_status draw_scene(int picture, tern_renderer *renderer, tern_world *world)
{
    const struct scene *scene = &scenes[picture / QUALITY_COUNT];
    tern_renderer_set_quality(renderer, TERN_QUALITY_LIGHT + picture % QUALITY_COUNT);
    tern_status status = tern_renderer_begin(renderer, SCENE_WIDTH, SCENE_HEIGHT);
    if (!status && scene->fill)
        status = tern_renderer_draw(renderer, world, 1);
    if (!status && scene->painted)
        paint(tern_renderer_canvas(renderer));
    if (!status && scene->overlaid)
        status = overlay(renderer);
    return status ? status : tern_renderer_end(renderer);
}
