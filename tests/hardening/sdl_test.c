#include "sweep.h"

#include <epoxy/gl.h>
#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <tern/sdl.h>

/* What a graphics driver keeps for good would look like a leak if it were unloaded. */
__attribute__((visibility("default"))) int dlclose(void *handle);
int dlclose(void *handle)
{
    (void)handle;
    return 0;
}

static void open_without_devices(void)
{
    setenv("SDL_VIDEODRIVER", "offscreen", true);
    setenv("SDL_AUDIODRIVER", "dummy", true);
    sweep_open();
}

TEST_FIXTURE(open_without_devices, sweep_close)

/* Models and videos need optional libraries, so their rows read a file that is not there. */
TEST(asset_providers_refuse_bad_arguments)
{
    FAILS(tern_image_write(NEEDED(stage.image), TEXT("a.png"), ERROR));
    MAKES(tern_image_read(TEXT("a.png"), ALLOCATOR, ERROR), tern_image_release);
    MAKES(tern_image_load(APP, NEEDED(ANY_TEXT("a.png"))), tern_image_release);
    FAILS(tern_assets_preload(APP, TEXT("a.png")));
    SURVIVES(tern_assets_progress(APP));
    SURVIVES(tern_assets_forget(APP));
    FAILS(tern_assets_serve(APP, NEEDED(stage.world)));
    FINDS(tern_model_load(OPTIONAL(stage.app), ANY_TEXT("a.obj")) == NULL);
    FINDS(tern_model_read(ANY_TEXT("a.obj"), ALLOCATOR, ERROR) == NULL);
    SURVIVES(tern_model_destroy(NULL));
    GIVES(tern_model_spawn(
              WORLD,
              NEEDED(&(tern_model){&(tern_model_node){"node", -1}, 1,
                                   &(tern_model_part){"part", .geometry = stage.geometry}, 1}),
              ENTITY_OR_NULL(ball))
              .slot);
    SURVIVES(tern_video_play(WORLD, ENTITY, TEXT("a.ogv"), false));
}

static void add_map(void)
{
    static const char text[] =
        "<map orientation='orthogonal' width='1' height='1' tilewidth='1' tileheight='1'>"
        "<tileset firstgid='1' tilewidth='1' tileheight='1'><image source='a.png' width='1' "
        "height='1'/></tileset><group><properties><property name='solid' "
        "value='true'/></properties>"
        "<layer name='ground' width='1' height='1'><data encoding='csv'>1</data></layer></group>"
        "<objectgroup name='marks'><object id='1' name='mark'/></objectgroup></map>";
    FILE *file = fopen("a.tmx", "w");
    ck_assert(file && fputs(text, file) >= 0 && !fclose(file));
    TERN_ATTACH(stage.world, stage.own.floor, tern_tile_map, .file = "a.tmx");
    tern_tile_map_load(stage.world, stage.own.floor);
    stage.own.child = tern_entity_find(stage.world, stage.own.floor, "map/mark");
}

TEST(tile_maps_refuse_bad_arguments)
{
    sweep_prepare_with(add_map);
    const tern_cell first = {0, 0};
    FAILS(tern_tile_map_load(WORLD, THIS_ENTITY(floor)));
    GIVES(tern_tile_map_describe(WORLD, THIS_ENTITY(floor)).columns);
    GIVES(tern_tile_map_cell(WORLD, THIS_ENTITY(floor), VECTOR).x);
    GIVES(tern_tile_map_point(WORLD, THIS_ENTITY(floor), (tern_cell){ANY_INTEGER(0)}).x != 0);
    GIVES(tern_tile_map_tile(WORLD, THIS_ENTITY(floor), TEXT_OR_NULL("ground"), first).found);
    FINDS(tern_tile_map_solid(WORLD, THIS_ENTITY(floor),
                              (tern_cell){ANY_INTEGER(0), ANY_INTEGER(0)}));
    GIVES(tern_map_object_describe(WORLD, THIS_ENTITY(child)).layer[0]);
    FINDS(tern_map_property_find((tern_map_properties){NEEDED(&(tern_map_property){"a"}), 1},
                                 TEXT("a")));
}

static void define_sound(void)
{
    static const float samples[] = {0, 1, 0, -1};
    tern_audio_open(stage.app);
    tern_sound_define(stage.app, "beep", &(tern_samples){samples, TERN_COUNT(samples)});
}

TEST(audio_refuses_bad_arguments)
{
    FAILS(tern_audio_open(APP));
    sweep_prepare_with(define_sound);
    FAILS(tern_sound_define(
        APP, TEXT("a"),
        NEEDED(&(tern_samples){NEEDED((float[]){NUMBER(1)}), SIZE(1), INTEGER(8000)})));
    FAILS(tern_sound_load(APP, TEXT("beep")));
    FAILS(tern_sound_play(APP, TEXT("beep"), OPTIONAL(&(tern_play_desc){NUMBER(1), NUMBER(0)})));
    FAILS(tern_music_play(APP, TEXT_OR_NULL(NULL), true));
    FAILS(tern_audio_set_volume(APP, NUMBER(1), NUMBER(1)));
}

TEST(opening_a_window_refuses_bad_arguments)
{
    char *arguments[] = {(char[]){"game"}, NULL};
    const tern_program program = {"game", .state = &stage_state_def, .headless = true, .ticks = 1};
    FINDS(tern_main(1, OPTIONAL(arguments), NEEDED(&program)) == 0);
    FINDS(tern_program_run(NEEDED(&program)) == 0);
    FINDS(tern_window_display());
    FAILS(tern_window_open(APP,
                           OPTIONAL(&(tern_window_desc){ANY_TEXT("a"), INTEGER(64), INTEGER(64)})));
}

static tern_app *shown;
static tern_renderer *renderer;

#define SHOWN OWNER(shown)
#define RENDERER OWNER(renderer)
#define SUCCEEDS(call) FINDS((call) == TERN_OK)

static void begin_frame(void)
{
    tern_renderer_end(renderer);
    tern_renderer_begin(renderer, 64, 64);
}

static void end_frame(void)
{
    begin_frame();
    tern_renderer_end(renderer);
}

/* A window is slow to open, so these rows share one, and its messages are not the stage's. */
TEST(a_window_and_its_renderer_refuse_bad_arguments)
{
    shown = tern_app_create(NULL, NULL);
    ck_assert(!tern_window_open(shown, &(tern_window_desc){.width = 64, .height = 64}));
    SURVIVES(tern_window_wait(SHOWN));
    FINDS(tern_window_size(SHOWN).x > 0);
    SURVIVES(tern_window_set_title(SHOWN, TEXT("a")));
    SURVIVES(tern_window_fullscreen(SHOWN));
    SUCCEEDS(tern_window_set_fullscreen(SHOWN, false));
    SUCCEEDS(tern_window_screenshot(SHOWN, TEXT("a.png")));
    FINDS(tern_window_renderer(SHOWN));
    SURVIVES(tern_window_has_pad(SHOWN, INTEGER(1)));
    SUCCEEDS(tern_window_rumble(SHOWN, INTEGER(0), NUMBER(1), NUMBER(1), NUMBER(1)));
    SURVIVES(tern_window_enable_motion(SHOWN));
    MAKES(tern_renderer_create(OPTIONAL(&(tern_renderer_desc){CHOICE(0)}), ERROR),
          tern_renderer_destroy);
    SURVIVES(tern_renderer_destroy(NULL));

    renderer = tern_window_renderer(shown);
    sweep_prepare_with(end_frame);
    SUCCEEDS(tern_renderer_begin(RENDERER, INTEGER(64), INTEGER(64)));
    MAKES(tern_renderer_capture(RENDERER), tern_image_release);
    SUCCEEDS(tern_renderer_set_quality(RENDERER, CHOICE(TERN_QUALITY_LIGHT)));
    FINDS(tern_renderer_quality(RENDERER));
    FINDS(tern_renderer_stats(RENDERER).samples);
    FINDS(tern_renderer_error(OPTIONAL(renderer)));
    sweep_prepare_with(begin_frame);
    SUCCEEDS(tern_renderer_draw(RENDERER, NEEDED(stage.other_world), ANY_NUMBER(1)));
    FINDS(tern_renderer_canvas(RENDERER));
    SUCCEEDS(tern_renderer_end(RENDERER));
    tern_app_destroy(shown);
}

/* poison_test.c takes these as far as the draw list. This takes them on through OpenGL. */
TEST(a_matrix_gone_bad_does_not_stop_the_window_from_drawing_the_rest)
{
    static const float numbers[] = {NAN, INFINITY, -FLT_MAX};
    stage_build();
    ck_assert(!tern_window_open(stage.app, &(tern_window_desc){.width = 8, .height = 8}));
    tern_rigid_spawn(stage.world, &(tern_rigid_desc){.matrix.position.z = -9,
                                                     .mesh.size = {99, 99, 1},
                                                     .material = {{1, 0, 0, 1}, .unlit = true}});
    tern_matrix *matrix = TERN_EDIT(stage.world, stage.own.ball, tern_matrix);
    const tern_matrix good = *matrix;
    float *const parts[] = {&matrix->position.x, &matrix->rotation.y, &matrix->scale.z};
    for (size_t i = 0; i < TERN_COUNT(parts) * TERN_COUNT(numbers); i++) {
        *matrix = good;
        *parts[i / TERN_COUNT(numbers)] = numbers[i % TERN_COUNT(numbers)];
        ck_assert_int_eq(tern_app_frame(stage.app, 1.0 / 60), TERN_OK);
        tern_image *picture = tern_renderer_capture(tern_window_renderer(stage.app));
        ck_assert_mem_eq(tern_image_contents(picture).pixels, "\xff\0\0\xff", 4);
        ck_assert_int_eq(tern_renderer_error(tern_window_renderer(stage.app))->status, TERN_OK);
        ck_assert_uint_eq(glGetError(), GL_NO_ERROR);
        tern_image_release(picture);
    }
    ck_assert(stage_strike());
}
